"""The learned worth of a board: how many more pieces than usual it will go on to clear.

Every window of six cells adds one weight, chosen by which of its cells are alike and which are not known.
"""

from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from solver.batch import BLAST, TAPPABLE, Batch, count, kinds_of

Weights = NDArray[np.float32]
Pace = Literal["careful", "fast"]

TRAINED_SIDE = 7
WEIGHTS_FOLDER = Path(__file__).parent / "weights"
STEPS_PER_PIECE = 128  # weights are stored as whole numbers

_WINDOW_SHAPES = ((2, 3), (3, 2), (1, 6), (6, 1))
# Cell n of a window is a digit of n + 2 values: not known, a new kind, or like one of the n before it.
_PATTERNS = 2 * 3 * 4 * 5 * 6 * 7
WEIGHT_COUNT = _PATTERNS * sum((TRAINED_SIDE - h + 1) * (TRAINED_SIDE - w + 1) for h, w in _WINDOW_SHAPES)
_LIKE_EARLIER = np.arange(2, 7, dtype=np.uint8)[:, None, None]

# What a special is worth unspent: less than it clears, so that it is worth making and then worth using.
BLAST_PIECES = 3.0
TAPPABLE_PIECES = 8.0


@cache
def trained_weights(pace: Pace) -> Weights:
    with np.load(WEIGHTS_FOLDER / f"{pace}.npz") as stored:
        weights: Weights = stored["weights"].astype(np.float32) / STEPS_PER_PIECE
    return weights


def worth(batch: Batch, weights: Weights) -> NDArray[np.float32]:
    pieces: NDArray[np.float32] = weights.take(features(batch)).sum(axis=0)
    if np.bitwise_or.reduce(batch, axis=None) & (BLAST | TAPPABLE):
        pieces += BLAST_PIECES * count((batch & BLAST) != 0) + TAPPABLE_PIECES * count(batch == TAPPABLE)
    return pieces


def features(batch: Batch) -> NDArray[np.uint32]:
    """The index of each window's weight, shaped (windows, boards)."""
    rows, cols, boards = batch.shape
    places, tables = _windows(rows, cols)
    cells = kinds_of(batch).reshape(rows * cols, boards)[places]
    known = (cells != 0).view(np.uint8)
    pattern = known[0].astype(np.uint16)
    for n in range(1, len(cells)):
        digit = ((cells[:n] == cells[n]).view(np.uint8) * _LIKE_EARLIER[:n]).max(axis=0)
        digit += (digit == 0).view(np.uint8)
        digit *= known[n]
        pattern *= n + 2
        pattern += digit
    indices: NDArray[np.uint32] = tables + pattern
    return indices


@cache
def _windows(rows: int, cols: int) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """Each window's six flat cell indices, shaped (6, windows), and where its weights start."""
    index = np.arange(rows * cols).reshape(rows, cols)
    places, tables, first_table = [], [], 0
    for height, width in _WINDOW_SHAPES:
        trained_tops, trained_lefts = TRAINED_SIDE - height + 1, TRAINED_SIDE - width + 1
        for top, trained_top in enumerate(_like_places(rows - height + 1, trained_tops)):
            for left, trained_left in enumerate(_like_places(cols - width + 1, trained_lefts)):
                places.append(index[top : top + height, left : left + width].ravel())
                tables.append(first_table + trained_top * trained_lefts + trained_left)
        first_table += trained_tops * trained_lefts
    return np.array(places, np.intp).reshape(-1, 6).T, np.array(tables, np.uint32)[:, None] * _PATTERNS


def _like_places(places: int, trained_places: int) -> list[int]:
    """For each place along one side, the place on the trained board that is most like it."""
    last = trained_places - 1
    if places <= trained_places or trained_places < 3:
        return [round(place * last / max(places - 1, 1)) for place in range(places)]
    # A window at the edge has fewer neighbours, so only an edge is like an edge.
    return [0, *(1 + place for place in _like_places(places - 2, trained_places - 2)), last]
