"""What the panel's buttons do, with no window: play, and photograph the game to calibrate or teach on."""

import random
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from capture import Desktop, Frame, Window
from swappilot.calibration import Found, find, find_at_rest, recognise, reconsidered
from swappilot.devices import open_desktop, practice_window
from swappilot.errors import SwappilotError
from swappilot.gui.panel.choices import Choice
from swappilot.practice import Options, PracticeWindow
from swappilot.profiles import Keeper, Keys, store
from swappilot.screens import Screen, read_screen
from swappilot.session import Controls, Plan, Session, Settings, State, Status, live_session
from swappilot.words import tr


class Play:
    """One session, from before it exists until after it has ended. Any thread may read it."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.controls = Controls(playing=True)
        self.session: Session | None = None

    @property
    def status(self) -> Status:
        return self.session.status if self.session else Status(State.STARTING, stopped=self.controls.stop)


def play_on_android(serial: str, choice: Choice, play: Play) -> None:
    keeper = Keeper.open(choice.profile, "")
    _run(Plan(keeper, learns_new_games=keeper.is_automatic, serial=serial), choice, play)


def _run(plan: Plan, choice: Choice, play: Play, *, is_practice: bool = False) -> None:
    rounds = 1 if choice.hints_only else choice.rounds
    # One round of a real game sets no limit: the user starts each, and we wait in between.
    limit = rounds if rounds > 1 or is_practice else None
    settings = Settings(pace=choice.pace, strategy=choice.strategy, rounds=limit, goal=choice.goal)
    record = store.home() / "records" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}" if choice.records else None
    with live_session(
        plan,
        settings,
        play.controls,
        hints_only=choice.hints_only,
        record=record,
        with_hotkeys=plan.serial is None,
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

    def play(self, choice: Choice, play: Play) -> None:
        with open_desktop() as device:
            window = self._show_game(device.desktop, choice, in_round=True)
        keeper = Keeper.open(choice.profile, window.title)
        if choice.keys:
            keeper.choose_keys(choice.keys)
        play.keys = keeper.keys
        _run(
            Plan(keeper, window, learns_new_games=keeper.is_automatic),
            choice,
            play,
            is_practice=not choice.window,
        )

    def sit_for_calibration(self, choice: Choice) -> Sitting:
        with open_desktop() as device:
            device.raise_window(window := self._show_game(device.desktop, choice, in_round=True))
            keeper = Keeper.open(choice.profile, window.title)
            frame, found = find_at_rest(device, window, partial(recognise, keeper=keeper))
        return Sitting(frame, keeper, reconsidered(found) if found else None)

    def sit_for_button(self, choice: Choice) -> Sitting:
        with open_desktop() as device:
            device.raise_window(window := self._show_game(device.desktop, choice, in_round=False))
            frame, keeper = device.grab_whole(window), Keeper.open(choice.profile, window.title)
        if keeper.profile is None or keeper.profile.grid is None:
            raise SwappilotError(
                tr("Play or calibrate one round first, and teach the button when it has ended.")
            )
        if (found := find(frame, keeper.profile)) and found.fit:
            raise SwappilotError(tr("Wait until the round has ended and the button shows."))
        return Sitting(frame, keeper, screen=read_screen(frame.image))

    def _show_game(self, desktop: Desktop, choice: Choice, *, in_round: bool) -> Window:
        self.window = None
        if choice.window is None:
            self.window = practice_window(desktop, self._practice_game(in_round))
        elif desktop.client_rect(choice.window.handle) is None:
            raise SwappilotError(tr("That window has closed. Choose the game again."))
        else:
            desktop.bring_to_front(choice.window.handle)
            self.window = choice.window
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
