"""Judges whether a game takes swaps while other pieces are in flight."""

import math
from collections import deque

from .attempt import Attempt, Verdict

# An overlapped swap that begins to move this much later than a lone one was queued.
_QUEUED_S = 0.15
# Overlap is given up when this many of the last few overlapped swaps were dropped or queued.
_RECENT, _TOO_MANY = 7, 4


class OverlapJudge:
    def __init__(self) -> None:
        self._troubled: deque[bool] = deque(maxlen=_RECENT)
        self._usual_reaction_s = math.inf
        self._stalled_until = -math.inf

    @property
    def game_refuses(self) -> bool:
        return sum(self._troubled) >= _TOO_MANY

    def learn(self, attempt: Attempt) -> None:
        if attempt.sent_at is None or attempt.probing:
            return
        if attempt.verdict is not Verdict.CONFIRMED or attempt.reacted_at is None:
            if attempt.overlapped and not self.game_refuses:
                self._troubled.append(attempt.verdict is not Verdict.CONFIRMED)
            return
        reaction_s = max(0.0, attempt.reacted_at - attempt.sent_at)
        self._usual_reaction_s = min(self._usual_reaction_s, reaction_s)
        # One freeze delays every swap that is in flight, and must count only once.
        if not attempt.overlapped or self.game_refuses or attempt.sent_at < self._stalled_until:
            return
        was_queued = reaction_s > self._usual_reaction_s + _QUEUED_S
        self._troubled.append(was_queued)
        if was_queued:
            self._stalled_until = attempt.reacted_at
