"""Checks an Android device, from its connection to a reading of the board. It presses nothing."""

import importlib.util
from collections.abc import Iterator
from contextlib import closing

import actuator
import capture
from swappilot.cli.checks import Finding, both, check_board, check_counters, check_profile, median_ms
from swappilot.devices import Adb, Phone, Speed, best_speed, describe, installed_scrcpy, ready_device
from swappilot.errors import BadInputError, SwappilotError
from swappilot.words import Phrase, tr

_DEVICE_SAMPLES = 5
_SLOWEST_FRAME_MS = 1000
_SHOW_THE_GAME = "Unlock the device, and show the game."


def examine_android(name: str | None, serial: str) -> Iterator[Finding]:
    profile, profile_finding = check_profile(name)
    try:
        attached, _ = ready_device(adb := Adb(), serial)
    except SwappilotError as error:
        if isinstance(error, BadInputError):
            raise
        yield Finding("device", False, "it cannot be used.", str(error))
        return
    scrcpy = installed_scrcpy()
    with closing(Phone(adb, attached, scrcpy, is_played=True)) as phone:
        window = phone.windows()[0]
        yield Finding("device", True, describe(window))
        yield _app(phone)
        yield _speed(phone.speed, best_speed(scrcpy))
        yield _frame(phone)
        yield _touch(phone)
        yield profile_finding
        yield check_board(phone.device, profile, window)
    yield check_counters()


def _app(phone: Phone) -> Finding:
    app, display = phone.game.front.app, phone.game.display
    if app is None:
        return Finding("app", False, "none is in front.", _SHOW_THE_GAME)
    if not app.package:
        return Finding(
            "app", None, "the device does not say which is in front, so only the board guards touches."
        )
    if phone.game.is_at_home:
        return Finding("app", None, "the home screen is in front.", "Open the game.")
    found = "{} is in front, on display {}." if display else "{} is in front."
    return Finding("app", True, Phrase(found, app.package, display))


def _speed(speed: Speed, best: Speed) -> Finding:
    if speed is not best:
        fix = "Try another renderer in the emulator's settings, or scrcpy 4."
        return Finding(
            "speed", False, Phrase("{}, as scrcpy fails on this device.", Phrase(speed.value)), fix
        )
    missing = [Phrase("scrcpy 3 or later (`winget install scrcpy`)")] * (speed is Speed.PLAIN)
    missing += [Phrase("PyAV (`pip install av`)")] * (importlib.util.find_spec("av") is None)
    fix = Phrase("For timed rounds, install {}.", both(missing)) if missing else ""
    return Finding("speed", True, Phrase("{}.", Phrase(speed.value)), fix)


def _frame(phone: Phone) -> Finding:
    try:
        if capture.is_black(phone.grab(phone.bounds())):
            fix = Phrase(
                "{} In an emulator, change the renderer. Some apps forbid screenshots.",
                Phrase(_SHOW_THE_GAME),
            )
            return Finding("frame", False, "frames come back black.", fix)
        frame_ms = median_ms(lambda: phone.grab(phone.bounds()), _DEVICE_SAMPLES)
    except capture.CaptureError as error:
        return Finding("frame", False, "there is none.", _sentence(error))
    found = Phrase("a frame takes {:.0f} ms.", frame_ms)
    if phone.speed is Speed.VIDEO:
        found = Phrase("a frame takes {:.0f} ms, and the video lags by some tens more.", frame_ms)
    if frame_ms >= _SLOWEST_FRAME_MS:
        return Finding("frame", False, found, "Install scrcpy and PyAV, or lower the device's resolution.")
    return Finding("frame", True, found)


def _touch(phone: Phone) -> Finding:
    try:
        touch_ms = median_ms(phone.finger.test, _DEVICE_SAMPLES)
    except actuator.InputError as error:
        return Finding("touch", False, "touches do not get through.", _sentence(error))
    if phone.speed is Speed.PLAIN:
        return Finding("touch", True, Phrase("a touch takes {:.0f} ms.", touch_ms))
    return Finding("touch", True, "touches are allowed, and go through scrcpy.")


def _sentence(error: Exception) -> str:
    text = str(error).rstrip(".")
    sentence = Phrase("{}.", text[0].upper() + text[1:])
    if tr(str(error)) != str(error):
        sentence.translated = tr(str(error))
    return sentence
