"""The automatic pace, as an oracle on a virtual clock."""

import pytest

from fixtures.oracle import play_as_oracle
from swappilot.player import Counts, Player
from swappilot.player.pace import is_a_race
from swappilot.practice import Options
from swappilot.profiles import Overlap, Pace, PlayChoices, Timing

FREE = Counts(may_count_moves=False)


def play(seconds, known="unknown", counts=FREE, pace="auto", **options):
    """What is known of the overlap afterwards, how many moves were overlapped, and the tally."""
    player = Player(PlayChoices(pace=pace, strategy="greedy"), Timing(overlap=known))
    player.counts = counts
    tally = play_as_oracle(Options(seed=1, round_s=seconds, **options), player, frame_s=0.016)
    return player.timing.overlap, sum(attempt.overlapped for attempt in player.take_finished()), tally


def test_a_game_that_takes_overlapped_swaps_is_remembered():
    assert play(10)[0] == "taken"


@pytest.mark.parametrize("known", ["unknown", "taken"])
@pytest.mark.parametrize("overlap", ["drop", "queue"])
def test_one_that_does_not_is_found_out_in_a_round_and_not_tried_in_the_next(known, overlap):
    known, _, tally = play(20, known, overlap=overlap)
    assert (known, tally.wasted <= 10) == ("refused", True)
    known, overlapped, tally = play(5, known, overlap=overlap)
    assert (known, overlapped, tally.wasted) == ("refused", 0, 0)


def test_a_false_refusal_is_not_final():
    assert play(45, "refused", swap_s=0.05, clear_s=0.1, fall_cells_per_s=30)[0] == "taken"


@pytest.mark.parametrize(
    ("known", "counts", "level"),
    [
        ("unknown", Counts(), 0),
        ("taken", Counts(may_count_moves=True), 0),
        ("taken", Counts(), 1),
        ("unknown", FREE, 1),
        ("taken", FREE._replace(seconds_left=270), 1),
    ],
    ids=["nothing has been read", "a number falls", "a level", "with no clock", "or with time to spare"],
)
def test_nothing_is_overlapped_where_moves_may_be_counted(known, counts, level):
    _, overlapped, tally = play(4, known, counts, level=level)
    assert (overlapped, tally.swaps > 1) == (0, True)


def test_a_level_with_moves_makes_the_next_round_wait_for_its_counters():
    assert play(1, "taken", Counts(moves_left=20))[0] == "unknown"


def test_a_pace_that_was_set_rules_and_teaches_nothing():
    known, overlapped, _ = play(4, "refused", Counts(moves_left=20), "fast")
    assert (known, overlapped > 0) == ("refused", True)
    assert play(4, "taken", pace="careful")[:2] == ("taken", 0)


@pytest.mark.parametrize(("is_level", "has_drops"), [(True, True), (True, False), (False, True)])
def test_a_short_level_with_things_to_bring_down_is_no_race(is_level, has_drops):
    counts = FREE._replace(seconds_left=60)
    is_fast = is_a_race(Pace.AUTO, counts, Overlap.UNKNOWN, is_level=is_level, has_drops=has_drops)
    assert is_fast is not (is_level and has_drops)
