"""Which things are bombs, and how many moves each has left."""

from collections import deque
from collections.abc import Mapping

from solver import SPECIAL, UNKNOWN, Board, Cell
from swappilot.learning.counts import Counts
from swappilot.learning.sorts import Sort, Thing
from vision import Track

_URGENT = 7  # Moves. A bomb in a corner may take so many to reach.
_USUAL_FUSE = 8  # Until one has been read.
_MOST_LAG = 3  # In moves, by which a number is read late.


class Bombs:
    def __init__(self) -> None:
        self._longest = 0
        self.begin_level()

    def begin_level(self) -> None:
        self._moves, self._boards = 0, deque[Mapping[Cell, Track]](maxlen=_MOST_LAG)
        self._ends: dict[Track, int] = {}  # The number of the last move that can match each.

    def note_taken(self, tracks: Mapping[Cell, Track]) -> None:
        """Those were the odd ones before the move."""
        self._moves += 1
        self._boards.append(tracks)

    def fuses(self, board: Board, things: Mapping[Cell, Thing], counts: Counts) -> dict[Cell, int]:
        """`board` shows each thing that has a kind. One that has not been read is as long as any that has."""
        if not counts.has_bombs:
            return {}
        boards = [*self._boards, {cell: thing.track for cell, thing in things.items()}]
        for cell, left in counts.fuses if counts.fuses_ago < len(boards) else ():
            self._longest = max(self._longest, left)
            track = boards[-1 - counts.fuses_ago].get(cell)
            if track and track.seen.look in counts.bomb_looks:  # Else pieces were still falling.
                self._ends[track] = self._moves - counts.fuses_ago + left
        for track, sort, _ in things.values():
            sort.has_a_fuse = track.seen.look in counts.bomb_looks
        return {
            cell: self._fuse_of(track, sort)
            for cell, (track, sort, _) in things.items()
            if board[cell] not in (UNKNOWN, SPECIAL)
            if sort.is_a_bomb or _may_be_unread(track, sort)
        }

    def _fuse_of(self, track: Track, sort: Sort) -> int:
        if not sort.is_a_bomb:
            return _URGENT + 1  # No move is forced for what may be none.
        whole = self._longest or _USUAL_FUSE
        return max(1, self._ends[track] - self._moves if track in self._ends else whole - track.moves)


def _may_be_unread(track: Track, sort: Sort) -> bool:
    is_new = track.moves <= _MOST_LAG and not (sort.has_worked or sort.grain)
    return is_new and (track.match is None or sort.has_failed)


def with_bombs(board: Board, fuses: Mapping[Cell, int]) -> tuple[Board, int | None]:
    """And the moves in which to match the urgent ones, if any are."""
    if not fuses:
        return board, None
    least = min(fuses.values())
    urgent = frozenset(cell for cell, left in fuses.items() if left == least <= _URGENT)
    layers = board.layers._replace(bombs=frozenset(fuses), urgent=urgent)
    return Board(board.cells, board.specials, layers), least if urgent else None
