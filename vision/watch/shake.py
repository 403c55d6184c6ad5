"""A board that shakes as a whole is read as if it stood still."""

import cv2
import numpy as np

from vision.images import Image
from vision.patches import middle_value
from vision.read import Survey

_LEAST_SHAKE, _MOST_SHAKE = 0.025, 0.2  # In cells.
_STIRRED = 4


def shake_of(survey: Survey) -> tuple[float, float] | None:
    """How far right and down, in cells, if most pieces agree."""
    stirred = (survey.changes > _STIRRED).ravel()
    if np.count_nonzero(stirred) < 0.6 * stirred.size:
        return None
    offsets = survey.offsets[stirred]
    usual = middle_value(offsets.T)
    agree = (abs(offsets - usual).max(axis=1) < 0.5 * abs(usual).max()).mean() > 0.5
    return (
        (float(usual[0]), float(usual[1]))
        if agree and _LEAST_SHAKE < abs(usual).max() < _MOST_SHAKE
        else None
    )


def steadied(frame: Image, shift: tuple[float, float], rows: int, cols: int) -> Image:
    height, width = frame.shape[:2]
    matrix = np.array([[1.0, 0, -round(shift[0] * width / cols)], [0, 1, -round(shift[1] * height / rows)]])
    moved = cv2.warpAffine(
        frame, matrix, (width, height), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(moved, np.uint8)
