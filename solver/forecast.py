"""What a move is certain to leave, and what will land in the cells that are in flight."""

from collections.abc import Collection

import numpy as np

from solver.batch import UNREAD, Batch, Mask, Scores, count, is_piece
from solver.board import Board
from solver.lines import cleared_by, runs, with_cells_above
from solver.moves import Cell, Move
from solver.pay import earned
from solver.position import Plan, Position
from solver.rules import PLAIN_RULES, Bonuses, Rules
from solver.simulator import unseen_refills
from solver.symbols import SPECIAL, UNKNOWN


def foreseen(board: Board, move: Move, rules: Rules = PLAIN_RULES) -> Board:
    """The board once the move's cascade has ended, as far as no refill has a say. Refills are UNKNOWN.

    Games differ in where a match leaves its special, so none is named, and one with no kind is UNKNOWN.
    """
    position = Position(board, rules)
    return _settled(position, *position.begin([[move]]))


def without_pieces(board: Board, cells: Collection[Cell], rules: Rules) -> Board:
    """The same, once something has cleared those cells."""
    position = Position(board, rules)
    return _settled(position, position.begin([[]])[0], position.mask(cells)[..., None])


def _settled(position: Position, batch: Batch, struck: Mask) -> Board:
    position.simulator.settle(batch, unseen_refills, struck)
    after = position.board_of(batch)
    return Board([row.replace(SPECIAL, UNKNOWN) for row in after.cells], layers=after.layers)


def foreseen_pay(board: Board, move: Move, rules: Rules = PLAIN_RULES) -> int:
    """What that part of the cascade pays, in pieces."""
    pieces, waves, *_ = foreseen_events(board, move, rules)
    return pieces + waves * rules.combos


def foreseen_events(board: Board, move: Move, rules: Rules) -> tuple[int, ...]:
    """Its pieces, and then how often it earns each of the `Bonuses`."""
    totals = np.zeros(1 + len(Bonuses._fields))

    def note(batch: Batch, cleared: Mask, wave: int) -> Scores:
        totals[:] += [count(cleared)[0], *(earned(batch, cleared, wave, name)[0] for name in Bonuses._fields)]
        return np.zeros(1, np.float32)

    position = Position(board, rules)
    batch, struck = position.begin([[move]])
    position.simulator.settle(batch, unseen_refills, struck, note)
    return tuple(map(int, totals))


class Forecast:
    """The memory behind the `expected` board of `plan_moves`.

    Show `update` each board that is planned on, and tell `note` each move that is made. It needs no clock,
    and whatever is seen overrules it.
    """

    def __init__(self) -> None:
        self._expected: Board | None = None
        self._hidden: set[Cell] = set()

    def update(self, board: Board) -> Board:
        """That board, with its UNKNOWN cells filled in where they can be foreseen."""
        hidden = {
            Cell(row, col)
            for row, symbols in enumerate(board.cells)
            for col, symbol in enumerate(symbols)
            if symbol == UNKNOWN
        }
        expected = self._expected
        if hidden and expected and (expected.rows, expected.cols) == (board.rows, board.cols):
            board = self._filled_in(board, hidden, expected)
        self._expected, self._hidden = board, hidden
        return board

    def note(self, move: Move, rules: Rules = PLAIN_RULES) -> None:
        if self._expected is None:
            return
        cleared = cleared_by(self._expected, move, rules)
        self._expected = _fallen(self._expected, [move], cleared)
        self._hidden |= with_cells_above([*cleared, *move])

    def _filled_in(self, board: Board, hidden: set[Cell], expected: Board) -> Board:
        # Cells that were at rest and are now in flight belong to a cascade, foreseen or not.
        stirred = hidden - self._hidden
        begun = {
            cell
            for run in runs(expected)
            if hidden.issuperset(run) and not stirred.isdisjoint(run)
            for cell in run
        }
        expected = _fallen(expected, [], begun) if begun else expected
        surprised = {col for _, col in stirred - with_cells_above(begun)} | {
            col
            for seen, foreseen in zip(board.cells, expected.cells, strict=True)
            for col in range(board.cols)
            if seen[col] != foreseen[col] and UNKNOWN not in (seen[col], foreseen[col])
        }
        grid, specials = [list(row) for row in board.cells], dict(board.specials)
        for cell in hidden:
            if cell.col not in surprised:
                grid[cell.row][cell.col] = expected[cell]
                if cell in expected.specials:
                    specials[cell] = expected.specials[cell]
        # What is empty now has a piece on its way.
        return Board(["".join(row) for row in grid], specials, board.layers._replace(empty=frozenset()))


def _fallen(board: Board, plan: Plan, cleared: Collection[Cell]) -> Board:
    """After one wave. It leaves no special, as games differ in where they put one."""
    position = Position(board)
    batch, _ = position.begin([plan])
    position.simulator.clear(batch, position.mask(cleared)[:, :, None] & is_piece(batch.cells))
    batch.cells[position.simulator.open_cells(batch)] = UNREAD
    return position.board_of(batch)
