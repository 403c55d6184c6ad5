"""Reading one still picture of a board."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from solver import UNKNOWN, Board, Cell, Special
from vision.grid import Grid
from vision.images import Image
from vision.palette import Palette, matcher_for
from vision.patches import Flags, Indices, cut_patches


@dataclass(frozen=True)
class Reading:
    """What one frame shows."""

    board: Board
    is_board: bool
    """False for a menu, and for a board that is dimmed, under a dialog or off its grid."""
    moving: frozenset[Cell] = frozenset()
    """Cells whose content has shifted or changed since the frame before."""
    gaps: frozenset[Cell] = frozenset()
    """Unknown cells that show only the backdrop."""
    strangers: Mapping[Cell, int] = field(default_factory=dict)
    """Unknown cells that hold one piece-like thing at rest, with one number for each look."""


def read_board(image: Image, grid: Grid, palette: Palette) -> Reading:
    match = matcher_for(palette).match(cut_patches(grid.crop(image), grid.rows, grid.cols))
    kinds = match.kinds.reshape(grid.rows, grid.cols)
    return Reading(board_of(kinds, palette), bool((kinds >= 0).mean() > 0.6 and match.light.mean() > 0.69))


def match_kinds(image: Image, grid: Grid, palette: Palette) -> dict[Cell, int]:
    """The index into `palette.kinds` of each cell that is recognised."""
    match = matcher_for(palette).match(cut_patches(grid.crop(image), grid.rows, grid.cols))
    kinds = match.kinds.reshape(grid.rows, grid.cols)
    return {cell: int(kinds[cell]) for cell in sorted(cells_of(kinds >= 0))}


def cells_of(mask: Flags) -> frozenset[Cell]:
    return frozenset(Cell(row, col) for row, col in np.argwhere(mask).tolist())


def board_of(kinds: Indices, palette: Palette) -> Board:
    """The board whose cells have these indices into `palette.kinds`, with -1 for unknown."""
    symbols = [kind.symbol for kind in palette.kinds] + [UNKNOWN]
    specials = {
        cell: Special(kind.role)
        for index, kind in enumerate(palette.kinds)
        if kind.role not in ("piece", "blocker", "hole")
        for cell in cells_of(kinds == index)
    }
    return Board(["".join([symbols[index] for index in row]) for row in kinds.tolist()], specials)
