"""Pieces are dealt at random, and obstacles are placed by design, most often mirrored left and right."""

from dataclasses import replace

import numpy as np

from vision.kinds.layers import Content, Guess
from vision.kinds.twins import TWIN, distances_apart

_IN_DOUBT = 0.15, 0.8  # The model's chances of a piece, over all the cells of one look.
_FEWEST = 4  # Of one look, off the middle column. Fewer are mirrored by chance.
_MIRRORED, _SCATTERED = 0.75, 0.4  # Shares of them that have their twin opposite.
_EVIDENCE = 8.0  # As odds.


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
