"""What will land in the cells that are in flight, worked out from what was there before."""

from collections.abc import Collection

from solver.board import Board
from solver.lines import cleared_by, runs, swapped, with_cells_above
from solver.moves import Cell, Move, Swap
from solver.rules import PLAIN_RULES, Rules
from solver.symbols import HOLE, UNKNOWN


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
        before = swapped(self._expected, move) if isinstance(move, Swap) else self._expected
        self._expected = _fallen(before, cleared)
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
        expected = _fallen(expected, begun)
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
        return Board(["".join(row) for row in grid], specials)


def _fallen(board: Board, cleared: Collection[Cell]) -> Board:
    if not cleared:
        return board
    grid, specials = [list(row) for row in board.cells], dict(board.specials)
    for col in {col for _, col in cleared}:
        places = [Cell(row, col) for row in reversed(range(board.rows)) if board[row, col] != HOLE]
        sources = (cell for cell in places if cell not in cleared)
        for place in places:
            source = next(sources, None)
            grid[place.row][col] = board[source] if source else UNKNOWN
            specials.pop(place, None)
            if source and source in board.specials:
                specials[place] = board.specials[source]
    return Board(["".join(row) for row in grid], specials)
