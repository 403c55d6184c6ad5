"""Play on stand-in Android devices through a real adb server: pace, costs, and recovery from faults."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil
from rich.console import Console

from fixtures.android import REAL_DEVICES, StandInPhone, adb_server, stand_in_scrcpy
from fixtures.virtual_screen import VirtualScreen
from swappilot.practice import TITLE, Options, PracticeWindow

_GAME = Options(seed=1, round_s=3600)
_DELAY_S, _SLOW_S, _RECOVERS_S, _STARTS_S = 0.05, 0.3, 20, 90
_SCRCPY = "5.0.1"
_PARTS = ("desktop", "pace", "four", "real", "pop-ups", "faults")


@contextmanager
def playing(
    environment: dict[str, str], *flags: str, checkout: Path | None = None
) -> Iterator[psutil.Process]:
    command = [sys.executable, "-m", "swappilot", "play", "--now", "--pace", "fast", *flags]
    with subprocess.Popen(command, env=environment, cwd=checkout, stdout=subprocess.DEVNULL) as player:
        try:
            yield psutil.Process(player.pid)
        finally:
            player.terminate()


@contextmanager
def computer(scrcpy: str | None) -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder, adb_server(Path(folder)) as variables:
        if scrcpy:
            stand_in_scrcpy(Path(folder), scrcpy)
        own = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        yield own | variables | {"SWAPPILOT_HOME": folder, "PATH": f"{folder}:{os.defpath}"}


def comes_true(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.perf_counter() + seconds
    while not (is_true := bool(condition())) and time.perf_counter() < deadline:
        time.sleep(0.02)
    return is_true


def plays_on(phone: StandInPhone) -> bool:
    swaps = phone.game.tally.swaps
    return comes_true(lambda: phone.game.tally.swaps > swaps + 1, _RECOVERS_S if swaps else _STARTS_S)


def on_the_desktop(seconds: float) -> str:
    with VirtualScreen() as screen, tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        game = stack.enter_context(PracticeWindow(replace(_GAME, lag_s=_DELAY_S), env=screen.env))
        stack.enter_context(playing(screen.env | {"SWAPPILOT_HOME": home}, "--window", TITLE))
        time.sleep(10)
        before = game.tally().pieces
        time.sleep(seconds)
        return f"{60 * (game.tally().pieces - before) / seconds:.0f} pieces a minute"


def on_devices(
    count: int, scrcpy: str | None, seconds: float, checkout: Path | None = None, **settings: Any
) -> str:
    with computer(scrcpy) as environment, ExitStack() as stack:
        phones = [
            stack.enter_context(StandInPhone(_GAME, frame_s=_SLOW_S, touch_s=_SLOW_S, **settings))
            for _ in range(count)
        ]
        players = [
            stack.enter_context(playing(environment, "--device", phone.serial, checkout=checkout))
            for phone in phones
        ]
        if not all(map(plays_on, phones)):
            return "not played"
        time.sleep(5)  # Its timing settles.
        before = [replace(phone.game.tally) for phone in phones]
        first = [players[0], *players[0].children()]
        for process in first:
            process.cpu_percent()
        time.sleep(seconds)
        tallies = [phone.game.tally for phone in phones]
        pieces, swaps = (
            [
                round(60 * (getattr(now, name) - getattr(then, name)) / seconds)
                for now, then in zip(tallies, before, strict=True)
            ]
            for name in ("pieces", "swaps")
        )
        wasted = sum(each.wasted for each in tallies) / sum(each.gestures for each in tallies)
        costs = [
            f"{each.cpu_percent():.0f}% of a core and {each.memory_info().rss >> 20} MB" for each in first
        ]
        return (
            f"{pieces} pieces and {swaps} swaps a minute, {wasted:.1%} wasted; "
            f"the player takes {', and OCR '.join(costs)}"
        )


def under_pop_ups(count: int, video_s: float, checkout: Path | None = None) -> str:
    touches = Counter[int]()
    with (
        computer("4.1") as environment,
        StandInPhone(_GAME, (384, 640), video_s=video_s) as phone,
        playing(environment, "--device", phone.serial, checkout=checkout),
    ):
        while touches.total() < count and plays_on(phone):
            with phone.lock:
                before, phone.pop_up_is_due = len(phone.touches), True
            comes_true(lambda: not phone.pop_up_is_due, _RECOVERS_S)
            time.sleep(1)
            with phone.lock:
                touches[len(phone.touches) - before] += 1
                phone.game.popup(False)
    return f"pop-ups by the touches that landed on them: {sorted(touches.items())}"


def through_faults(count: int, scrcpy: str | None, seed: int) -> str:
    dice, unrecovered, left_down, late = random.Random(seed), 0, 0, 0
    with computer(scrcpy) as environment, StandInPhone(_GAME, (384, 640), frame_s=0.1, touch_s=0.1) as phone:
        with playing(environment, "--device", phone.serial):
            plays_on(phone)
            for _ in range(count):
                time.sleep(dice.uniform(0, 0.4))
                fault = dice.choice(["disconnection", "rotation", "stall", "pop-up"])
                late = max(late, _inject(phone, fault, dice.uniform(0.2, 1.5)))
                unrecovered += not plays_on(phone)
                left_down += not comes_true(lambda: not phone.is_finger_down, 1)
        left_down += not comes_true(lambda: not phone.is_finger_down, 1)
    return (
        f"{unrecovered} not recovered from, {left_down} fingers left down, at most {late} touches on a pop-up"
    )


def _inject(phone: StandInPhone, fault: str, seconds: float) -> int:
    """Returns the touches that began under a pop-up."""
    with phone.lock:
        touches = len(phone.touches)
        phone.game.popup(fault == "pop-up")
    if fault == "rotation":
        phone.rotate()
    elif fault == "stall":
        phone.awake.clear()
    elif fault == "disconnection":
        phone.daemon.is_up = False
        phone.daemon.drop()
    time.sleep(seconds)
    with phone.lock:
        phone.game.popup(False)
        touches = len(phone.touches) - touches
    phone.daemon.is_up = True
    phone.awake.set()
    return touches * (fault == "pop-up")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.android", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--seconds", type=float, default=60, help="of each measured run")
    parser.add_argument("--faults", type=int, default=100, help="at each speed; and pop-ups at each delay")
    parser.add_argument("--seed", type=int, default=0, help="of the faults")
    parser.add_argument("--beside", type=Path, help="another checkout, for `pace` and `pop-ups`")
    arguments, say = parser.parse_args(), Console(markup=False, soft_wrap=True).print
    parts, seconds, faults, seed = arguments.parts, arguments.seconds, arguments.faults, arguments.seed
    checkouts = {"": None} | ({f", {arguments.beside.name}": arguments.beside} if arguments.beside else {})
    if "desktop" in parts:
        say("Desktop, frames 50 ms late:", on_the_desktop(seconds))
    for name, scrcpy in (
        (("scrcpy, frames 50 ms late", "4.1"), ("Plain ADB", None)) if "pace" in parts else ()
    ):
        for whose, checkout in checkouts.items():
            say(f"{name}{whose}:", on_devices(1, scrcpy, seconds, checkout))
    if "four" in parts:
        say("Four on plain ADB:", on_devices(4, None, seconds))
    for name, settings in REAL_DEVICES.items() if "real" in parts else ():
        say(f"{name}, scrcpy {_SCRCPY}:", on_devices(1, _SCRCPY, seconds, **settings))
        say(f"{name}, plain ADB:", on_devices(1, None, seconds, **settings))
    for video_s in (_DELAY_S, 4 * _DELAY_S) if "pop-ups" in parts else ():
        for whose, checkout in checkouts.items():
            say(f"Frames {1000 * video_s:.0f} ms late{whose}:", under_pop_ups(faults, video_s, checkout))
    for name, scrcpy in (("plain ADB", None), ("scrcpy", "3.3.4")) if "faults" in parts else ():
        say(f"{faults} faults on {name}:", through_faults(faults, scrcpy, seed))


if __name__ == "__main__":
    main()
