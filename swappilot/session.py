"""The loop: look, ask the player, guard, move the hand. The same on a real desktop and in memory."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from actuator import Gesture, Hand, InputError, Outcome, Point, Pointer, Style
from capture import Desktop, FrameSource, Rect, Window
from vision import Grid

from .again import ButtonFinder, Rounds
from .clock import Clock
from .errors import BadInputError, SwappilotError
from .guard import Guard
from .player import Activity, Order, Player, Verdict
from .profile import Pace, Profile
from .record import Recorder
from .status import Notice, Sight, State, Status, Stop
from .tracker import Tracker

# Twice a game's frame rate, so that a frame is seen at most half of one late.
_PLAYING_PERIOD_S = 0.008
_WATCHING_PERIOD_S = 0.04
# The mouse is ours once it has been still this long, and the user's once the board has been gone as long.
_STILL_MOUSE_S = 0.5
# A board that is gone for less than this was only hidden by an effect: no reason to search.
_LOST_S = 0.25
# When time is up, swaps in flight get this long to be confirmed.
_LAST_SWAPS_S = 0.4
# Slow enough for any game's buttons.
_BUTTON_CLICK = Gesture(Style.CLICKS, 0.2)


@dataclass(frozen=True)
class Devices:
    screen: FrameSource
    desktop: Desktop
    pointer: Pointer | None  # None gives hints only.
    clock: Clock


@dataclass(frozen=True)
class Settings:
    """`pace` and `strategy` override the profile's."""

    pace: Pace | None = None
    strategy: str | None = None
    seconds: float | None = None
    rounds: int | None = None


@dataclass(frozen=True)
class Target:
    """With neither a window nor a profile that has one, it is the window in front when play starts."""

    profile: Profile | None = None
    window: Window | None = None
    may_calibrate: bool = False  # Even though there is a profile, should its board not be the one showing.


