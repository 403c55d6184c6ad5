"""Practice levels, as an oracle: the goal search beside a goal player that looks one swap deep."""

import argparse
import statistics
from functools import partial

from rich.console import Console
from rich.progress import track
from rich.table import Table

import solver
from fixtures.oracle import moves_to_win
from swappilot.practice import levels


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.goals", description=__doc__)
    parser.add_argument("--deals", type=int, default=84, help="of each level")
    parser.add_argument("--thorough", action="store_true", help="think as where moves are counted")
    arguments = parser.parse_args()
    players = (
        partial(solver.best_move, strategy="greedy"),
        partial(solver.best_move, thorough=arguments.thorough),
    )
    table = Table("Level", "Moves allowed", "Lost, one swap deep", "Lost, searching")
    for level in track(range(1, levels.COUNT + 1), "Playing"):
        shallow, deep = (
            [moves_to_win(level, seed, each) for seed in range(arguments.deals)] for each in players
        )
        # What the shallow player needs half of the time.
        allowed = statistics.median_low(shallow)
        table.add_row(
            str(level), str(allowed), *(str(sum(n > allowed for n in each)) for each in (shallow, deep))
        )
    Console().print(table)


if __name__ == "__main__":
    main()
