"""The player's moves: has each order carried out, and counts and records what came of it."""

import math
from dataclasses import dataclass
from functools import partial

from actuator import Outcome, Style
from swappilot.devices import Clock, Sight
from swappilot.player import SLOW_FRAME_S, Activity, Order, Player
from swappilot.profiles import Table
from swappilot.record import Recorder
from swappilot.session.controls import Settings
from swappilot.session.guard import ALWAYS_STALE_S, Guard
from swappilot.session.mouse import SharedMouse
from swappilot.session.scorer import Scorer
from swappilot.session.status import Notice, Progress, State
from swappilot.session.view import BoardView
from vision import Grid

# How long "covered" stays on show after a gesture was refused.
_COVERED_S = 1.0
_IDLE_S = 5.0
_WAITS = {
    Activity.NO_MOVES: State.NO_MOVES,
    Activity.UNREADABLE: State.UNREADABLE,
    Activity.BLOCKED: State.BLOCKED,
    Activity.DIMMED: State.DIMMED,
}


@dataclass
class Moves:
    view: BoardView
    guard: Guard
    mouse: SharedMouse
    clock: Clock
    settings: Settings
    progress: Progress
    scorer: Scorer
    recorder: Recorder | None

    def __post_init__(self) -> None:
        self._player: Player | None = None
        self._edition = -1
        self._gesture_grid: Grid | None = None  # Where the board was when the gesture on it began.
        self._refused_at = self._decided_at = self._idle_since = -math.inf

    @property
    def are_pending(self) -> bool:
        return self._player is not None and self._player.has_pending

    @property
    def are_held_up(self) -> bool:
        is_held_up = self._player is not None and self._player.activity in (Activity.BLOCKED, Activity.DIMMED)
        return is_held_up or self._is_left_alone

    @property
    def _is_left_alone(self) -> bool:
        return self.view.game.probation.is_left_alone and not self.are_pending

    @property
    def are_ignored(self) -> bool:
        is_deaf = self._player is not None and self._player.activity is Activity.IGNORED
        return is_deaf or (self._is_left_alone and self.view.game.probation.has_given_up(self.clock.now()))

    @property
    def learned(self) -> dict[str, Table]:
        """Tables of the profile."""
        player = self._player if self._edition == self.view.game.edition else None
        return {"timing": player.timing, "rules": player.worded_rules} if player else {}

    @property
    def is_piece(self) -> dict[str, bool]:
        return self._player.is_piece if self._player and self._edition == self.view.game.edition else {}

    def forget_player(self) -> None:
        """What it has learned from a game that hung is wrong."""
        self.mouse.let_go()
        self._player = None

    def is_only_one(self, order: Order) -> bool:
        """Whether this is a move on a board at rest, with every earlier one accounted for."""
        return order.move is not None and self._player is not None and not self._player.is_overlapping

    def keep_to(self, grid: Grid | None) -> None:
        """End a gesture whose board has moved or gone."""
        if self._gesture_grid not in (None, grid):
            self.mouse.let_go()

    def decide(self, sight: Sight, obstacle: State | None, *, is_time_up: bool) -> Order | None:
        """`obstacle` is shown in place of play's own state."""
        player, now = self._current_player(), self.clock.now()
        has_mouse = self.mouse.is_free
        may_act = has_mouse and not is_time_up and self._may_press(player, now)
        may_act = may_act and not self.scorer.awaits_the_goal(sight)
        if player.counts != (counts := self.progress.status.counts):
            player.counts = counts
            if self.recorder:
                self.recorder.note(now, counts=counts._asdict())
        is_proved = self.view.game.probation.is_proved
        order = player.step(sight.reading, now, may_act=may_act, is_proved=is_proved)
        if self.recorder:
            self.recorder.step(now, sight, order, may_act=may_act, is_proved=is_proved)
        self._count_results(player, sight, now)
        is_excused = not may_act or len(sight.reading.moving) > sight.grid.rows  # A long cascade.
        if now - self._decided_at > _IDLE_S / 2 or is_excused or player.activity is not Activity.PLAYING:
            self._idle_since = now
        self._decided_at = now
        state = self._state(player, now, has_mouse=has_mouse or is_time_up)
        if state is State.UNPROVED:
            self.mouse.hand_back()
        self.progress.show(state=obstacle or state, sight=sight, next_move=player.hint)
        return order

    def carry_out(self, order: Order, grid: Grid) -> None:
        player, probation, now = self._current_player(), self.view.game.probation, self.clock.now()
        report, presses = partial(self._report, player, order), _presses_of(order)
        points = [grid.centre(cell) for cell in (order.start, order.end) if cell]
        if not all(self.view.window.owns(*point) for point in points):
            self._refused_at = now
            report(0, Outcome.NOT_BEGUN)
        # The step that gave the order may also have given the last trial's verdict.
        elif probation.is_due(now, knows_the_gesture=player.knows_the_gesture) and probation.spend(
            presses, now
        ):
            self._gesture_grid, allows = grid, partial(self.guard.allows_on_board, grid=grid)
            self.mouse.begin(order.gesture, points, allows, partial(report, presses))
        else:
            report(0, Outcome.NOT_BEGUN)

    def _may_press(self, player: Player, now: float) -> bool:
        probation = self.view.game.probation
        is_waiting = not probation.is_proved and player.is_heard and player.has_pending
        return not is_waiting and probation.is_due(now, knows_the_gesture=player.knows_the_gesture)

    def _current_player(self) -> Player:
        if self._player is None or self._edition != self.view.game.edition:
            profile, self._edition = self.view.game.profile, self.view.game.edition
            assert profile is not None  # A board has been recognised.
            choices = self.settings.choices_for(profile)
            self._player = Player(
                choices, profile.timing, profile.rules, profile.chosen, profile.doubted_blockers
            )
            if self.recorder:
                self.recorder.begin(profile, choices)
        return self._player

    def _report(self, player: Player, order: Order, presses: int, outcome: Outcome) -> None:
        now, self._gesture_grid = self.clock.now(), None
        player.report(outcome, now)
        if self.recorder:
            self.recorder.report(now, outcome)
        if presses:
            self.view.game.probation.note_gesture(presses if outcome is Outcome.NOT_BEGUN else 0, now)
        if order.move and outcome is not Outcome.NOT_BEGUN:
            self.progress.add("swaps")
            self._idle_since = now

    def _count_results(self, player: Player, sight: Sight, now: float) -> None:
        finished = player.take_finished()
        if self.recorder:
            for attempt in finished:
                self.recorder.result(now, sight, attempt)
        for attempt in self.view.game.probation.vouch_for(finished, sight):
            self.progress.add("confirmed")
            self.scorer.note_swap(attempt)
            self.view.game.note_match(attempt.line)
            self.view.game.note_swap_taken()
        if player.has_fallen_back:
            self.progress.notify(Notice.FELL_BACK)
        if self.view.frame_s > SLOW_FRAME_S:
            self.progress.notify(Notice.SLOW_FRAMES)
        if self.recorder and self.recorder.is_full:
            self.progress.notify(Notice.RECORD_FULL)

    def _state(self, player: Player, now: float, has_mouse: bool) -> State:
        if self._is_left_alone and not self.mouse.is_busy:
            return State.UNPROVED
        if player.activity in _WAITS:
            return _WAITS[player.activity]
        if not self.mouse.exists:
            return State.HINTING
        if now - self._refused_at < _COVERED_S:
            return State.COVERED
        if self.view.frame_s > ALWAYS_STALE_S:
            return State.TOO_SLOW
        if now - self._idle_since > _IDLE_S:
            return State.RESTLESS
        if self.view.is_remote:
            return State.TOUCHING
        return State.PLAYING if has_mouse else State.MOUSE_IN_USE


def _presses_of(order: Order) -> int:
    return 2 if order.end and order.gesture.style is Style.CLICKS else 1
