"""The ground that a piece lies on, apart from the piece. `coverage` is the model's, shaped (cells, AREA)."""

import numpy as np

from vision.patches import (
    AREA,
    RADIUS,
    Floats,
    floats,
    middle_value,
)

SAME_GROUND = 25
"""Parts two views of one ground from two grounds."""
_GROUND_PIXELS = 24


def grounds_of(patches: Floats, coverage: Floats) -> Floats:
    """Each cell's ground as one colour, shaped (cells, 3, 1), from its barest pixels."""
    # A tile's very corners are rounded off.
    barest = np.argsort(coverage + 0.1 * (RADIUS > 0.6) - 0.05 * RADIUS)[:, None, :_GROUND_PIXELS]
    return middle_value(np.take_along_axis(patches, barest, axis=2))[..., None]


def on_ground(patches: Floats, coverage: Floats, ground: Floats) -> Floats:
    """The patches as they would be on one flat ground."""
    cover = coverage.reshape(-1, 1, AREA)
    shifted = patches + (1 - cover) * (ground - grounds_of(patches, coverage))
    return floats(ground + (2.5 * cover - 0.1).clip(0, 1) * (shifted - ground))
