"""Follows the pieces that may be specials though they keep their kind, as a striped one does."""

from collections.abc import Callable, Set
from typing import NamedTuple

from solver import Cell, Match, Move
from vision import Reading


class _Piece(NamedTuple):
    kind: str
    match: Match


class Dressed:
    """Such a piece looks unlike its twins, and began to where a long match was made."""

    def __init__(self) -> None:
        self._pieces: dict[Cell, _Piece] = {}
        self._marked: frozenset[Cell] = frozenset()

    @property
    def matches(self) -> dict[Cell, Match]:
        """What left each."""
        return {cell: piece.match for cell, piece in self._pieces.items()}

    def note_move(self, move: Move, cleared: Set[Cell]) -> dict[Cell, Match]:
        """Those that it clears, by where they were."""
        ends = dict(zip(move, reversed(move), strict=True))
        going = {cell: match for cell, match in self.matches.items() if ends.get(cell, cell) in cleared}
        self._pieces = {
            ends.get(cell, cell): piece for cell, piece in self._pieces.items() if cell not in going
        }
        return going

    def note_settled(
        self, reading: Reading, cleared: Set[Cell], match_that_left: Callable[[Cell], Match | None]
    ) -> None:
        board, stirred = reading.board, {cell.col for cell in cleared}
        # A mark may be missed for a moment, but a piece stays where nothing has been cleared.
        before, self._pieces = (
            self._pieces,
            {
                cell: piece
                for cell, piece in self._pieces.items()
                if cell.col not in stirred and board[cell] == piece.kind
            },
        )
        for cell in sorted(reading.marked - self._pieces.keys(), reverse=True):
            above = [
                place
                for place, piece in before.items()
                if place.col == cell.col and place.row <= cell.row and piece.kind == board[cell]
            ]
            if above:
                self._pieces[cell] = before.pop(max(above))
            elif cell not in self._marked and (match := match_that_left(cell)):
                self._pieces[cell] = _Piece(board[cell], match)
        self._marked = reading.marked
