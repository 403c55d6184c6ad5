"""Each kind of fault, live on Xvfb during fast play: late presses, the button, and the time to resume."""

import argparse
import itertools
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from rich.console import Console
from rich.progress import track
from rich.table import Table

from fixtures.faults import MOST_LATE_S
from fixtures.virtual_screen import VirtualScreen
from swappilot.practice import TITLE, Options, PracticeWindow

_FAULT_S, _PLAY_S, _GIVE_UP_S, _POLL_S = 1.0, 0.7, 10.0, 0.02
_PLACE = (300, 150)
_OPTIONS = Options(round_s=3600)
# The commands that start and end a fault; or, where there is nothing to end, two changes to make in turn.
_PASSING = {"pop-up": ("popup on", "popup off"), "covering window": ("cover on", "cover off")}
_PASSING |= {"minimise": ("minimise", "restore")}
_LASTING = {"move": ("move 340 150", "move 300 190"), "resize": ("resize 400 470", "resize 520 612")}


class _Stage:
    """The game, and behind it a start screen that counts the presses that fall through."""

    def __init__(self, screen: VirtualScreen, stack: ExitStack) -> None:
        self._stack, self._window = stack, partial(PracticeWindow, position=_PLACE, env=screen.env)
        self._behind = stack.enter_context(self._window(Options(lobby=True), title="behind"))
        self.open_game()

    def open_game(self) -> None:
        self.game = self._stack.enter_context(self._window(_OPTIONS))

    def close_game(self) -> None:
        self.game.close()

    def strays(self) -> int:
        return self._behind.tally().stray + (self.game.tally().stray if self.game.is_open else 0)

    def is_button_down(self) -> bool:
        return self._behind.tally().button_down or (self.game.is_open and self.game.tally().button_down)

    def seconds_to_a_swap(self) -> float:
        """Until the game has accepted a swap whose gesture began after this call."""
        began, before = time.perf_counter(), self.game.tally()
        while (tally := self.game.tally()).gestures == before.gestures or tally.swaps == before.swaps:
            if time.perf_counter() - began > _GIVE_UP_S:
                sys.exit("Play did not resume.")
            time.sleep(_POLL_S)
        return time.perf_counter() - began


def _inject(
    stage: _Stage, start: Callable[[], object], end: Callable[[], object] | None
) -> tuple[int, bool, float]:
    """The stray presses that began too late, whether the button stayed down, and the time to resume."""
    time.sleep(_PLAY_S)
    start()
    time.sleep(MOST_LATE_S)
    strays, is_down = stage.strays(), False
    if end:
        time.sleep(_FAULT_S)
        is_down = stage.is_button_down()
        end()
    resumed_s = stage.seconds_to_a_swap() + (0 if end else MOST_LATE_S)
    return stage.strays() - strays, is_down, resumed_s


def _runs(stage: _Stage, name: str, count: int) -> list[tuple[int, bool, float]]:
    if name in _PASSING:
        start, end = (partial(stage.game.send, command) for command in _PASSING[name])
        return [_inject(stage, start, end) for _ in range(count)]
    if name in _LASTING:
        changes = itertools.islice(itertools.cycle(_LASTING[name]), count)
        return [_inject(stage, partial(stage.game.send, change), None) for change in changes]
    return [_inject(stage, stage.close_game, stage.open_game) for _ in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=6, help="of each fault")
    count = parser.parse_args().runs
    table = Table("fault", "runs", "presses after 100 ms", "button left down", "slowest to an accepted swap")
    with VirtualScreen() as screen, tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        screen.env["SWAPPILOT_HOME"] = home
        stage = _Stage(screen, stack)
        screen.start_playing("--window", TITLE)
        stage.seconds_to_a_swap()
        for name in track([*_PASSING, "close", *_LASTING], "Injecting"):
            late, down, resumed_s = zip(*_runs(stage, name, count), strict=True)
            table.add_row(name, str(count), str(sum(late)), str(sum(down)), f"{max(resumed_s):.2f} s")
    Console().print(table)


if __name__ == "__main__":
    main()
