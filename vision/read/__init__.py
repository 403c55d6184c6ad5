"""One picture of a known lattice to a Reading."""

from vision.read.cover import (
    DIMMEST,
    STILL_S,
    brightness_of,
    covered_cells,
    has_lost_an_edge,
    is_another_screen,
)
from vision.read.overlay import draw_overlay
from vision.read.reader import MATERIAL, Reader, Survey
from vision.read.reading import Reading, board_of, cells_of, match_kinds, read_board

__all__ = [
    "DIMMEST",
    "MATERIAL",
    "STILL_S",
    "Reader",
    "Reading",
    "Survey",
    "board_of",
    "brightness_of",
    "cells_of",
    "covered_cells",
    "draw_overlay",
    "has_lost_an_edge",
    "is_another_screen",
    "match_kinds",
    "read_board",
]
