"""Reading one still picture of a board."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from solver import HOLE, UNKNOWN, Board, Cell, Layers, Special
from vision.grid import Grid
from vision.images import Image
from vision.kinds import TWIN, Cast, Content, Guess, Palette, better_cast, distances_apart, layers_of, under
from vision.patches import Flags, Indices, cut_patches
from vision.read import occlusion
from vision.read.observation import Observation, observe, with_layers
from vision.read.reader import Reader, Survey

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
    unknowns: Mapping[Cell, int] = field(default_factory=dict)
    """Unknown cells that hold one piece-like thing at rest, with one number for each look."""
    fallen: frozenset[Cell] = frozenset()
    """The unknowns that were seen to come down into their cells."""
    marked: frozenset[Cell] = frozenset()
    """Known pieces that look unlike the rest of their kind, as a selected one does."""
    covered: frozenset[Cell] = frozenset()
    """Unknown cells that something lies over, such as a toast or a banner."""
    is_dim: bool = False
    """Whether the board has been a little darker for some time, and may not be listening."""
    emblems: Mapping[Cell, int] = field(default_factory=dict)
    """Known pieces with another picture in their middle, numbered as unknowns are."""
    hues: Mapping[Cell, str] = field(default_factory=dict)
    """For the unknowns that have a kind's hues, that kind."""
    veiled: frozenset[Cell] = frozenset()
    """The unknowns that hide their ground, as a glow does, or a cover. They are never pressed."""
    glazed: frozenset[Cell] = frozenset()
    """Those of `hues` through which that kind's very picture shows, as through ice."""
    islands: Mapping[Cell, str] = field(default_factory=dict)
    """What lies beyond a line of holes. It reads as holes, and so is never pressed. A thing is UNKNOWN."""
    island_targets: frozenset[Cell] = frozenset()
    unstudied: frozenset[Cell] = frozenset()
    """Pieces that have just arrived, whose ground and lock are still as they were last seen."""
    grains: Mapping[Cell, str] = field(default_factory=dict)
    """For the unknowns and emblems whose picture runs along a row or a column, that `Reach`."""
    likeliest: Mapping[Cell, str] = field(default_factory=dict)
    """For each unknown, the letters of a few kinds, by how well their hues fit it."""


def read_board(image: Image, grid: Grid, palette: Palette) -> Reading:
    """Read one still picture. The cells are read even where they make no board."""
    survey = survey_of(image, grid, palette)
    still_s = np.full(survey.kinds.shape, 2 * occlusion.STILL_S, np.float32)
    covered = occlusion.covered_cells(survey, still_s, sudden=survey.foreign)
    is_board = (
        survey.pieces.sum()
        >= max(occlusion.HANDFUL, _LEAST_RECOGNISED * (survey.pieces | survey.unknown).sum())
        and survey.light.brightness >= occlusion.DIMMEST
        and not occlusion.is_another_screen(survey, still_s)
        and not occlusion.has_lost_an_edge(survey)
        and not (covered.any() and occlusion.is_panel(survey, covered))
    )
    if not is_board:  # A dialog's plain paper can pass for what shows through a hole.
        survey = replace(survey, holes=survey.holes & ~covered, blockers=survey.blockers & ~covered)
    board = board_of(survey, survey.kinds, survey.gaps, palette)
    return Reading(board, bool(is_board), gaps=cells_of(survey.gaps), unknowns=_by_look(survey))


def _by_look(survey: Survey) -> dict[Cell, int]:
    things, apart = sorted(cells_of(survey.things)), distances_apart(survey.patches[survey.things.ravel()])
    return {cell: int(np.argmax(distances < TWIN)) for cell, distances in zip(things, apart, strict=True)}


def match_kinds(image: Image, grid: Grid, palette: Palette) -> dict[Cell, int]:
    """The index into `palette.kinds` of each cell that is recognised."""
    kinds = survey_of(image, grid, palette).kinds
    return {cell: int(kinds[cell]) for cell in sorted(cells_of(kinds >= 0))}


def survey_of(image: Image, grid: Grid, palette: Palette) -> Survey:
    def by(looks: Palette) -> Survey:
        return first_sight(grid.crop(image), Reader(looks, grid.rows, grid.cols)).survey

    survey = by(palette)
    return by(under(palette, cast)) if (cast := cast_in(survey, palette, Cast())) else survey


def cast_in(survey: Survey, palette: Palette, present: Cast) -> Cast | None:
    """A cast that would suit the palette better than the one by which this survey was made."""
    light, cells = survey.light, (survey.pieces | survey.unknown & ~survey.gaps).ravel()
    return better_cast(palette, survey.patches[cells] * light.gain + light.offset, present, light)


class FirstSight(NamedTuple):
    guess: Guess
    quick: Survey
    """By the templates alone."""
    observation: Observation
    survey: Survey


def first_sight(frame: Image, reader: Reader) -> FirstSight:
    """Of a level that is new to the reader."""
    guess, palette = layers_of(frame, *reader.shape), reader.palette
    patches = cut_patches(frame, *reader.shape)
    quick = reader.survey(reader.compared(patches), guess.contents.ravel() == Content.PIECE)
    seen = observe(guess, quick, palette, may_be_locked=np.ones(len(patches), bool))
    seen.false_pieces[occlusion.on_a_panel(with_layers(quick, seen, palette)).ravel()] = True
    return FirstSight(guess, quick, seen, with_layers(quick, seen, palette))


@cache
def _all_cells(rows: int, cols: int) -> list[Cell]:
    return [Cell(row, col) for row in range(rows) for col in range(cols)]


def cells_of(mask: Flags) -> frozenset[Cell]:
    return frozenset(itertools.compress(_all_cells(*mask.shape), mask.tobytes()))


def board_of(survey: Survey, kinds: Indices, empty: Flags, palette: Palette) -> Board:
    """`kinds` are indices into `palette.kinds`, with -1 for unknown."""
    symbols = [kind.symbol for kind in palette.kinds] + [HOLE, UNKNOWN]
    specials = {
        cell: Special(kind.role)
        for index, kind in enumerate(palette.kinds)
        if kind.role not in ("piece", "blocker", "hole")
        for cell in cells_of(kinds == index)
    }
    rows = ["".join([symbols[index] for index in row]) for row in np.where(survey.holes, -2, kinds).tolist()]
    return Board(
        rows, specials, Layers(*map(cells_of, (survey.blockers, empty, survey.locked, survey.targets)))
    )
