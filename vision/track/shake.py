"""A board that shakes, or has shifted by a few pixels, is read as if it stood in its place."""

import math

import cv2
import numpy as np

from vision.images import Image
from vision.patches import SIDE, Floats, cut_patches, floats, middle_value
from vision.read import Comparison, Reader, Survey

_LEAST_SHAKE, _MOST_SHAKE = 0.025, 0.2  # In cells.
_MOST_ERROR = 0.045  # In cells. The looks place a board to within this.
_BETWEEN_JOLTS_S = 0.2
_STIRRED = 4  # Parts a video stream's noise from a change.


class Shake:
    """The looks say roughly where the board lies, and while it shakes the last frame says exactly."""

    def __init__(self) -> None:
        self._rough, self._jolted_at = np.zeros(2, np.float32), -math.inf

    def steadied(self, frame: Image, reader: Reader, last: Survey, now: float) -> tuple[Image, Comparison]:
        rows, cols = last.kinds.shape
        patches = cut_patches(frame, rows, cols)
        as_it_lies = reader.compared(patches)
        cells = as_it_lies.changes > _STIRRED
        if np.count_nonzero(cells) < 0.6 * len(cells):
            # A board that shifts for good in mid-cascade is seen to be off only once it rests.
            if abs(_agreed(last.offsets)).max() < _MOST_ERROR:
                return frame, as_it_lies
            cells[:] = True
        cell_px = floats([frame.shape[1] / cols, frame.shape[0] / rows])
        moved, rough = frame, np.zeros(2, np.float32)
        for _ in range(2):  # The looks tell less than the whole way.
            if not (step := np.round(_agreed(reader.offsets(patches[cells])) * cell_px)).any():
                break
            rough = rough + step
            moved = _moved_back(frame, rough)
            patches = cut_patches(moved, rows, cols)
        if (rough != self._rough).any():
            self._rough, self._jolted_at = rough, now
        # Only for a while, since an error would be handed on from frame to frame.
        if now - self._jolted_at < _BETWEEN_JOLTS_S:
            error = _slip(last.light.undone(patches), last.patches)
            if abs(error).max() < _MOST_ERROR and (more := np.round(error * cell_px)).any():
                moved = _moved_back(frame, rough + more)
                patches = cut_patches(moved, rows, cols)
        return moved, reader.compared(patches)


def _agreed(offsets: Floats) -> Floats:
    """How far right and down, in cells, if most pieces agree."""
    usual = middle_value(offsets.T)
    agree = (abs(offsets - usual).max(axis=1) < 0.5 * abs(usual).max()).mean() > 0.5
    return floats(usual * (agree and _LEAST_SHAKE < abs(usual).max() < _MOST_SHAKE))


def _slip(patches: Floats, before: Floats) -> Floats:
    """How far right and down most cells have moved, in cells, by the slopes of their colours."""
    now, then = (each.reshape(-1, 3, SIDE, SIDE) for each in (patches, before))
    slopes = np.array(np.gradient(now + then, axis=(3, 2))) / 2
    steps = -(slopes * (now - then)).sum(axis=(2, 3, 4)) / ((slopes**2).sum(axis=(2, 3, 4)) + 1)
    return floats(middle_value(steps) / SIDE)


def _moved_back(frame: Image, pixels: Floats) -> Image:
    matrix = np.column_stack([np.eye(2), -pixels])
    moved = cv2.warpAffine(
        frame, matrix, frame.shape[1::-1], flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(moved, np.uint8)
