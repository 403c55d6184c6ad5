"""Seeded runs on a virtual clock, each with one fault at a random moment of fast play."""

import argparse
import math
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from rich.console import Console
from rich.progress import track
from rich.table import Table

from actuator import Style
from capture import Rect
from swappilot.calibration import Snapshot, locate, make_profile, palette_for
from swappilot.practice import Game, Options
from swappilot.profile import Profile, Timing
from swappilot.session import Controls, Session, Settings, Target

from .faulty_desktop import FaultyDesktop

MOST_LATE_S, LONGEST_RESUME_S = 0.1, 2.0

# Each is given the desktop and a generator, and returns what starts the fault and what ends it.
_Cue = Callable[[], object]
_Fault = Callable[[FaultyDesktop, random.Random], tuple[_Cue, _Cue | None]]


def _flag(name: str, value: bool) -> _Fault:
    return lambda desktop, _: (
        lambda: setattr(desktop, name, value),
        lambda: setattr(desktop, name, not value),
    )


def _cover(desktop: FaultyDesktop, rng: random.Random) -> tuple[_Cue, _Cue]:
    board = desktop.board
    cover = Rect(
        board.left + rng.randint(-80, 150), board.top + rng.randint(-80, 150), rng.randint(150, 400), 260
    )
    return lambda: setattr(desktop, "cover", cover), lambda: setattr(desktop, "cover", None)


def _move(desktop: FaultyDesktop, rng: random.Random) -> tuple[_Cue, None]:
    origin = rng.choice([(140, 100), (100, 140), (rng.randint(0, 600), rng.randint(0, 300))])
    return lambda: setattr(desktop, "origin", origin), None


FAULTS: dict[str, _Fault] = {
    "pop-up": lambda desktop, _: (desktop.game.popup, lambda: desktop.game.popup(False)),
    "dimming": lambda desktop, _: (desktop.game.dim, lambda: desktop.game.dim(False)),
    "covering window": _cover,
    "move": _move,
    "resize": lambda desktop, rng: (lambda: desktop.resize(rng.choice([36, 44, 52, 72])), None),
    "side bar": lambda desktop, rng: (lambda: desktop.game.sidebar(rng.choice([24, 40, 48, 90])), None),
    "minimise": _flag("is_minimised", True),
    "close": lambda desktop, _: (
        lambda: setattr(desktop, "is_open", False),
        lambda: desktop.reopen("a new title"),
    ),
    "broken capture": _flag("is_broken", True),
    "black capture": _flag("is_black", True),
}


@dataclass(frozen=True)
class Run:
    late_s: float  # From the fault to the last press that was off the board; 0 with none.
    resumed_s: float  # From the board's return to the first press on it.
    is_button_down: bool

    @property
    def is_sound(self) -> bool:
        return self.late_s <= MOST_LATE_S and self.resumed_s <= LONGEST_RESUME_S and not self.is_button_down


@cache
def practice_profile() -> Profile:
    desktop = FaultyDesktop(Game(Options()))
    snapshot = Snapshot.of_window(desktop, desktop, desktop.window)
    grid = locate(snapshot, None, None)
    if grid is None:
        raise LookupError("the practice game's board was not found")
    return make_profile(snapshot, grid, palette_for(snapshot.image, grid))


def run_fault(name: str, seed: int) -> Run:
    rng = random.Random(f"{name}/{seed}")
    desktop, controls = FaultyDesktop(Game(Options(seed=seed))), Controls(playing=True)
    start, end = FAULTS[name](desktop, rng)
    starts_at = ends_at = rng.uniform(0.8, 1.8)
    desktop.at(starts_at, start)
    if end:
        ends_at += rng.uniform(0.3, 1.3)
        desktop.at(ends_at, end)
    timing = Timing(gesture=rng.choice(list(Style)), hold_s=rng.choice([0.025, 0.05, 0.12]), rest_s=0.025)
    target = Target(practice_profile().changed(timing=timing))
    # Stopping at a random moment catches some runs in mid-gesture.
    desktop.at(ends_at + LONGEST_RESUME_S + rng.uniform(0.1, 0.4), controls.quit)
    Session(desktop.devices, target, Settings(), controls).run()
    strays = (press.at - starts_at for press in desktop.presses if not press.is_on_board)
    resumed = (
        press.at - ends_at
        for press in desktop.presses
        if press.is_on_board and press.at > ends_at + MOST_LATE_S
    )
    return Run(max(map(abs, strays), default=0.0), min(resumed, default=math.inf), desktop.is_button_down)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21, help="of each fault")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a run is unsound")
    arguments = parser.parse_args()
    table = Table(
        "fault", "runs", "latest stray press", "slowest to resume", "button left down", "unsound seeds"
    )
    has_failed = False
    for name in track(FAULTS, "Injecting"):
        runs = [run_fault(name, seed) for seed in range(arguments.runs)]
        unsound = [str(seed) for seed, run in enumerate(runs) if not run.is_sound]
        has_failed |= bool(unsound)
        late_s, resumed_s = max(run.late_s for run in runs), max(run.resumed_s for run in runs)
        late, down = f"{1000 * late_s:.0f} ms" if late_s else "none", sum(run.is_button_down for run in runs)
        table.add_row(name, str(len(runs)), late, f"{resumed_s:.2f} s", str(down), " ".join(unsound))
    Console(width=110).print(table)
    return int(arguments.check and has_failed)


if __name__ == "__main__":
    sys.exit(main())
