"""The `lookahead` strategy: what each move is worth, one move at a time."""

from collections.abc import Sequence

import numpy as np

from solver.batch import Batch
from solver.moves import Move
from solver.position import Position
from solver.search import Scores, searched_worth
from solver.value import trained_weights, worth

# Only this many of the moves that look best are searched.
_MOST_SEARCHED = 5
_FURTHER_SWAPS = 2
# A further swap is a gain as far as it clears more than this.
_PLAIN_SWAP_PIECES = 3.0
# Of those, this many are also played out with sampled refills.
_MOST_SAMPLED = 3
_SAMPLES = 16
# The samples are noisy, so the search among known pieces has the larger say.
_SAMPLED_SHARE = 0.3


def lookahead_order(position: Position, moves: Sequence[Move]) -> list[int]:
    """Indices into `moves`, best first. Each stage spends more on fewer of them."""
    weights = trained_weights("careful")
    boards, pieces = position.certain([[move] for move in moves])
    worths = worth(boards, weights)
    order = np.argsort(-(pieces + worths), kind="stable")

    top = order[:_MOST_SEARCHED]
    worths[top] = searched_worth(
        position.simulator, boards.take(top, axis=2), worths[top], weights, _FURTHER_SWAPS, _PLAIN_SWAP_PIECES
    )
    top[:] = top[np.argsort(-(pieces + worths)[top], kind="stable")]

    top = order[:_MOST_SAMPLED]
    sampled = _sampled_worth(position, boards.take(top, axis=2))
    scores = pieces[top] + (1 - _SAMPLED_SHARE) * worths[top] + _SAMPLED_SHARE * sampled
    top[:] = top[np.argsort(-scores, kind="stable")]
    ranking: list[int] = order.tolist()
    return ranking


def _sampled_worth(position: Position, boards: Batch) -> Scores:
    """The mean, over refills, of what they clear by luck and of the best swap after that."""
    weights = trained_weights("careful")
    filled, pieces = position.simulator.refilled(
        np.repeat(boards, _SAMPLES, axis=2), position.refills(_SAMPLES)
    )
    worths = searched_worth(position.simulator, filled, worth(filled, weights), weights, 1, trust=1.0)
    means: Scores = (pieces + worths).reshape(-1, _SAMPLES).mean(axis=1, dtype=np.float32)
    return means
