"""Where the lattice is, and its shape."""

from vision.find.finder import find_board, snap_grid

__all__ = ["find_board", "snap_grid"]
