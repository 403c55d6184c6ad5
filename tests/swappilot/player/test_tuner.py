"""The tuner, told how each of its trials went."""

import pytest

from solver import Board, Cell, Swap
from swappilot.player import Verdict
from swappilot.player.attempt import Attempt
from swappilot.player.tuner import Tuner
from swappilot.profiles.format import Timing

BOARD, SWAP = Board.parse("RGRB\nBRWY\nGBPW\nYWGP"), Swap(Cell(0, 1), Cell(1, 1))


@pytest.mark.parametrize(("lost_every", "rest_s", "wasted"), [(1000, 0, 0), (2, 0.012, 1), (40, 0.012, 1)])
def test_no_rest_at_all_is_kept_only_where_the_race_is_never_lost(lost_every, rest_s, wasted):
    tuner, races, lost = Tuner(Timing(hold_s=0.004, rest_s=0.012)), 0, 0
    for number in range(200):
        trial = tuner.next_trial(may_probe=True, overlapping=True)
        attempt = Attempt(
            SWAP, BOARD, trial.gesture, trial.rest_s, trial.rest_s, trial.probing, True, number / 4
        )
        races += trial.rest_s == 0
        is_lost = trial.rest_s == 0 and races % lost_every == 0
        lost += is_lost
        attempt.verdict = Verdict.IGNORED if is_lost else Verdict.CONFIRMED
        tuner.learn(attempt)
    assert (tuner.proven.rest_s, lost) == (rest_s, wasted)


@pytest.mark.parametrize(
    ("chosen", "is_a_level", "hold_s"),
    [((), False, 0.004), ((), True, 0.12), (["timing.hold_s"], False, 0.3)],
)
def test_a_long_hold_is_unlearned_unless_the_user_set_it(chosen, is_a_level, hold_s):
    tuner = Tuner(Timing(hold_s=0.3), frozenset(chosen))
    for number in range(99):
        trial = tuner.next_trial(may_probe=True, overlapping=True, is_a_level=is_a_level)
        attempt = Attempt(
            SWAP, BOARD, trial.gesture, trial.rest_s, trial.rest_s, trial.probing, True, number / 4
        )
        attempt.verdict = Verdict.CONFIRMED
        tuner.learn(attempt)
    assert tuner.proven.hold_s == hold_s


@pytest.mark.parametrize(("late_s", "is_too_short"), [(0, False), (1, True)], ids=["too early", "too short"])
def test_a_long_hold_is_lengthened_only_for_gestures_that_came_late_enough(late_s, is_too_short):
    tuner = Tuner(Timing(hold_s=0.18))
    for number, is_taken in enumerate([True, False, False, True, False, True, False, True]):
        trial = tuner.next_trial(may_probe=False, overlapping=False)
        attempt = Attempt(
            SWAP, BOARD, trial.gesture, trial.rest_s, trial.rest_s + late_s, None, False, number
        )
        attempt.verdict = Verdict.CONFIRMED if is_taken else Verdict.IGNORED
        tuner.learn(attempt)
    assert (tuner.proven.hold_s > 0.18, tuner.proven.rest_s > 0.1) == (is_too_short, not is_too_short)
