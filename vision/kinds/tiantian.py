"""天天爱消除's palette, measured by `python -m benchmarks.vision.measure_tiantian`."""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from vision.grid import Grid
from vision.images import Image
from vision.kinds.palette import Kind, Palette, matcher_for
from vision.patches import cut_patches

_MOST_CELLS = 0.4  # Enough to know it with a dialog over half of the board.
_LEAST_KINDS = 4
_CLOSE_FIT = 0.42  # Parts its own animals from other games' pieces of the same colours.


@cache
def tiantian_palette() -> Palette:
    """Seven colours in every face of both skins, the pig and the rocket."""
    kinds = json.loads(files("vision.kinds").joinpath("tiantian.json").read_text(encoding="ascii"))
    return Palette(tuple(Kind(**kind) for kind in kinds))


def looks_like_tiantian(image: Image, grid: Grid) -> bool:
    """Whether the board shows 天天爱消除's art."""
    match = matcher_for(tiantian_palette()).match(cut_patches(grid.crop(image), grid.rows, grid.cols))
    close = (match.kinds >= 0) & (match.evidence.misfit < _CLOSE_FIT)
    return bool(close.mean() >= _MOST_CELLS) and len(np.unique(match.kinds[close])) >= _LEAST_KINDS
