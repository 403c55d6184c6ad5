"""What a game pays for, by regressing its score's gains on what each move was certain to clear.

The odds are kept over a grid of prices. Refills only ever add points, so a move that was read alone either
paid just what a price foretells, or more. Among overlapped moves only sums can be read, and tell far less.
"""

import itertools
import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import Bonuses

_GRID = np.array(
    list(itertools.product((0, 0.5, 1, 2), (0, 1, 2, 4, 8), (0, 2.5, 5, 10, 20), (0, 3, 10, 30)))
)
_PRIOR = -0.4 * np.count_nonzero(_GRID, axis=1)  # As log odds.
# For a move alone, as logs of the points over those foretold: a near miss, luck, and a misreading.
_SPREADS, _SHARES = (0.08, 0.8, 1.0), (0.55, 0.4, 0.05)
_SPREAD_OF_A_SUM, _LEAST_SUMMED = 0.35, 6  # Moves. The score lags by one or two.
_FEWEST_STEPS, _MOST_STEPS = 4, 80
_LEAST_ADDED_S = 2.0  # A clock shows whole seconds, and is read a little late.
_LIKELY, _SURE = 0.8, 0.95


class Pay(NamedTuple):
    """What some moves were certain to clear, and how often they earned each of the `Bonuses`."""

    moves: int = 0
    pieces: int = 0
    wave: int = 0
    four: int = 0
    five: int = 0
    special: int = 0

    def plus(self, other: "Pay", times: int = 1) -> "Pay":
        return Pay._make(one + times * two for one, two in zip(self, other, strict=True))


class _Reading(NamedTuple):
    points: int
    pay: Pay


class PriceLearner:
    def __init__(self) -> None:
        self._alone, self._summed = deque[_Reading](maxlen=_MOST_STEPS), deque[_Reading](maxlen=_MOST_STEPS)
        self.bonuses: Bonuses | None = None
        """Each as much as it is likely to be at least."""
        self.shows_combos: bool | None = None
        self.begin_round()

    def begin_round(self) -> None:
        self._at_rest: _Reading | None = None
        self._last: _Reading | None = None
        self._began: tuple[float, int] | None = None  # When the clock was first read, and the score then.
        self._ends_at, self._time_points = math.inf, 0

    def note_clock(self, seconds_left: int, score: int, at: float) -> None:
        """Time that a move adds is paid too: at the rate at which the round has scored."""
        began_at, first_score = self._began = self._began or (at, score)
        if (added_s := at + seconds_left - self._ends_at) > _LEAST_ADDED_S:
            self._time_points += round(added_s * (score - first_score) / max(1, at - began_at))
        self._ends_at = at + seconds_left

    def note(self, score: int, pay: Pay, *, is_at_rest: bool) -> None:
        """`pay` is that of the round so far."""
        now = _Reading(score + self._time_points, pay)
        if is_at_rest and (step := _since(self._at_rest, now)) and step.pay.moves == 1:
            self._alone.append(step)
        elif (step := _since(self._last, now)) and step.pay.moves >= _LEAST_SUMMED:
            self._summed.append(step)
        else:
            step = None
        self._at_rest = now if is_at_rest else self._at_rest
        self._last = now if step or self._last is None else self._last
        if step and len(self._alone) + len(self._summed) >= _FEWEST_STEPS:
            self._conclude(_PRIOR + _fit_alone(self._alone) + _fit_summed(self._summed))

    def _conclude(self, log_odds: NDArray[np.float64]) -> None:
        odds = np.exp(log_odds - log_odds.max())
        self.bonuses = Bonuses(
            *np.quantile(_GRID, 1 - _LIKELY, axis=0, weights=odds, method="inverted_cdf").tolist()
        )
        is_rising = odds[_GRID[:, 0] > 0].sum() / odds.sum()
        self.shows_combos = bool(is_rising > _SURE) if max(is_rising, 1 - is_rising) > _SURE else None


def _since(before: _Reading | None, now: _Reading) -> _Reading | None:
    step = before and _Reading(now.points - before.points, now.pay.plus(before.pay, -1))
    return step if step and step.points > 0 and step.pay.pieces > 0 else None


def _prices(steps: deque[_Reading]) -> NDArray[np.float64]:
    """The log of a piece's price by each step, for each point of the grid."""
    points, pays = np.array([step.points for step in steps]), np.array([step.pay for step in steps])
    return np.asarray(np.log(points / (pays[:, 1] + _GRID @ pays[:, 2:].T)))


def _fit_alone(steps: deque[_Reading]) -> NDArray[np.float64] | float:
    """The true price is that of some step that had no luck."""
    if not steps:
        return 0
    prices = _prices(steps)
    tried = np.quantile(prices, (0, 0.1, 0.2, 0.35, 0.5), axis=1, method="lower")
    over = prices - tried[..., None]
    near, lucky, misread = (
        share * np.exp(-0.5 * (over / spread) ** 2) / spread
        for spread, share in zip(_SPREADS, _SHARES, strict=True)
    )
    return np.asarray(np.log(near + 2 * lucky * (over > 0) + misread + 1e-3).sum(axis=2).max(axis=0))


def _fit_summed(steps: deque[_Reading]) -> NDArray[np.float64] | float:
    """Each is set beside the one before, since a game's multiplier may rise through a round."""
    if len(steps) < 2:
        return 0
    changes = np.diff(_prices(steps), axis=1) / (2**0.5 * _SPREAD_OF_A_SUM)
    return np.asarray(-2 * np.log1p(changes**2 / 3).sum(axis=1))  # Student's t.
