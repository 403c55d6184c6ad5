"""Is the game listening, and to what? Chooses each move's timing from the belief about the game's input.

That is the timing of least expected time; or a probe, a tighter one whose expected improvement repays the
risk of a failure; or, after failures, the likeliest to be taken.
"""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from actuator import Gesture, Style
from swappilot.learning.input_belief import (
    HOLDS_S,
    RESTS_S,
    Answer,
    GestureRecord,
    InputBelief,
    Odds,
    factors,
)
from swappilot.profiles import TIANTIAN_TIMING, Overlap, Timing

TIGHTEST = Timing(hold_s=HOLDS_S[0], rest_s=RESTS_S[0])
PATIENT_HOLD_S = HOLDS_S[-1]

_FAILURE_S, _SECOND_PRESS_S = 1.5, 0.1
_HOLDS_A_GESTURE = {Style.DRAG: 4 / 3, Style.CLICKS: 2.0}
_HORIZON_S, _LONGEST_CYCLE_S = 25.0, 2.0  # A probe must repay itself in the first, at a swap a cycle.
_RELIABLE = 0.85  # While the best timing is less likely than this to work, a probe would confound the two.
_PATIENT_REST_S = 0.6
_MOST_IN_ONE_STYLE = 3  # Failures in a row. A long stall explains those too, so the belief hardly moves.
# As chances that overlapped swaps are taken. They more than double a score, so a small one is worth a try.
_WORTH_A_TRY, _LIKELY, _SURE = 0.04, 0.8, 0.99
_IN_TURN = 0.25  # As the chance that several are taken, if any is. Below it they are made one at a time.

_Choice = tuple[int, ...]  # Indices of a style, a hold and a rest.


class Trial(NamedTuple):
    """The timing for one move."""

    gesture: Gesture
    rest_s: float
    is_a_probe: bool = False


