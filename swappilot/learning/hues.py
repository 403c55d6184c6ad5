"""Takes an unknown thing for a piece of the kind whose hues it has, until the game refuses that."""

from collections import Counter
from collections.abc import Iterable, Mapping

from solver import UNKNOWN, Board, Cell, standing_lines
from vision import Origin, Track


class HueTrials:
    def __init__(self) -> None:
        self._leads = Counter[tuple[str, bool]]()  # Matches over refusals, by hue and by whether born.
        self._held: set[Track] = set()  # By a lock that passes for a part of the thing.

    def begin_level(self) -> None:
        self._held, self._leads = set(), +self._leads

    def kinds(self, board: Board, tracks: Mapping[Cell, Track]) -> dict[Cell, str]:
        hued = {
            cell: track.seen.hue
            for cell, track in tracks.items()
            if board[cell] == UNKNOWN != track.seen.hue and self._leads[_sort_of(track)] >= 0
        }
        # No board rests with three of a kind in a line.
        standing = standing_lines(board.showing(hued)) if hued else frozenset()
        return {cell: kind for cell, kind in hued.items() if cell not in standing}

    def locked(self, tracks: Iterable[Track]) -> set[Cell]:
        return {track.cell for track in tracks if track in self._held}

    def note(self, track: Track, *, has_matched: bool, was_moved: bool) -> None:
        if was_moved and not (has_matched or track.has_fallen or track.origin is Origin.BORN):
            self._held.add(track)
        else:
            self._leads[_sort_of(track)] += 1 if has_matched else -1


def _sort_of(track: Track) -> tuple[str, bool]:
    return track.seen.hue, track.origin is Origin.BORN
