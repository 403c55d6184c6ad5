"""How well one picture's layers are read on its true lattice: `python -m benchmarks.vision.layers`."""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.vision.level_screens import LevelScreen, jag_levels, recorded_levels, shared_levels
from solver import HOLE, UNKNOWN, Cell
from vision import learn_palette, read_board

_MEASURES = ("pieces", "locks", "blockers", "empty", "no cell", "targets", "plain ground")
Tally = Counter[tuple[str, bool]]


def score(screen: LevelScreen) -> Tally:
    """With the kinds learned from the picture itself. A free piece that is unread counts as one here."""
    image, tally = screen.load(), Tally()
    board = read_board(image, screen.grid, learn_palette(image, screen.grid)).board
    for row, col in np.ndindex(board.rows, board.cols):
        cell, true = Cell(row, col), screen.cells[row][col]
        read, is_locked = board.label(cell), cell in board.layers.locked
        if cell in screen.locked:
            tally["locks", is_locked] += 1
        elif true.isalnum():
            tally["pieces", not is_locked and (read.isalnum() or read == UNKNOWN)] += 1
        elif true != UNKNOWN:
            tally[{"%": "blockers", "_": "empty", HOLE: "no cell"}[true], read == true] += 1
        if cell in screen.free or true == "_":
            is_target = cell in screen.targets
            tally[
                "targets" if is_target else "plain ground", (cell in board.layers.targets) == is_target
            ] += 1
    return tally


def _wrong(tally: Tally) -> Iterable[str]:
    for name in _MEASURES:
        wrong, count = tally[name, False], tally[name, False] + tally[name, True]
        yield f"{wrong}/{count}" + f" {wrong / count:.0%}" if count else ""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.vision.layers", description=__doc__)
    parser.add_argument(
        "--jag", type=Path, metavar="DIR", help="JAG's 50 levels too; their screens are kept here"
    )
    parser.add_argument("--each", action="store_true", help="a row for each screen that is not held out")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    screens = (
        shared_levels()
        + recorded_levels()
        + (jag_levels(arguments.jag, range(1, 51)) if arguments.jag else [])
    )
    scores, table = {each: score(each) for each in screens}, Table("Wrong", *_MEASURES, box=box.SIMPLE_HEAD)
    for name, is_held_out in (("Tuned on", False), ("Held out", True)):
        part = {each: tally for each, tally in scores.items() if each.is_held_out == is_held_out}
        for each in part if arguments.each and not is_held_out else ():
            table.add_row(each.name, *_wrong(part[each]))
        table.add_row(f"{name}, {len(part)} screens", *_wrong(sum(part.values(), Tally())), style="bold")
    Console(width=140).print(table)


if __name__ == "__main__":
    main()
