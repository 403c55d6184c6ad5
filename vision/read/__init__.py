"""One picture of a known lattice to a Reading."""

from vision.read.dressed import dressed_for
from vision.read.edges import SIDES, Edge, edge_of
from vision.read.grain import grains_of
from vision.read.lettering import lettering_in
from vision.read.observation import in_ranks, observe, with_layers
from vision.read.occlusion import (
    DIMMEST,
    HANDFUL,
    OTHER_GROUND,
    STILL_S,
    beside_the_board,
    covered_cells,
    has_lost_an_edge,
    is_another_screen,
    is_dialog,
    on_a_panel,
)
from vision.read.overlay import draw_overlay
from vision.read.reader import MATERIAL, Comparison, Reader, Survey
from vision.read.reading import (
    FirstSight,
    Reading,
    board_of,
    cast_in,
    cells_of,
    first_sight,
    match_kinds,
    read_board,
    survey_of,
)

__all__ = [
    "DIMMEST",
    "HANDFUL",
    "MATERIAL",
    "OTHER_GROUND",
    "SIDES",
    "STILL_S",
    "Comparison",
    "Edge",
    "FirstSight",
    "Reader",
    "Reading",
    "Survey",
    "beside_the_board",
    "board_of",
    "cast_in",
    "cells_of",
    "covered_cells",
    "draw_overlay",
    "dressed_for",
    "edge_of",
    "first_sight",
    "grains_of",
    "has_lost_an_edge",
    "in_ranks",
    "is_another_screen",
    "is_dialog",
    "lettering_in",
    "match_kinds",
    "observe",
    "on_a_panel",
    "read_board",
    "survey_of",
    "with_layers",
]
