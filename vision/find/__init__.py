"""Where the lattice is, and its shape."""

from vision.find.finder import (
    find_board,
    find_board_near,
    find_boards,
    patches_beyond,
    pieces_beyond,
    snap_grid,
    without_bars,
)
from vision.find.icons import icons_in

__all__ = [
    "find_board",
    "find_board_near",
    "find_boards",
    "icons_in",
    "patches_beyond",
    "pieces_beyond",
    "snap_grid",
    "without_bars",
]
