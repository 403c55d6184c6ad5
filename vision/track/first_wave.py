"""Which cells a move disturbed before anything landed. Later cascades hide that from the next board."""

from itertools import product

from solver import HOLE, UNKNOWN, Board, Cell

_LANDINGS = 4  # Cells with another piece in them. The move's own two are among those.


class FirstWave:
    def __init__(self, before: Board) -> None:
        self._before, self._has_ended = before, False
        self.cells: frozenset[Cell] = frozenset()

    def follow(self, board: Board) -> None:
        before = self._before
        if self._has_ended or (board.rows, board.cols) != (before.rows, before.cols):
            return
        cells = map(Cell._make, product(range(board.rows), range(board.cols)))
        changed = {cell for cell in cells if before[cell] not in (board[cell], UNKNOWN, HOLE)}
        self._has_ended = sum(board[cell] != UNKNOWN for cell in changed) >= _LANDINGS
        self.cells |= changed
