"""Looking further ahead among the pieces that are already known, with no refill guessed."""

import numpy as np
from numpy.typing import NDArray

from solver.batch import Batch, legal, swapped
from solver.simulator import Simulator
from solver.value import Weights, worth

Scores = NDArray[np.float32]

# The share of a foreseen gain that is believed: refills may spoil it, or offer better.
_TRUST = 0.7
# A search stops short of a level with more cells than this, so that a large board is as quick as a small one.
_MOST_CELLS = 600 * 49


def searched_worth(
    simulator: Simulator,
    batch: Batch,
    worths: Scores,
    weights: Weights,
    swaps: int,
    usual_pieces: float = 0,
    trust: float = _TRUST,
) -> Scores:
    """`worths`, raised by what the best run of up to that many swaps gains over `usual_pieces` a swap."""
    if not swaps:
        return worths
    rows, cols, boards = batch.shape
    numbers, parents = np.divmod(np.flatnonzero(legal(batch)), boards)
    if not 0 < rows * cols * len(parents) <= _MOST_CELLS:
        return worths
    children, pieces = simulator.settle(swapped(batch.take(parents, axis=2), numbers))
    after = searched_worth(
        simulator, children, worth(children, weights), weights, swaps - 1, usual_pieces, trust
    )
    best = worths.copy()
    np.maximum.at(best, parents, (after + pieces - usual_pieces).astype(np.float32))
    return worths + np.float32(trust) * (best - worths)
