"""What a patch shows, judged with no palette: backdrop, a flat fill, or one centred thing."""

import numpy as np

from vision.kinds.looks import Look
from vision.patches import (
    AREA,
    CORNERS,
    MIDDLE,
    RING,
    SIDE,
    WINDOW,
    Flags,
    Floats,
    X,
    Y,
    dots,
    floats,
    lengths,
    middle_value,
    opponent,
)

_SAME_BACKDROP = 40  # Parts the two colours of a chequer from two tiles.
_OFF_CENTRE = 0.09  # In cells. Parts a lopsided piece from one on its way.
_STANDS_OUT = 22  # Parts a piece from a textured backdrop.
# One product gives a patch's sum in each column, in each row and in all, and its mean in two zones.
_LINES_AND_ZONES = floats(
    [
        *(places == line for places in (X, Y) for line in X[:SIDE]),
        np.ones(AREA),
        MIDDLE / MIDDLE.sum(),
        np.isin(np.arange(AREA), CORNERS) / len(CORNERS),
    ]
).T
# By extent, not by mass, or a triangle would seem to sit low: a column or a row counts only up to this.
_FULL_SUMS = floats([1.5] * 2 * SIDE + [np.inf] * 3)
# A second product gives its margin to the left, right, top and bottom, and the zones; corners count against.
_MARGINS = _OFF_CENTRE + np.outer(X[:SIDE], (1, -1))
_CENTRED = np.zeros((2 * SIDE + 3, 7), np.float32)
_CENTRED[:-3, :4], _CENTRED[-3:, 4:] = np.kron(np.eye(2), _MARGINS), np.diag((1, 1, -1))
_LEAST_MARGINS = floats([0, 0, 0, 0, 18, 0.5, -0.45])
_MIDDLE_PIXELS = np.flatnonzero(MIDDLE)


def shows_backdrop(patches: Floats) -> bool:
    """Whether a backdrop shows between the pieces, which it does not between tiles that fill their cells."""
    corners = opponent(middle_value(patches[:, :, CORNERS]).T)
    middles = opponent(middle_value(patches[:, :, MIDDLE]).T)
    corner_spread, middle_spread = (
        float(np.quantile(lengths(colours - middle_value(colours)[:, None]), 0.7))
        for colours in (corners, middles)
    )
    return bool(
        corner_spread < max(0.5 * middle_spread, _SAME_BACKDROP / 2)
        or (np.median(lengths(corners - middles)) > corner_spread * 1.5)
    )


def look_of(patch: Floats, on_backdrop: bool) -> Look:
    return Look.lifted(patch) if on_backdrop else Look.whole(patch)


def relief(colours: Floats) -> Floats:
    """How far each patch, in opponent colours, is from one flat colour."""
    means = colours @ WINDOW
    return floats(np.sqrt(abs(dots(colours, colours) @ WINDOW - np.vecdot(means, means))))


def silhouettes(apart: Floats) -> Floats:
    """From 0 to 1, how clearly each pixel is no backdrop, given how far its colour is from the backdrop's."""
    middles = apart.take(_MIDDLE_PIXELS, axis=1)
    middles.sort()
    half_level = np.maximum(0.25 * middles[:, -8, None], _STANDS_OUT / 2)
    return floats(np.minimum(np.maximum(apart / half_level - 1, 0), 1))


def centred_things(shapes: Floats) -> Flags:
    """Which silhouettes are of one thing of a piece's size, in the middle, with the backdrop round it."""
    margins = np.minimum(shapes @ _LINES_AND_ZONES, _FULL_SUMS) @ _CENTRED
    return np.asarray((margins > _LEAST_MARGINS).all(axis=1))


def islands(standing_out: Floats) -> Flags:
    """Which centred things have the backdrop along all four sides."""
    shapes = silhouettes(lengths(standing_out))
    squares = shapes.reshape(-1, SIDE, SIDE)
    sides = np.stack([squares[:, 0], squares[:, -1], squares[:, :, 0], squares[:, :, -1]]).mean(axis=2)
    return np.asarray(centred_things(shapes) & (sides.max(axis=0) < 0.55))


def whole_tiles(patches: Floats) -> Flags:
    """Which patches are of one colour all round, whatever emblem is in their middle."""
    ring = opponent(patches[:, :, RING])
    return np.asarray(np.sort(lengths(ring - middle_value(ring)[..., None]))[:, -3] < _STANDS_OUT)
