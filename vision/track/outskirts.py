"""An outer row that stands apart is no part of the board until a piece has fallen into it."""

from dataclasses import replace

import numpy as np

from vision.patches import Flags, Floats
from vision.read import SIDES, STILL_S, Edge, Survey, edge_of

_LANDED_S = 0.25  # A piece that falls past a bar over the board shows in it for less.
_FEWEST_PIECES = 2


class Outskirts:
    def __init__(self, rows: int, cols: int) -> None:
        self._in_doubt, self._apart = set(SIDES), dict[int, Edge]()
        self._rested = np.full((rows, cols), -1)  # The kind that last lay in each cell.

    def follow(self, survey: Survey, still_s: Floats) -> None:
        """It costs nothing once each side has been seen to belong."""
        if not self._in_doubt:
            return
        has_landed = survey.pieces & (still_s >= _LANDED_S)
        is_refilled = has_landed & (self._rested >= 0) & (survey.kinds != self._rested)
        self._rested = np.where(has_landed, survey.kinds, self._rested)
        for side in list(self._in_doubt):
            edge = edge_of(survey, side, still_s >= STILL_S)
            if np.rot90(is_refilled, side)[0, 1:-1].any() or (edge and not edge.is_apart):
                self._apart.pop(side, None)
                if np.rot90(has_landed, side)[0, 1:-1].any():
                    self._in_doubt.discard(side)
            elif edge:
                self._apart[side] = edge

    def islands(self, survey: Survey) -> Flags:
        """The pieces and things of the lines that only a gap parts from the board."""
        found = np.zeros_like(survey.pieces)
        for side, edge in self._apart.items():
            is_alike = not (edge.is_off_lattice or edge.has_its_own_ground)
            np.rot90(found, side)[0] |= is_alike and np.rot90(survey.pieces, side)[0].sum() >= _FEWEST_PIECES
        return found & (survey.pieces | survey.things)

    def without_them(self, survey: Survey) -> Survey:
        if not self._apart:
            return survey
        kept: Flags = np.ones(survey.pieces.shape, bool)
        for side in self._apart:
            np.rot90(kept, side)[0] = False
        layers = ("pieces", "specials", "blockers", "locked", "targets", "unknown", "gaps", "things")
        cleared = {name: getattr(survey, name) & kept for name in layers}
        return replace(survey, kinds=np.where(kept, survey.kinds, -1), holes=survey.holes | ~kept, **cleared)
