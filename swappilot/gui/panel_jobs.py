"""What the panel's buttons do, with no window: play, and photograph the game to calibrate or teach on."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import capture
import vision
from capture import Desktop, Window
from swappilot import store
from swappilot.again import with_again_button
from swappilot.calibration import Found, Snapshot, find_at_rest, locate, make_profile, palette_for
from swappilot.errors import SwappilotError
from swappilot.gui.language import tr
from swappilot.gui.panel_choices import Choice
from swappilot.live import Plan, live_session, make_plan, practice_window
from swappilot.practice import Options, PracticeWindow
from swappilot.profile import TIANTIAN, Box, Keys, Profile
from swappilot.session import Controls, Session, Settings
from swappilot.status import Status
from vision import Grid, Palette

__all__ = ["Jobs", "Play", "Sitting"]

STEP_ASIDE_S = 0.5  # for the game to come to the front, and the panel to get out of its way


class Play:
    """One session, from before it exists until after it has ended. Any thread may read it."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.controls = Controls(playing=True)
        self.session: Session | None = None

    @property
    def status(self) -> Status:
        return self.session.status if self.session else Status(stopped=self.controls.stop)


@dataclass(frozen=True)
class Sitting:
    """A picture of the game, what was found in it, and the profile that the result is to be saved as."""

    snapshot: Snapshot
    name: str
    profile: Profile | None
    grid: Grid | None = None
    palette: Palette | None = None
    game: str | None = None

    def save_calibration(self, grid: Grid, palette: Palette) -> None:
        profile = make_profile(self.snapshot, grid, palette, self.game, self.profile)
        store.save(self.name, profile, as_default=True)

    def save_button(self, box: Box) -> None:
        assert self.profile is not None
        store.save(self.name, with_again_button(self.profile, self.snapshot, box))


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
        with capture.open_desktop() as desktop:
            plan = make_plan(desktop, choice.profile, self._show_game(desktop, choice, in_round=True))
        profile, play.keys = plan.target.profile, plan.keys
        rounds = 1 if choice.hints_only else choice.rounds
        if rounds > 1 and not (profile and profile.again_button):
            raise SwappilotError(
                tr("For more than one round, first teach “play again” when a round has ended.")
            )
        # One round of a real game sets no limit: the user starts each, and we wait in between.
        limit = None if rounds == 1 and choice.window else rounds
        settings = Settings(pace=choice.pace, strategy=choice.strategy, rounds=limit)
        with live_session(plan, settings, play.controls, hints_only=choice.hints_only) as play.session:
            play.session.run()

    def sit_for_calibration(self, choice: Choice) -> Sitting:
        with capture.Screen() as screen, capture.open_desktop() as desktop:
            window, plan = self._prepare(desktop, choice, in_round=True)
            profile = plan.target.profile
            take = partial(Snapshot.of_window, screen, desktop, window)
            snapshot, found = find_at_rest(take, partial(_find, profile=profile))
        grid, palette = found or (None, None)
        is_known = profile is not None and palette == profile.palette
        if plan.name and plan.name != TIANTIAN and (is_known or choice.profile):
            return Sitting(snapshot, plan.name, profile, grid, palette)
        game = TIANTIAN if plan.name == TIANTIAN else None
        return Sitting(snapshot, store.unused_name(window.title), None, grid, palette, game)

    def sit_for_button(self, choice: Choice) -> Sitting:
        with capture.Screen() as screen, capture.open_desktop() as desktop:
            window, plan = self._prepare(desktop, choice, in_round=False)
            snapshot, profile = Snapshot.of_window(screen, desktop, window), plan.target.profile
        if plan.name is None or profile is None or profile.grid is None:
            raise SwappilotError(
                tr("Play or calibrate one round first, and teach the button when it has ended.")
            )
        if vision.read_board(snapshot.image, profile.grid, profile.palette).is_board:
            raise SwappilotError(tr("Wait until the round has ended and the button shows."))
        return Sitting(snapshot, plan.name, profile)

    def _prepare(self, desktop: Desktop, choice: Choice, *, in_round: bool) -> tuple[Window, Plan]:
        window = self._show_game(desktop, choice, in_round=in_round)
        time.sleep(STEP_ASIDE_S)
        return window, make_plan(desktop, choice.profile, window)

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


def _find(snapshot: Snapshot, profile: Profile | None) -> Found | None:
    """What the user taught is kept if it fits."""
    if profile:
        for grid in _likely_grids(snapshot, profile):
            if grid and vision.read_board(snapshot.image, grid, profile.palette).is_board:
                return grid, profile.palette
    grid = locate(snapshot, None, None)
    return (grid, palette_for(snapshot.image, grid)) if grid else None


def _likely_grids(snapshot: Snapshot, profile: Profile) -> Iterator[Grid | None]:
    if profile.window and profile.window.size == (snapshot.area.width, snapshot.area.height):
        yield profile.grid
    yield locate(snapshot, None, profile.size, profile.palette)
