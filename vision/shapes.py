"""What a patch shows, judged with no palette: backdrop, a flat fill, or one centred thing."""

import numpy as np

from vision.looks import Look
from vision.patches import (
    AREA,
    CORNERS,
    MIDDLE,
    RADIUS,
    RING,
    SIDE,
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
    own_backdrops,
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


def levelled(patches: Floats, backdrop: Floats) -> Floats:
    """The patches as they would be on one even backdrop, with no chequer or shadow."""
    own = own_backdrops(patches)
    apart = lengths(opponent(patches - own))
    fullest = np.maximum(np.sort(apart)[:, -12, None], _SAME_BACKDROP)
    showing = (1 - apart / fullest).clip(0) * (RADIUS > 0.25)
    return floats(patches + showing[:, None] * (backdrop - own))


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
    sums = silhouettes(standing_out) @ _LINES_AND_ZONES
    # By extent, not by mass, or a triangle would seem to sit low.
    extents = np.minimum(sums[:, : 2 * SIDE], 1.5).reshape(-1, 2, SIDE)
    is_centred = abs(extents @ X[:SIDE]) < _OFF_CENTRE * extents.sum(axis=2)
    area, middle, corners = sums[:, 2 * SIDE :].T
    return np.asarray((area > 18) & is_centred.all(axis=1) & (middle > 0.5) & (corners < 0.45))


def islands(standing_out: Floats) -> Flags:
    """Which centred things have the backdrop along all four sides."""
    squares = silhouettes(standing_out).reshape(-1, SIDE, SIDE)
    sides = np.stack([squares[:, 0], squares[:, -1], squares[:, :, 0], squares[:, :, -1]]).mean(axis=2)
    return np.asarray(centred_things(standing_out) & (sides.max(axis=0) < 0.55))


def whole_tiles(patches: Floats) -> Flags:
    """Which patches are of one colour all round, whatever emblem is in their middle."""
    ring = opponent(patches[:, :, RING])
    return np.asarray(np.sort(lengths(ring - middle_value(ring)[..., None]))[:, -3] < _STANDS_OUT)
