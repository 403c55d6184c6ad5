"""Where a made-up level's things lie, as designers lay them and games deal them."""

import numpy as np

from training.layers.brushes import Array, Dice, noise
from training.layers.canvas import CELLS
from vision.kinds.layers import Content

_ROWS, _COLS = np.indices((CELLS, CELLS))


def region(dice: Dice, share: float) -> Array:
    """Cells in lumps, lines, rings or a chequer, or scattered; and mostly mirrored."""
    grain, (row, col) = dice.normal(size=(CELLS, CELLS)), dice.choice([3.5, 4, 4.5, 5], 2)
    rings = (abs(_ROWS - row) + abs(_COLS - col), np.maximum(abs(_ROWS - row), abs(_COLS - col)))
    field = (
        noise(dice, int(dice.integers(3, 6)), (CELLS, CELLS)),
        grain[:, :1] + 0.2 * grain,
        grain[:1] + 0.5 * noise(dice, 3, (CELLS, CELLS)),
        -_ROWS + grain[:1] * dice.choice([0.01, 1.5]),
        rings[dice.integers(2)] * dice.choice([-1, 1]) + 0.01 * grain,
        (_ROWS + _COLS) % 2 + 0.4 * noise(dice, 3, (CELLS, CELLS)),
        grain,
    )[dice.choice(7, p=[0.27, 0.13, 0.1, 0.1, 0.14, 0.06, 0.2])]
    field = field + field[:, ::-1] if dice.random() < 0.55 else field
    return np.asarray(field < np.quantile(field, share)) | (share == 1)


def layout(dice: Dice, has_ground: bool, are_tiles: bool) -> Array:
    contents = np.full((CELLS, CELLS), Content.NO_CELL, np.uint8)
    top, left, bottom, right = dice.choice([0, 0, 0, 0, 0, 0, 1, 1, 2, 3], 4) * (dice.random() < 0.8)
    contents[top : CELLS - bottom, left : CELLS - right] = Content.PIECE
    if dice.random() < (0.55 if are_tiles else 0.14):
        return contents
    for content, chance, most in (
        (Content.LOCKED, 0.68, 0.6),
        (Content.BLOCKER, 0.55, 0.85),
        (Content.EMPTY, 0.55 * has_ground, 0.6),
        (Content.NO_CELL, 0.6, 0.45),
    ):
        if dice.random() < chance:
            share = dice.uniform(0.03, dice.choice([0.15, most]))
            contents[region(dice, share) & (contents != Content.NO_CELL)] = content
    return contents


def deal(dice: Dice, count: int) -> Array:
    """Each cell's kind. Some deals are a designer's, and a few have a line that is about to go."""
    kinds = np.full((CELLS + 2, CELLS + 2), -1).tolist()
    weights = dice.dirichlet([dice.choice([2, 50, 50])] * count)
    draws = dice.choice(count, (CELLS, CELLS), p=weights).tolist()
    may_line_up = (dice.random((CELLS, CELLS)) < dice.choice([0, 0.3], p=[0.85, 0.15])).tolist()
    for row, col in np.ndindex(CELLS, CELLS):
        kind, above = draws[row][col], (kinds[row - 1][col], kinds[row - 2][col])
        beside = kinds[row][col - 1], kinds[row][col - 2]
        for _ in range(count * (not may_line_up[row][col])):
            kind = (kind + ((kind, kind) in (above, beside))) % count
        kinds[row][col] = kind
    dealt = np.array(kinds)[:CELLS, :CELLS]
    if dice.random() < 0.15:
        dealt[:, 5:9] = dealt[:, 3::-1]
    elif dice.random() < 0.06:
        dealt = dealt[_ROWS % 2, _COLS % 2]
    return dealt
