"""Draws levels, trains on them, and writes the model: `python -m training.layers`."""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import track

from training.layers.levels import random_level
from training.layers.network import export, train
from vision.kinds.layers import MODEL_PATH


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.layers", description=__doc__)
    parser.add_argument("--levels", type=int, default=12_000)
    parser.add_argument("--steps", type=int, default=9_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=MODEL_PATH)
    args = parser.parse_args()
    levels = [
        random_level(np.random.default_rng([args.seed, n])) for n in track(range(args.levels), "Drawing")
    ]
    export(train(levels, track(range(args.steps), "Training"), args.steps, args.seed), args.out)


if __name__ == "__main__":
    main()
