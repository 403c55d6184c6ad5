"""Boards for the solver's tests."""

import random
from pathlib import Path

from hypothesis import strategies

from solver import MAX_KINDS, MAX_SIDE, MIN_SIDE, Board

FIXTURES = Path(__file__).parents[2] / "fixtures" / "boards"
REFERENCE = Board(["4004153", "1210105", "5462043", "2465135", "1531005", "6532212", "1052022"])


def random_board(seed, rows, cols, kinds, others=""):
    """It may have standing lines. Each of `others` takes about one cell in twelve."""
    rng = random.Random(seed)
    symbols = "ABCDEFGHIJKL"[:kinds] + others
    weights = [10 / kinds] * kinds + [1] * len(others)
    return Board(["".join(rng.choices(symbols, weights, k=cols)) for _ in range(rows)])


def boards():
    sides = strategies.integers(MIN_SIDE, MAX_SIDE)
    others = strategies.sampled_from(["", "?", "#", "?#*"])
    return strategies.builds(
        random_board, strategies.integers(), sides, sides, strategies.integers(3, MAX_KINDS), others
    )
