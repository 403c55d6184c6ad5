"""Which cells of a lattice hold pieces, with no palette: a piece has twins, scattered about."""

from dataclasses import dataclass

import numpy as np

from vision.patches import RADIUS, Flags, Floats, floats, opponent, squared_distances

_FOCUS = np.exp(-((RADIUS / 0.36) ** 4))  # Little of a chequer or a gradient gets through.
_FOCUS = floats(np.sqrt(_FOCUS / _FOCUS.sum()))
_TWIN = 0.36  # Over the usual distance between neighbours. Parts two of a kind from two kinds.
_LEAST_CONTRAST = 14  # Between neighbours. Parts pieces from text and textures.
_IN_RUNS = 0.62  # How often a look is followed by itself. Parts pieces from backdrops and frames.


@dataclass(frozen=True)
class Twins:
    pieces: Flags
    """Shaped (rows, cols)."""
    quality: float
    """From 0, for no board, to 1."""


def features(patches: Floats) -> Floats:
    """One row a patch, such that distances between rows are mean colour distances over the middle."""
    return (opponent(patches) * _FOCUS).reshape(len(patches), -1)


def find_twins(patches: Floats, core: Flags) -> Twins:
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
    alike = (apart < _TWIN).reshape(-1, rows, cols)
    counts = alike.sum(axis=(1, 2))
    followed = np.max([
        (alike[:, 1:] & alike[:, :-1]).sum(axis=(1, 2)),
        (alike[:, :, 1:] & alike[:, :, :-1]).sum(axis=(1, 2)),
        (alike[:, 1:, 1:] & alike[:, :-1, :-1]).sum(axis=(1, 2)),
    ], axis=0)  # fmt: skip
    is_piece = (counts > 1) & (followed < _IN_RUNS * counts)
    pieces = alike[is_piece].any(axis=0) & ~alike[~is_piece & (counts > 1)].any(axis=0)
    chosen = pieces[core]
    return Twins(pieces, _quality(apart[chosen][:, (core & pieces).ravel()], core & pieces))


def _quality(apart: Floats, pieces: Flags) -> float:
    """How much these pieces, given the distances between them, are like those of a match-3 board."""
    count = len(apart)
    if count < 9:
        return 0
    alike = apart < _TWIN
    kinds = float((1 / alike.sum(axis=1)).sum())
    common_kinds = count / alike.sum(axis=1).mean()
    if common_kinds < 2.3 or kinds > min(22, 0.5 * count):
        return 0
    # On a lattice of half the true pitch, or a regular pattern, twins are never an odd step apart.
    for places in np.nonzero(pieces):
        odd = (places[:, None] - places) % 2 == 1
        if alike[odd].sum() < 0.22 * (alike.sum() - count):
            return 0
    nearest = float(np.median(np.sort(apart)[:, 1]))
    numbers = np.full(pieces.shape, -1)
    numbers[pieces] = np.arange(count)
    same = np.pad(alike, (0, 1))
    lines = sum(
        int((same[line[:-2], line[1:-1]] & same[line[1:-1], line[2:]]).sum()) for line in (numbers, numbers.T)
    )
    # A board at rest has no line of three; icons and tables have many.
    return max(0, 1 - (nearest / 0.3) ** 2) * max(0, 1 - 4 * lines / count)
