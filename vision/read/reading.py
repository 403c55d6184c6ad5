"""Reading one still picture of a board."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from solver import UNKNOWN, Board, Cell, Special
from vision.grid import Grid
from vision.images import Image
from vision.kinds import Palette, matcher_for
from vision.patches import Flags, Indices, cut_patches
from vision.read import cover
from vision.read.reader import Reader

_LEAST_RECOGNISED = 0.35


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
    fallen: frozenset[Cell] = frozenset()
    """The strangers that were seen to come down into their cells."""
    marked: frozenset[Cell] = frozenset()
    """Known pieces that look unlike the rest of their kind, as a selected one does."""


def read_board(image: Image, grid: Grid, palette: Palette) -> Reading:
    """Read one still picture. The cells are read even where they make no board."""
    patches = cut_patches(grid.crop(image), grid.rows, grid.cols)
    survey = Reader(palette, grid.rows, grid.cols).survey(patches)
    still_s = np.full(survey.kinds.shape, 2 * cover.STILL_S, np.float32)
    covered = cover.covered_cells(survey, still_s, sudden=survey.foreign)
    is_board = (
        survey.pieces.sum() >= _LEAST_RECOGNISED * (~survey.holes).sum()
        and cover.brightness_of(survey.light) >= cover.DIMMEST
        and not cover.is_another_screen(survey, still_s)
        and not cover.has_lost_an_edge(survey, still_s, has_jumped=True)
        and not (covered.any() and cover.is_panel(survey, covered))
    )
    return Reading(board_of(survey.kinds, palette), bool(is_board), gaps=cells_of(survey.gaps))


def match_kinds(image: Image, grid: Grid, palette: Palette) -> dict[Cell, int]:
    """The index into `palette.kinds` of each cell that is recognised."""
    match = matcher_for(palette).match(cut_patches(grid.crop(image), grid.rows, grid.cols))
    kinds = match.kinds.reshape(grid.rows, grid.cols)
    return {cell: int(kinds[cell]) for cell in sorted(cells_of(kinds >= 0))}


@cache
def _all_cells(rows: int, cols: int) -> list[Cell]:
    return [Cell(row, col) for row in range(rows) for col in range(cols)]


def cells_of(mask: Flags) -> frozenset[Cell]:
    return frozenset(itertools.compress(_all_cells(*mask.shape), mask.tobytes()))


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
