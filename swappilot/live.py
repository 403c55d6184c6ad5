"""A session on the real desktop: the screen, the mouse, the hotkeys and the stored profile."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2

import actuator
import capture
from capture import Desktop, Window

from . import store
from .clock import RealClock
from .errors import SwappilotError
from .practice import PracticeWindow
from .profile import Keys, Profile
from .record import Recorder
from .session import Controls, Devices, Session, Settings, Target
from .status import Notice
from .window_choice import Ask, bound_windows, refuse_to_guess

_WINDOW_APPEARS_S = 10


@dataclass(frozen=True)
class Plan:
    """What to play, and under which name what is learned is saved. With no name one is made up."""

    target: Target
    name: str | None = None
    saves: bool = True

    @property
    def keys(self) -> Keys:
        return self.target.profile.hotkeys if self.target.profile else Keys()


def make_plan(desktop: Desktop, name: str | None, window: Window | None, ask: Ask = refuse_to_guess) -> Plan:
    """From the profile and the window that the user named, either of which may be missing."""
    if name is None and window is not None:
        name = _name_bound_to(window)
        return Plan(Target(store.load(name) if name else None, window, may_calibrate=True), name)
    name = name or store.default_name()
    profile = store.load(name) if name else None
    if window is None and profile and profile.window:
        matches = bound_windows(profile.window, desktop.windows())
        window = ask(matches) if len(matches) > 1 else None
    return Plan(Target(profile, window), name)


def practice_window(desktop: Desktop, game: PracticeWindow) -> Window:
    """The window of a practice game that has just been opened, which is therefore in front of any other."""
    deadline = time.perf_counter() + _WINDOW_APPEARS_S
    while not (windows := [window for window in desktop.windows() if window.title == game.title]):
        if time.perf_counter() > deadline:
            raise SwappilotError("the practice game's window did not appear. Run `swappilot doctor`.")
        time.sleep(0.05)
    window = next((window for window in windows if window.pid == game.pid), windows[0])
    desktop.bring_to_front(window.handle)
    return window


@contextmanager
def live_session(
    plan: Plan,
    settings: Settings,
    controls: Controls,
    *,
    hints_only: bool = False,
    record: Path | None = None,
) -> Iterator[Session]:
    """Enter it on the thread that will call `run`."""
    cv2.setNumThreads(1)  # On a board's few pixels, waking other threads costs more than they save.
    with ExitStack() as stack:
        screen, desktop = stack.enter_context(capture.Screen()), stack.enter_context(capture.open_desktop())
        mouse = None
        if not hints_only:
            stack.enter_context(actuator.sole_player())
            mouse = stack.enter_context(actuator.Mouse())
        recorder = Recorder(record, desktop) if record else None
        remember = _Keeper(plan.name).remember if plan.saves else None
        devices = Devices(screen, desktop, mouse, RealClock())
        session = Session(devices, plan.target, settings, controls, remember, recorder)
        if recorder:
            stack.enter_context(recorder)
        stack.enter_context(capture.stay_awake())
        bindings = {plan.keys.start_pause: controls.toggle, plan.keys.quit: controls.quit}
        for key in stack.enter_context(actuator.Hotkeys(bindings)).taken:
            session.notify(Notice.HOTKEY_TAKEN, key)
        yield session


class _Keeper:
    """Saves what play learns, without undoing the user's edits or replacing another game's profile."""

    def __init__(self, name: str | None) -> None:
        self._name, self._is_ours = name, False

    def remember(self, profile: Profile, was_calibrated: bool) -> None:
        saved = store.load_if_saved(self._name) if self._name else None
        if self._name is None or (was_calibrated and not self._is_ours):
            self._name, self._is_ours = (
                store.unused_name(profile.window.title if profile.window else ""),
                True,
            )
        elif saved and not was_calibrated:
            profile = saved.changed(timing=profile.timing, kinds=profile.kinds)
        store.save(self._name, profile, as_default=was_calibrated)


def _name_bound_to(window: Window) -> str | None:
    """The last calibrated profile, or else another, that was made on a window like this one."""
    default = store.default_name()
    for name in [*([default] if default else []), *store.saved_names()]:
        profile = store.load_if_sound(name)
        if profile and profile.window and profile.window.title == window.title:
            return name
    return None
