"""Learns the gesture, the shortest hold and the shortest rest that a game takes."""

import math
from dataclasses import dataclass

from actuator import Gesture, Style
from swappilot.player.attempt import Attempt, Dial, Verdict
from swappilot.profiles import TIANTIAN_TIMING, Timing

_NOTCHES_S = {
    Dial.HOLD: (0.004, 0.012, 0.025, 0.05, 0.08, 0.12, 0.18, 0.27, 0.37, 0.5),
    Dial.REST: (0.0, 0.012, 0.025, 0.05, 0.1, 0.17, 0.27, 0.4, 0.6, 0.9),
}
TIGHTEST = Timing(hold_s=_NOTCHES_S[Dial.HOLD][0], rest_s=_NOTCHES_S[Dial.REST][0])
# A tighter notch is adopted after this many confirmed tries. One try is in flight at a time, and the first
# that fails ends the trying until the next round, so it wastes one gesture a dial.
_TRIES_TO_ADOPT = 3
# A failed try costs over a second. Below the timing that any game starts with, a notch is worth that risk
# only if it saves this share of the time from one swap to the next; less where other swaps go on meanwhile.
_WORTHWHILE_SHARE, _WORTHWHILE_OVERLAPPED = 0.05, 0.025
_LONGEST_CYCLE_S = 2.0
# One ignored swap may be a locked piece or a hiccup. Two within about seventeen swaps are the timing.
_TROUBLE_FADE = 0.96
_TROUBLE_LIMIT = 1.5
# A swap sent within this of the rest asked for may have come too soon; a later one did not.
_FRESH_S = 0.2
# What to try, in turn, while the game takes nothing: the other style or this one, with at least this hold.
_SEARCH = ((False, 0.12), (True, 0.12), (False, 0.27), (True, 0.27), (False, 0.5), (True, 0.5))
_SEARCH_REST_S = 0.6
PATIENT_HOLD_S = _NOTCHES_S[Dial.HOLD][-1]
"""A game's first swaps are few, so after one has failed they get the hold that the most games take."""
_TRIES_OF_A_LEARNED_STYLE = 4


@dataclass
class _Setting:
    notches_s: tuple[float, ...]
    value_s: float
    usual_s: float
    least_s: float
    may_tighten: bool = True
    good_tries: int = 0

    @property
    def tighter_s(self) -> float | None:
        below = [notch for notch in self.notches_s if notch < self.value_s]
        return (
            max(below[-1], self.least_s)
            if below and self.may_tighten and self.value_s > self.least_s
            else None
        )

    def worth_trying_s(self, least_saving_s: float) -> float | None:
        if self.tighter_s is None or self.value_s > self.usual_s:
            return self.tighter_s
        return self.tighter_s if self.value_s - self.tighter_s >= least_saving_s else None

    def back_off(self) -> None:
        self.value_s = next((notch for notch in self.notches_s if notch > self.value_s), self.value_s)
        self.may_tighten, self.good_tries = False, 0

    def note_try(self, worked: bool) -> None:
        self.good_tries = self.good_tries + 1 if worked else 0
        self.may_tighten &= worked
        if self.good_tries >= _TRIES_TO_ADOPT and self.tighter_s is not None:
            self.value_s, self.good_tries = self.tighter_s, 0


@dataclass(frozen=True)
class Trial:
    """The timing for one move."""

    gesture: Gesture
    rest_s: float
    probing: Dial | None = None


