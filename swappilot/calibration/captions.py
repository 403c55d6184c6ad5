"""Captions or prices on most cells make a sheet, a shop or an inventory, however like a board it looks."""

import itertools
import math
from functools import lru_cache
from random import Random

import numpy as np

import vision
from solver import HOLE, Board, Cell
from swappilot.ocr import OcrError, read_text
from vision import Grid, Image

# Shares of the cells. The first allows for captions that OCR misses. A part that several pieces have, such
# as an ear or a tile's bright corner, may be read as a digit or a letter, but always as the same one.
_MOST, _MOST_WITH_ONE_DIGIT = 0.42, 0.8
_PLACES, _SAMPLE = 4, 10  # Each reading takes about 25 ms.
_SURE_WORD, _SURE_CHARACTER = 0.75, 0.95


def is_captioned(image: Image, grid: Grid, board: Board) -> bool:
    """Blockers may well be numbered, and do not count. Where text cannot be read, there are no captions."""
    cells = {Cell(*spot) for spot in np.ndindex(grid.rows, grid.cols) if board[Cell(*spot)] != HOLE}
    places = itertools.islice(vision.lettering_in(image, grid, cells), _PLACES)
    try:
        return any(_are_captions(image, marks, len(marks) / len(cells)) for marks in places)
    except OcrError:
        return False


def _are_captions(image: Image, marks: list[Grid], share: float) -> bool:
    """`share` is that of the cells which have such a mark. A sample is read, until the answer is plain."""
    sample, texts = Random(0).sample(marks, min(_SAMPLE, len(marks))), list[str]()
    each = share / len(sample)
    for done, mark in enumerate(sample):
        if each * (len(texts) + len(sample) - done) < _MOST:
            return False
        pad = max(2, mark.height // 4)
        part = Grid(mark.left - pad, mark.top - pad, mark.width + 2 * pad, mark.height + 2 * pad, 1, 1)
        texts += _writing_in(part.crop(image)[..., :3].tobytes(), part.width)
        characters = set("".join(texts))
        least = (
            _MOST if len(characters) > 1 else _MOST_WITH_ONE_DIGIT if "".join(texts).isdigit() else math.inf
        )
        if each * len(texts) >= least:
            return True
    return False


@lru_cache(maxsize=256)  # A board at rest is asked about again and again.
def _writing_in(pixels: bytes, width: int) -> tuple[str, ...]:
    texts = read_text(np.frombuffer(pixels, np.uint8).reshape(-1, width, 3), is_one_line=True)
    return tuple(
        text.words
        for text in texts
        if any(map(str.isalnum, text.words))
        and text.confidence >= (_SURE_WORD if len(text.words) > 1 else _SURE_CHARACTER)
    )
