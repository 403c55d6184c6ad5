"""Telling when and how each round ends, and counting the rounds and the lives that they cost."""

import math
from dataclasses import dataclass, field

from capture import Frame
from swappilot.devices import Clock
from swappilot.profiles import Ending
from swappilot.screens import RoundEnd, ScreenWatch, round_end
from swappilot.session.buttons import Buttons
from swappilot.session.controls import Settings
from swappilot.session.scorer import Scorer
from swappilot.session.status import Notice, Progress, State, Stop
from swappilot.session.view import BoardView

_GONE_S = 3.0  # No effect hides a board for so long.
_BANNER_S = 1.5  # Praise in mid-round goes sooner.
_LONGEST_SHOW_S = 15.0  # Nor does a level's closing show last so.
# How long a result must have stood. A score may be counted up, and one that is not yet there may come.
_FINAL_S, _FINAL_WITHOUT_SCORE_S, _FINAL_WITHOUT_WORDS_S = 0.8, 2.5, 5.0
_LAST_READING_S = 4.0


@dataclass
class _Interval:
    """What the screens since the last board have told."""

    began_at: float
    follows_swaps: bool
    end: RoundEnd = field(default_factory=RoundEnd)
    end_since: float = math.inf
    end_until: float = -math.inf
    marked: Ending | None = None
    is_counted: bool = False
    tallied: Ending | None = None

    @property
    def outcome(self) -> Ending | None:
        return self.marked or self.end.outcome

    @property
    def is_final(self) -> bool:
        is_told = self.end.is_said or self.marked
        wait_s = _FINAL_WITHOUT_SCORE_S if self.end.score is None else _FINAL_S
        return self.end_until - self.end_since >= (wait_s if is_told else _FINAL_WITHOUT_WORDS_S)


@dataclass
class Rounds:
    settings: Settings
    clock: Clock
    view: BoardView
    progress: Progress
    scorer: Scorer
    watch: ScreenWatch
    buttons: Buttons

    def __post_init__(self) -> None:
        self._interval: _Interval | None = None
        self._has_seen_a_board, self._swaps_logged = False, 0
        self._is_round_new = True  # Not so a board that comes back by itself, as for a closing show.

    @property
    def obstacle(self) -> State | None:
        """What keeps the next round from beginning, once that is clear."""
        return self.buttons.obstacle if self._interval and self.settings.rounds else None

    @property
    def _has_tried(self) -> bool:
        """Whether a swap has been made since the last result, confirmed or not."""
        return self.scorer.has_a_round or self.progress.status.swaps > self._swaps_logged

    def _was_played(self, interval: _Interval) -> bool:
        """One swap may win a level, and move or hide its board before it is seen to be taken."""
        is_told = interval.outcome is Ending.WON and interval.end.score is not None
        return self.scorer.has_a_round or (is_told and self._has_tried)

    def note_board(self) -> None:
        self._has_seen_a_board = True
        if (interval := self._interval) is None:
            return
        gone_s = self.clock.now() - interval.began_at
        # The user may have gone on by hand before the result had stood for long.
        if self.buttons.has_pressed or ((interval.end.is_said or interval.marked) and gone_s > _BANNER_S):
            self._count(interval)
        # A board that is still proved is the same deal, however long something held it up.
        if interval.is_counted or (gone_s > _GONE_S and not self.view.game.probation.is_proved):
            self._log(interval)
        self._is_round_new |= self.buttons.has_pressed
        self._interval = None
        self.watch.reset()
        self.buttons.reset()

    def go_on(self) -> Stop | None:
        """Call while there is no board to play."""
        now, limit = self.clock.now(), self.settings.rounds
        self._interval = interval = self._interval or _Interval(now, self.scorer.has_a_round)
        if not (limit or self._has_tried) or (frame := self.view.whole_window()) is None:
            return None
        self._take_in(interval, frame, is_new=self.watch.look(frame))
        gone_s = now - interval.began_at
        is_last = self.progress.status.rounds + 1 == limit and not self.buttons.are_taught
        is_told = interval.end.is_said or self.buttons.is_sighted
        is_ready = interval.is_final or (
            self.buttons.is_sighted and interval.end_until - interval.end_since >= _FINAL_S
        )
        if (is_told and is_ready) or gone_s > (_GONE_S if is_last and not is_told else _LONGEST_SHOW_S):
            self._count(interval)
        if stop := self._limit_reached():
            return stop
        # A screen that says nothing of the round may lead to one that does.
        awaits_verdict = self.buttons.is_sighted and not (interval.end.is_said or interval.marked)
        if (interval.is_final or interval.is_counted) and not awaits_verdict:
            self._log(interval, may_wait=interval.end.score is None)
        if limit:
            self.buttons.go_on(frame, may_press=is_ready or gone_s > _LONGEST_SHOW_S)
        return None

    def finish(self) -> None:
        """Play has stopped, perhaps just as a result came."""
        if not self._has_tried:
            return
        interval = self._interval or _Interval(self.clock.now(), self.scorer.has_a_round)
        if self.view.sight is None and (frame := self.view.whole_window()):
            self._take_in(interval, frame, is_new=self.watch.look_last(frame, _LAST_READING_S))
        if interval.outcome:
            self._count(interval)
        self._log(interval, may_wait=True)

    def _take_in(self, interval: _Interval, frame: Frame, *, is_new: bool) -> None:
        screen, profile = self.watch.screen, self.view.game.profile
        if is_new and screen:
            self.buttons.take_in(screen)
            score_at = profile.counters.score if profile else None
            seen = round_end(screen, score_at, self.progress.status.counts.score)
            before, interval.marked = interval.end, interval.marked or self.buttons.marked
            # The next level's screen names a score too: the one to reach.
            if seen.is_said or not (before.is_said or self.buttons.has_pressed):
                interval.end = seen.following(before)
            # With no verdict and no button, only a still picture shows that a closing show is over.
            if interval.end != before or not (before.is_said or self.buttons.is_sighted):
                interval.end_since = math.inf
            interval.end_since = min(interval.end_since, self.watch.read_at)
            interval.end_until = self.watch.read_at
        if screen and self.watch.holds(frame):
            interval.end_until = frame.at

    def _count(self, interval: _Interval) -> None:
        """The outcome may be told by a later screen than the end."""
        # A round in which no swap was taken costs a life too.
        has_run_out = self._is_round_new and interval.end.is_said and interval.outcome is None
        is_spent = self._has_seen_a_board and (has_run_out or interval.outcome is Ending.LOST)
        if (interval.follows_swaps or is_spent or self._was_played(interval)) and not interval.is_counted:
            interval.is_counted, self._is_round_new = True, False
            self.progress.add("rounds")
        if interval.is_counted and interval.outcome and not interval.tallied:
            interval.tallied, is_won = interval.outcome, interval.outcome is Ending.WON
            self.progress.add("wins" if is_won else "losses")
            self.progress.notify(Notice.WON if is_won else Notice.LOST, str(self.progress.status.rounds))

    def _log(self, interval: _Interval, *, may_wait: bool = False) -> None:
        if self._was_played(interval):
            self._swaps_logged = self.progress.status.swaps
            if may_wait:
                self.scorer.read_last()
            self.scorer.close_round(interval.outcome, interval.end.score)

    def _limit_reached(self) -> Stop | None:
        status, settings = self.progress.status, self.settings
        if settings.rounds and status.rounds >= settings.rounds:
            return Stop.ROUNDS
        return Stop.LOSSES if settings.rounds and status.losses >= settings.losses else None