class Tuner:
    """What the user has `chosen` is left only for swaps that the game ignores, and never tightened."""

    def __init__(self, timing: Timing, chosen: frozenset[str] = frozenset()) -> None:
        def setting(dial: Dial, key: str) -> _Setting:
            value_s = getattr(timing, key)
            return _Setting(
                _NOTCHES_S[dial], value_s, getattr(Timing(), key), value_s * (f"timing.{key}" in chosen)
            )

        self._style, self._is_style_chosen = timing.gesture, "timing.gesture" in chosen
        self._hold, self._rest = setting(Dial.HOLD, "hold_s"), setting(Dial.REST, "rest_s")
        self._cycle_s, self._confirmed_at = _LONGEST_CYCLE_S, -math.inf
        self._settings = {Dial.HOLD: self._hold, Dial.REST: self._rest}
        self._trouble, self._tries_other_style = 0.0, False
        self._ignored_in_a_row = 0
        self._least_good_rest_s = math.inf  # Among the swaps confirmed since the last back-off.
        self._suspect = self._hold  # The dial to back off next, where either may be at fault.
        self._unheard, self._opening_style = 0, self._style  # Before the game has taken any swap.
        self.is_retrying_a_drag = False
        self.proven = timing  # The timing as it stood when a swap was last confirmed.

    def begin_round(self) -> None:
        self._hold.may_tighten = self._rest.may_tighten = True
        self._trouble, self._ignored_in_a_row = 0.0, 0

    def next_trial(self, *, may_probe: bool, overlapping: bool, is_a_level: bool = False) -> Trial:
        """In a level, only a timing that is slower than any game starts with is worth a failed try."""
        gesture, rest_s = Gesture(self._style, self._hold.value_s), self._rest.value_s
        if self._unheard:
            return Trial(Gesture(self._opening_style, PATIENT_HOLD_S), rest_s)
        if self._tries_other_style and self._ignored_in_a_row < 2:
            style = next(style for style in Style if style is not self._style)
            return Trial(Gesture(style, max(_SEARCH[0][1], gesture.hold_s)), rest_s)
        if self._ignored_in_a_row >= 2:
            other, hold_s = _SEARCH[(self._ignored_in_a_row - 2) % len(_SEARCH)]
            style = next(style for style in Style if (style is not self._style) == other)
            return Trial(Gesture(style, max(hold_s, gesture.hold_s)), max(rest_s, _SEARCH_REST_S))
        if may_probe:
            least_saving_s = self._cycle_s * (_WORTHWHILE_OVERLAPPED if overlapping else _WORTHWHILE_SHARE)
            least_saving_s = math.inf if is_a_level else least_saving_s
            shorter_hold_s = self._hold.worth_trying_s(least_saving_s)
            shorter_rest_s = self._rest.worth_trying_s(least_saving_s)
            if shorter_rest_s is not None and (shorter_hold_s is None or rest_s > gesture.hold_s):
                return Trial(gesture, shorter_rest_s, Dial.REST)
            if shorter_hold_s is not None:
                return Trial(Gesture(self._style, shorter_hold_s), rest_s, Dial.HOLD)
        return Trial(gesture, rest_s)

    def what_is_probed(self, trial: Trial, rested_s: float) -> Dial | None:
        """A move whose cells have had the full rest anyway says nothing of a shorter one."""
        return None if trial.probing is Dial.REST and rested_s >= self._rest.value_s else trial.probing

    def learn(self, attempt: Attempt) -> None:
        if attempt.verdict is Verdict.CONFIRMED:
            self._learn_from_success(attempt)
        elif attempt.verdict is Verdict.IGNORED:
            self._learn_from_failure(attempt)

    @property
    def has_learned(self) -> bool:
        return self.proven not in (Timing(), TIANTIAN_TIMING)

    def note_unheard(self, style: Style) -> None:
        """With a style that has worked before, a countdown is the likelier cause."""
        self._unheard += 1
        is_kept = (self.has_learned or self._is_style_chosen) and self._unheard < _TRIES_OF_A_LEARNED_STYLE
        self._opening_style = self._style if is_kept else next(each for each in Style if each is not style)

    def note_half_made_drag(self) -> None:
        """A game may only be slow to wake at the first press, so it takes a second to give drags up."""
        if self.is_retrying_a_drag:
            self._tries_other_style = not self._tries_other_style
        self.is_retrying_a_drag = not self.is_retrying_a_drag

    def hold_longer(self) -> None:
        """A game that looks at the pointer late takes a drag for a click. One notch is often too little."""
        for _ in range(1 + (self._hold.value_s <= self._hold.usual_s)):
            self._hold.back_off()
        self._trouble = 0.0

    def suspect_the_style(self) -> None:
        """The game hears presses, and has taken no swap yet: go straight to the search's other style."""
        if not self._tries_other_style:
            self._ignored_in_a_row = max(self._ignored_in_a_row, 3)

    def _learn_from_success(self, attempt: Attempt) -> None:
        is_found = self._ignored_in_a_row >= 2 or self._tries_other_style or self._unheard
        if is_found and not attempt.overlapped:
            self._style, self._hold.value_s = attempt.gesture.style, attempt.gesture.hold_s
            self._trouble = 0.0  # It came of the gesture that has just been replaced.
        self._ignored_in_a_row, self._tries_other_style, self._unheard = 0, False, 0
        self.is_retrying_a_drag &= attempt.gesture.style is not self._style
        self._trouble *= _TROUBLE_FADE
        self._cycle_s += (min(attempt.ordered_at - self._confirmed_at, _LONGEST_CYCLE_S) - self._cycle_s) / 3
        self._confirmed_at = attempt.ordered_at
        self._least_good_rest_s = min(self._least_good_rest_s, attempt.rested_s)
        if attempt.probing:
            self._settings[attempt.probing].note_try(worked=True)
        self.proven = Timing(gesture=self._style, hold_s=self._hold.value_s, rest_s=self._rest.value_s)

    def _learn_from_failure(self, attempt: Attempt) -> None:
        if attempt.probing:
            self._settings[attempt.probing].note_try(worked=False)
            return
        # A game that hears nothing keeps still. If pieces have only just come to rest, it was busy till now.
        is_early_again = self._ignored_in_a_row == 1 and self._may_be_early(attempt)
        self._ignored_in_a_row += not (attempt.overlapped or is_early_again)
        self._tries_other_style = False
        if self._ignored_in_a_row > 1:
            return
        # A falling piece can be read just before it lands. With a dial at its tightest, the hand races it,
        # and a race that is lost only now and then would never add up to trouble.
        if racing := [each for each in self._settings.values() if each.value_s <= each.notches_s[0]]:
            for setting in racing:
                setting.back_off()
            return
        self._trouble += 1
        if self._trouble >= _TROUBLE_LIMIT:
            self._blame(attempt).back_off()
            self._trouble, self._least_good_rest_s = 1.0, math.inf

    def _may_be_early(self, attempt: Attempt) -> bool:
        return attempt.rested_s < attempt.rest_s + _FRESH_S

    def _blame(self, attempt: Attempt) -> _Setting:
        """Too early, or too short. Only a gesture that came late enough shows that a long hold is short."""
        if not self._may_be_early(attempt):
            return self._hold
        is_hold_ample = self._hold.value_s > self._hold.usual_s
        if is_hold_ample or self._least_good_rest_s >= attempt.rest_s + _FRESH_S:
            return self._rest
        blamed = self._suspect
        self._suspect = self._rest if blamed is self._hold else self._hold
        return blamed
