"""The learned worth of a board: how many more pieces than usual it will go on to clear.

Every window of six cells adds one weight, chosen by which of its cells are alike and which are not known.
"""

from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from solver.batch import KIND_BITS, UNREAD, Batch, Cells, Mask, Scores, kinds_of
from solver.pay import pay_of, usual_pay
from solver.position import Position
from solver.rules import Reach, SetOff, Special
from solver.search import Evaluator, Stage
from solver.specials import special_code

Weights = NDArray[np.float32]
Pace = Literal["careful", "fast"]

TRAINED_SIDE = 7
WEIGHTS_FOLDER = Path(__file__).parent / "weights"
STEPS_PER_PIECE = 128  # weights are stored as whole numbers

_WINDOW_SHAPES = ((2, 3), (3, 2), (1, 6), (6, 1))
# Cell n of a window is a digit of n + 2 values: not known, a new kind, or like one of the n before it.
_PATTERNS = 2 * 3 * 4 * 5 * 6 * 7
WEIGHT_COUNT = _PATTERNS * sum((TRAINED_SIDE - h + 1) * (TRAINED_SIDE - w + 1) for h, w in _WINDOW_SHAPES)
_PLACE_VALUES = (_PATTERNS // np.arange(2, 8).cumprod()).astype(np.uint16)[:, None, None]

# What a special is worth unspent: less than it clears, so that it is worth making and then worth using.
_SPECIAL_PIECES, _WIDE_SPECIAL_PIECES = 3.0, 8.0
_UNSPENT = np.full(256, _SPECIAL_PIECES)  # By a cell's code.
_UNSPENT[
    [
        special_code(each)
        for each in Special
        if each.set_off is not SetOff.MATCHED and each.reach in (Reach.CROSS, Reach.KIND)
    ]
] = _WIDE_SPECIAL_PIECES

# The share of a gain among the known pieces that is believed: refills may spoil it, or offer better.
_TRUST = 0.7
# A further swap among them is a gain as far as it clears more pieces than this.
_USUAL_PIECES: dict[Pace, float] = {"careful": 3.0, "fast": 0.0}
# Looking ahead stops short of a ply with more cells than this, so a large board is as quick as a small one.
_MOST_CELLS = 600 * 49


class LearnedValue(Evaluator):
    """Plays for pieces. It looks ahead by every run of swaps, with no refill guessed."""

    def __init__(self, position: Position, pace: Pace) -> None:
        super().__init__(position)
        self._weights, self._usual_pieces = trained_weights(pace), _USUAL_PIECES[pace]

    def gain(self, batch: Batch, cleared: Mask, wave: int) -> Scores:
        """In usual pieces, as the worth is."""
        bonuses = self.position.rules.bonuses
        if not any(bonuses):
            return super().gain(batch, cleared, wave)
        return pay_of(batch, cleared, wave, bonuses) / np.float32(usual_pay(bonuses))

    def worth(self, batch: Batch) -> Scores:
        return worth(batch.cells, self._weights)

    def look_ahead(self, batch: Batch, worths: Scores, stage: Stage) -> Scores:
        if not stage.swaps:
            return worths
        parents, swaps = batch.legal_swaps()
        if not 0 < batch.cells[:, :, 0].size * len(parents) <= _MOST_CELLS:
            return worths
        children = batch.after(parents, swaps)
        pieces = self.position.simulator.settle(children, gain=self.gain)
        later = self.look_ahead(children, self.worth(children), stage._replace(swaps=stage.swaps - 1))
        usual_pieces, trust = (0.0, 1.0) if stage.samples else (self._usual_pieces, _TRUST)
        best = worths.copy()
        np.maximum.at(best, parents, later + pieces - usual_pieces)
        return worths + np.float32(trust) * (best - worths)


@cache
def trained_weights(pace: Pace) -> Weights:
    with np.load(WEIGHTS_FOLDER / f"{pace}.npz") as stored:
        weights: Weights = stored["weights"].astype(np.float32) / STEPS_PER_PIECE
    return weights


def worth(cells: Cells, weights: Weights) -> Scores:
    pieces: Scores = weights.take(features(cells)).sum(axis=0)
    if len(specials := np.flatnonzero(cells > KIND_BITS)):
        unspent = _UNSPENT[cells.take(specials)]
        pieces += np.bincount(specials % len(pieces), unspent, len(pieces))
    return pieces


def features(cells: Cells) -> NDArray[np.uint32]:
    """The index of each window's weight, shaped (windows, boards)."""
    rows, cols, boards = cells.shape
    places, tables = _windows(rows, cols)
    kinds = kinds_of(cells).reshape(rows * cols, boards).take(places, axis=0)
    known = (kinds > UNREAD).view(np.uint8)
    digits = known.copy()
    for n in range(1, len(kinds)):
        alike = (kinds[n:] == kinds[n - 1]).view(np.uint8)
        np.maximum(digits[n:], alike * np.uint8(n + 1), out=digits[n:])
    pattern = (digits * known * _PLACE_VALUES).sum(axis=0, dtype=np.uint16)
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
