"""Reads the fuses of bombs: odd pieces that wear a small number."""

from collections import Counter
from collections.abc import Callable, Mapping

import cv2
import numpy as np

from solver import Cell
from swappilot.ocr import SURE, Text
from vision import Grid, Image

_LONGEST_FUSE = 30  # A floating score is larger, or has a sign.
_SIGHTINGS = 2
_TRIES_A_LOOK, _CELLS_AT_ONCE = 3, 5
_CELL_PX = 96


class Fuses:
    def __init__(self, read: Callable[[Image, bool], list[Text]]) -> None:
        """`read` is `read_text`."""
        self._read, self._sightings, self._misses = read, 0, Counter[int]()

    @property
    def are_seen(self) -> bool:
        return self._sightings >= _SIGHTINGS

    @property
    def looks(self) -> tuple[int, ...]:
        """Those that have shown a number at least as often as none."""
        return tuple(sorted(look for look, misses in self._misses.items() if misses <= 0 and self.are_seen))

    def read(self, window: Image, board: Grid, looks: Mapping[Cell, int]) -> dict[Cell, int]:
        """`looks` are the numbers of what the odd cells hold. One that shows no fuse is soon passed over."""
        fuses = {}
        for misses, cell in sorted((self._misses[look], cell) for cell, look in looks.items())[
            :_CELLS_AT_ONCE
        ]:
            if misses >= _TRIES_A_LOOK:
                break
            # A lone digit is found far more often in its own cell's picture than in the board's.
            (x, y), side = board.centre(cell), board.width // board.cols
            picture = cv2.resize(
                Grid(x - side // 2, y - side // 2, side, side, 1, 1).crop(window), (_CELL_PX,) * 2
            )
            if text := next(filter(_is_a_fuse, self._read(np.asarray(picture, np.uint8), False)), None):
                fuses[cell] = int(text.words)
            self._misses[looks[cell]] += -1 if text else 1
        self._sightings += len(fuses)
        return fuses if self.are_seen else {}


def _is_a_fuse(text: Text) -> bool:
    return text.confidence >= SURE and text.words.isdecimal() and 0 < int(text.words) <= _LONGEST_FUSE
