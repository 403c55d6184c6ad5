"""The real desktop, which is opened here and nowhere else."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import actuator
import capture
from capture import Desktop, Window
from swappilot.devices.clock import RealClock
from swappilot.devices.device import Device
from swappilot.errors import SwappilotError
from swappilot.practice import PracticeWindow

_WINDOW_APPEARS_S = 10


@contextmanager
def open_desktop(*, with_mouse: bool = False) -> Iterator[Device]:
    """Only one program at a time gets the mouse."""
    with ExitStack() as stack:
        screen, desktop = stack.enter_context(capture.Screen()), stack.enter_context(capture.open_desktop())
        mouse = None
        if with_mouse:
            stack.enter_context(actuator.sole_player())
            mouse = stack.enter_context(actuator.Mouse())
        yield Device(screen, desktop, mouse, RealClock())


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


def start_elevated() -> bool:
    """Open a second panel as administrator. False if the user said no to Windows' question."""
    if sys.platform == "win32":
        with suppress(OSError):
            os.startfile(sys.executable, "runas", "" if getattr(sys, "frozen", False) else "-m swappilot")
            return True
    return False
