"""Learning a game's kinds, and how many there are, from one board."""

import numpy as np

from solver import MAX_KINDS
from vision.grid import Grid
from vision.images import Image
from vision.looks import Look
from vision.matcher import Matcher
from vision.palette import Palette, with_kind
from vision.patches import Floats, Indices, backdrop_of, cut_patches, floats, opponent, squared_distances
from vision.shapes import centred_things, look_of, relief, shows_backdrop
from vision.twins import features, find_twins


def learn_palette(image: Image, grid: Grid) -> Palette:
    """The kinds on this board, the commonest first; none at all where the grid holds no board."""
    patches = cut_patches(grid.crop(image), grid.rows, grid.cols)
    twins = find_twins(patches, np.ones((grid.rows, grid.cols), bool))
    palette = Palette(())
    if twins.quality < 0.1 or twins.pieces.mean() < 0.3:
        return palette
    on_backdrop, backdrop = shows_backdrop(patches), backdrop_of(patches)
    kinds: list[list[Look]] = []
    for group in _groups(patches):
        patch = floats(np.median(patches[group], axis=0))
        if (
            Matcher(kinds, [chr(65 + i) for i in range(len(kinds))]).match_in(patch[None], backdrop).kinds[0]
            >= 0
        ):
            continue
        if len(kinds) < MAX_KINDS and (len(group) > 1 or centred_things(opponent(patch[None] - backdrop))[0]):
            kinds.append([look_of(patch, on_backdrop)])
    for looks in kinds:
        palette = with_kind(palette, looks)
    return palette


def _groups(patches: Floats) -> list[Indices]:
    """Cells that show the very same picture, the largest group first."""
    points = features(patches)
    apart = np.sqrt(squared_distances(points, points))
    alike = apart < max(7, 2.5 * np.median(np.sort(apart)[:, 1]))
    groups, free = [], np.ones(len(points), bool)
    while free.any():
        members = alike[((alike & free).sum(axis=1) * free).argmax()] & free
        groups.append(np.flatnonzero(members))
        free &= ~members
    return groups
