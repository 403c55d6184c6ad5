"""How well levels are found and read: `python -m benchmarks.vision.levels`. It needs ../shared and JAG."""

import argparse
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from rich.console import Console
from rich.table import Table

import solver
from benchmarks.vision.figures import Figure
from benchmarks.vision.level_screens import LevelScreen, jag_levels, shared_levels
from capture import Frame
from fixtures.scoring import letter_map
from swappilot.calibration import Found, calibrate, find
from swappilot.profiles import Keeper, Profile

_DOZEN = 12
_OFF_CENTRE = 0.25  # In cells. A found cell stands for the true one whose middle it is this near to.
_PROFILE_MADE_ON = "candywin-t11"

Spot = tuple[int, int]


def places(screen: LevelScreen, found: Found | None) -> dict[Spot, Spot]:
    """For each cell that was found, its row and column on the true lattice, which may lie off the board."""
    if found is None or not found.reading.is_board:
        return {}
    true, cells = screen.grid, list(np.ndindex(found.grid.rows, found.grid.cols))
    points = np.array([found.grid.centre((row, col)) for row, col in cells])[:, ::-1] - (true.top, true.left)
    exact = points / (true.height / true.rows, true.width / true.cols) - 0.5
    is_near = abs(exact - exact.round()).max() < _OFF_CENTRE
    is_same_pitch = len(np.unique(exact.round(), axis=0)) == len(cells)
    spots = zip(exact.round().astype(int).tolist(), cells, strict=True)
    return {(row, col): (cell[0], cell[1]) for (row, col), cell in spots} if is_near and is_same_pitch else {}


def score(screen: LevelScreen, found: Found | None) -> Counter[str]:
    """A piece of a board that is not found is unread."""
    at, counts = places(screen, found), Counter(boards=1, pieces=len(screen.free))
    counts["lost"] = not screen.free <= at.keys()
    board = found.reading.board if found and at else solver.Board(["?"])
    read = {spot: board[cell] for spot, cell in at.items()}
    true = {(row, col): symbol for row, line in enumerate(screen.cells) for col, symbol in enumerate(line)}
    free = sorted(screen.free)
    letters = letter_map(
        ["".join(read.get(spot, "?") for spot in free)], ["".join(true[spot] for spot in free)]
    )
    for spot in read.keys() | screen.free:
        symbol, label = read.get(spot, "?"), true.get(spot, "#")
        if spot in screen.free and not symbol.isalnum():
            counts["unread"] += 1
        elif symbol.isalnum() and spot not in screen.locked:
            counts["wrong"] += letters.get(symbol) != label if label != "?" else symbol in letters
    for spot in screen.locked & at.keys():
        counts.update(
            locks=1, locks_missed=at[spot] not in board.layers.locked and read[spot] != solver.UNKNOWN
        )
    cells = sum(symbol != "#" for symbol in true.values())
    if len(screen.targets) < cells / 2:
        for spot in screen.targets:
            counts.update(targets=1, targets_missed=at.get(spot) not in board.layers.targets)
        plain = [
            cell for spot, cell in at.items() if true.get(spot, "#") != "#" and spot not in screen.targets
        ]
        counts.update(plain=len(plain), false_targets=len(board.layers.targets.intersection(plain)))
    if any(all(true[spot].isalnum() for spot in swap) for swap in screen.swaps):
        first = solver.best_swap(board) or ()
        counts.update(
            swaps=1, illegal=frozenset(spot for spot, cell in at.items() if cell in first) not in screen.swaps
        )
    return counts


def profile_made_on(screen: LevelScreen) -> Profile | None:
    keeper = Keeper()
    if found := find(Frame.of_image(screen.load())):
        calibrate(found, keeper)
    return keeper.profile


def figures(
    name: str, screens: Sequence[LevelScreen], profile: Profile | None, allowed: dict[str, float]
) -> Iterator[tuple[Figure, Figure]]:
    """Each figure on the screens that were tuned on, and on those held out."""
    scores = {screen: score(screen, find(Frame.of_image(screen.load()), profile)) for screen in screens}
    for key, most in allowed.items():
        words, tries = _MEASURES[key]
        tuned, held_out = (
            Figure(
                f"{name}: {words}",
                sum(counts[key] for counts in part.values()),
                sum(counts[tries] for counts in part.values()),
                most,
                [f"{screen.name} ({counts[key]})" for screen, counts in part.items() if counts[key]],
            )
            for part in (
                {each: scores[each] for each in screens if each.is_held_out == held} for held in (False, True)
            )
        )
        yield tuned, held_out


_MEASURES = {
    "lost": ("boards not found whole", "boards"),
    "wrong": ("pieces wrong or made up", "pieces"),
    "unread": ("pieces unread", "pieces"),
    "locks_missed": ("locked pieces read as free", "locks"),
    "targets_missed": ("targets missed", "targets"),
    "false_targets": ("plain cells taken for targets", "plain"),
    "illegal": ("first swaps not legal", "swaps"),
}


def candy_crush() -> tuple[list[LevelScreen], Profile | None]:
    screens = [screen for screen in shared_levels() if screen.game == "candywin" and screen.free]
    return screens, profile_made_on(next(screen for screen in screens if screen.name == _PROFILE_MADE_ON))


def seconds_to_find(screens: Sequence[LevelScreen], profile: Profile | None) -> Iterator[float]:
    for screen in screens:
        frame, began_at = Frame.of_image(screen.load()), time.process_time()
        find(frame, profile)
        yield time.process_time() - began_at


def all_figures(jag: Sequence[LevelScreen]) -> Iterator[tuple[Figure, Figure]]:
    full = [screen for screen in shared_levels() if len(screen.free) >= _DOZEN]
    usual = {"lost": 0.1, "wrong": 0.02, "unread": 0.08}
    yield from figures("Levels, unaided", full, None, usual)
    yield from figures(
        "Candy Crush, one profile", *candy_crush(), usual | {"locks_missed": 0.15, "illegal": 0.15}
    )
    strict = {
        "lost": 0.05,
        "wrong": 0.005,
        "unread": 0.03,
        "locks_missed": 0.15,
        "targets_missed": 0.15,
        "false_targets": 0.15,
    }
    yield from figures("JAG, unaided", jag, None, strict) if jag else ()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.vision.levels", description=__doc__)
    parser.add_argument("--jag", type=int, default=50, metavar="N", help="JAG's levels 1 to N")
    parser.add_argument(
        "--screens", type=Path, metavar="DIR", help="keep JAG's screens here for the next run"
    )
    parser.add_argument("--check", action="store_true", help="exit with 1 if a figure is missed")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    table, missed = Table("Figure", "Tuned on", "Held out", "At most", "Where"), False
    with tempfile.TemporaryDirectory() as folder:
        for tuned, held_out in all_figures(
            jag_levels(arguments.screens or Path(folder), range(1, arguments.jag + 1))
        ):
            both = Figure("", tuned.failures + held_out.failures, tuned.tries + held_out.tries, tuned.allowed)
            missed |= not both.is_met
            parts = (f"{each.failures} of {each.tries}" for each in (tuned, held_out))
            table.add_row(
                tuned.name + " MISSED" * (not both.is_met),
                *parts,
                f"{tuned.allowed:.1%}",
                ", ".join(tuned.where),
            )
    Console(width=160).print(table)
    times = list(seconds_to_find(*candy_crush()))
    print(f"Finding a known game's next level: {statistics.median(times):.2f} s, at most {max(times):.2f} s")
    return int(arguments.check and missed)


if __name__ == "__main__":
    sys.exit(main())
