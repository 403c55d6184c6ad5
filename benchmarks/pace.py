"""Pieces a minute, live on Xvfb by the practice game's own tally: swappilot, its baseline and its limit."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from fixtures.oracle import play_as_oracle
from fixtures.virtual_screen import SWAPPILOT, VirtualScreen
from swappilot.practice import Options, PracticeWindow, Tally

_PLOT = Path(__file__).parent / "results" / "pace.png"
_BETWEEN_ROUNDS_S = 1.5
_STANDARD = Options(auto_restart_s=_BETWEEN_ROUNDS_S)
# Each game, with the ratio to the baseline that is asked of it.
_GAMES = {
    "standard": (_STANDARD, 3.0),
    "half-times": (replace(_STANDARD, swap_s=0.07, clear_s=0.1, fall_cells_per_s=20), 3.0),
    "double-times": (replace(_STANDARD, swap_s=0.28, clear_s=0.4, fall_cells_per_s=5), 2.2),
    "late-frames": (replace(_STANDARD, lag_s=0.05), 2.5),
}


@dataclass(frozen=True)
class Result:
    name: str
    baseline: list[int]
    ours: list[int]
    limit: list[int]
    wasted_share: float

    @property
    def ratio(self) -> float:
        return statistics.mean(self.ours) / statistics.mean(self.baseline)


@contextmanager
def _table_for(options: Options, is_baseline: bool) -> Iterator[PracticeWindow]:
    """A screen of its own with the game, calibrated, and a player that is about to start."""
    with VirtualScreen() as screen, tempfile.TemporaryDirectory() as home:
        screen.env["SWAPPILOT_HOME"] = home
        with PracticeWindow(options, env=screen.env) as game:
            calibrated = screen.run(
                *SWAPPILOT, "calibrate", "--window", game.title, "--profile", "p", "--yes"
            )
            if calibrated.returncode:
                sys.exit(calibrated.stderr)
            if is_baseline:
                loop = (sys.executable, "-m", "benchmarks.literal_loop", "p", *game.state().board_box)
                screen.start(*loop, stdout=subprocess.DEVNULL)
            else:
                screen.start_playing()
            yield game


def measure(name: str, options: Options, rounds: int, advance: Callable[[float], None]) -> Result:
    """Both players play the same deals at the same time, each on its own screen."""
    with ExitStack() as stack:
        games = [stack.enter_context(_table_for(options, is_baseline)) for is_baseline in (True, False)]
        # The round in which the players load is thrown away, so that each counted one has its 60 seconds.
        while not all(game.tally().swaps for game in games):
            time.sleep(0.2)
        for game in games:
            game.send("restart")
        before = games[1].tally()
        while min(len(game.tally().round_pieces) for game in games) < rounds:
            time.sleep(1)
            advance(1)
        baseline, ours = (game.tally() for game in games)
    limit = [play_as_oracle(replace(options, seed=options.seed + index)).pieces for index in range(rounds)]
    return Result(
        name, baseline.round_pieces[:rounds], ours.round_pieces[:rounds], limit, _wasted(before, ours)
    )


def _wasted(before: Tally, after: Tally) -> float:
    return (after.wasted - before.wasted) / (after.gestures - before.gestures)


def _print(results: list[Result]) -> None:
    table = Table("game", "baseline", "swappilot", "its rounds", "limit", "ratio", "asked", "wasted")
    for result in results:
        baseline, ours, limit = (
            f"{statistics.mean(each):.0f}" for each in (result.baseline, result.ours, result.limit)
        )
        rounds, asked = " ".join(map(str, result.ours)), _GAMES[result.name][1]
        table.add_row(
            result.name,
            baseline,
            ours,
            rounds,
            limit,
            f"{result.ratio:.2f}x",
            f"{asked}x",
            f"{result.wasted_share:.1%}",
        )
    Console(width=110).print(table)


def _plot(results: list[Result]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    series = {"literal loop": "baseline", "swappilot": "ours", "oracle": "limit"}
    for index, (label, field) in enumerate(series.items()):
        means = [statistics.mean(getattr(result, field)) for result in results]
        places = [place + 0.27 * (index - 1) for place in range(len(results))]
        axes.bar_label(axes.bar(places, means, 0.25, label=label), fmt="%.0f")
    axes.set_xticks(range(len(results)), [result.name for result in results])
    axes.set_ylabel("pieces a minute")
    axes.legend()
    _PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(_PLOT)
    print(f"The plot is {_PLOT}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", nargs="+", choices=_GAMES, default=list(_GAMES))
    arguments = parser.parse_args()
    seconds = len(arguments.games) * arguments.rounds * (_STANDARD.round_s + _BETWEEN_ROUNDS_S)
    with Progress() as progress:
        task = progress.add_task("Playing", total=seconds)
        results = [
            measure(
                name,
                replace(_GAMES[name][0], seed=arguments.seed),
                arguments.rounds,
                partial(progress.advance, task),
            )
            for name in arguments.games
        ]
    _print(results)
    _plot(results)


if __name__ == "__main__":
    main()
