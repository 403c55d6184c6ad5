"""The player's moves: has each order carried out, and counts and records what came of it."""

import math
from dataclasses import dataclass
from functools import partial

from actuator import Outcome
from swappilot.devices import Clock, Sight
from swappilot.player import SLOW_FRAME_S, Activity, Order, Player, Verdict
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
        return self._player is not None and self._player.activity in (Activity.BLOCKED, Activity.DIMMED)

    @property
    def are_ignored(self) -> bool:
        return self._player is not None and self._player.activity is Activity.IGNORED

    @property
    def learned(self) -> dict[str, Table]:
        """Tables of the profile."""
        player = self._player if self._edition == self.view.game.edition else None
        return {"timing": player.timing, "rules": player.worded_rules} if player else {}

    @property
    def is_piece(self) -> dict[str, bool]:
        return self._player.is_piece if self._player and self._edition == self.view.game.edition else {}

    def is_only_one(self, order: Order) -> bool:
        """Whether this is a move on a board at rest, with every earlier one accounted for."""
        return order.move is not None and self._player is not None and not self._player.is_overlapping

    def keep_to(self, grid: Grid | None) -> None:
        """End a gesture whose board has moved or gone."""
        if self._gesture_grid not in (None, grid):
            self.mouse.let_go()

    def decide(self, sight: Sight, *, is_time_up: bool) -> Order | None:
        player, now = self._current_player(), self.clock.now()
        may_act = self.mouse.is_free and not is_time_up
        if player.counts != (counts := self.progress.status.counts):
            player.counts = counts
            if self.recorder:
                self.recorder.note(now, counts=counts._asdict())
        order = player.step(sight.reading, now, may_act=may_act)
        if self.recorder:
            self.recorder.step(now, sight, may_act, order)
        self._count_results(player, sight, now)
        is_excused = not may_act or len(sight.reading.moving) > sight.grid.rows  # A long cascade.
        if now - self._decided_at > _IDLE_S / 2 or is_excused or player.activity is not Activity.PLAYING:
            self._idle_since = now
        self._decided_at = now
        state = self._state(player, now, has_mouse=may_act or is_time_up)
        self.progress.show(state=state, sight=sight, next_move=player.hint)
        return order

    def carry_out(self, order: Order, grid: Grid) -> None:
        report = partial(self._report, self._current_player(), order)
        points = [grid.centre(cell) for cell in (order.start, order.end) if cell]
        if all(self.view.window.owns(*point) for point in points):
            self._gesture_grid = grid
            self.mouse.begin(order.gesture, points, partial(self.guard.allows_on_board, grid=grid), report)
        else:
            self._refused_at = self.clock.now()
            report(Outcome.NOT_BEGUN)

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

    def _report(self, player: Player, order: Order, outcome: Outcome) -> None:
        now, self._gesture_grid = self.clock.now(), None
        player.report(outcome, now)
        if self.recorder:
            self.recorder.report(now, outcome)
        if order.move and outcome is not Outcome.NOT_BEGUN:
            self.progress.add("swaps")
            self._idle_since = now

    def _count_results(self, player: Player, sight: Sight, now: float) -> None:
        for attempt in player.take_finished():
            if self.recorder:
                self.recorder.result(now, sight, attempt)
            if attempt.verdict is Verdict.CONFIRMED:
                self.progress.add("confirmed")
                self.scorer.note_swap(attempt)
                self.view.game.note_swap_taken()
                self.view.game.note_match(attempt.line)
        if player.has_fallen_back:
            self.progress.notify(Notice.FELL_BACK)
        if self.view.frame_s > SLOW_FRAME_S:
            self.progress.notify(Notice.SLOW_FRAMES)
        if self.recorder and self.recorder.is_full:
            self.progress.notify(Notice.RECORD_FULL)

    def _state(self, player: Player, now: float, has_mouse: bool) -> State:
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
