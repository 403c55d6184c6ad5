"""The loop: look, ask the player, guard, move the hand. The same on a real desktop and in memory."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from actuator import Gesture, InputError, Outcome, Style
from capture import Rect
from vision import Grid

from .again import Rounds
from .driver import STILL_MOUSE_S, Driver
from .errors import SwappilotError
from .guard import Guard
from .player import Activity, Order, Player, Verdict
from .profile import Profile
from .record import Recorder
from .session_parts import Controls, Devices, Settings, Target
from .status import Notice, Sight, State, Status, Stop
from .tracker import Tracker

__all__ = ["Controls", "Devices", "Session", "Settings", "Target"]

# Twice a game's frame rate, so that a frame is seen at most half of one late.
_PLAYING_PERIOD_S = 0.008
_WATCHING_PERIOD_S = 0.04
# A board that is gone for less than this was only hidden by an effect: no reason to search.
_LOST_S = 0.25
# How long "covered" stays on show after a gesture was refused.
_COVERED_S = 1.0
# When time is up, swaps in flight get this long to be confirmed.
_LAST_SWAPS_S = 0.4
# Slow enough for any game's buttons.
_BUTTON_CLICK = Gesture(Style.CLICKS, 0.2)


class Session:
    """`run` blocks until play stops. Meanwhile any thread may read `status`.

    `remember` gets the profile, and whether it was calibrated here, whenever there is something new in it.
    """

    def __init__(
        self,
        devices: Devices,
        target: Target,
        settings: Settings,
        controls: Controls,
        remember: Callable[[Profile, bool], None] | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        self._desktop, self._clock = devices.desktop, devices.clock
        self._settings, self._controls = settings, controls
        self._remember, self._recorder = remember, recorder
        self._tracker = Tracker(devices, target)
        self._guard = Guard(self._tracker, self._clock, lambda: controls.playing and not controls.stop)
        self._driver = Driver(devices.pointer, self._clock) if devices.pointer else None
        self._rounds = Rounds(settings.rounds, target.profile, devices.screen) if settings.rounds else None
        self._player: Player | None = None
        self._remembered, self._calibrations = target.profile, 0
        self._kind_count = self._tracker.kind_count
        self._gesture_grid: Grid | None = None  # Where the board was when the gesture on it began.
        self._has_started = self._was_playing = False
        self._seen_at = self._refused_at = self._ends_at = -math.inf
        self.status = Status(State.NO_BOARD if controls.playing else State.WAITING_FOR_START)
        self._show()

    def run(self) -> Status:
        self._ends_at = self._clock.now() + (self._settings.seconds or math.inf)
        try:
            while not self._controls.stop:
                self._tick()
        except KeyboardInterrupt:
            self._controls.quit(Stop.INTERRUPTED)
        except InputError:
            # The mouse refuses to work in the corner, and the user may get there between two looks.
            if not (self._driver and self._driver.pointer.in_fail_safe_corner()):
                raise
            self._controls.quit(Stop.FAIL_SAFE)
        finally:
            self._hand_back()
        self._show(stopped=self._controls.stop)
        return self.status

    def notify(self, notice: Notice, detail: str = "") -> None:
        if (notice, detail) not in self.status.notices:
            self._show(notices=(*self.status.notices, (notice, detail)))

    def _show(self, **changes: Any) -> None:
        window = self._tracker.follower.window
        self.status = replace(self.status, window_title=window.title if window else "", **changes)

    def _tick(self) -> None:
        began_at = self._clock.now()
        if began_at >= self._ends_at + (_LAST_SWAPS_S if self._player and self._player.has_pending else 0):
            never_saw_board = self._has_started and self._seen_at == -math.inf
            self._controls.quit(Stop.NO_BOARD if never_saw_board else Stop.TIME)
            return
        if not self._controls.playing:
            self._pause(State.PAUSED)
            if self._driver:
                self._driver.user_took_over()
            self._clock.sleep(_WATCHING_PERIOD_S)
            return
        if not self._was_playing:
            self._has_started = self._was_playing = True
            self._tracker.start()
        obstacle = self._tracker.look()
        if obstacle is None and self._tracker.sight:
            self._play(self._tracker.sight)
        else:
            self._wait_for_board(obstacle or State.NO_BOARD)
        now = self._clock.now()
        if self._driver:
            period_s = _PLAYING_PERIOD_S if now - self._seen_at < _LOST_S else _WATCHING_PERIOD_S
            self._driver.work(began_at + period_s, look_s=now - began_at)
        else:
            self._clock.sleep(_WATCHING_PERIOD_S)

    def _pause(self, state: State) -> None:
        if self._was_playing:
            self._was_playing = False
            self._hand_back()
            self._show(state=state, next_move=None)

    def _play(self, sight: Sight) -> None:
        player, driver, now = self._current_player(), self._driver, self._clock.now()
        played_s = self.status.played_s + (now - self._seen_at if now - self._seen_at < _LOST_S else 0)
        self._seen_at = now
        if driver and driver.user_took_over():
            self._controls.playing = False
            self._pause(State.PAUSED_BY_MOUSE)
            if driver.pointer.in_fail_safe_corner():
                self._controls.quit(Stop.FAIL_SAFE)
            return
        if driver and sight.grid != self._gesture_grid:
            driver.let_go()
        may_act = driver is not None and driver.is_mouse_free() and now < self._ends_at
        order = player.step(sight.reading, now, may_act=may_act)
        if self._recorder:
            self._recorder.step(now, sight, may_act, order)
        if driver and order:
            self._carry_out(order, driver, player, sight.grid)
        self._count_results(player, sight, now)
        state = self._playing_state(player, may_act, now)
        self._show(state=state, sight=sight, next_move=player.hint, played_s=played_s)

    def _playing_state(self, player: Player, may_act: bool, now: float) -> State:
        if player.activity is Activity.NO_MOVES:
            return State.NO_MOVES
        if self._driver is None:
            return State.HINTING
        if now - self._refused_at < _COVERED_S:
            return State.COVERED
        return State.PLAYING if may_act or now >= self._ends_at else State.MOUSE_IN_USE

    def _current_player(self) -> Player:
        if self._player is None or self._calibrations != self._tracker.calibrations:
            profile, window = self._tracker.profile, self._tracker.follower.window
            assert profile is not None  # A board has been recognised.
            choices = self._settings.applied_to(profile.play)
            self._player = Player(choices, profile.timing)
            self._calibrations, self._kind_count = self._tracker.calibrations, self._tracker.kind_count
            if self._recorder:
                self._recorder.begin(profile, choices)
            if self._calibrations:
                self.notify(Notice.CALIBRATED, "{}x{}".format(*profile.size))
            if window and self._desktop.outranks_us(window.handle):
                self.notify(Notice.OUTRANKED)
        return self._player

    def _carry_out(self, order: Order, driver: Driver, player: Player, grid: Grid) -> None:
        def report(outcome: Outcome) -> None:
            now, self._gesture_grid = self._clock.now(), None
            player.report(outcome, now)
            if self._recorder:
                self._recorder.report(now, outcome)
            if order.move and outcome is not Outcome.NOT_BEGUN:
                self._show(swaps=self.status.swaps + 1)

        points = [grid.centre(cell) for cell in (order.start, order.end) if cell]
        if all(self._tracker.follower.owns(*point) for point in points):
            self._gesture_grid, driver.holds_mouse = grid, True
            driver.begin(order.gesture, points, partial(self._guard.allows_on_board, grid=grid), report)
        else:
            self._refused_at = self._clock.now()
            report(Outcome.NOT_BEGUN)

    def _count_results(self, player: Player, sight: Sight, now: float) -> None:
        for attempt in player.take_finished():
            if self._recorder:
                self._recorder.result(now, sight, attempt)
            if attempt.verdict is Verdict.CONFIRMED:
                self._show(confirmed=self.status.confirmed + 1)
                self._tracker.may_calibrate = False
                if self._rounds:
                    self._rounds.note_swap()
        if player.has_fallen_back:
            self.notify(Notice.FELL_BACK)
        if self._tracker.kind_count > self._kind_count:
            self.notify(Notice.LEARNED_KIND, str(self._tracker.kind_count))
        if self._recorder and self._recorder.is_full:
            self.notify(Notice.RECORD_FULL)
        if player.activity is Activity.IGNORED:
            self._controls.quit(Stop.IGNORED)

    def _wait_for_board(self, obstacle: State) -> None:
        driver, gone_s = self._driver, self._clock.now() - self._seen_at
        if driver:
            driver.user_took_over()  # With no board the mouse is the user's, and moving it pauses nothing.
            if self._gesture_grid:
                driver.let_go()
            driver.holds_mouse &= gone_s < STILL_MOUSE_S
        if gone_s < _LOST_S or (driver and driver.is_busy):
            return
        if obstacle is not self.status.state:
            self._keep_what_was_learned()
        self._show(state=obstacle, sight=None, next_move=None)
        if self._rounds and obstacle is State.NO_BOARD:
            self._seek_next_round(self._rounds, gone_s)
        if not (driver and driver.is_busy):
            self._tracker.search()

    def _seek_next_round(self, rounds: Rounds, gone_s: float) -> None:
        def find_button() -> Rect | None:
            place = self._tracker.on_screen()
            return rounds.find_button(place) if isinstance(place, Grid) else None

        def count_press(outcome: Outcome) -> None:
            if outcome in (Outcome.DONE, Outcome.CUT_SHORT):
                rounds.note_press()
                self.notify(Notice.PRESSED_AGAIN)

        point = rounds.point_to_press(find_button(), gone_s, self._clock.now())
        if rounds.are_over:
            self._controls.quit(Stop.ROUNDS)
        elif point and self._driver and self._driver.is_mouse_free() and self._tracker.follower.owns(*point):
            allows = partial(self._guard.allows_on_button, find_button=find_button)
            self._driver.begin(_BUTTON_CLICK, [point], allows, count_press)

    def _hand_back(self) -> None:
        if self._driver:
            self._driver.let_go()
            self._driver.holds_mouse = False
        self._keep_what_was_learned()

    def _keep_what_was_learned(self) -> None:
        profile = self._tracker.profile
        if self._remember is None or self._player is None or profile is None:
            return
        profile = profile.changed(timing=self._player.timing)
        if profile != self._remembered:
            self._remembered = profile
            try:
                self._remember(profile, self._calibrations > 0)
            except SwappilotError as error:
                self.notify(Notice.NOT_SAVED, str(error))
