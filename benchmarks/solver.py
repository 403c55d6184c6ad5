"""Measures the solver: pieces a swap, pieces a minute, and the simulator beside tile-match-gym."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track
from rich.table import Table

import solver
from fixtures.referee import Referee
from fixtures.timed_solver import Player, play_round
from solver.batch import FIRST_KIND, Batch, legal, swapped
from solver.simulator import Simulator, random_refills
from swappilot.practice import Options

_PARTS = ("swap", "minute", "simulator")
_GYM_PACKAGE = "tile-match-gym==1.0.6"
_SIMULATED_S = 3.0
_BOARDS_AT_ONCE = 4096
_PLAYERS = {
    "template": Player("template"),
    "greedy": Player("greedy"),
    "lookahead": Player("lookahead"),
    "lookahead with forecast": Player("lookahead", forecasts=True),
}


def _mean_and_error(values: Sequence[int], digits: int) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.{digits}f} +- {error:.{digits}f}"


def _median_ms(times_s: Sequence[float]) -> str:
    return f"{statistics.median(times_s) * 1000:.2f}"


def _pieces_a_swap(args: argparse.Namespace) -> Table:
    table = Table("strategy", "pieces a swap", "median ms", title=f"best_swap, {args.swaps} swaps")
    for strategy in solver.STRATEGIES:
        game = Referee(args.rows, args.cols, args.kinds, args.seed)
        pieces, times_s = [], []
        for _ in track(range(args.swaps), strategy, transient=True):
            while not solver.legal_swaps(board := solver.Board(game.cells())):
                game.deal()
            began_s = time.process_time()
            swap = solver.best_swap(board, strategy)
            times_s.append(time.process_time() - began_s)
            assert swap is not None
            pieces.append(game.swap(*swap))
        table.add_row(strategy, _mean_and_error(pieces, 2), _median_ms(times_s))
    return table


def _pieces_a_minute(args: argparse.Namespace) -> Table:
    title = f"plan_moves, {args.rounds} rounds"
    table = Table("strategy", "pieces a minute", "wasted", "median ms", title=title)
    usual = Options()
    for name, player in _PLAYERS.items():
        times_s: list[float] = []
        tallies = [
            play_round(
                Options(
                    rows=args.rows,
                    cols=args.cols,
                    kinds=args.kinds,
                    seed=args.seed + number,
                    swap_s=usual.swap_s * args.slowness,
                    clear_s=usual.clear_s * args.slowness,
                    fall_cells_per_s=usual.fall_cells_per_s / args.slowness,
                    specials=args.specials,
                ),
                player._replace(gesture_s=args.delay_s, seeing_s=args.delay_s),
                times_s,
            )
            for number in track(range(args.rounds), name, transient=True)
        ]
        wasted = sum(tally.wasted for tally in tallies) / sum(tally.gestures for tally in tallies)
        pieces = _mean_and_error([tally.pieces for tally in tallies], 0)
        table.add_row(name, pieces, f"{wasted:.1%}", _median_ms(times_s))
    return table


def _simulator_steps_per_s(seed: int) -> float:
    """A step is as in tile-match-gym: a random legal swap, its cascade with refills, the new legal swaps."""
    rng = np.random.default_rng(seed)
    simulator, refills = Simulator(), random_refills(7, rng)
    boards = np.zeros((7, 7, _BOARDS_AT_ONCE), np.uint8)
    simulator.settle(Batch(boards), refills)
    numbers = np.arange(len(legal(boards)), dtype=np.uint16)[:, None]
    steps, began_s = 0, time.process_time()
    while (took_s := time.process_time() - began_s) < _SIMULATED_S:
        # Each legal swap draws a lot, with the swap's number in the low byte, and the highest wins.
        lots = rng.bit_generator.random_raw(len(numbers) * _BOARDS_AT_ONCE // 4).view(np.uint16)
        drawn = ((lots.reshape(len(numbers), -1) & 0xFE00 | 0x100 | numbers) * legal(boards)).max(axis=0)
        boards = swapped(boards, (drawn & 0xFF).astype(np.intp))
        dead = np.flatnonzero(drawn == 0)
        boards[:, :, dead] = FIRST_KIND + rng.integers(7, size=(7, 7, len(dead)), dtype=np.uint8)
        simulator.settle(Batch(boards), refills)
        steps += _BOARDS_AT_ONCE - len(dead)
    return steps / took_s


def _gym_steps_per_s(python: Path | None) -> float:
    with tempfile.TemporaryDirectory() as folder:
        if python is None:
            venv.create(folder, with_pip=True)
            python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
            subprocess.run([python, "-m", "pip", "install", "--quiet", _GYM_PACKAGE], check=True)
        script = Path(__file__).with_name("solver_gym.py")
        printed = subprocess.check_output([python, "-I", script, str(_SIMULATED_S)], text=True)
    return float(printed.split()[-1])


def _simulators(args: argparse.Namespace) -> Table:
    theirs, ours = _gym_steps_per_s(args.gym_python), _simulator_steps_per_s(args.seed)
    table = Table("simulator", "steps a second", "ratio", title="Random swaps on 7x7, seven kinds")
    table.add_row(_GYM_PACKAGE, f"{theirs:,.0f}", "1x")
    table.add_row(f"ours, {_BOARDS_AT_ONCE} boards at once", f"{ours:,.0f}", f"{ours / theirs:.0f}x")
    return table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("--only", choices=_PARTS)
    parser.add_argument("--swaps", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    for name in ("--rows", "--cols", "--kinds"):
        parser.add_argument(name, type=int, default=7)
    parser.add_argument("--specials", action="store_true", help="in the timed rounds")
    parser.add_argument("--slowness", type=float, default=1.0, help="multiplies the animation times")
    parser.add_argument(
        "--delay-s", type=float, default=0.04, help="of a gesture, and of seeing a piece land"
    )
    parser.add_argument("--gym-python", type=Path, help="a Python with tile-match-gym; default: install one")
    args = parser.parse_args()
    for part, measure in zip(_PARTS, (_pieces_a_swap, _pieces_a_minute, _simulators), strict=True):
        if args.only in (None, part):
            Console().print(measure(args))


if __name__ == "__main__":
    main()
