"""What a patch shows, judged with no palette: backdrop, a flat fill, or one centred thing."""

import numpy as np

from vision.looks import Look
from vision.patches import (
    CORNERS,
    MIDDLE,
    WINDOW,
    Flags,
    Floats,
    X,
    Y,
    floats,
    inner,
    lengths,
    middle_value,
    opponent,
)

_SAME_BACKDROP = 40  # Parts the two colours of a chequer from two tiles.
_OFF_CENTRE = 0.09  # In cells. Parts a lopsided piece from one on its way.
_STANDS_OUT = 22  # Parts a piece from a textured backdrop.
_RIM = np.maximum(abs(X), abs(Y)) > 0.4


def shows_backdrop(patches: Floats) -> bool:
    """Whether a backdrop shows between the pieces, which it does not between tiles that fill their cells."""
    corners = opponent(middle_value(patches[:, :, CORNERS]).T)
    middles = opponent(middle_value(patches[:, :, MIDDLE]).T)
    corner_spread, middle_spread = (
        np.quantile(lengths(colours - middle_value(colours)[:, None]), 0.7) for colours in (corners, middles)
    )
    return bool(
        corner_spread < max(0.5 * middle_spread, _SAME_BACKDROP / 2)
        or (np.median(lengths(corners - middles)) > corner_spread * 1.5)
    )


def look_of(patch: Floats, on_backdrop: bool) -> Look:
    return Look.lifted(patch) if on_backdrop else Look.whole(patch)


def relief(patches: Floats) -> Floats:
    """How far each patch is from one flat colour."""
    points = opponent(patches)
    points -= (points @ WINDOW)[..., None]
    return floats(np.sqrt(inner(points, points)))


def silhouettes(standing_out: Floats) -> Floats:
    """From 0 to 1, how clearly each pixel is no backdrop, given its opponent colour less the backdrop's."""
    apart = lengths(standing_out)
    level = np.maximum(0.5 * np.sort(apart[:, MIDDLE])[:, -8, None], _STANDS_OUT)
    return floats((2 * apart / level - 1).clip(0, 1))


def centred_things(standing_out: Floats) -> Flags:
    """Which patches hold one thing of a piece's size, in the middle, with the backdrop round it."""
    shapes = silhouettes(standing_out)
    area = shapes.sum(axis=1) + 1e-3
    off_centre = np.hypot(shapes @ X, shapes @ Y) / area
    return np.asarray(
        (area > 20)
        & (off_centre < _OFF_CENTRE)
        & (shapes[:, MIDDLE].mean(axis=1) > 0.55)
        & (shapes[:, CORNERS].mean(axis=1) < 0.5)
        & (shapes[:, _RIM].mean(axis=1) < 0.8 * shapes[:, ~_RIM].mean(axis=1))
    )
