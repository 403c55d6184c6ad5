"""A running game that tells its true board, and a hand to play it with."""

import time
from typing import Any

from benchmarks.arena.games import parse_entry
from benchmarks.arena.recordings import Truth
from solver import Swap
from vision import Grid

_NEVER_RESTS_S = 20.0
_DRAG = "mousemove {} {} sleep .05 mousedown 1" + " sleep .06 mousemove {} {}" * 2 + " sleep .06 mouseup 1"
_CLICKS = "mousemove {0} {1} sleep .05 click 1 sleep .15 mousemove {4} {5} sleep .05 click 1"


class ToldGame:
    def __init__(self, entry: str, desktop: Any) -> None:
        self._game, option = parse_entry(entry)
        self._desktop = desktop
        self.running = self._game.start(desktop, option, tells_truth=True)

    def next_rest(self, pause_s: float) -> Truth | None:
        """The board, once it has rested so long from now. None if the level ends first."""
        asked_at = time.time()
        while time.time() < asked_at + _NEVER_RESTS_S and not self.running.watch():
            probe = self.running.state["probe"]
            since, truth = (probe["boards"] or [(0, None)])[-1]
            if truth and probe["at"] - max(since, asked_at) >= pause_s:
                return Truth(**truth).trimmed()
            time.sleep(0.05)
        return None

    def make(self, swap: Swap, grid: Grid) -> None:
        (x, y), (to_x, to_y) = map(grid.centre, swap)
        points = x, y, (2 * x + to_x) // 3, (2 * y + to_y) // 3, to_x, to_y
        self._desktop.ask("xdotool", *(_DRAG if self._game.takes_drags else _CLICKS).format(*points).split())
