"""What a game's input needs: a Bayesian filter over hypotheses, fitted to which gestures it took, and when.

A hypothesis is the styles that the game takes, the hold that it needs, how long it is deaf after a landing,
and whether it takes swaps while pieces fall: none, one at a time, or several. It may also be stalled, as in a
countdown or a freeze, so a run of failures teaches little.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from actuator import Gesture, Style
from swappilot.profiles import Overlap, Timing

Odds = NDArray[np.float64]

HOLDS_S = (0.004, 0.012, 0.025, 0.05, 0.08, 0.12, 0.18, 0.27, 0.37, 0.5)
RESTS_S = (0.0, 0.012, 0.025, 0.05, 0.1, 0.17, 0.27, 0.4, 0.6, 0.9)

_STALLED, _STYLES, _HOLD, _REST, _OVERLAP = range(5)  # The axes.
_SCALES = {_HOLD: HOLDS_S, _REST: RESTS_S}
_NEEDS = np.arange(0, len(HOLDS_S) - 0.5, 0.5)  # In notches of a scale. At a half, the notch below is a race.
_TAKES = {Style.DRAG: np.array([1.0, 0.0, 1.0]), Style.CLICKS: np.array([0.0, 1.0, 1.0])}
# By the notches that a gesture is short, its chance. Deafness differs from one fall to the next.
_RAMPS = {_HOLD: ((-1, -0.5, 0), (0.02, 0.6, 1)), _REST: ((-2, -0.5, 0), (0.05, 0.6, 1))}

# Priors.
_USUAL_STYLES = (0.2, 0.15, 0.65)  # Drags alone, clicks alone, both.
_RARER_A_NOTCH, _A_RACE, _SLOWER_THAN_USUAL = 0.8, 0.4, 0.4
_AS_SAVED, _UNLIKE_SAVED = 3.0, 0.05
_OVERLAPS = {  # None, in turn, several.
    Overlap.UNKNOWN: (0.5, 0.08, 0.42),
    Overlap.TAKEN: (0.05, 0.02, 0.93),
    Overlap.IN_TURN: (0.05, 0.93, 0.02),
    Overlap.REFUSED: (0.998, 0.001, 0.001),
}
_COUNTDOWN, _STALLS, _STAYS_STALLED = 0.4, 0.015, 0.75
_FORGETTING = 0.001  # A swap, so that no belief is final.

# Likelihoods.
_MISHAP, _MISHAP_IN_FLIGHT = 0.03, 0.06  # A good gesture fails on a lock that was not seen, or a misread.
_HAD_SETTLED = 0.2  # A game that takes one swap at a time may have just become ready.
_OUTLIVES_THE_NEXT = 0.3  # Where a swap undoes the one before, that may have been all but over.
_OTHERWISE = 0.15  # Of a sign that one hypothesis explains, under the others.


class Answer(Enum):
    TAKEN = auto()
    TAKEN_IN_FLIGHT = auto()  # Promptly, while other pieces were seen to fall.
    QUEUED = auto()
    IGNORED = auto()
    UNDONE = auto()  # It began to show, and went back once the next was made.


class GestureRecord(NamedTuple):
    gesture: Gesture
    at: float
    rested_s: float
    """How long its own pieces had been at rest."""
    quiet_s: float
    """How long the whole board had; negative for an overlapped swap."""
    was_followed: bool = False
    """By another swap, before its own line had cleared."""


class InputBelief:
    def __init__(self, timing: Timing, trusted: set[str]) -> None:
        """`trusted` are the keys of `timing` that were learned or chosen, and so are more than a default."""

        def needs(axis: int, key: str) -> Odds:
            short = _NEEDS - _notch(axis, getattr(timing, key))
            odds = np.select([short > 0, short > -1], [_UNLIKE_SAVED, _AS_SAVED], 1) if key in trusted else 1
            return _along(axis, _USUAL[axis] * odds)

        # Drags are the quicker, so clicks were kept only because no drag is taken.
        fits = _TAKES[Style.DRAG] if timing.gesture is Style.DRAG else 1 - _TAKES[Style.DRAG]
        styles = np.maximum(fits, _UNLIKE_SAVED if "gesture" in trusted else 1)
        self._odds = (
            _along(_STYLES, _USUAL[_STYLES] * styles) * needs(_HOLD, "hold_s") * needs(_REST, "rest_s")
        )
        self._weigh(np.ones((2, 1, 1, 1, 3)))
        self.expect_a_countdown()
        self.expect_overlap(timing.overlap)

    @property
    def takes_overlap(self) -> float:
        return float(self._odds[..., 1:].sum())

    @property
    def takes_several(self) -> float:
        return float(self._odds[..., 2].sum())

    @property
    def needs(self) -> Odds:
        """The chance of each hypothesis about the styles, the hold and the rest."""
        return np.asarray(self._odds.sum(axis=(_STALLED, _OVERLAP)))

    def expect_a_countdown(self) -> None:
        self._mix(_STALLED, (1 - _COUNTDOWN, _COUNTDOWN), 1)

    def expect_overlap(self, known: Overlap) -> None:
        self._mix(_OVERLAP, _OVERLAPS[known], 1)

    def note_selection(self, failed: Gesture) -> None:
        """It has left a piece selected: the game was listening, and the gesture at fault."""
        self._weigh(np.maximum((1 - _fits(failed)) * _along(_STALLED, (1, 0)), _OTHERWISE))

    def note(self, record: GestureRecord, answer: Answer) -> None:
        self._weigh(_likelihood(record, answer))
        listening, stalled = self._odds
        stalls = _STALLS * listening + _STAYS_STALLED * stalled
        self._odds = np.stack([listening + stalled - stalls, stalls])
        for axis, odds in _USUAL.items():
            self._mix(axis, odds, _FORGETTING)

    def _weigh(self, likelihood: Odds) -> None:
        self._odds = self._odds * likelihood
        self._odds /= self._odds.sum()

    def _mix(self, axis: int, odds: ArrayLike, share: float) -> None:
        self._odds += share * (self._odds.sum(axis, keepdims=True) * _along(axis, odds) - self._odds)


def factors(holds_s: ArrayLike, rests_s: ArrayLike) -> tuple[Odds, Odds, Odds]:
    """The chance that each style, each of those holds and each of those rests meets each need."""
    return np.array([_TAKES[style] for style in Style]), _suffices(_HOLD, holds_s), _suffices(_REST, rests_s)


def _along(axis: int, values: ArrayLike) -> Odds:
    return np.reshape(values, [-1 if each == axis else 1 for each in range(_OVERLAP + 1)]).astype(np.float64)


def _notch(axis: int, seconds: ArrayLike) -> Odds:
    return np.asarray(np.interp(np.asarray(seconds, np.float64), _SCALES[axis], range(len(_SCALES[axis]))))


def _suffices(axis: int, seconds: ArrayLike) -> Odds:
    return np.asarray(np.interp(_notch(axis, seconds)[..., None] - _NEEDS, *_RAMPS[axis]))


def _fits(gesture: Gesture) -> Odds:
    return _along(_STYLES, _TAKES[gesture.style]) * _along(_HOLD, _suffices(_HOLD, gesture.hold_s))


def _likelihood(record: GestureRecord, answer: Answer) -> Odds:
    if answer is Answer.QUEUED:
        return _along(_OVERLAP, (1, _OTHERWISE, _OTHERWISE))
    if answer is Answer.UNDONE:
        return _along(_OVERLAP, (_MISHAP_IN_FLIGHT, 1, _MISHAP_IN_FLIGHT))
    own, whole = (_along(_REST, _suffices(_REST, each)) for each in (record.rested_s, record.quiet_s))
    if is_overlapped := record.quiet_s < 0:
        # One that is taken with no others seen to fall may have come just as they landed.
        by_answer = {Answer.TAKEN: 1, Answer.IGNORED: _HAD_SETTLED, Answer.TAKEN_IN_FLIGHT: _OTHERWISE / 3}
        whole = np.array(by_answer[answer])
    taken = _fits(record.gesture) * np.where(_along(_OVERLAP, (0, 1, 1)), own, whole)
    if record.was_followed:
        taken = taken * _along(_OVERLAP, (1, _OUTLIVES_THE_NEXT, 1))
    taken = taken * _along(_STALLED, (1 - (_MISHAP_IN_FLIGHT if is_overlapped else _MISHAP), 0))
    return np.asarray(1 - taken if answer is Answer.IGNORED else taken)


def _usual_needs(axis: int, usual_s: float) -> Odds:
    odds = _RARER_A_NOTCH**_NEEDS * np.where(_NEEDS % 1, _A_RACE, 1)
    odds *= np.where(_notch(axis, usual_s) < _NEEDS, _SLOWER_THAN_USUAL, 1)
    return np.asarray(odds / odds.sum())


_USUAL = {
    _STYLES: np.array(_USUAL_STYLES),
    _HOLD: _usual_needs(_HOLD, Timing().hold_s),
    _REST: _usual_needs(_REST, Timing().rest_s),
    _OVERLAP: np.array(_OVERLAPS[Overlap.UNKNOWN]),
}
