"""Has the counters read at the right moments, and closes each round with its result."""

import math
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from swappilot.devices import Clock, Sight
from swappilot.learning import Matched
from swappilot.player import Attempt, Counts, Pay, is_a_level
from swappilot.profiles import CounterPlaces, Ending, Overlap
from swappilot.record import Result
from swappilot.screens import CounterReader, Snapshot, SwapTally
from swappilot.session.controls import Controls
from swappilot.session.status import Progress
from swappilot.session.view import BoardView

_EVERY_S, _AT_REST_EVERY_S = 1.5, 0.7
_SCORE_EVERY_S = 5.0  # Where only the score has to be followed. Reading it takes time from the game.
_LAST_PICTURE_S = 0.5  # Any may be the last that shows the score. It is read only if it was.
_SWAPS_TO_TELL = 6  # After these, a game that does not count moves is read only when there is time.
_SWAPS_TO_GIVE_UP = 40  # A game may show no score at all.
_LAST_CASCADE_S = 3.0  # Play may stop while pieces fall, or while the score rolls up.
_STEADY = 1.01  # A score that rolls up takes long over its last few points.
_GOAL_READ_S = 3.0
_MOST_MATCHES = 1000  # Of an endless round. By then a combo has shown.
_LAST_READING_S = 6.0  # Enough to start the reader anew.


