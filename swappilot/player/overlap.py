"""Judges whether a game takes swaps while other pieces are in flight."""

import math
import statistics
from collections import deque

from swappilot.player.attempt import Attempt, Verdict
from swappilot.profiles import Overlap

# An overlapped swap that begins to move this much later than is usual was queued.
_QUEUED_S = 0.15
# An overlapped swap earns a credit, and one that is dropped or queued costs two; a try of a tighter timing,
# one. So three end the overlap in a fresh game, while one that has proved itself may hiccup six times.
_MOST_CREDIT, _REFUSED_AT = 8, -5
# No refusal is final: after so many lone swaps the overlap is tried again, with this credit.
_RETRIES = {Overlap.DOUBTED: (10, -2), Overlap.REFUSED: (100, -3)}


class OverlapJudge:
    def __init__(self, known: Overlap = Overlap.UNKNOWN) -> None:
        self.known, self.has_fallen_back = known, False
        self._credit = self._swaps_to_retry = 0
        self._has_taken_one = False
        self._reactions_s = deque[float](maxlen=7)
        self._stalled_until = -math.inf
        if known is Overlap.REFUSED:
            self._swaps_to_retry, self._credit = _RETRIES[known]

    @property
    def game_refuses(self) -> bool:
        return self._swaps_to_retry > 0

    @property
    def is_in_debt(self) -> bool:
        """Whether failures may yet be put down to the overlap."""
        return self._credit < 0 and not self.game_refuses

    @property
    def is_retrying(self) -> bool:
        return self.is_in_debt and self.known in _RETRIES

    def note_counted_moves(self) -> None:
        """A game with levels as well as timed rounds must be watched anew before each."""
        if self.known is not Overlap.REFUSED:
            self.known = Overlap.UNKNOWN

    def learn(self, attempt: Attempt) -> None:
        if attempt.sent_at is None:
            return
        is_confirmed = attempt.verdict is Verdict.CONFIRMED
        reaction_s = None if attempt.reacted_at is None else max(0, attempt.reacted_at - attempt.sent_at)
        if not attempt.overlapped:
            self._swaps_to_retry -= is_confirmed and self.game_refuses
            self._reactions_s.extend([reaction_s] if is_confirmed and reaction_s is not None else [])
        elif self.game_refuses:
            return
        elif reaction_s is None or attempt.verdict is Verdict.UNCLEAR:
            self._credit -= 0 if is_confirmed else 1 if attempt.probing else 2
        elif attempt.sent_at < self._stalled_until:
            return  # One freeze delays every swap that is in flight, and must count only once.
        elif reaction_s > statistics.median(self._reactions_s or [reaction_s]) + _QUEUED_S:
            self._credit, self._stalled_until = self._credit - 2, attempt.sent_at + reaction_s
        elif is_confirmed and attempt.began_in_flight:  # A prompt one that goes back was only misread.
            self._credit, self._has_taken_one = min(_MOST_CREDIT, self._credit + 1), True
            self._reactions_s.append(reaction_s)
        self._conclude()

    def _conclude(self) -> None:
        if self._credit == _MOST_CREDIT:
            self.known = Overlap.TAKEN
        elif self._credit <= _REFUSED_AT:
            is_plain = self.known in _RETRIES or not (self._has_taken_one or self.known is Overlap.TAKEN)
            self.known, self.has_fallen_back = Overlap.REFUSED if is_plain else Overlap.DOUBTED, True
            self._swaps_to_retry, self._credit = _RETRIES[self.known]
