"""Has the counters read at the right moments, and closes each round with its result."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from swappilot.devices import Clock
from swappilot.player import Attempt, Counts, Pay
from swappilot.profiles import CounterPlaces, Ending
from swappilot.record import Result
from swappilot.screens import CounterReader, Snapshot, SwapTally
from swappilot.session.status import Progress
from swappilot.session.view import BoardView

ROUND_OVER_S = 3.0
"""A board that has been gone this long has ended its round."""
_EVERY_S, _AT_REST_EVERY_S = 1.5, 0.7
_SCORE_EVERY_S = 5.0  # Where only the score has to be followed. Reading it takes time from the game.
_SWAPS_TO_TELL = 6  # After these, a game that does not count moves is read only when there is time.
_SWAPS_TO_GIVE_UP = 40  # A game may show no score at all.
_LAST_READING_S = 2.5


@dataclass
class Scorer:
    view: BoardView
    clock: Clock
    progress: Progress
    reader: CounterReader | None
    on_result: Callable[[Result], None]

    def __post_init__(self) -> None:
        self._swaps: SwapTally = Counter()
        self._round, self._played_before_s = 0, 0.0
        self._ending: list[Ending | None] = []
        self._taken_at = self._offered_at = self._at_rest_at = -math.inf
        self._first: Snapshot | None = None
        self._unread: Snapshot | None = None
        self._pay: Pay | None = None

    @property
    def places(self) -> CounterPlaces | None:
        return self.reader.places if self.reader else None

    def note_swap(self, attempt: Attempt) -> None:
        self._swaps[attempt.kind] += 1
        self._pay = attempt.pay if self.progress.status.counts.moves_left is not None else None

    def note_ending(self, means: Ending | None) -> None:
        self._ending.append(means)

    def note_board(self, gone_s: float) -> None:
        if (self._ending or gone_s > ROUND_OVER_S) and self._swaps:
            self._close_round()
            self._round += 1
        self._ending.clear()
        if self.reader and (counts := self.reader.counts_of(self._round)) != self.progress.status.counts:
            self.progress.show(counts=counts)

    def read(self, *, is_at_rest: bool) -> None:
        """At rest before a swap, which tells the counters apart; and now and then, for their values."""
        now = self.clock.now()
        is_idle = self.reader is not None and self.reader.is_idle
        is_wanted = (
            is_idle
            or self._swaps.total() < _SWAPS_TO_TELL
            or self.progress.status.counts.moves_left is not None
        )
        if is_at_rest and is_wanted and now - self._at_rest_at >= _AT_REST_EVERY_S:
            self._at_rest_at = now
            self._offer(self._swaps.copy())
        elif is_idle and now - self._taken_at >= _EVERY_S and self._swaps:
            self._offer(None)

    def note_no_board(self) -> None:
        """The last picture of a round has its score."""
        if self.reader and self._unread:
            self.reader.offer(self._unread)
            self._unread, self._offered_at = None, self.clock.now()

    def finish(self) -> None:
        if self.reader and self._swaps:
            if self.view.sight:
                self._offer(None)
            self.note_no_board()
            self.reader.catch_up(_LAST_READING_S)
        if self._swaps:
            self._close_round()

    def _offer(self, swaps: SwapTally | None) -> None:
        profile, grid = self.view.game.profile, self.view.grid
        if not (self.reader and profile and grid and (frame := self.view.whole_window(may_be_last=True))):
            return
        self._taken_at, counts = self.clock.now(), self.progress.status.counts
        snapshot = Snapshot(frame.image, grid, swaps, self._round, profile.counters, self._pay)
        # The library is heavy to start, so it waits until this has proved to be a game.
        if not self.progress.status.confirmed:
            self._first = snapshot
            return
        enough = _SWAPS_TO_GIVE_UP if counts.score is None else _SWAPS_TO_TELL
        is_only_a_score = counts == Counts(score=counts.score) and self._swaps.total() > enough
        if is_only_a_score and self._taken_at - self._offered_at < _SCORE_EVERY_S:
            self._unread = snapshot
            return
        for each in filter(None, (self._first, snapshot)):
            self.reader.offer(each)
        self._first, self._unread, self._offered_at = None, None, self._taken_at

    def _close_round(self) -> None:
        if self.reader:
            self.progress.show(counts=self.reader.counts_of(self._round))
        status = self.progress.status
        result = Result(
            at=datetime.now().astimezone().replace(microsecond=0),
            game=status.window_title or (self.view.window.window.title if self.view.window.window else ""),
            outcome=next(filter(None, self._ending), None),
            score=status.counts.score,
            moves_left=status.counts.moves_left,
            swaps=self._swaps.total(),
            seconds=round(status.played_s - self._played_before_s, 1),
        )
        self._swaps, self._played_before_s = Counter(), status.played_s
        self.progress.show(results=(*status.results[-99:], result))
        self.on_result(result)
