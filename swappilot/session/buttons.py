"""Pressing the buttons that the user chose between rounds, and asking for one on a screen that is new."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import partial

from actuator import Gesture, Outcome, Style
from capture import Frame, Rect
from swappilot.devices import Clock
from swappilot.profiles import Button, Ending, Keeper, Mark
from swappilot.screens import (
    Candidate,
    Screen,
    ScreenWatch,
    Sighting,
    and_button,
    candidates_on,
    price_on,
    sight_button,
    with_button,
)
from swappilot.session.controls import Controls
from swappilot.session.guard import Guard
from swappilot.session.mouse import SharedMouse
from swappilot.session.status import Notice, Progress, Question, State
from swappilot.session.view import BoardView
from swappilot.words import short

# Its screen must have stood this long, so that it isn't pressed as it slides in, or before a price has.
_STEADY_S = 0.6
_DEAF_S = 5.0  # After this, a screen that a press has not changed is taken not to have heard it.
# A story may need its "skip" several times. More is a circle, such as an offer of lives.
_MOST_PRESSES = 5
_ASK_AFTER_S, _UNKNOWN_SCREEN_S = 2.0, 15.0  # The second is longer than a game takes to load a level.
_LIFE_S = 10 * 60.0  # Games give one back in 5 to 30 minutes.
_RELOAD_S = 2.0
# Slow enough for any game's buttons.
_CLICK = Gesture(Style.CLICKS, 0.2)


@dataclass
class Buttons:
    keeper: Keeper
    controls: Controls
    clock: Clock
    view: BoardView
    guard: Guard
    mouse: SharedMouse
    progress: Progress
    watch: ScreenWatch

    def __post_init__(self) -> None:
        # A new game has no profile until a swap has proved its board, and may open with a menu.
        self._chosen: list[tuple[Screen, Candidate]] = []
        self._unsaved: tuple[Button, ...] = ()
        self.reset()

    def reset(self) -> None:
        """A board shows."""
        self.obstacle: State | None = None
        self._sightings: list[Sighting] = []
        self._sought: tuple[Button, ...] = ()
        self._presses = Counter[str]()
        self._pressed_on: str | None = None  # That screen's words.
        self._sighted_at = self._pressed_at = self._reloaded_at = -math.inf
        self._stuck_since = self._lifeless_since = math.inf
        self._has_objected = False
        self.progress.show(question=None)

    @property
    def are_taught(self) -> bool:
        return bool(self._taught)

    @property
    def is_sighted(self) -> bool:
        return self._target is not None

    @property
    def has_pressed(self) -> bool:
        return self._pressed_at > -math.inf

    @property
    def marked(self) -> Ending | None:
        """What the user says that this screen means."""
        marks = (each.button.means for each in self._sightings if each.may_be_pressed)
        return next((mark.ending for mark in marks if mark and mark.ending), None)

    @property
    def _taught(self) -> tuple[Button, ...]:
        return (*(self.keeper.profile.buttons if self.keeper.profile else ()), *self._unsaved)

    @property
    def _target(self) -> Sighting | None:
        """Of several that show, the one that was taught first."""
        return next((each for each in self._sightings if each.may_be_pressed), None)

    def take_in(self, screen: Screen) -> None:
        before, self._sought = self._target, self._taught
        self._sightings = list(filter(None, (sight_button(button, screen) for button in self._sought)))
        now = self._target
        if before and now and before.button == now.button and _share_a_place(before.place, now.place):
            self.watch.allow_for_animation()
        else:
            self.watch.forget_animation()
            self._sighted_at = self.watch.read_at
        if _words_on(screen) != self._pressed_on:
            self._pressed_on = None

    def go_on(self, frame: Frame, *, may_press: bool) -> None:
        self._take_up_lessons()
        target, now = self._target, self.clock.now()
        if target is None or self.watch.screen is None or self._presses[target.button.name] >= _MOST_PRESSES:
            self._stuck_since = min(self._stuck_since, now)
            self.obstacle = self._explain(now - self._stuck_since)
            return
        self._stuck_since = math.inf
        if target.button.means is Mark.OUT_OF_LIVES:
            self._lifeless_since = min(self._lifeless_since, now)
        is_lifeless = target.button.means is Mark.OUT_OF_LIVES and now - self._lifeless_since < _LIFE_S
        is_waiting = is_lifeless or now - self._sighted_at < _STEADY_S
        self.obstacle = State.OUT_OF_LIVES if is_lifeless else None
        self.progress.show(question=None)
        if is_waiting or not may_press or (self._pressed_on is not None and now - self._pressed_at < _DEAF_S):
            return
        if (place := self._place_in(frame, target)) and self.mouse.is_free:
            point = place.left + place.width // 2, place.top + place.height // 2
            if self.view.window.owns(*point):
                allows = partial(self.guard.allows_on_button, find_button=partial(self._find_anew, target))
                self.mouse.begin(_CLICK, [point], allows, partial(self._count_press, target.button))

    def save(self) -> None:
        """The buttons that the user has chosen, once there is a profile to keep them in."""
        while self._chosen and self.keeper.profile:
            (screen, (name, box, means)), self._unsaved = self._chosen.pop(0), ()
            self.view.game.keep(with_button(self.keeper.profile, screen, box, name, means))

    def _take_up_lessons(self) -> None:
        """The user's answers, and buttons that another program has taught meanwhile."""
        now, keeper = self.clock.now(), self.keeper
        with self.view.game.warning_if_not_saved():
            while self.controls.answers:
                self._presses.clear()
                question, candidate = self.controls.answers.popleft()
                self._unsaved = and_button(
                    self._unsaved, question.screen, candidate.box, candidate.name, candidate.means
                )
                self._chosen.append((question.screen, candidate))
            self.save()
            if self.obstacle and keeper.profile and now - self._reloaded_at >= _RELOAD_S:
                self._reloaded_at = now
                self.view.game.keep(keeper.profile)
        if self._sought != self._taught and self.watch.screen:
            self.take_in(self.watch.screen)

    def _explain(self, stuck_s: float) -> State | None:
        screen = self.watch.screen
        if self.watch.error:
            self.progress.notify(Notice.NO_TEXT, self.watch.error)
            return State.NO_TEXT
        if screen is None or stuck_s < _ASK_AFTER_S:
            return None
        unagreed = [
            Candidate(each.button.name, each.place, each.button.means)
            for each in self._sightings
            if not each.button.screen and not price_on(each.place, screen)
        ]
        self._ask(screen, unagreed)
        objection = next(filter(None, (each.objection for each in self._sightings)), None)
        if objection and not (self.is_sighted or self._has_objected):
            self._has_objected = True
            self.progress.notify(Notice.NOT_PRESSED, short(objection, 60))
        return State.UNAGREED if unagreed else State.UNKNOWN_SCREEN if stuck_s > _UNKNOWN_SCREEN_S else None

    def _ask(self, screen: Screen, unagreed: list[Candidate]) -> None:
        """An animated screen keeps its question, so that the user can answer it."""
        asked = self.progress.status.question
        if asked and (asked.screen is screen or _words_on(asked.screen) == _words_on(screen)):
            return
        others = (
            each
            for each in candidates_on(screen)
            if not any(each.box.intersection(old.box) for old in unagreed)
        )
        self.progress.show(question=Question(screen, (*unagreed, *others)))

    def _place_in(self, frame: Frame, target: Sighting) -> Rect | None:
        """On the screen, if this frame still shows what was read."""
        if target is not self._target or not self.watch.holds(frame, target.dialog):
            return None
        return target.place._replace(
            left=frame.area.left + target.place.left, top=frame.area.top + target.place.top
        )

    def _find_anew(self, target: Sighting) -> Rect | None:
        frame = self.view.whole_window()
        return self._place_in(frame, target) if frame else None

    def _count_press(self, button: Button, outcome: Outcome) -> None:
        if outcome not in (Outcome.DONE, Outcome.CUT_SHORT):
            return
        if button.means is Mark.OUT_OF_LIVES:
            self._presses.clear()
        else:
            self._presses[button.name] += 1
        self._pressed_on = _words_on(self.watch.screen) if self.watch.screen else None
        self._pressed_at, self._lifeless_since, self._has_objected = self.clock.now(), math.inf, False
        self.watch.reset()
        self._sightings = []
        self.progress.notify(Notice.PRESSED, button.name)


def _words_on(screen: Screen) -> str:
    return "".join(sign for line in screen.lines for sign in line.words if sign.isalpha())


def _share_a_place(one: Rect, other: Rect) -> bool:
    return abs(one.left - other.left) + abs(one.top - other.top) <= one.height // 8
