"""Finds the shifting piece, whose look is not known: a lone unknown piece that was seen to fall."""

import math
from dataclasses import dataclass

from solver import Cell
from vision import Reading

# A refill has landed within this of its column's last gap, even after a long, slow fall.
_LONGEST_FALL_S = 1.5
# It must have stayed this long: a clear's last frames can look like a piece too.
_SETTLED_S = 0.25
# It may drop out of the reading for this long, as its colours shift, and still be the same piece.
_FLICKER_S = 0.15


@dataclass
class _Sighting:
    look: int
    since: float
    last_at: float
    has_fallen: bool


class TapTrials:
    """A toast or an offer appears in place. Only a piece comes down a column that has a gap."""

    def __init__(self) -> None:
        self._sightings: dict[Cell, _Sighting] = {}
        self._present: set[Cell] = set()
        self._barred_looks: set[int] = set()
        self._proven_looks: set[int] = set()
        self._tapped_looks: dict[Cell, int] = {}
        self._gap_seen_at: dict[int, float] = {}
        self._now = 0.0

    def update(self, reading: Reading, now: float) -> None:
        self._now, self._present = now, set(reading.strangers)
        self._gap_seen_at |= {cell.col: now for cell in reading.gaps}
        for cell, look in reading.strangers.items():
            sighting = self._sightings.get(cell)
            if sighting is None or now - sighting.last_at > _FLICKER_S:
                is_refill = now - self._gap_seen_at.get(cell.col, -math.inf) < _LONGEST_FALL_S
                self._sightings[cell] = _Sighting(look, now, now, is_refill and cell in reading.fallen)
            else:
                sighting.look, sighting.last_at = look, now

    def to_tap(self) -> Cell | None:
        """A look whose tap has cleared something need not be alone."""
        for cell in sorted(self._present):
            sighting = self._sightings[cell]
            is_ready = sighting.has_fallen and self._now - sighting.since >= _SETTLED_S
            is_alone = len(self._present) == 1 or sighting.look in self._proven_looks
            if is_ready and is_alone and sighting.look not in self._barred_looks:
                return cell
        return None

    def note_order(self, cell: Cell) -> None:
        self._tapped_looks[cell] = self._sightings[cell].look

    def note_tap(self, cell: Cell) -> None:
        """The tap was really made. Its look is barred from now on, unless `note_cleared` follows."""
        if cell in self._tapped_looks:
            self._sightings[cell].has_fallen = False
            self._barred_looks.add(self._tapped_looks[cell])

    def note_cleared(self, cell: Cell) -> None:
        if cell in self._tapped_looks:
            self._proven_looks.add(look := self._tapped_looks.pop(cell))
            self._barred_looks.discard(look)
