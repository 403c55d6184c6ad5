"""Lines of three or more on one board, and what a move clears at once."""

import re
from collections import Counter
from collections.abc import Iterable

from solver.board import Board
from solver.moves import Cell, Move, Swap, Tap
from solver.symbols import HOLE, NOT_KINDS, Special

_LINE = re.compile(rf"([^{re.escape(''.join(NOT_KINDS))}])\1\1+")


def standing_lines(board: Board) -> frozenset[Cell]:
    """The cells that are in a line of three or more right now."""
    return frozenset(cell for line in runs(board) for cell in line)


def with_cells_above(cells: Iterable[Cell]) -> set[Cell]:
    """Whatever happens in a cell, the pieces above it may fall."""
    lowest = {col: row for row, col in sorted(cells)}
    return {Cell(row, col) for col, bottom in lowest.items() for row in range(bottom + 1)}


def cleared_by(board: Board, move: Move) -> frozenset[Cell]:
    """What the move clears before anything falls, blasts included, by position after the swap.

    A shifter's kind can't be foreseen, so for it, as for an untried special, this is its own cell.
    """
    if isinstance(move, Tap):
        return _with_blasts(board, _tapped(board, move.cell))
    if sets_off_a_special(board, move):
        after = swapped(board, move)
        crosses = (_cross(after, cell) for cell in move if after.specials.get(cell) == Special.SWAP)
        return _with_blasts(after, set(move).union(*crosses))
    if board[move.first] == board[move.second] or {board[move.first], board[move.second]} & NOT_KINDS:
        return frozenset()
    after = swapped(board, move)
    made = (line for line in runs(after) if move.first in line or move.second in line)
    return _with_blasts(after, {cell for line in made for cell in line})


def sets_off_a_special(board: Board, move: Move) -> bool:
    return isinstance(move, Tap) or any(board.specials.get(cell) == Special.SWAP for cell in move)


def commonest_kind(board: Board) -> set[Cell]:
    """The cells of the kind that has the most."""
    counts = Counter(symbol for row in board.cells for symbol in row if symbol not in NOT_KINDS)
    kinds = [kind for kind, _ in counts.most_common(1)]
    return {cell for cell in _all_cells(board) if board[cell] in kinds}


def _all_cells(board: Board) -> list[Cell]:
    return [Cell(row, col) for row in range(board.rows) for col in range(board.cols)]


def runs(board: Board) -> list[list[Cell]]:
    """Each line of three or more."""
    across = [
        [Cell(row, col) for col in range(*line.span())]
        for row, symbols in enumerate(board.cells)
        for line in _LINE.finditer(symbols)
    ]
    down = [
        [Cell(row, col) for row in range(*line.span())]
        for col, symbols in enumerate(map("".join, zip(*board.cells, strict=True)))
        for line in _LINE.finditer(symbols)
    ]
    return across + down


def swapped(board: Board, swap: Swap) -> Board:
    destination = {swap.first: swap.second, swap.second: swap.first}
    grid = [list(row) for row in board.cells]
    for source, (row, col) in destination.items():
        grid[row][col] = board[source]
    specials = {destination.get(cell, cell): special for cell, special in board.specials.items()}
    return Board(["".join(row) for row in grid], specials, board.layers)


def _cross(board: Board, middle: Cell) -> set[Cell]:
    cells = (cell for cell in _all_cells(board) if cell.row == middle.row or cell.col == middle.col)
    return {cell for cell in cells if board[cell] != HOLE}


def _tapped(board: Board, tapped: Cell) -> set[Cell]:
    match board.specials.get(tapped):
        case Special.CROSS:
            return _cross(board, tapped)
        case Special.SHIFTER | Special.TAP:
            return {tapped}
        case _:
            return set()


def _with_blasts(board: Board, cleared: set[Cell]) -> frozenset[Cell]:
    unspent = {cell for cell, special in board.specials.items() if special == Special.BLAST}
    while set_off := unspent & cleared:
        unspent -= set_off
        cleared |= {
            cell
            for cell in _all_cells(board)
            if board[cell] != HOLE
            and any(abs(cell.row - row) <= 1 and abs(cell.col - col) <= 1 for row, col in set_off)
        }
    return frozenset(cleared)
