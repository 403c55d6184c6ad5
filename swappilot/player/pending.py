"""The moves that wait for the screen's verdict, and how late this game gives it."""

import math
import statistics
from collections import deque
from collections.abc import Iterator

from solver import Board, Cell, with_cells_above
from swappilot.player.attempt import Attempt, Verdict

# A swap that the game has taken is seen to move within this.
_SHOWS_S = 0.4
# A game that is later than this to clear a swap's line is waited for longer.
_PROMPT_S = 0.5
# An overlapped swap that begins to move this much later than is usual was queued.
_QUEUED_S = 0.15
# Where waiting costs little, a game is allowed this lag before it has shown any.
_UNHURRIED_LAG_S = 0.35


class Pending:
    def __init__(self) -> None:
        self.attempts: list[Attempt] = []
        self._finished: list[Attempt] = []
        self._ignored: Attempt | None = None
        self._lags_s = deque[float]([0], maxlen=5)
        self._reactions_s, self._frozen_until = deque[float](maxlen=7), -math.inf

    def __bool__(self) -> bool:
        return bool(self.attempts)

    @property
    def overlap(self) -> bool:
        return len(self.attempts) > 1 or any(attempt.overlapped for attempt in self.attempts)

    @property
    def unsent(self) -> Attempt | None:
        return next((each for each in self.attempts if each.sent_at is None), None)

    @property
    def promised(self) -> set[Cell]:
        """The cells that they may yet disturb."""
        return with_cells_above(cell for attempt in self.attempts for cell in attempt.reserved)

    def note_sent(self, attempt: Attempt, now: float) -> None:
        attempt.sent_at = now
        for earlier in self.attempts[: self.attempts.index(attempt)]:
            earlier.was_followed = True

    def may_be_unseen(self, now: float) -> bool:
        return any(now - each.ordered_at < _SHOWS_S for each in self.attempts)

    def note_flight(self, cells: set[Cell]) -> None:
        """A slow gesture that is begun during a cascade may be heard only after it."""
        for attempt in self.attempts:
            if attempt.overlapped and attempt.reacted_at is None:
                attempt.began_in_flight = not cells <= attempt.disturbed

    def take_finished(self) -> list[Attempt]:
        finished, self._finished = self._finished, []
        return finished

    def abandon(self) -> None:
        for attempt in self.attempts:
            attempt.verdict = Verdict.UNCLEAR
        self._finished, self.attempts = self._finished + self.attempts, []

    def judge(
        self,
        board: Board,
        now: float,
        is_settled: bool,
        is_unhurried: bool,
        marked: frozenset[Cell] = frozenset(),
    ) -> Iterator[tuple[Attempt, bool]]:
        """Each that gets its verdict, and whether it was the last one made."""
        if self._ignored and self._ignored.shows_late(board, now):
            self._note_lag(self._ignored, now)
        for attempt in list(self.attempts):
            least_s = _UNHURRIED_LAG_S if is_unhurried and not attempt.reacted_at else 0
            # A selection is slow to show for sure, and must be ended before the next gesture.
            is_prompt = max(self._reactions_s, default=math.inf) < _QUEUED_S and marked.isdisjoint(
                attempt.move
            )
            attempt.observe(
                board,
                now,
                is_settled,
                max(least_s, statistics.median_high(self._lags_s)),
                is_prompt=is_prompt,
            )
            if attempt.verdict:
                was_last = attempt is self.attempts[-1]
                self.attempts.remove(attempt)
                self._finished.append(attempt)
                self._ignored = attempt if attempt.verdict is Verdict.IGNORED else None
                if attempt.verdict is Verdict.CONFIRMED:
                    self._note_lag(attempt, now)
                self._note_reaction(attempt)
                yield attempt, was_last

    def _note_reaction(self, attempt: Attempt) -> None:
        if attempt.sent_at is None or attempt.reacted_at is None:
            return
        reaction_s = max(0, attempt.reacted_at - attempt.sent_at)
        if (
            attempt.overlapped
            and reaction_s > statistics.median(self._reactions_s or [reaction_s]) + _QUEUED_S
        ):
            # One freeze delays every swap that is in flight, and must count only once.
            attempt.was_queued, attempt.began_in_flight = attempt.sent_at >= self._frozen_until, False
            self._frozen_until = max(self._frozen_until, attempt.reacted_at)
        elif attempt.verdict is Verdict.CONFIRMED and (attempt.began_in_flight or not attempt.overlapped):
            self._reactions_s.append(reaction_s)

    def _note_lag(self, attempt: Attempt, now: float) -> None:
        self._ignored = None
        if attempt.sent_at and not attempt.overlapped:
            self._lags_s.append(max(0, now - attempt.sent_at - _PROMPT_S))
