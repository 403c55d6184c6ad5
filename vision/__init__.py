"""Pixels to a board: finding it, learning its kinds and reading it."""

from vision.find import find_board, find_board_near, find_boards, pieces_beyond, snap_grid
from vision.find import icons_in as icons_in  # For the counters; not public.
from vision.find import without_bars as without_bars  # For calibration; not public.
from vision.grid import Grid
from vision.images import Image, ImageError, decode_image, is_image, load_image, save_png
from vision.kinds import (
    Kind,
    Palette,
    PaletteError,
    Role,
    learn_palette,
    looks_like_tiantian,
    tiantian_palette,
)
from vision.read import Reading, draw_overlay, match_kinds, read_board
from vision.read import lettering_in as lettering_in  # For calibration; not public.
from vision.track import Origin as Origin  # These five are for the application, and not public.
from vision.track import Rest as Rest
from vision.track import Surroundings as Surroundings
from vision.track import Track as Track
from vision.track import Tracker as Tracker
from vision.track import Watcher
from vision.track import may_count_targets as may_count_targets  # For the counters; not public.

__all__ = [
    "Grid",
    "Image",
    "ImageError",
    "Kind",
    "Palette",
    "PaletteError",
    "Reading",
    "Role",
    "Watcher",
    "decode_image",
    "draw_overlay",
    "find_board",
    "find_board_near",
    "find_boards",
    "is_image",
    "learn_palette",
    "load_image",
    "looks_like_tiantian",
    "match_kinds",
    "pieces_beyond",
    "read_board",
    "save_png",
    "snap_grid",
    "tiantian_palette",
]
