"""Where targets lie that do not show, from how their counter falls as each row is cleared.

The unknowns are the share of each row that has a first, a second and a third layer. They are fitted by
expectation maximisation, as in emission tomography, from a start that favours the bottom: little is
cleared there by the way.
"""

from collections import deque
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from solver import MOST_CRACKS, Cell

_LAYERS = MOST_CRACKS + 1
_A_ROW_UP, _A_LAYER_DOWN = 0.6, 0.4  # Factors of the start.
_ROUNDS, _MOST_READINGS = 40, 60
_LEAST_SHARE = 1e-3
_LIKELY = 0.5  # Of the likeliest cell's chance.

_Counts = NDArray[np.float64]


class HiddenTargets:
    def __init__(self) -> None:
        self._readings = deque[tuple[int, _Counts]](maxlen=_MOST_READINGS)
        self._likeliest: frozenset[Cell] = frozenset()

    def likeliest(self, count: int, clears: Mapping[Cell, int], rows: int) -> frozenset[Cell]:
        """`count` layers are left, and `clears` has every cell."""
        intact = np.zeros((rows, _LAYERS))
        for cell, times in clears.items():
            intact[cell.row, times:] += 1
        if not self._readings or self._readings[-1][0] != count or (self._readings[-1][1] != intact).any():
            self._readings.append((count, intact))
            shares = self._shares()
            # Some clears go unseen, and some are seen twice, so no cell is ever ruled out.
            chances = {
                cell: shares[cell.row, times] if times < _LAYERS else _LEAST_SHARE * shares[cell.row, 0]
                for cell, times in clears.items()
            }
            best = sorted(chances.values(), reverse=True)[:count] or [0]
            least = max(best[-1], _LIKELY * best[0])
            self._likeliest = frozenset(cell for cell, chance in chances.items() if chance >= least)
        return self._likeliest

    def _shares(self) -> _Counts:
        counts, intact = (np.array(each, float) for each in zip(*self._readings, strict=True))
        intact[1:] = (intact[1:] + intact[:-1]) / 2  # A counter is read up to a move late.
        # What has gone since the first reading, as of each, and what is left.
        layers, sums = np.concatenate([intact[0] - intact, intact[-1:]]), [*counts[0] - counts, counts[-1]]
        layers, sums = layers.clip(0), np.clip(sums, 0, None)
        shares = np.outer(_A_ROW_UP ** np.arange(len(intact[0]))[::-1], _A_LAYER_DOWN ** np.arange(_LAYERS))
        for _ in range(_ROUNDS):
            ratios = sums / (np.tensordot(layers, shares) + _LEAST_SHARE)
            shares *= (np.tensordot(ratios, layers, 1) + 1) / (layers.sum(axis=0) + 1)
            # Unseen clears would be put down to the rows that were seen cleared, which are the high ones.
            shares = np.minimum.accumulate(np.minimum.accumulate(shares.clip(max=1)[::-1])[::-1], axis=1)
        return np.asarray(shares)
