"""Reading a board in play, frame after frame."""

import numpy as np

from vision.images import Image
from vision.palette import Palette, matcher_for
from vision.patches import Floats, cut_patches
from vision.reader import Reading, board_of, cells_of


class Watcher:
    def __init__(self, palette: Palette, rows: int, cols: int) -> None:
        self.palette = palette
        self._shape = rows, cols
        self._before: Floats | None = None

    def watch(self, frame: Image, now: float) -> Reading:
        patches = cut_patches(frame, *self._shape)
        match = matcher_for(self.palette).match(patches)
        before, self._before = patches if self._before is None else self._before, patches
        moving = np.abs(patches - before).mean(axis=(1, 2)) > 5
        is_board = bool((match.kinds >= 0).mean() > 0.25 and match.light.mean() > 0.69)
        board = board_of(match.kinds.reshape(self._shape), self.palette)
        return Reading(board, is_board, cells_of(moving.reshape(self._shape)))
