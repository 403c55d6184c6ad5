"""What has changed in each cell from frame to frame, and for how long it has not."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver import Cell
from vision.patches import AREA, CORE, Floats, Indices, Y, floats, sizes, warp
from vision.read import MATERIAL, Survey, cells_of

_NOISE = 4  # Parts a video stream's noise from a change.
_STEP = 0.035  # In cells. Parts a blink from a step, for a piece that keeps its kind.
_GRADUAL = 45  # Parts one frame of a flash from one piece put in another's place.
_SLOWER_THAN_A_FALL = 16
_SLIDING_IN = 0.02  # In cells a frame. Parts the end of a slow swap from a flash, which keeps its place.
_MORPH_STILL_S, _LONGEST_MORPH_S = 0.045, 0.4
_SPARKS = 0.15  # Of a cell's pixels. Sparks change fewer, and a flash more.
_FARTHEST_JUMP = 3  # In cells.
_DROPS = np.arange(0.04, 0.62, 0.04)  # In cells, from one frame to the next.
_DROPPED = np.hstack([warp(dy=drop) for drop in _DROPS])
_STILL_IN_CELL = floats(Y - _DROPS[:, None] > -0.46)
_EXPLAINED = 0.3  # Of a change's energy, what a fall may leave. Parts it from one picture replacing another.


class Step(NamedTuple):
    """One cell's patch in two frames that follow each other."""

    at: float
    before: Floats
    after: Floats

    @property
    def is_drop(self) -> bool:
        """Whether the second shows what the first did, lower down."""
        left = self.after[:, None] - (self.before @ _DROPPED).reshape(3, -1, AREA)
        changes = _STILL_IN_CELL @ ((self.after - self.before) ** 2).sum(axis=0)
        return bool(((left**2 * _STILL_IN_CELL).sum(axis=(0, 2)) < _EXPLAINED * changes).any())


class Motion:
    """Its arrays are shaped like the board."""

    def __init__(self, first: Survey, now: float) -> None:
        self.last = first
        self._anchors, self._cores = first.patches.copy(), first.patches[..., CORE]
        self.kinds_before = first.kinds
        self.moving = np.zeros(first.kinds.shape, bool)
        self.sudden = np.zeros(first.kinds.shape, bool)
        """Whether the cell held a known piece up to its last change."""
        self.changed_at = np.full(first.kinds.shape, now)
        self.core_changed_at = np.full(first.kinds.shape, now)
        self.known_at = np.full(first.kinds.shape, now)
        self.arrived_at = np.full(first.kinds.shape, now)
        """When the cell was last read otherwise."""
        self.gap_at = np.full(first.kinds.shape, -np.inf)
        self.last_steps: dict[Cell, Step] = {}
        """The last change of each unknown thing."""
        self.morphing = np.zeros(first.kinds.shape, bool)
        """Cells that have turned into another kind where they stand, as a white flash turns into a panda."""
        self._believed = first.kinds
        self._morphed_at, self._turned_at = np.full((2, *first.kinds.shape), -np.inf)
        self._morph_anchors = first.patches.copy()

    def follow(self, survey: Survey, now: float) -> None:
        before, self.last, shape = self.last, survey, survey.kinds.shape
        self.kinds_before = before.kinds
        # Against the cell as it was at its last change, so that a slow fade adds up.
        changed = sizes(survey.patches - self._anchors) > _NOISE
        self._anchors[changed] = survey.patches[changed]
        changed = changed.reshape(shape)
        self.changed_at[changed] = now
        cores = survey.patches[..., CORE]
        is_another = sizes(cores - self._cores) > MATERIAL
        self._cores[is_another], self.core_changed_at[is_another.reshape(shape)] = cores[is_another], now
        self.known_at[survey.pieces] = now
        self.arrived_at[survey.kinds != before.kinds] = now
        self.gap_at[survey.gaps] = now
        np.copyto(self.sudden, before.pieces, where=changed)

        size = survey.changes
        kept = (survey.kinds >= 0) & (survey.kinds == before.kinds)
        self.moving = (size > MATERIAL) & ~kept
        if np.count_nonzero(stirred := kept & (size > _NOISE)):
            step = abs(survey.offsets - before.offsets).max(axis=1).reshape(shape)
            self.moving |= stirred & (step > _STEP)

        self._follow_morphs(before, survey, size, now)
        self.last_steps = {cell: step for cell, step in self.last_steps.items() if not before.pieces[cell]}
        for row, col in cells_of(self.moving & survey.things):
            at = row * shape[1] + col
            self.last_steps[Cell(row, col)] = Step(now, before.patches[at], survey.patches[at])

    def _follow_morphs(self, before: Survey, survey: Survey, size: Floats, now: float) -> None:
        is_new = survey.pieces & (survey.kinds != self._believed)
        if not np.count_nonzero(is_new):
            self.morphing = is_new
            return
        has_stayed = size < np.where(before.things | before.pieces, _GRADUAL, _SLOWER_THAN_A_FALL)
        # A slow fall ends in steps as small as a flash's.
        for at in np.flatnonzero(is_new & has_stayed & ~self.morphing & ~before.pieces).tolist():
            has_stayed.flat[at] = not Step(now, before.patches[at], survey.patches[at]).is_drop
        self._morphed_at[is_new & ~self.morphing] = now
        changed = abs(survey.patches - self._morph_anchors).max(axis=1) > 2 * _NOISE
        has_turned = is_new & (~self.morphing | (changed.mean(axis=1) > _SPARKS).reshape(is_new.shape))
        self._turned_at[has_turned] = now
        self._morph_anchors[has_turned.ravel()] = survey.patches[has_turned.ravel()]
        is_proved = (now - self._turned_at >= _MORPH_STILL_S) | (now - self._morphed_at > _LONGEST_MORPH_S)
        nearer = abs(before.offsets).max(axis=1) - abs(survey.offsets).max(axis=1)
        is_proved |= (survey.kinds == before.kinds) & (nearer > _SLIDING_IN).reshape(is_new.shape)
        self.morphing = is_new & (has_stayed | self.morphing) & ~is_proved
        self._believed = np.where(survey.pieces & ~self.morphing, survey.kinds, self._believed)


def jumped(before: Indices, now: Indices) -> bool:
    """Whether the kinds of one frame are those of the frame before, moved by whole cells."""
    both = np.minimum(before, now) >= 0
    if np.count_nonzero((before != now) & both) < max(5, 0.4 * np.count_nonzero(both)):
        return False
    moved = sliding_window_view(np.pad(before, _FARTHEST_JUMP, constant_values=-1), now.shape)
    both = (moved >= 0) & (now >= 0)
    shared, alike = both.sum(axis=(2, 3)), (both & (moved == now)).sum(axis=(2, 3))
    return bool(((shared >= max(8, now.size // 4)) & (alike > 0.9 * shared)).any())
