"""What the control panel costs: the same practice rounds, played with it and from the terminal."""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from rich.console import Console
from rich.progress import track
from rich.table import Table

from fixtures.virtual_screen import SWAPPILOT, VirtualScreen
from swappilot.practice import Options, PracticeWindow

TITLE = "panel benchmark"
POLL_S = 0.25
START_S = 30


class Round(NamedTuple):
    pieces_per_minute: float
    swaps_per_minute: float
    main_thread_share: float  # of a core; with the panel, that thread does nothing but show it


def play_round(screen: VirtualScreen, home: Path, options: Options, *, with_panel: bool) -> Round:
    shutil.rmtree(home, ignore_errors=True)
    with PracticeWindow(options, title=TITLE, env=screen.env) as game:
        screen.run(
            *SWAPPILOT, "calibrate", "--window", TITLE, "--game", "tiantian", "--yes"
        ).check_returncode()
        player = screen.start(*SWAPPILOT, stdout=subprocess.DEVNULL) if with_panel else screen.start_playing()
        if with_panel:
            screen.xdotool(
                "search", "--sync", "--onlyvisible", "--name", "^swappilot$", "key", "--window", 0, "F8"
            )
        deadline = time.monotonic() + START_S
        while not game.tally().swaps:
            if time.monotonic() > deadline:
                raise SystemExit("error: play did not start")
            time.sleep(POLL_S)
        game.send("restart")
        before, cpu_before_s = game.tally(), _main_thread_cpu_s(player.pid)
        time.sleep(options.round_s)
        after, cpu_s = game.tally(), _main_thread_cpu_s(player.pid) - cpu_before_s
        player.terminate()
        player.wait()
    minutes = options.round_s / 60
    pieces, swaps = after.pieces - before.pieces, after.swaps - before.swaps
    return Round(pieces / minutes, swaps / minutes, cpu_s / options.round_s)


def _main_thread_cpu_s(pid: int) -> float:
    main_thread = next(thread for thread in psutil.Process(pid).threads() if thread.id == pid)
    return main_thread.user_time + main_thread.system_time


def _mean(values: list[float]) -> str:
    return f"{statistics.mean(values):.0f} ± {statistics.stdev(values) / len(values) ** 0.5:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6, choices=range(2, 101), metavar="N", help="each way")
    parser.add_argument("--seconds", type=float, default=30, help="of each round")
    arguments = parser.parse_args()
    played: dict[bool, list[Round]] = {False: [], True: []}
    with VirtualScreen() as screen, tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        screen.env["SWAPPILOT_HOME"] = str(home)
        for seed in track(range(arguments.rounds), "Playing"):
            for with_panel in (False, True) if seed % 2 else (True, False):
                options = Options(seed=seed, round_s=arguments.seconds)
                played[with_panel].append(play_round(screen, home, options, with_panel=with_panel))
    table = Table("A minute, ± standard error", "Terminal", "Panel", "Ratio")
    for column, name in enumerate(("Pieces", "Swaps")):
        terminal, panel = ([result[column] for result in results] for results in played.values())
        table.add_row(name, _mean(terminal), _mean(panel), f"{sum(panel) / sum(terminal):.2f}")
    share = statistics.mean(result.main_thread_share for result in played[True])
    Console().print(table, f"The panel's own thread used {share:.1%} of a core.")


if __name__ == "__main__":
    main()
