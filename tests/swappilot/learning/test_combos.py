"""Timed combos, from made-up rounds whose score is read every few matches."""

import math
import random

import pytest

from swappilot.learning import ComboLearner, Matched


def learned(seed, pause_s, step):
    dice, learner = random.Random(seed), ComboLearner()
    for _ in range(2):
        learner.begin_round()
        now, run, score, matches = 0.0, 0, 0, []
        while now < 60:
            gap_s = dice.uniform(1, 4) if dice.random() < 0.1 else dice.uniform(0.2, 0.9)
            now, run, pieces = now + gap_s, run + 1 if gap_s <= pause_s else 0, dice.choice((3, 3, 4, 6))
            matches.append(Matched(now, pieces))
            score += round(10 * (pieces + 3 * (dice.random() < 0.3)) * (1 + step * min(run, 10)))
            if len(matches) % 6 == 0:
                learner.note(score, matches)
    return learner.lasts_s


def test_a_timed_combo_is_found_with_a_pause_that_it_outlasts():
    assert sum((learned(seed, 1.5, 1) or math.inf) <= 1.5 for seed in range(50)) >= 40


@pytest.mark.parametrize("step", [0, 1], ids=["a flat price", "a multiplier that only rises"])
def test_none_is_found_where_pauses_cost_nothing(step):
    assert sum(learned(seed, math.inf, step) is None for seed in range(50)) >= 45
