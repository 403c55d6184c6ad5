"""Prices are learned from scores that luck with the refills has added to."""

from collections import Counter

import numpy as np
import pytest

from solver import Bonuses
from swappilot.learning import Pay, PriceLearner


def learned(bonuses, seed, moves, moves_a_reading=1):
    dice, learner, score, pay = np.random.default_rng(seed), PriceLearner(), 0.0, Pay()
    for move in range(moves):
        if move % moves_a_reading == 0:
            learner.note(round(score), pay, is_at_rest=moves_a_reading == 1)
        four, five, waves = int(dice.random() < 0.25), int(dice.random() < 0.1), int(dice.poisson(0.5))
        step = Pay(1, 3 + four + 2 * five + 3 * waves, 3 * sum(range(waves + 1)), four, five)
        luck = 3 * (1 + bonuses.wave * (waves + 1)) * (dice.geometric(0.7) - 1)
        score, pay = score + 20 * (step.pieces + np.dot(step[2:], bonuses) + luck), pay.plus(step)
    return learner


@pytest.mark.parametrize("bonuses", [Bonuses(), Bonuses(wave=1), Bonuses(four=4, five=10), Bonuses(1, 2, 5)])
def test_a_round_of_moves_that_are_read_alone_most_often_gives_the_prices(bonuses):
    learners = [learned(bonuses, seed, 30) for seed in range(20)]
    verdicts = Counter(each.shows_combos for each in learners)
    assert verdicts[not bonuses.wave] <= 1
    assert sum(each.bonuses[:2] == bonuses[:2] for each in learners) >= 12


def test_sums_over_overlapped_moves_show_a_large_bonus_and_make_none_up():
    with_it, without = (
        [learned(each, seed, 400, 10) for seed in range(10)] for each in (Bonuses(five=20), Bonuses())
    )
    assert sum(each.bonuses.five >= 5 for each in with_it) >= 7
    assert sum(any(each.bonuses) for each in without) <= 2


@pytest.mark.parametrize(("added_s", "least", "most"), [(0, 0, 0), (5, 10, 30)])
def test_a_special_that_adds_time_pays_what_that_time_scores(added_s, least, most):
    learner, pay, ends_at = PriceLearner(), Pay(), 60
    for now in range(30):
        learner.note_clock(ends_at - now, 10 * pay.pieces, now)
        learner.note(10 * pay.pieces, pay, is_at_rest=True)
        pay = pay.plus(Pay(1, 3, special=int(now % 4 == 3)))
        ends_at += added_s * (now % 4 == 3)
    assert least <= learner.bonuses.special <= most
