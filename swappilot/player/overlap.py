"""Judges whether a game takes swaps while other pieces are in flight."""

import math

from swappilot.player.attempt import Attempt, Verdict

# An overlapped swap that begins to move this much later than the quickest one was queued.
_QUEUED_S = 0.15
# An overlapped swap earns a credit, and one that is dropped or queued costs two; a try of a tighter timing,
# one. So three end the overlap in a fresh round, while a game that has proved itself may hiccup six times.
_MOST_CREDIT, _REFUSED_AT = 8, -5


class OverlapJudge:
    def __init__(self) -> None:
        self._credit = 0
        self._quickest_reaction_s = math.inf
        self._stalled_until = -math.inf

    @property
    def game_refuses(self) -> bool:
        return self._credit <= _REFUSED_AT

    def learn(self, attempt: Attempt) -> None:
        if attempt.sent_at is None:
            return
        if attempt.verdict is not Verdict.CONFIRMED or attempt.reacted_at is None:
            if attempt.overlapped and attempt.verdict is not Verdict.CONFIRMED:
                self._credit -= 1 if attempt.probing else 2
            return
        reaction_s = attempt.reacted_at - attempt.sent_at
        self._quickest_reaction_s = min(self._quickest_reaction_s, reaction_s)
        # One freeze delays every swap that is in flight, and must count only once.
        if not attempt.overlapped or attempt.sent_at < self._stalled_until:
            return
        if reaction_s > self._quickest_reaction_s + _QUEUED_S:
            self._credit, self._stalled_until = self._credit - 2, attempt.reacted_at
        else:
            self._credit = min(_MOST_CREDIT, self._credit + 1)
