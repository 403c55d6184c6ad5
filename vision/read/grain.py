"""Which way a thing's picture runs. Stripes, arrows and rockets are drawn along the line that they clear."""

from collections.abc import Iterable

import numpy as np

from solver import Cell, Reach
from vision.patches import MIDDLE, SIDE, opponent
from vision.read.reader import Survey

_MIDDLE = MIDDLE.reshape(SIDE, SIDE)
# The change across a picture, over the change along it. Arrows have 4 or more, and round things under 1.7.
_LEAST_RATIO = 2.8
_NOISE = 500  # Squared, and summed. A flat picture runs no way.


def grains_of(survey: Survey, cells: Iterable[Cell]) -> dict[Cell, str]:
    """ROW or COLUMN, for those that have a grain."""
    grains: dict[Cell, str] = {}
    for cell in cells:
        picture = opponent(survey.patches[cell.row * survey.kinds.shape[1] + cell.col]).reshape(3, SIDE, SIDE)
        down, across = (
            _NOISE + np.square(np.diff(each, axis=1))[:, _MIDDLE[1:] & _MIDDLE[:-1]].sum()
            for each in (picture, picture.swapaxes(1, 2))
        )
        if max(down, across) > _LEAST_RATIO * min(down, across):
            grains[cell] = Reach.ROW if down > across else Reach.COLUMN
    return grains