class InputModel:
    """What the user has `chosen` is left only for swaps that the game ignores, and never tightened."""

    def __init__(self, timing: Timing, chosen: frozenset[str] = frozenset()) -> None:
        self.proven = timing
        """The best timing when a swap was last taken."""
        self.has_fallen_back = False
        """Whether overlapped swaps have been tried, and given up."""
        self.styles_taken: set[Style] = set()
        self._chosen = {key.removeprefix("timing.") for key in chosen}
        self._belief = InputBelief(timing, set(Timing.model_fields) if self.has_learned else self._chosen)
        self._holds_s, self._rests_s = self._scale("hold_s", HOLDS_S), self._scale("rest_s", RESTS_S)
        self._tightest_hold_s, self._tightest_rest_s = timing.hold_s, timing.rest_s
        self._best = self._probe = self._surest = Trial(Gesture(timing.gesture, timing.hold_s), timing.rest_s)
        self._takes_overlap, self._has_overlapped = self._belief.takes_overlap, False
        self._cycle_s, self._taken_at = _LONGEST_CYCLE_S, -math.inf
        self._failures, self._last_failure = Counter[Style](), self._best.gesture

    @property
    def has_learned(self) -> bool:
        return self.proven.model_copy(update={"overlap": Overlap.UNKNOWN}) not in (Timing(), TIANTIAN_TIMING)

    def may_overlap(self, *, beside_another: bool) -> bool:
        """Until it is likely that the game takes them, one at a time finds out with the least waste."""
        if beside_another:
            return self._takes_overlap > _LIKELY and self._takes_several
        return self._takes_overlap > _WORTH_A_TRY

    @property
    def _takes_several(self) -> bool:
        return self._belief.takes_several > _IN_TURN * self._takes_overlap

    def next_trial(self, *, may_probe: bool, is_overlapping: bool) -> Trial:
        if self._failures.total() > bool(self.styles_taken):
            return self._surest
        is_sure = not self._failures and (self._takes_overlap > _LIKELY or not is_overlapping)
        return self._probe if may_probe and is_sure else self._best

    def begin_round(self, *, retries_overlap: bool) -> None:
        self._belief.expect_a_countdown()
        self._failures.clear()
        if retries_overlap and self._takes_overlap < _LIKELY:
            self._belief.expect_overlap(Overlap.UNKNOWN)
            self._takes_overlap, self.has_fallen_back = self._belief.takes_overlap, False

    def note_counted_moves(self) -> None:
        """A game with levels as well as timed rounds must be watched anew before each."""
        self._has_overlapped = False
        if self.proven.overlap is not Overlap.REFUSED:
            self.proven = self.proven.model_copy(update={"overlap": Overlap.UNKNOWN})

    def note_selection(self) -> None:
        """The last failure has left a piece selected."""
        self._belief.note_selection(self._last_failure)
        self._decide()

    def learn(self, record: GestureRecord, answer: Answer) -> None:
        self._belief.note(record, answer)
        self._takes_overlap, is_overlapped = self._belief.takes_overlap, record.quiet_s < 0
        if is_taken := answer in (Answer.TAKEN, Answer.TAKEN_IN_FLIGHT):
            self._note_taken(record)
        elif answer is Answer.IGNORED:
            self._last_failure = record.gesture
            self._failures.update([] if is_overlapped else [record.gesture.style])
        self._decide()
        learned: dict[str, object] = {}
        if is_taken:
            gesture, rest_s, _ = self._best
            learned = {"gesture": gesture.style, "hold_s": gesture.hold_s, "rest_s": rest_s}
        self._has_overlapped |= is_overlapped
        if self._has_overlapped and not _WORTH_A_TRY < self._takes_overlap < _SURE:
            self.has_fallen_back = self._takes_overlap <= _WORTH_A_TRY
            taken = Overlap.TAKEN if self._takes_several else Overlap.IN_TURN
            learned["overlap"] = Overlap.REFUSED if self.has_fallen_back else taken
        self.proven = self.proven.model_copy(update=learned)

    def _scale(self, key: str, notches_s: tuple[float, ...]) -> Odds:
        given_s = getattr(self.proven, key)
        return np.union1d(
            [given_s], [each for each in notches_s if each > given_s or key not in self._chosen]
        )

    def _note_taken(self, record: GestureRecord) -> None:
        self.styles_taken.add(record.gesture.style)
        self._tightest_hold_s = min(self._tightest_hold_s, record.gesture.hold_s)
        self._tightest_rest_s = min(self._tightest_rest_s, max(record.quiet_s, 0) or record.rested_s)
        self._cycle_s += (min(abs(record.at - self._taken_at), _LONGEST_CYCLE_S) - self._cycle_s) / 3
        self._failures, self._taken_at = Counter(), record.at

    def _decide(self) -> None:
        needs, styles, holds_s, rests_s = self._belief.needs, list(Style), self._holds_s, self._rests_s
        by_style, by_hold, by_rest = factors(holds_s, rests_s)
        chances = by_hold @ np.tensordot(by_style, needs, 1) @ by_rest.T
        gestures_s = [
            _HOLDS_A_GESTURE[it] * holds_s + _SECOND_PRESS_S * (it is Style.CLICKS) for it in styles
        ]
        times_s = np.array(gestures_s)[..., None] + rests_s
        expected_s = times_s + _FAILURE_S * (1 - chances)

        def trial(at: _Choice) -> Trial:
            return Trial(Gesture(styles[at[0]], float(holds_s[at[1]])), float(rests_s[at[2]]), at != best)

        def costs_s(at: _Choice) -> Odds:
            """Under each hypothesis."""
            taken = by_style[at[0], :, None, None] * by_hold[at[1], :, None] * by_rest[at[2]]
            return np.asarray(times_s[at] + _FAILURE_S * (1 - taken))

        def gain_s(at: _Choice) -> float:
            improvement_s = (needs * (best_costs_s - costs_s(at)).clip(0)).sum()
            return float(improvement_s * _HORIZON_S / self._cycle_s - expected_s[at] + expected_s[best])

        # 1. The best is no tighter than one that has worked. A rest lasts a frame longer than was asked.
        is_untried = np.r_[rests_s[1:], np.inf] <= self._tightest_rest_s
        is_untried = is_untried | (holds_s < self._tightest_hold_s)[:, None]
        cheapest = np.where(is_untried, np.inf, expected_s).argmin()
        best = tuple(map(int, np.unravel_index(cheapest, chances.shape)))
        self._best, best_costs_s = trial(best), costs_s(best)
        # 2. A probe differs from it in one respect, so that a failure has one cause.
        style, hold, rest = best
        probes = [(style, each, rest) for each in range(hold)] + [(style, hold, each) for each in range(rest)]
        probes += [] if "gesture" in self._chosen else [(1 - style, hold, rest)]
        self._probe = trial(max([best, *probes], key=gain_s) if chances[best] > _RELIABLE else best)
        # 3. The surest is slow in every respect.
        likely, other = (styles[each] for each in np.argsort(-chances[:, -1, -1]))
        is_spent = self._failures[likely] >= self._failures[other] + _MOST_IN_ONE_STYLE
        rest_s = max(self._best.rest_s, _PATIENT_REST_S * bool(self.styles_taken))
        self._surest = Trial(Gesture(other if is_spent else likely, float(holds_s[-1])), rest_s)
