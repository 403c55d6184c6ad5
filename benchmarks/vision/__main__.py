"""Print the vision figures. With --check, fail if one of accuracy is missed; speed is only shown."""

import argparse
import itertools
import sys

import cv2
from rich.console import Console
from rich.table import Table

from benchmarks.vision import figures
from benchmarks.vision.screenshots import SHARED, screenshots
from benchmarks.vision.speed import timings
from benchmarks.vision.sprites import SpriteBoards


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.vision", description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit with 1 if a figure is missed")
    parser.add_argument("--sprite-boards", type=int, default=1000, metavar="N")
    arguments = parser.parse_args()
    if not (SHARED / "screenshots").is_dir():
        parser.error(f"{SHARED} has no screenshots/; put the shared material beside the checkout")
    cv2.setNumThreads(1)
    console, shots, missed = Console(), screenshots(), False
    table = Table("Figure", "Measured", "At most", "Where")
    with console.status("Measuring") as status:
        for figure in itertools.chain(
            figures.finding(shots, pastes=1),
            figures.reading(shots),
            figures.relit(shots),
            figures.refusing(shots, desktops=10),
            figures.target_game(shots, boards=arguments.sprite_boards),
            figures.made_up_games(range(1000, 1140)),
        ):
            status.update(f"Measured: {figure.name}")
            missed |= not figure.is_met
            measured = f"{figure.failures} of {figure.tries}" + " MISSED" * (not figure.is_met)
            table.add_row(figure.name, measured, f"{figure.allowed:.1%}", ", ".join(figure.where[:5]))
        table.add_section()
        for row in timings(SpriteBoards(SHARED / "sprites").plain_game()):
            table.add_row(*row)
    console.print(table)
    return int(arguments.check and missed)


if __name__ == "__main__":
    sys.exit(main())