class Controls:
    """Start, pause and quit, from any thread."""

    def __init__(self, playing: bool = False) -> None:
        self.playing = playing
        self.stop: Stop | None = None

    def toggle(self) -> None:
        self.playing = not self.playing

    def quit(self, why: Stop = Stop.QUIT) -> None:
        self.stop = self.stop or why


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
        self._devices, self._settings, self._controls = devices, settings, controls
        self._remember, self._recorder, self._clock = remember, recorder, devices.clock
        self._tracker = Tracker(
            devices.screen,
            devices.desktop,
            devices.clock,
            target.profile,
            target.window,
            target.may_calibrate,
        )
        self._guard = Guard(self._tracker, self._clock, lambda: controls.playing and not controls.stop)
        self._hand = Hand(devices.pointer, self._may_press, self._clock.now) if devices.pointer else None
        self._rounds = _rounds(settings, target.profile, devices.screen)
        self._player: Player | None = None
        self._remembered, self._calibrations = target.profile, 0
        self._order: Order | None = None
        self._is_pressing_button = self._has_started = self._was_playing = False
        self._mouse_is_ours = False
        self._seen_at = self._refused_at = self._ends_at = -math.inf
        self._kind_count = self._tracker.kind_count
        self.status = Status(
            State.NO_BOARD if controls.playing else State.WAITING_FOR_START,
            window_title=target.window.title if target.window else "",
        )

    def run(self) -> Status:
        self._ends_at = self._clock.now() + (self._settings.seconds or math.inf)
        try:
            while not self._controls.stop:
                self._tick()
        except KeyboardInterrupt:
            self._controls.quit(Stop.INTERRUPTED)
        except InputError:
            # The mouse refuses to work in the corner, and the user may get there between two looks.
            if not (self._devices.pointer and self._devices.pointer.in_fail_safe_corner()):
                raise
            self._controls.quit(Stop.FAIL_SAFE)
        finally:
            self._let_go()
            self._keep_what_was_learned()
        self._show(stopped=self._controls.stop)
        return self.status

    def notify(self, notice: Notice, detail: str = "") -> None:
        if (notice, detail) not in self.status.notices:
            self._show(notices=(*self.status.notices, (notice, detail)))

    def _show(self, **changes: object) -> None:
        self.status = replace(self.status, **changes)  # type: ignore[arg-type]

    def _tick(self) -> None:
        began_at = self._clock.now()
        if began_at >= self._ends_at and not self._awaits_last_swaps(began_at):
            never_saw_board = self._has_started and self._seen_at == -math.inf
            self._controls.quit(Stop.NO_BOARD if never_saw_board else Stop.TIME)
        elif not self._controls.playing:
            self._pause(State.PAUSED)
            self._clock.sleep(_WATCHING_PERIOD_S)
        else:
            if not self._was_playing:
                self._has_started = self._was_playing = True
                self._tracker.start()
            obstacle = self._tracker.look()
            if obstacle is None and self._tracker.sight:
                self._play(self._tracker.sight)
            else:
                self._wait_for_board(obstacle or State.NO_BOARD)
            is_hot = self._hand is not None and self._clock.now() - self._seen_at < _LOST_S
            self._work_hand_until(began_at + (_PLAYING_PERIOD_S if is_hot else _WATCHING_PERIOD_S))

    def _awaits_last_swaps(self, now: float) -> bool:
        is_waiting = self._player is not None and self._player.has_pending
        return is_waiting and now < self._ends_at + _LAST_SWAPS_S

    def _pause(self, state: State) -> None:
        if self._was_playing:
            self._controls.playing = self._was_playing = False
            self._mouse_is_ours = False
            self._let_go()
            self._show(state=state, next_move=None)
            self._keep_what_was_learned()

    def _play(self, sight: Sight) -> None:
        player, now = self._current_player(), self._clock.now()
        played_s = self.status.played_s + (now - self._seen_at if now - self._seen_at < _LOST_S else 0)
        self._seen_at = now
        if self._user_took_over():
            return
        may_act = self._mouse_is_free(now) and now < self._ends_at and not self._is_pressing_button
        order = player.step(sight.reading, now, may_act=may_act)
        if self._recorder:
            self._recorder.step(now, sight, may_act, order)
        if order:
            self._begin(order, sight.grid, now)
        self._count_results(player, sight, now)
        window = self._tracker.follower.window
        self._show(
            state=self._playing_state(player, may_act, now),
            window_title=window.title if window else "",
            sight=sight,
            next_move=player.hint,
            played_s=played_s,
        )

    def _playing_state(self, player: Player, may_act: bool, now: float) -> State:
        if player.activity is Activity.NO_MOVES:
            return State.NO_MOVES
        if self._hand is None:
            return State.HINTING
        if now - self._refused_at < 1:
            return State.COVERED
        return State.PLAYING if may_act or now >= self._ends_at else State.MOUSE_IN_USE

    def _current_player(self) -> Player:
        if self._player is None or self._calibrations != self._tracker.calibrations:
            profile, window = self._tracker.profile, self._tracker.follower.window
            assert profile is not None  # A board has been recognised.
            overrides = {"pace": self._settings.pace, "strategy": self._settings.strategy}
            choices = profile.play.model_copy(
                update={key: value for key, value in overrides.items() if value}
            )
            self._player = Player(choices, profile.timing)
            self._calibrations, self._kind_count = self._tracker.calibrations, self._tracker.kind_count
            if self._recorder:
                self._recorder.begin(profile, choices)
            if self._calibrations:
                self.notify(Notice.CALIBRATED, "{}x{}".format(*profile.size))
            if window and self._devices.desktop.outranks_us(window.handle):
                self.notify(Notice.OUTRANKED)
        return self._player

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
        now, window = self._clock.now(), self._tracker.follower.window
        if self._hand:
            self._hand.notice_user()
        if self._is_pressing_button:
            return
        self._let_go()
        if now - self._seen_at < _LOST_S:
            return
        if now - self._seen_at > _STILL_MOUSE_S:
            self._mouse_is_ours = False
        if obstacle is not self.status.state:
            self._keep_what_was_learned()
        self._show(state=obstacle, window_title=window.title if window else "", sight=None, next_move=None)
        place = self._tracker.on_screen()
        if self._rounds and obstacle is State.NO_BOARD and isinstance(place, Grid):
            self._seek_next_round(self._rounds, place, now)
        if not self._is_pressing_button:
            self._tracker.search()

    def _seek_next_round(self, rounds: Rounds, place: Grid, now: float) -> None:
        button = rounds.button_to_press(place, now - self._seen_at, now)
        if rounds.are_over:
            self._controls.quit(Stop.ROUNDS)
        elif button and self._hand and self._mouse_is_free(now):
            centre = (button.left + button.width // 2, button.top + button.height // 2)
            self._is_pressing_button = True
            self._hand.begin(_BUTTON_CLICK.steps(centre))

    def _user_took_over(self) -> bool:
        if self._hand is None or self._devices.pointer is None:
            return False
        if not (self._hand.notice_user() and self._mouse_is_ours):
            return False
        if self._devices.pointer.in_fail_safe_corner():
            self._controls.quit(Stop.FAIL_SAFE)
        self._pause(State.PAUSED_BY_MOUSE)
        return True

    def _mouse_is_free(self, now: float) -> bool:
        if (
            self._hand is None
            or self._devices.pointer is None
            or now - self._hand.user_moved_at < _STILL_MOUSE_S
        ):
            return False
        return self._mouse_is_ours or not self._devices.pointer.in_fail_safe_corner()

    def _begin(self, order: Order, grid: Grid, now: float) -> None:
        assert self._hand is not None  # With no hand the player may not act.
        points = [grid.centre(cell) for cell in (order.start, order.end) if cell]
        self._order = order
        if all(self._tracker.follower.owns(*point) for point in points):
            self._mouse_is_ours = True
            self._hand.begin(order.gesture.steps(*points))
        else:
            self._refused_at = now
            self._conclude(Outcome.NOT_BEGUN)

    def _work_hand_until(self, deadline: float) -> None:
        """Returns early when a gesture ends, since the next can be chosen at once."""
        while self._hand and self._hand.is_busy:
            if outcome := self._hand.advance():
                self._conclude(outcome)
                return
            if self._hand.due_at > deadline:
                break
            self._clock.sleep(self._hand.due_at - self._clock.now())
        self._clock.sleep(deadline - self._clock.now())

    def _may_press(self, point: Point) -> bool:
        if not self._is_pressing_button:
            return self._guard.allows_on_board(point)
        return self._guard.allows_on_button(point, self._find_button)

    def _find_button(self) -> Rect | None:
        place, finder = self._tracker.on_screen(), self._rounds.finder if self._rounds else None
        return finder.find(place) if finder and isinstance(place, Grid) else None

    def _let_go(self) -> None:
        if self._hand and (outcome := self._hand.abort()):
            self._conclude(outcome)

    def _conclude(self, outcome: Outcome) -> None:
        order, self._order, now = self._order, None, self._clock.now()
        if self._is_pressing_button and self._rounds and outcome in (Outcome.DONE, Outcome.CUT_SHORT):
            self._rounds.note_press()
            self.notify(Notice.PRESSED_AGAIN)
        self._is_pressing_button = False
        if order and self._player:
            self._player.report(outcome, now)
            if self._recorder:
                self._recorder.report(now, outcome)
            if order.move and outcome is not Outcome.NOT_BEGUN:
                self._show(swaps=self.status.swaps + 1)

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


def _rounds(settings: Settings, profile: Profile | None, screen: FrameSource) -> Rounds | None:
    if settings.rounds is None:
        return None
    button = profile.again_button if profile else None
    if button is None and settings.rounds > 1:
        raise BadInputError(
            'more than one round needs the "play again" button. '
            "When a round has ended, teach it in the panel or with `swappilot calibrate --again-button`."
        )
    return Rounds(settings.rounds, ButtonFinder(button, screen) if button else None)
