"""Which cells of a lattice hold pieces, with no palette: a piece has twins, scattered about."""

from dataclasses import dataclass

import numpy as np

from vision.kinds.shapes import islands, relief
from vision.patches import (
    AREA,
    RADIUS,
    WINDOW,
    Flags,
    Floats,
    Indices,
    backdrop_of,
    floats,
    opponent,
    squared_distances,
)

TWIN = 16
"""Over the whole cell. Parts two of one picture from two pictures."""
_FOCUS = np.exp(-((RADIUS / 0.36) ** 4))  # Little of a chequer or a gradient gets through.
_FOCUS = floats(np.sqrt(_FOCUS / _FOCUS.sum()))
_TWIN = 0.36  # Over the usual distance between neighbours. Parts two of a kind from two kinds.
_LEAST_CONTRAST = 14  # Between neighbours. Parts pieces from text and textures.
_PLAIN = 0.3  # Of the usual relief. Parts a piece of the backdrop's colour from a patch of sky.
_ODDITIES = 0.2  # For each piece. Twice as many make no board.
_IN_RUNS = 0.27  # How often a look begins a run. Parts pieces from backdrops and frames.


@dataclass(frozen=True)
class Twins:
    pieces: Flags
    """Shaped (rows, cols)."""
    quality: float
    """From 0, for no board, to 1."""


def features(patches: Floats) -> Floats:
    """One row a patch, such that distances between rows are mean colour distances over the middle."""
    return (opponent(patches) * _FOCUS).reshape(-1, 3 * AREA)


def distances_apart(patches: Floats) -> Floats:
    """Between each two, over the whole cell."""
    points = (opponent(patches) * np.sqrt(WINDOW)).reshape(-1, 3 * AREA)
    return floats(np.sqrt(squared_distances(points, points)))


def find_twins(patches: Floats, core: Flags, obstacles: int = 0) -> Twins:
    """Judge the cells of `core`, a mask shaped like the lattice, and mark all pieces like theirs."""
    rows, cols = core.shape
    points = features(patches)
    lattice = points.reshape(rows, cols, -1)
    steps = np.concatenate([
        np.linalg.norm((lattice[1:] - lattice[:-1])[core[1:] & core[:-1]], axis=1),
        np.linalg.norm((lattice[:, 1:] - lattice[:, :-1])[core[:, 1:] & core[:, :-1]], axis=1),
    ])  # fmt: skip
    contrast = float(np.quantile(steps, 0.6)) if len(steps) else 0
    if contrast < _LEAST_CONTRAST:
        return Twins(np.zeros_like(core), 0)
    apart = np.sqrt(squared_distances(points[core.ravel()], points)) / contrast
    # A clean picture's twins are exact, and less need then pass for one.
    twin = min(_TWIN, _TWIN / 2 + 2.5 * float(np.median(np.partition(apart, 1)[:, 1])))
    alike = (apart < twin).reshape(-1, rows, cols)
    # Two shapes of one colour are alike too, and may stand in a line; a plain area may be shaded.
    reliefs = relief(opponent(patches))
    usual_relief = np.median(reliefs[core.ravel()])
    is_plain = reliefs[core.ravel()] < 0.15 * contrast
    is_scenery = _in_runs((apart < _TWIN / 2).reshape(alike.shape)) | (_in_runs(alike) & is_plain)
    # The twins of a frame or a side bar are all in one row or column.
    is_spread = np.minimum(alike.any(axis=1).sum(axis=1), alike.any(axis=2).sum(axis=1)) > 1
    to_piece = apart[is_spread & ~is_scenery].min(axis=0, initial=twin)
    pieces = (to_piece < apart[is_scenery].min(axis=0, initial=twin)).reshape(rows, cols)
    if usual_relief > 0.25 * contrast:  # These are no plain tiles.
        pieces &= (reliefs > _PLAIN * usual_relief).reshape(rows, cols)
    judged = (core & pieces).ravel()
    apart = apart[pieces[core]][:, judged]
    if len(apart) < (9 if core.all() else 6):
        return Twins(pieces, 0)
    backdrop = backdrop_of(patches[judged])
    is_regular = _skips_cells(apart, core & pieces) or _repeats(apart, core & pieces)
    if is_regular and islands(opponent(patches[judged] - backdrop)).mean() < 0.9:
        return Twins(pieces, 0)
    # A board has a few specials; among icons most have no twin.
    oddities = islands(opponent(patches[(core & ~pieces).ravel()] - backdrop)).sum() / len(apart)
    return Twins(
        pieces,
        _quality(apart, core & pieces, _least_kinds(core, obstacles))
        * float(np.clip(2 - oddities / _ODDITIES, 0, 1)),
    )


