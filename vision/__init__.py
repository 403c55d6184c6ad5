"""Pixels to a board: finding it, learning its kinds and reading it."""

from vision.finder import find_board, snap_grid
from vision.grid import Grid
from vision.images import Image, ImageError, decode_image, is_image, load_image, save_png
from vision.learning import learn_palette
from vision.looks import PaletteError
from vision.overlay import draw_overlay
from vision.palette import Kind, Palette, Role
from vision.reader import Reading, match_kinds, read_board
from vision.tiantian import looks_like_tiantian, tiantian_palette
from vision.watcher import Watcher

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
    "is_image",
    "learn_palette",
    "load_image",
    "looks_like_tiantian",
    "match_kinds",
    "read_board",
    "save_png",
    "snap_grid",
    "tiantian_palette",
]