@dataclass
class Scorer:
    view: BoardView
    clock: Clock
    progress: Progress
    reader: CounterReader | None
    on_result: Callable[[Result], None]
    controls: Controls

    def __post_init__(self) -> None:
        self._swaps: SwapTally = Counter()
        self._round, self._played_before_s = 0, 0.0
        self._taken_at = self._offered_at = self._at_rest_at = self._kept_at = -math.inf
        self._unread: Snapshot | None = None
        self._pay, self._matches = Pay(), deque[Matched](maxlen=_MOST_MATCHES)
        self._goal_asked_at: float | None = None
        self._heeded: object = None
        self._is_rising = False  # Whether the score still was when it was last read.

    @property
    def places(self) -> CounterPlaces | None:
        return self.reader.places if self.reader else None

    @property
    def has_a_round(self) -> bool:
        """One that was played, and has no result yet."""
        return bool(self._swaps)

    def note_swap(self, attempt: Attempt) -> None:
        self._swaps[attempt.kind] += 1
        self._pay = self._pay.plus(pay := attempt.pay)
        self._matches.append(Matched(attempt.ordered_at, pay.pieces))

    def awaits_the_goal(self, sight: Sight) -> bool:
        """A level's first move waits for its counters to be read. A board that may be timed does not."""
        profile, now = self.view.game.profile, self.clock.now()
        if self._swaps or not (self.reader and profile) or self.reader.at_rest[0] == self._round:
            return False
        if self._goal_asked_at is None:
            is_level = is_a_level(sight.reading.board) and profile.timing.overlap is Overlap.UNKNOWN
            if not (is_level or profile.counters.moves_left):
                return False
            self._goal_asked_at = now
            self._offer(Counter())
        return now - self._goal_asked_at < _GOAL_READ_S

    def note_board(self) -> None:
        counts = self.reader.counts_of(self._round) if self.reader else self.progress.status.counts
        if self.reader and (at_rest := self.reader.at_rest)[0] == self._round:
            _, made, then = at_rest
            since = max(0, self._swaps.total() - made)  # A reading ends only during the next move.
            if counts.moves_left and then.moves_left is not None:
                counts = counts._replace(moves_left=min(counts.moves_left, max(0, then.moves_left - since)))
            if then.fuses:
                counts = counts._replace(fuses=then.fuses, fuses_ago=since)
            if then.goal_left is not None and at_rest is not self._heeded:
                self._heeded = at_rest
                self.view.game.note_targets_left(then.goal_left, since)
        if corrections := self.controls.goal_kinds:
            read = dict(counts.wanted)
            wanted = dict.fromkeys(corrections, max([1, *read.values()])) | read
            counts = counts._replace(
                wanted=tuple(sorted(it for it in wanted.items() if corrections.get(it[0], True)))
            )
        if counts != self.progress.status.counts:
            self.progress.show(counts=counts)

    def read(self, *, is_at_rest: bool) -> None:
        """At rest before a swap, which tells the counters apart; and now and then, for their values."""
        now = self.clock.now()
        is_idle = self.reader is not None and self.reader.is_idle
        counts = self.progress.status.counts
        may_count = counts.may_count_moves or counts.moves_left is not None
        is_wanted = is_idle or may_count or self._swaps.total() < _SWAPS_TO_TELL
        if is_at_rest and is_wanted and now - self._at_rest_at >= _AT_REST_EVERY_S:
            self._at_rest_at = now
            self._offer(self._swaps + Counter(each.kind for each in self.view.game.probation.unvouched))
        elif is_idle and now - self._taken_at >= _EVERY_S and self._swaps:
            self._offer(None)
        elif self._swaps and not is_at_rest and now - max(self._taken_at, self._kept_at) >= _LAST_PICTURE_S:
            self._kept_at, self._unread = now, self._snapshot(None)

    def note_no_board(self) -> None:
        """The last picture of a round has its score."""
        if self.reader and self._unread:
            self.reader.offer(self._unread)
            self._unread, self._offered_at = None, self.clock.now()

    def read_last(self) -> None:
        """Waits for the counters of the last picture of the board, and for a score there to stop rising."""
        if self.reader is None:
            return
        until, score = math.inf, 0
        while True:
            self._unread = (self._snapshot(None, is_fresh=True) if self.view.sight else None) or self._unread
            self.note_no_board()
            self.reader.catch_up(_LAST_READING_S)
            before, score = score, self.reader.counts_of(self._round).score or 0
            self._is_rising = self.view.sight is not None and score > _STEADY * before
            until = min(until, self.clock.now() + _LAST_CASCADE_S)  # The first reading may be slow.
            if not self._is_rising or self.clock.now() >= until:
                return
            self.clock.sleep(_LAST_PICTURE_S)

    def _snapshot(self, swaps: SwapTally | None, *, is_fresh: bool = False) -> Snapshot | None:
        profile, grid = self.view.game.profile, self.view.grid
        if not (
            self.reader and profile and grid and (frame := self.view.whole_window(may_be_last=not is_fresh))
        ):
            return None
        return Snapshot(
            frame.image,
            grid,
            swaps,
            self._round,
            profile.counters,
            self._pay,
            (self._swaps if swaps is None else swaps).total(),
            profile.chosen,
            frame.at,
            profile.palette,
            tuple(self._matches),
            {**sight.reading.unknowns, **sight.reading.emblems} if (sight := self.view.sight) else {},
            len(sight.reading.board.layers.targets) if sight else 0,
        )

    def _offer(self, swaps: SwapTally | None) -> None:
        if not (self.reader and (snapshot := self._snapshot(swaps))):
            return
        self._taken_at, counts = self.clock.now(), self.progress.status.counts
        is_told = counts.score is not None and counts.may_count_moves is False
        enough = _SWAPS_TO_TELL if is_told else _SWAPS_TO_GIVE_UP
        is_only_a_score = (
            counts.moves_left is counts.goal_left is None
            and not counts.wanted
            and self._swaps.total() > enough
        )
        if is_only_a_score and self._taken_at - self._offered_at < _SCORE_EVERY_S:
            self._unread = snapshot
            return
        self.reader.offer(snapshot)
        self._unread, self._offered_at = None, self._taken_at

    def close_round(self, outcome: Ending | None, final_score: int | None) -> None:
        """A counter that was last read before the round's last swap is neither logged nor shown."""
        last = self.reader.counts_after(self._round, self._swaps.total()) if self.reader else Counts()
        score = last.score if final_score is None and not self._is_rising else final_score
        self._is_rising, self.controls.goal_kinds, self._pay = False, {}, Pay()
        self._goal_asked_at = None
        self._matches.clear()
        counts = self.reader.counts_of(self._round) if self.reader else Counts()
        self.progress.show(counts=counts._replace(score=score))
        status = self.progress.status
        result = Result(
            at=datetime.now().astimezone().replace(microsecond=0),
            game=status.window_title or (self.view.window.window.title if self.view.window.window else ""),
            outcome=outcome,
            score=score,
            moves_left=last.moves_left,
            swaps=self._swaps.total(),
            seconds=round(status.played_s - self._played_before_s, 1),
        )
        self._swaps, self._played_before_s, self._round = Counter(), status.played_s, self._round + 1
        self.progress.show(results=(*status.results[-99:], result))
        self.on_result(result)
