"""Checks this computer, from the capture to a reading of the board. It presses nothing."""

import statistics
import sys
import timeit
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import actuator
import capture
from capture import Desktop, FrameSource, Window
from swappilot.calibration import find
from swappilot.devices import (
    Device,
    bound_windows,
    describe,
    open_desktop,
)
from swappilot.errors import BadInputError, SwappilotError
from swappilot.ocr import OcrError, read_sample
from swappilot.profiles import Keeper, Keys, Profile
from swappilot.session import State, Status, status_words
from swappilot.words import Phrase

_CALIBRATE = "Open the game and run `swappilot calibrate`, or press Start in the panel."


class Finding(NamedTuple):
    check: str
    ok: bool | None  # None when it could not be checked.
    found: str
    fix: str = ""


def examine(name: str | None) -> Iterator[Finding]:
    if not capture.has_display():
        yield Finding("capture", False, "there is no display.", "Run swappilot on a Windows or X11 desktop.")
        return
    profile, profile_finding = check_profile(name)
    with open_desktop() as device:
        yield _capture(device.screen)
        yield _scaling()
        yield _mouse()
        yield check_hotkeys(profile.hotkeys if profile else Keys())
        yield profile_finding
        window, window_finding = _window(device.desktop, profile)
        yield window_finding
        yield _rights(device.desktop, window)
        yield check_board(device, profile, window)
    yield check_counters()


def both(things: Sequence[str]) -> str:
    """One or two."""
    return Phrase("{} and {}", *things) if things[1:] else things[0]


def median_ms(act: Callable[[], object], samples: int) -> float:
    return round(1000 * statistics.median(timeit.repeat(act, number=1, repeat=samples)), 2)


def check_counters() -> Finding:
    try:
        return Finding("counters", True, Phrase("a sample of text is read rightly, on {}.", read_sample()))
    except OcrError as error:
        return Finding("counters", False, "no counter is read, and no button is pressed.", str(error))


def check_profile(name: str | None) -> tuple[Profile | None, Finding]:
    try:
        keeper = Keeper.open(name)
    except BadInputError as error:
        return None, Finding("profile", False, "it cannot be loaded.", str(error))
    if keeper.name is None:
        return None, Finding("profile", None, "there is none yet.", _CALIBRATE)
    return keeper.profile, Finding("profile", True, keeper.name)


def _black_fix() -> str:
    return status_words(Status(State.BLACK), Keys())[1]


def _capture(screen: FrameSource) -> Finding:
    try:
        area = screen.bounds()
        is_black = capture.is_black(screen.grab(area))
    except capture.CaptureError as error:
        return Finding("capture", False, str(error), "Unlock the screen, and end any remote desktop session.")
    if is_black:  # So is an empty X11 desktop; the board's check tells the two apart.
        return Finding("capture", None, "it works, but the whole screen is black.", _black_fix())
    return Finding("capture", True, Phrase("the screen is {},{},{},{}.", *area))


def _scaling() -> Finding:
    awareness = capture.dpi_awareness()
    if sys.platform != "win32" or awareness.startswith("per-monitor"):
        return Finding("scaling", True, awareness)
    fix = 'In the program\'s Properties, under Compatibility, untick "Override high DPI scaling behaviour".'
    return Finding(
        "scaling", False, Phrase("{}, so presses may miss on a scaled screen.", Phrase(awareness)), fix
    )


def _mouse() -> Finding:
    try:
        with open_desktop(with_mouse=True) as device:
            assert device.pointer is not None
            return Finding("mouse", True, Phrase("it is at {},{}.", *device.pointer.position()))
    except actuator.InputError as error:
        return Finding("mouse", False, str(error), "Close any other swappilot, and try again.")


def check_hotkeys(keys: Keys) -> Finding:
    with actuator.Hotkeys(dict.fromkeys((keys.start_pause, keys.quit), lambda: None)) as hotkeys:
        if taken := [key for key in hotkeys.taken if key not in hotkeys.taken_by_swappilot]:
            fix = "Close that program, or choose other keys in the profile's [hotkeys]."
            return Finding("hotkeys", False, Phrase("another program holds {}.", both(taken)), fix)
        if hotkeys.taken:
            return Finding(
                "hotkeys", True, Phrase("the swappilot that is open holds {}.", both(hotkeys.taken))
            )
    return Finding("hotkeys", True, Phrase("{} and {} are free.", keys.start_pause, keys.quit))


def _window(desktop: Desktop, profile: Profile | None) -> tuple[Window | None, Finding]:
    if profile is None or profile.window is None:
        return None, Finding("window", None, "no profile names one.")
    matches = bound_windows(profile.window, desktop.windows())
    if not matches:
        return None, Finding(
            "window", False, Phrase("{!r} is not open.", profile.window.title), "Start the game."
        )
    if not desktop.is_showing(matches[0].handle):
        return None, Finding("window", False, Phrase("{} is minimised.", describe(matches[0])), "Restore it.")
    fix = Phrase("{} windows match: close the others, or choose with --window.", len(matches))
    return matches[0], Finding("window", True, describe(matches[0]), fix if matches[1:] else "")


def _rights(desktop: Desktop, window: Window | None) -> Finding:
    windows = [window] if window else [each for each in desktop.windows() if each.emulator]
    if above := next((each for each in windows if desktop.outranks_us(each.handle)), None):
        return Finding(
            "rights", False, Phrase("{} runs as administrator.", describe(above)), "Start swappilot so too."
        )
    return Finding("rights", True, "no game runs as administrator above us.")


def check_board(device: Device, profile: Profile | None, window: Window | None) -> Finding:
    if profile is None or window is None:
        return Finding("board", None, "it needs the profile's window.")
    try:
        frame = device.grab_whole(window)
    except (capture.CaptureError, SwappilotError) as error:
        return Finding("board", False, str(error), "Show the game's window.")
    if capture.is_black(frame.image):
        return Finding("board", False, "the window comes back black.", _black_fix())
    found = find(frame, profile)
    if found is None or not found.fit:
        fix = "Start a round and uncover the window. If the game's look has changed, calibrate again."
        return Finding("board", False, "no board is recognised.", fix)
    cells = found.grid.rows * found.grid.cols
    read = cells - len(found.reading.board.unread)
    return Finding("board", True, Phrase("{} of {} cells are read.", read, cells))