def _in_runs(alike: Flags) -> Flags:
    """Which masks, each of one look's cells, are mostly lines of three or a chequer."""
    down = alike[:, 2:] & alike[:, 1:-1] & alike[:, :-2]
    across = alike[:, :, 2:] & alike[:, :, 1:-1] & alike[:, :, :-2]
    chequer = alike[:, 1:-1, 1:-1] & alike[:, :-2, :-2] & alike[:, :-2, 2:] & alike[:, 2:, 2:]
    return np.asarray(
        np.max([_count(runs) for runs in (down, across, chequer)], axis=0) > _IN_RUNS * _count(alike)
    )


def _skips_cells(apart: Floats, pieces: Flags) -> bool:
    """Whether twins keep to every second, third or fourth line, as they do where the pitch is wrong."""
    twins = (apart < _TWIN / 2 + np.median(np.sort(apart)[:, 1])) & ~np.eye(len(apart), dtype=bool)
    for places in np.nonzero(pieces):
        for step in (2, 3, 4):
            between = (places[:, None] - places) % step != 0
            if twins[between].sum() < 0.45 * between.mean() * twins.sum():
                return True
    return False


def _repeats(apart: Floats, pieces: Flags) -> bool:
    """Whether nearly every cell has a twin at one step: a wallpaper, or the two halves of each tile."""
    numbers, alike = _numbered(pieces), np.pad(apart < _TWIN, (0, 1))
    for lines in (numbers, numbers.T):
        halves = [(lines[start:-1:2], lines[start + 1 :: 2]) for start in (0, 1)]
        for first, second in [*halves, (lines[:-2], lines[2:])]:
            both = (first >= 0) & (second >= 0)
            if both.sum() >= 8 and alike[first, second][both].mean() > 0.85:
                return True
    return False


def _numbered(pieces: Flags) -> Indices:
    """Each piece's place in reading order, and -1 for the other cells."""
    return np.where(pieces, pieces.cumsum().reshape(pieces.shape) - 1, -1)


def _count(masks: Flags) -> Indices:
    return np.asarray(masks.sum(axis=(1, 2)))


def _least_kinds(core: Flags, obstacles: int) -> float:
    """A full board is dealt at random. The few pieces among many obstacles are set there by design."""
    return 2.3 if core.all() else 1.2 if obstacles > core.sum() else 1.8


def _quality(apart: Floats, pieces: Flags, least_kinds: float) -> float:
    """How much these pieces, given the distances between them, are like those of a match-3 board."""
    count = len(apart)
    nearest = float(np.median(np.sort(apart)[:, 1]))
    alike = apart < _TWIN
    identical = apart < min(_TWIN, 0.12 + 3 * nearest)  # Parts two shapes of one colour.
    kinds = float((1 / alike.sum(axis=1)).sum())
    common_kinds = count / identical.sum(axis=1).mean()
    if common_kinds < least_kinds or kinds > min(22, 0.5 * count):
        return 0
    numbers = _numbered(pieces)
    same = np.pad(identical, (0, 1))
    lines = sum(
        int((same[line[:-2], line[1:-1]] & same[line[1:-1], line[2:]]).sum()) for line in (numbers, numbers.T)
    )
    # A board at rest has no line of three; icons and tables have many.
    return max(0, 1 - (nearest / 0.3) ** 2) * max(0, 1 - 4 * lines / count)
