"""Draws levels, trains on them, and writes the network: `python -m training.layers`."""

import argparse
from pathlib import Path

import numpy as np
import platformdirs
from rich.progress import track

from training.layers.emoji import load_emoji
from training.layers.levels import Level, random_level
from training.layers.network import export
from training.layers.skin import Skin
from training.layers.trainer import train
from vision.kinds.layers import MODEL_PATH

_LEVELS_A_GAME = 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.layers", description=__doc__)
    parser.add_argument("--games", type=int, default=9_000, help=f"of {_LEVELS_A_GAME} levels, 0.4 MB in all")
    parser.add_argument("--steps", type=int, default=34_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, metavar="ONNX", help="a network to train further")
    parser.add_argument("--out", type=Path, default=MODEL_PATH)
    args = parser.parse_args()
    emoji, levels = load_emoji(platformdirs.user_cache_path("swappilot") / "emoji"), list[Level]()
    for number in track(range(args.games), "Drawing"):
        dice = np.random.default_rng([args.seed, number])
        skin = Skin(dice, emoji)
        levels += [random_level(dice, skin) for _ in range(_LEVELS_A_GAME)]
    export(train(levels, track(range(args.steps), "Training"), args.steps, args.seed, args.start), args.out)


if __name__ == "__main__":
    main()
