"""Checks an Android device, from its connection to a reading of the board. It presses nothing."""

import importlib.util
from collections.abc import Iterator
from contextlib import ExitStack

import actuator
import capture
from swappilot.cli.checks import Finding, check_board, check_counters, check_profile, median_ms
from swappilot.devices import (
    Speed,
    describe,
    installed_scrcpy,
    open_android,
)
from swappilot.errors import BadInputError, SwappilotError

_DEVICE_SAMPLES = 5


def examine_android(name: str | None, serial: str) -> Iterator[Finding]:
    profile, profile_finding = check_profile(name)
    with ExitStack() as stack:
        try:
            device = stack.enter_context(open_android(serial, with_touch=True))
        except SwappilotError as error:
            if isinstance(error, BadInputError):
                raise
            yield Finding("device", False, "it cannot be used.", str(error))
            return
        assert device.speed and isinstance(device.pointer, actuator.Finger)
        window, speed, finger = device.desktop.windows()[0], device.speed(), device.pointer
        yield Finding("device", True, describe(window))
        yield Finding("speed", True, f"{speed}.", _faster(speed))
        try:
            frame_ms = median_ms(lambda: device.screen.grab(device.screen.bounds()), _DEVICE_SAMPLES)
            video = ", and the video lags by some tens more" * (speed == Speed.VIDEO)
            yield Finding("frame", frame_ms < 1000, f"a frame takes {frame_ms:.0f} ms{video}.")
        except capture.CaptureError as error:
            yield Finding("frame", False, f"{error}.", "Unlock the device, and show the game.")
        # With no arguments `input` starts as slowly as ever, and touches nothing.
        touch_ms = median_ms(lambda: finger.run("input" if finger.takes_strokes else "true"), _DEVICE_SAMPLES)
        yield Finding("touch", True, f"a touch takes {touch_ms:.0f} ms.")
        yield profile_finding
        yield check_board(device, profile, window)
    yield check_counters()


def _faster(speed: str) -> str:
    if speed == Speed.VIDEO:
        return ""
    if installed_scrcpy() is None:
        return (
            "For timed rounds, install scrcpy 3 or 4 (`winget install scrcpy`) and PyAV (`pip install av`)."
        )
    if importlib.util.find_spec("av") is None:
        return "For scrcpy's video, install PyAV: `pip install av`."
    return "scrcpy fails on this device. Try another renderer in the emulator's settings."
