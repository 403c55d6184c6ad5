"""What the panel's buttons do, with no window: play, and photograph the game to calibrate or teach on."""

import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from capture import Desktop, Frame, Rect, Window
from swappilot.calibration import Found, find, find_at_rest, recognise, reconsidered
from swappilot.devices import open_desktop, practice_window
from swappilot.errors import SwappilotError
from swappilot.gui.panel.preferences import Choice
from swappilot.practice import Options, PracticeWindow
from swappilot.profiles import Keeper, Keys, store
from swappilot.screens import Screen, read_screen
from swappilot.session import Controls, Plan, Session, State, Status, live_session, saved_address
from swappilot.words import tr


class Play:
    """One session, from before it exists until after it has ended. Any thread may read it."""

    def __init__(self, choice: Choice, keys: Keys) -> None:
        self.choice, self.keys = choice, keys
        self.settings = choice.settings(None, is_practice=False)
        self.controls = Controls(playing=True)
        self.own_windows: list[Rect] = []
        self.keeper: Keeper | None = None
        self.session: Session | None = None

    @property
    def status(self) -> Status:
        return self.session.status if self.session else Status(State.STARTING, stopped=self.controls.stop)

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_playing, self.controls.playing = self.controls.playing, False
        try:
            yield
        finally:
            self.controls.playing = was_playing


def play_on_android(serial: str, play: Play) -> None:
    keeper = Keeper.open(play.choice.profile, "")
    _run(Plan(keeper, learns_new_games=keeper.is_automatic, serial=serial), play)


def _run(plan: Plan, play: Play, *, is_practice: bool = False) -> None:
    choice, play.keeper = play.choice, plan.keeper
    profile = plan.keeper.profile or (Keeper.open(None).profile if choice.goal else None)
    play.settings = choice.settings(profile, is_practice=is_practice)
    record = store.home() / "records" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}" if choice.records else None
    with live_session(
        plan,
        play.settings,
        play.controls,
        hints_only=choice.hints_only,
        record=record,
        with_hotkeys=plan.serial is None,
        own_windows=(lambda: play.own_windows) if plan.serial is None else None,
        message_address=saved_address(),
    ) as play.session:
        play.session.run()
    if record:
        store.note_record(record)


@dataclass(frozen=True)
class Sitting:
    """A picture of the game, what was found in it, and who is to keep the result."""

    frame: Frame
    keeper: Keeper
    found: Found | None = None
    screen: Screen | None = None


def _sit_for_button(window: Window, profile_name: str | None) -> Sitting:
    with open_desktop() as device:
        device.raise_window(window)
        frame, keeper = device.grab_whole(window), Keeper.open(profile_name, window.title)
    if keeper.profile is None or keeper.profile.grid is None:
        raise SwappilotError(tr("Play or calibrate one round first, and teach the button when it has ended."))
    if (found := find(frame, keeper.profile)) and found.fit:
        raise SwappilotError(tr("Wait until the round has ended and the button shows."))
    return Sitting(frame, keeper, screen=read_screen(frame.image))


class Jobs:
    """Call its methods on one thread. `window` is the game's, from the moment that a job has found it."""

    def __init__(self) -> None:
        self.window: Window | None = None
        self.practice_position: tuple[int, int] | None = None
        self._practice: PracticeWindow | None = None
        self._cleanup = ExitStack()

    @property
    def has_practice_game(self) -> bool:
        return self._practice is not None and self._practice.is_open

    def close(self) -> None:
        self._cleanup.close()

    def play(self, chosen: Window | None, play: Play) -> None:
        """Here and below, with no window `chosen` it is the practice game."""
        with open_desktop() as device:
            window = self._show_game(device.desktop, chosen, in_round=True)
        keeper = Keeper.open(play.choice.profile, window.title)
        if play.choice.keys:
            keeper.choose_keys(play.choice.keys)
        play.keys = keeper.keys
        _run(Plan(keeper, window, learns_new_games=keeper.is_automatic), play, is_practice=chosen is None)

    def sit_for_calibration(self, chosen: Window | None, profile_name: str | None) -> Sitting:
        with open_desktop() as device:
            device.raise_window(window := self._show_game(device.desktop, chosen, in_round=True))
            keeper = Keeper.open(profile_name, window.title)
            frame, found = find_at_rest(device, window, partial(recognise, keeper=keeper))
        return Sitting(frame, keeper, reconsidered(found) if found else None)

    def sit_for_button(self, chosen: Window | None, profile_name: str | None) -> Sitting:
        with open_desktop() as device:
            window = self._show_game(device.desktop, chosen, in_round=False)
        return _sit_for_button(window, profile_name)

    def sit_in_play(self, play: Play) -> Sitting:
        """The one method for another thread. Play takes up what is saved when it goes on."""
        if self.window is None or play.keeper is None:
            raise SwappilotError(tr("Wait until the round has ended and the button shows."))
        return _sit_for_button(self.window, play.keeper.name)

    def _show_game(self, desktop: Desktop, chosen: Window | None, *, in_round: bool) -> Window:
        self.window = None
        if chosen is None:
            self.window = practice_window(desktop, self._practice_game(in_round))
        elif desktop.client_rect(chosen.handle) is None:
            raise SwappilotError(tr("That window has closed. Choose the game again."))
        else:
            desktop.bring_to_front(chosen.handle)
            self.window = chosen
        return self.window

    def _practice_game(self, in_round: bool) -> PracticeWindow:
        if self._practice is None or not self._practice.is_open:
            self._cleanup.close()
            options = Options(seed=random.randrange(1_000_000), specials=True)
            game = PracticeWindow(options, position=self.practice_position)
            self._practice = self._cleanup.enter_context(game)
        elif in_round and self._practice.state().over:
            self._practice.send("restart")
        return self._practice
