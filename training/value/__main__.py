"""Learns the solver's weights by average-reward TD(0): `python -m training.value careful` or `fast`."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from rich.progress import track

from solver.batch import Batch
from solver.simulator import Simulator
from solver.value import STEPS_PER_PIECE, WEIGHT_COUNT, WEIGHTS_FOLDER, Weights, features, worth
from training.value.games import CarefulGames, FastGames

_GAMES = {"careful": CarefulGames, "fast": FastGames}
_STEPS = 10_000
# About 500 games choose in each step, and update the weights together. Many more would overshoot.
_GAMES_AT_ONCE = {"careful": 500, "fast": 1500}
_FIRST_STEP_SIZE, _LAST_STEP_SIZE = 1.2e-3, 3e-5
_RATE_STEP_SIZE = 0.02


def train(pace: str, step_sizes: Iterable[float], seed: int) -> tuple[Weights, float]:
    """The weights, and the pieces cleared in a unit of the game's time towards the end."""
    games = _GAMES[pace](_GAMES_AT_ONCE[pace], np.random.default_rng(seed))
    weights = np.zeros(WEIGHT_COUNT, np.float32)
    rate = 0.0
    # For each game: the board that its last choice left, and the pieces since then beyond those foreseen.
    left = games.cells.copy()
    surplus = np.zeros(_GAMES_AT_ONCE[pace], np.float32)
    for step_size in step_sizes:
        choosers, boards = games.choices()
        boards = boards.copy()
        pieces = Simulator().settle(Batch(boards))
        scores = pieces + worth(boards, weights)
        order = np.lexsort((-scores, choosers))
        choosers, firsts = np.unique(choosers[order], return_index=True)
        best = order[firsts]

        earlier = left.take(choosers, axis=2)
        patterns = features(earlier)
        errors = surplus[choosers] + scores[best] - weights.take(patterns).sum(axis=0)
        # What all errors share is an error of the rate, and would only push every weight the same way.
        changes = np.tile((step_size * (errors - errors.mean())).astype(np.float32), len(patterns))
        # A board and its mirror image are worth the same.
        for indices in (patterns, features(earlier[:, ::-1])):
            np.add.at(weights, indices.ravel(), changes)

        left[:, :, choosers], surplus[choosers] = boards.take(best, axis=2), -pieces[best]
        cleared, took = games.play(best)
        rate += _RATE_STEP_SIZE * (float(cleared.sum() / took.sum()) - rate)
        surplus += cleared - rate * took
    return weights, rate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.value", description=__doc__)
    parser.add_argument("pace", choices=_GAMES)
    parser.add_argument("--steps", type=int, default=_STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="default: the shipped file")
    args = parser.parse_args()
    step_sizes = np.linspace(_FIRST_STEP_SIZE, _LAST_STEP_SIZE, args.steps).tolist()
    weights, rate = train(args.pace, track(step_sizes, "Training"), args.seed)
    out = args.out or WEIGHTS_FOLDER / f"{args.pace}.npz"
    np.savez_compressed(out, weights=np.round(weights * STEPS_PER_PIECE).astype(np.int16))
    print(f"{out}: {rate:.2f} pieces a {'swap' if args.pace == 'careful' else 'tick'} without search")


if __name__ == "__main__":
    main()
