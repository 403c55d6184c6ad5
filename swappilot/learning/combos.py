"""Whether a game has a combo that lasts only while matches keep coming, and how long a pause it outlasts.

Each hypothesis is a longest pause, and what each match of a run adds to the multiplier, up to a cap. It is
scored by how steady it leaves the price of a piece from one reading of the score to the next.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# The endless pause is a multiplier that rises through a round, whatever the pace.
_PAUSES_S = (1.0, 1.5, 2.2, 3.3, 5.0, math.inf)
_GRID = np.array([(math.inf, 0, 0), *itertools.product(_PAUSES_S, (0.1, 0.3, 1), (4, 10, 40))])
_PRIOR = np.where(_GRID[:, 1] > 0, -math.log(len(_GRID) - 1), 0)  # As log odds. Half of all games have none.
_SPREAD = 0.45  # Of the log of a price: refills add to what was certain, and the score lags.
_LEAST_MATCHES = 2  # Between two readings.
_LIKELY, _CAUTIOUS = 0.6, 0.25


class Matched(NamedTuple):
    at: float
    pieces: int
    """Those that the move was certain to clear."""


class ComboLearner:
    def __init__(self) -> None:
        self._log_odds = _PRIOR.copy()
        self.begin_round()

    def begin_round(self) -> None:
        self._score, self._count = 0, 0
        self._prices: np.ndarray | None = None

    @property
    def lasts_s(self) -> float | None:
        """A pause that the combo is likely to outlast, if there is likely to be one."""
        odds = np.exp(self._log_odds - self._log_odds.max())
        timed = odds * np.isfinite(_GRID[:, 0])
        if timed.sum() < _LIKELY * odds.sum():
            return None
        return float(np.quantile(_GRID[:, 0], _CAUTIOUS, weights=timed, method="inverted_cdf"))

    def note(self, score: int, matches: Sequence[Matched]) -> None:
        """`matches` are all of the round's so far."""
        if len(matches) - self._count < _LEAST_MATCHES or score <= self._score:
            return
        times, pieces = np.array(matches).T
        pauses_s, steps, caps = _GRID.T[..., None]
        numbers = np.arange(len(times))
        runs = numbers - np.maximum.accumulate(
            numbers * (np.diff(times, prepend=times[0]) > pauses_s), axis=1
        )
        foretold = (1 + steps * np.minimum(runs, caps))[:, self._count :] @ pieces[self._count :].clip(1)
        prices = np.log((score - self._score) / foretold)
        if self._prices is not None:
            self._log_odds -= 2 * np.log1p(((prices - self._prices) / _SPREAD) ** 2 / 3)  # Student's t.
        self._score, self._count, self._prices = score, len(matches), prices
