"""A cover's edge need not follow the grid, so it may cross the middle of a piece that can still be read."""

import numpy as np

from vision.patches import AREA, SIDE, Flags, Floats, Indices, lengths, opponent
from vision.read import OTHER_GROUND, Survey

_LEAST_RUN = 3  # Of a seam's pixels. A cover that reaches a cell's middle crosses half of one seam.
_PIXELS = np.arange(AREA).reshape(SIDE, SIDE)
_SIDES = np.array([_PIXELS[0], _PIXELS[-1], _PIXELS[:, 0], _PIXELS[:, -1]])
_OPPOSITE = np.array([1, 0, 3, 2])


class Seams:
    """Remembers each cell's four sides as they were when it last held a piece with nothing over it."""

    def __init__(self, first: Survey) -> None:
        self._bare = first.patches.copy()
        self._neighbours = _neighbours(*first.kinds.shape)

    def overrun(self, survey: Survey, grounds: Floats) -> Flags:
        """The pieces and things into which a new colour, none of `grounds`, runs from an unknown cell."""
        found = np.zeros(survey.pieces.shape, bool)
        strange = np.append(survey.unknown & ~survey.gaps, False)
        pressable = (survey.pieces | survey.things).reshape(-1, 1)
        cells, sides = np.nonzero(pressable & strange[self._neighbours])
        if len(cells):
            own, is_new = self._along(survey, cells, sides)
            other, is_new_too = self._along(survey, self._neighbours[cells, sides], _OPPOSITE[sides])
            runs = is_new & is_new_too & (lengths(own - other) < OTHER_GROUND)
            for at in np.flatnonzero(runs.sum(axis=1) >= _LEAST_RUN).tolist():
                is_ground = (lengths(own[at] - grounds) < OTHER_GROUND).any(axis=0)
                found.flat[cells[at]] |= np.count_nonzero(runs[at] & ~is_ground) >= _LEAST_RUN
        return found

    def remember(self, survey: Survey, bare: Flags) -> None:
        np.copyto(self._bare, survey.patches, where=bare.reshape(-1, 1, 1))

    def _along(self, survey: Survey, cells: Indices, sides: Indices) -> tuple[Floats, Flags]:
        """The colours on those sides, and which have changed."""
        at = cells[:, None, None], np.arange(3)[:, None], _SIDES[sides][:, None]
        colours = opponent(survey.patches[at])
        return colours, lengths(colours - opponent(self._bare[at])) > OTHER_GROUND / 2


def _neighbours(rows: int, cols: int) -> Indices:
    """For each cell, the one beyond each of its sides, or -1."""
    wide = np.pad(np.arange(rows * cols).reshape(rows, cols), 1, constant_values=-1)
    beyond = wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]
    return np.stack(beyond, axis=-1).reshape(-1, 4)
