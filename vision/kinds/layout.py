"""Pieces are dealt at random, and obstacles are placed by design, most often mirrored left and right."""

from collections.abc import Set
from dataclasses import replace

import numpy as np

from vision.kinds.layers import Content, Guess
from vision.kinds.twins import TWIN, distances_apart

_IN_DOUBT = 0.15, 0.8  # The model's chances of a piece, over all the cells of one look.
_FEWEST = 4  # Of one look, off the middle column. Fewer are mirrored by chance.
_MIRRORED, _SCATTERED = 0.75, 0.4  # Shares of them that have their twin opposite.
_EVIDENCE = 8.0  # As odds.
_A_PATTERN = 4  # Under one deal in 100 puts so many of a kind in one row or mirrored, and none elsewhere.


def are_arranged(cells: Set[tuple[int, int]], cols: int) -> bool:
    """In one row, or mirrored left and right, as things to bring down begin."""
    is_mirrored = cells == {(row, cols - 1 - col) for row, col in cells}
    return len(cells) >= _A_PATTERN and (is_mirrored or len({row for row, _ in cells}) == 1)


def by_layout(guess: Guess) -> Guess:
    """The odds of each look that the model doubts, given where its cells lie."""
    rows, cols = guess.target_chances.shape
    chances = guess.chances.reshape(rows * cols, -1).copy()
    alike = distances_apart(guess.flat_patches) < 2 * TWIN
    opposite = np.arange(rows * cols).reshape(rows, cols)[:, ::-1].ravel()
    counts = (off_middle := alike & (opposite != np.arange(rows * cols))).sum(axis=1)
    mirrored = (off_middle & alike[:, opposite]).sum(axis=1) / counts.clip(1)
    pooled = alike @ chances / alike.sum(axis=1, keepdims=True)
    least, most = _IN_DOUBT
    at = (counts >= _FEWEST) & (pooled[:, Content.PIECE] > least) & (pooled[:, Content.PIECE] < most)
    at &= pooled[:, Content.BLOCKER] > pooled[:, Content.NO_CELL] / 2
    pooled[:, Content.PIECE] *= np.select(
        [mirrored >= _MIRRORED, mirrored <= _SCATTERED], [1 / _EVIDENCE, _EVIDENCE], 1
    )
    chances[at] = (pooled / pooled.sum(axis=1, keepdims=True))[at]
    return replace(guess, chances=chances.reshape(guess.chances.shape))
