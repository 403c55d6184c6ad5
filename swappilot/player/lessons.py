"""What swaps teach about a game's timing, and the way back when a stall has taught something false."""

import copy
from dataclasses import dataclass

from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.overlap import OverlapJudge
from swappilot.player.tuner import Tuner
from swappilot.profiles import Overlap, Timing

# Of failures. A selection's mark excuses fewer; after so many it may be one that a frozen game still shows.
_LONG_RUN = 5


@dataclass
class _Learned:
    tuner: Tuner
    overlap: OverlapJudge


class Lessons:
    """After a run of failures, the old timing is tried once more on the game that is now listening."""

    def __init__(self, timing: Timing, chosen: frozenset[str] = frozenset()) -> None:
        known, timing = timing.overlap, timing.model_copy(update={"overlap": Overlap.UNKNOWN})
        self._now, self._chosen = _Learned(Tuner(timing, chosen), OverlapJudge(known)), chosen
        self._before_failures: _Learned | None = None
        self._if_no_stall: _Learned | None = None
        self._failures, self._has_failed_at_rest = 0, False
        self._sound_timing = timing  # As it was before any failure that the overlap may have caused.

    @property
    def tuner(self) -> Tuner:
        return self._now.tuner

    @property
    def overlap(self) -> OverlapJudge:
        return self._now.overlap

    @property
    def has_settled_on_refusal(self) -> bool:
        return self.overlap.has_fallen_back and self.overlap.game_refuses and self._before_failures is None

    @property
    def is_testing(self) -> bool:
        return self._if_no_stall is not None

    def begin_round(self, *, retries_overlap: bool) -> None:
        self._now = self._before_failures or self._now
        if retries_overlap:
            self._now.overlap = OverlapJudge()
        self._before_failures, self._failures, self._has_failed_at_rest = None, 0, False
        self.tuner.begin_round()

    def note_unheard(self, attempt: Attempt) -> None:
        """A game's first swap has failed, which may be a countdown's doing or the gesture's."""
        self._before_failures = self._before_failures or copy.deepcopy(self._now)
        self._failures, self._has_failed_at_rest = self._failures + 2, True
        self.tuner.note_unheard(attempt.gesture.style)

    def note_selection(self, *, is_heard: bool) -> None:
        """A press has left its mark, so the game is listening, and the gesture was at fault."""
        if not is_heard:
            self.tuner.suspect_the_style()
        elif self._has_failed_at_rest:
            self.tuner.hold_longer()
        self._has_failed_at_rest = False

    def learn(self, attempt: Attempt) -> bool:
        """True if this ends a stall."""
        is_confirmed = attempt.verdict is Verdict.CONFIRMED
        if attempt.overlapped and self.overlap.game_refuses:  # It was made before that was known.
            return False
        if self._if_no_stall:
            self._now, self._if_no_stall = self._now if is_confirmed else self._if_no_stall, None
            return False
        if not is_confirmed:
            self._before_failures = self._before_failures or copy.deepcopy(self._now)
            self._failures += 1
            self._has_failed_at_rest |= not (attempt.overlapped or attempt.probing)
        self._take(attempt)
        if not is_confirmed or self._before_failures is None:
            return False
        before = self._before_failures
        may_be_stall = self._failures >= (2 if self._has_failed_at_rest else _LONG_RUN)
        self._before_failures, self._failures, self._has_failed_at_rest = None, 0, False
        if may_be_stall:
            is_as_before = (attempt.gesture.style, attempt.gesture.hold_s) == (
                before.tuner.proven.gesture,
                before.tuner.proven.hold_s,
            )
            self._now, self._if_no_stall = (
                before,
                None if is_as_before and attempt.rest_s <= before.tuner.proven.rest_s else self._now,
            )
        return may_be_stall

    def _take(self, attempt: Attempt) -> None:
        self.tuner.learn(attempt)
        self.overlap.learn(attempt)
        if attempt.overlapped and self.overlap.game_refuses:
            # The overlap was at fault, so whatever was blamed on the timing is taken back.
            self._now.tuner = Tuner(self._sound_timing, self._chosen)
        elif not (attempt.overlapped or self.overlap.is_in_debt):
            self._sound_timing = self.tuner.proven
