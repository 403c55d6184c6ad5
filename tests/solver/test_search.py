from functools import partial

import numpy as np
import pytest

from solver import Board, Cell, Reach, SetOff, Special, legal_swaps
from solver.batch import count
from solver.position import Position
from solver.rollout import make_best_moves
from solver.search import Evaluator, Stage, search
from solver.simulator import pieces_cleared
from tests.solver.boards import REFERENCE

PLANS = [[swap] for swap in legal_swaps(REFERENCE)]


class Contrary(Evaluator):
    """At first it likes the earlier plans, by a piece each; each look ahead likes the later ones far more."""

    def __init__(self):
        super().__init__(Position(REFERENCE))
        self.futures = []

    def cost(self, plan):
        return PLANS.index(plan)

    def gain(self, batch, cleared, wave):
        return np.zeros(len(batch), np.float32)

    def look_ahead(self, batch, worths, stage):
        self.futures.append(len(batch))
        return 10.0 * np.arange(len(batch))


@pytest.mark.parametrize(
    ("stages", "first", "futures"),
    [
        ([], [0, 1, 2, 3, 4], []),
        ([Stage(4, 1)], [3, 2, 1, 0, 4], [4]),
        ([Stage(4, 1), Stage(2, 1, samples=5)], [2, 3, 1, 0, 4], [4, 10]),
        ([Stage(4, 1, say=0.05)], [0, 1, 2, 3, 4], [4]),
        ([Stage(4, 1, margin=1.5)], [1, 0, 2, 3, 4], [2]),
        ([Stage(4, 1, margin=0.5)], [0, 1, 2, 3, 4], []),
    ],
)
def test_each_stage_ranks_the_best_few_again_by_the_evaluator(stages, first, futures):
    evaluator = Contrary()
    order, _ = search(evaluator, PLANS, stages)
    assert (order[:5], evaluator.futures) == (first, futures)


@pytest.mark.parametrize("special", [each for each in Special if each.set_off is not SetOff.MATCHED])
def test_a_rollout_sets_a_special_off_as_itself_whatever_others_the_game_has(special):
    dead = Board(["RGBYP", "BYPRG", "PR*BY", "GBYPR", "YPRGB"], {Cell(2, 2): special})

    def struck(known):
        batch, _ = Position(dead).begin([[]])
        return make_best_moves(batch, partial(pieces_cleared, wave=0), dict.fromkeys(known, 0))[0]

    alone = struck([special])
    assert count(alone) >= (1 if special.reach is Reach.HOMING else 5)
    assert (struck(each for each in Special if each.set_off is not SetOff.MATCHED) == alone).all()
