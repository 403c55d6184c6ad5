"""A long live run on Xvfb: the player's memory, handles and pace, round by round."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from rich.console import Console
from rich.progress import track
from rich.table import Table

from fixtures.virtual_screen import VirtualScreen
from swappilot.practice import Options, PracticeWindow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="of a minute each")
    rounds = parser.parse_args().rounds
    samples: list[tuple[float, ...]] = []
    with VirtualScreen() as screen, tempfile.TemporaryDirectory() as home:
        screen.env["SWAPPILOT_HOME"] = home
        with PracticeWindow(Options(auto_restart_s=1.5), env=screen.env) as game:
            player = psutil.Process(screen.start_playing("--window", game.title).pid)
            player.cpu_percent()
            for finished in track(range(rounds), "Soaking"):
                while len(pieces := game.tally().round_pieces) <= finished:
                    time.sleep(1)
                memory_mb, handles = (
                    player.memory_info().rss / 1e6,
                    len(list(Path(f"/proc/{player.pid}/fd").iterdir())),
                )
                samples.append(
                    (memory_mb, handles, player.num_threads(), player.cpu_percent(), pieces[finished])
                )
    table = Table("rounds", "memory, MB", "handles", "threads", "% of a core", "pieces a round")
    quarter = max(1, rounds // 4)
    for first in range(0, rounds, quarter):
        means = (statistics.mean(column) for column in zip(*samples[first : first + quarter], strict=True))
        table.add_row(f"{first + 1}-{min(rounds, first + quarter)}", *(f"{mean:.1f}" for mean in means))
    Console().print(table)


if __name__ == "__main__":
    main()
