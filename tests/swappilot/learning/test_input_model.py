"""The input model, told how each of its trials went."""

import random

import pytest

from actuator import Style
from swappilot.learning import Answer, GestureRecord, InputModel
from swappilot.profiles import Timing


def fit(is_taken, swaps=60, timing=None, chosen=(), may_probe=True, cycle_s=0.6):
    """The model after so many lone swaps, and the numbers of those that failed."""
    model, failed, quiet_s = InputModel(timing or Timing(), frozenset(chosen)), [], 0
    for number in range(swaps):
        trial = model.next_trial(may_probe=may_probe, is_overlapping=False)
        quiet_s = max(quiet_s + 1 if number - 1 in failed else 0, trial.rest_s)  # A verdict takes a second.
        record = GestureRecord(trial.gesture, number * cycle_s, quiet_s, quiet_s)
        failed += [] if is_taken(record, number) else [number]
        model.learn(record, Answer.IGNORED if number in failed else Answer.TAKEN)
    return model, failed


def test_too_early_is_told_from_too_short():
    early = fit(lambda each, _: each.quiet_s >= 0.25)[0].proven
    short = fit(lambda each, _: each.gesture.hold_s >= 0.25)[0].proven
    assert (early.rest_s, early.hold_s <= 0.12) == (0.27, True)
    assert (short.hold_s, short.rest_s <= 0.1) == (0.27, True)


@pytest.mark.parametrize(("hold_s", "rest_s"), [(0, 0), (0.04, 0), (0.1, 0.05), (0, 0.35), (0.2, 0.15)])
def test_few_swaps_fail_after_the_first_twenty(hold_s, rest_s):
    _, failed = fit(lambda each, _: each.gesture.hold_s >= hold_s and each.quiet_s >= rest_s, 120)
    assert sum(number >= 20 for number in failed) <= 3


def test_a_stall_leaves_the_timing_as_it_was():
    before, after = (fit(lambda _, number: not 40 <= number < 46, swaps)[0].proven for swaps in (40, 50))
    assert (after.gesture, after.hold_s <= 2.1 * before.hold_s, after.rest_s < 0.1) == (
        Style.DRAG,
        True,
        True,
    )


def test_a_swap_that_fails_now_and_then_slows_nothing():
    dice = random.Random(0)
    runs = (fit(lambda *_: dice.random() > 0.03, 100)[0] for _ in range(20))
    assert sum(model.proven.hold_s + model.proven.rest_s < 0.15 for model in runs) >= 17


def test_a_game_that_has_changed_its_gesture_is_followed():
    model, failed = fit(lambda each, _: each.gesture.style is Style.CLICKS, 20, Timing(hold_s=0.05))
    assert (model.proven.gesture, len(failed) <= 5) == (Style.CLICKS, True)


@pytest.mark.parametrize("kept", [{"chosen": ["timing.hold_s"]}, {"may_probe": False}])
def test_a_hold_is_not_tightened_if_it_was_chosen_or_no_failure_can_be_afforded(kept):
    assert fit(lambda *_: True, timing=Timing(hold_s=0.3))[0].proven.hold_s < 0.12
    assert fit(lambda *_: True, timing=Timing(hold_s=0.3), **kept)[0].proven.hold_s == 0.3


@pytest.mark.parametrize(
    ("answer", "overlap"), [(Answer.UNDONE, "in turn"), (Answer.TAKEN_IN_FLIGHT, "taken")]
)
def test_swaps_are_made_in_turn_where_one_undoes_the_one_before(answer, overlap):
    model = InputModel(Timing())
    for number in range(4):
        gesture = model.next_trial(may_probe=False, is_overlapping=True).gesture
        model.learn(GestureRecord(gesture, number, 0.5, -1, was_followed=True), answer)
        model.learn(GestureRecord(gesture, number + 0.1, 0.5, -1), Answer.TAKEN_IN_FLIGHT)
    for each in (model, InputModel(model.proven)):
        assert (each.proven.overlap, each.may_overlap(beside_another=False)) == (overlap, True)
        assert each.may_overlap(beside_another=True) == (overlap == "taken")
