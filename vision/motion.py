"""What has changed in each cell from frame to frame, and for how long it has not."""

import numpy as np

from vision.patches import AREA, SIDE, inner, sizes
from vision.survey import Survey

_NOISE = 4  # Parts a video stream's noise from a change.
_MATERIAL = 9  # Parts a sparkle's twinkling from a piece's step.
_STEP = 0.035  # In cells. Parts a blink from a step, for a piece that keeps its kind.
_DOWNWARDS = 0.35  # As a cosine between a change and the change that a fall would make.


class Motion:
    """Its arrays are shaped like the board."""

    def __init__(self, first: Survey, now: float) -> None:
        self._before = first
        self._anchors = first.patches.copy()
        self.kinds_before = first.kinds
        self.moving = np.zeros(first.kinds.shape, bool)
        self.sudden = np.zeros(first.kinds.shape, bool)
        """Whether the cell held a known piece up to its last change."""
        self.changed_at = np.full(first.kinds.shape, now)
        self.fell_at = np.full(first.kinds.shape, -np.inf)
        """When an unknown thing last came down into the cell."""

    def follow(self, survey: Survey, now: float) -> None:
        before, self._before, shape = self._before, survey, survey.kinds.shape
        self.kinds_before = before.kinds
        # Against the cell as it was at its last change, so that a slow fade adds up.
        changed = sizes(survey.patches - self._anchors) > _NOISE
        self._anchors[changed] = survey.patches[changed]
        changed = changed.reshape(shape)
        self.changed_at[changed] = now
        self.sudden[changed] = before.pieces[changed]

        change = survey.patches - before.patches
        size = sizes(change)
        step = abs(survey.offsets - before.offsets).max(axis=1)
        kept = ((survey.kinds >= 0) & (survey.kinds == before.kinds)).ravel()
        self.moving = np.where(kept, (step > _STEP) & (size > _NOISE), size > _MATERIAL).reshape(shape)

        if len(at := np.flatnonzero(self.moving & survey.things)):
            both = (survey.patches[at] + before.patches[at]).reshape(-1, 3, SIDE, SIDE)
            fall = np.zeros_like(both)
            fall[:, :, 1:-1] = both[:, :, :-2] - both[:, :, 2:]
            falls = fall.reshape(-1, 3, AREA)
            along = inner(change[at], falls) / np.sqrt(
                inner(change[at], change[at]) * inner(falls, falls) + 1
            )
            self.fell_at.flat[at[along > _DOWNWARDS]] = now
