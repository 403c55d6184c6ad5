"""The search: successive halving over the moves at hand. Each stage spends more on fewer of them.

What a clear gains and what a board is worth are left to an evaluator, as in OpenSpiel's MCTS.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from solver.batch import Batch, Indices, Mask, Scores
from solver.position import Plan, Position
from solver.simulator import MOST_WAVES, pieces_cleared

# NumPy lets go of the interpreter, which pays only while its arrays are large. The answer is the same.
_THREADS, _BOARDS_TO_SHARE = 2, 500


class Stage(NamedTuple):
    width: int
    """How many of the best plans it looks at."""
    swaps: int
    """How many swaps it looks beyond each."""
    samples: int = 0
    """Of the refills, for each plan. With none it looks only among the pieces that are known."""
    refills_last: bool = False
    """Whether they come only once the certain cascade has ended, which saves playing that again."""
    say: float = 1.0
    """Its share in a plan's score, beside that of the stages before."""
    margin: float = inf
    """It passes over a plan that trails the best by this much."""


class Evaluator:
    """The baseline: a piece is worth one, and every board as much as another."""

    waves = MOST_WAVES
    """How far a cascade is followed."""

    def __init__(self, position: Position) -> None:
        self.position = position

    def cost(self, plan: Plan) -> float:
        return 0

    def gain(self, batch: Batch, cleared: Mask, wave: int) -> Scores:
        return pieces_cleared(batch, cleared, wave)

    def worth(self, batch: Batch) -> Scores:
        """Of each board as it lies."""
        return np.zeros(len(batch), np.float32)

    def look_ahead(self, batch: Batch, worths: Scores, stage: Stage) -> Scores:
        """Those worths, with what the stage's further swaps add. It may use the batch up."""
        return worths


def search(
    evaluator: Evaluator, plans: Sequence[Plan], stages: Sequence[Stage] = ()
) -> tuple[list[int], Scores]:
    """Indices into `plans`, best first, and each one's score. With no stages only what is certain counts."""
    position, simulator = evaluator.position, evaluator.position.simulator
    # 1. Play every plan out as far as no refill has a say.
    (begun, struck), costs = position.begin(plans), np.array(list(map(evaluator.cost, plans)), np.float32)
    certain = begun.take(np.arange(len(plans)))
    gains = simulator.settle(certain, None, struck, evaluator.gain, evaluator.waves) - costs
    worths = evaluator.worth(certain)
    scores = gains + worths
    order = np.argsort(-scores, kind="stable")

    def mean_worths(stage: Stage, top: Indices) -> Scores:
        """Over the certain future, or over one for each sample of the refills."""
        if stage.samples:
            each, refills = top.repeat(stage.samples), position.refills(stage.samples)
            if stage.refills_last:
                futures, hit, gained = certain.take(each), None, gains[each]
            else:
                futures, hit, gained = begun.take(each), struck.take(each, axis=2), -costs[each]
            gained += simulator.settle(futures, refills, hit, evaluator.gain, evaluator.waves)
            left = evaluator.worth(futures)
        else:
            futures, gained, left = certain.take(top), gains[top], worths[top]
        totals = gained + evaluator.look_ahead(futures, left, stage)
        return np.asarray(totals.reshape(len(top), -1).mean(axis=1))

    for stage in stages:
        # 2. Keep the best few.
        top = order[: stage.width]
        top = top[scores[top] > scores[top[0]] - stage.margin]
        if len(top) < 2:
            break
        # 3. Give each its futures, look ahead from those, and rank the few again by their means.
        if len(top) * stage.samples >= _BOARDS_TO_SHARE:
            with ThreadPoolExecutor(_THREADS) as threads:
                parts = np.array_split(top, min(_THREADS, len(top)))
                means = np.concatenate([*threads.map(partial(mean_worths, stage), parts)])
        else:
            means = mean_worths(stage, top)
        scores[top] = (1 - stage.say) * scores[top] + stage.say * means
        order[: len(top)] = top[np.argsort(-scores[top], kind="stable")]
    return order.tolist(), scores
