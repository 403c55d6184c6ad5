"""Labels, clocks, and places that were wrongly saved."""

from collections import Counter

import pytest

from swappilot.ocr import Text
from swappilot.profiles import CounterPlaces
from swappilot.screens.roles import Roles

FIRST = (5, 3.5)  # The first column's place.


def told(*columns, times=(0, 2, 4, 6, 8, 10, 12), roles=None):
    """The counts after each swap. A column is one place's texts, with commas between."""
    roles, counts = roles or Roles(CounterPlaces()), []
    for swaps, texts in enumerate(zip(*(column.split(",") for column in columns), strict=True)):
        row = [
            Text(words.rstrip("~"), 20 * at, 2, 20 * at + 10, 5, 0.92 if "~" in words else 0.99)
            for at, words in enumerate(texts)
        ]
        roles.take(row, Counter(R=swaps), at=times[swaps])
        counts.append(roles.counts)
    return counts


def test_a_labelled_number_needs_one_swap_to_bear_its_label_out():
    before, after = told("Score:0,Score:30", "Moves 20,Moves 19")
    assert (before.score, before.moves_left, before.may_count_moves) == (None, None, True)
    assert (after.score, after.moves_left) == (30, 19)


def test_a_record_that_rises_faster_is_not_the_score():
    assert told("Best 100,Best 400,Best 900", "0,30,90")[-1].score == 90


@pytest.mark.parametrize("clock", ["Time 60,Time 59,Time 58,Time 57", "1:00,0:59,058,0:57"])
def test_a_clock_is_not_the_moves_left_even_at_a_swap_a_second(clock):
    counts = told(clock, times=range(4))
    assert {each.moves_left for each in counts} == {None}
    assert (counts[-1].seconds_left, counts[1].may_count_moves) == (57, False)


def test_a_bare_number_is_nothing_until_swaps_and_seconds_part():
    times = (0, 1, 2, 3, 6)
    clock, moves = told("60,59,58,57,54", times=times), told("60,59,58,57,56", times=times)
    assert {(each.moves_left, each.seconds_left) for each in clock[:-1] + moves[:-1]} == {(None, None)}
    assert all(each.may_count_moves for each in clock[1:-1] + moves[1:])
    assert (clock[-1].seconds_left, clock[-1].moves_left, clock[-1].may_count_moves) == (54, None, False)
    assert (moves[-1].seconds_left, moves[-1].moves_left) == (None, 56)


def test_a_clock_that_rides_on_its_bar_is_followed():
    assert told("0:40,,", ",0:38,", ",,0:36")[-1].seconds_left == 36


def test_a_number_that_rises_between_rests_is_no_goal():
    roles = Roles(CounterPlaces())
    for swaps, words in [(Counter(), "24"), (None, "30"), (Counter(R=1), "16")]:
        roles.take([Text(words, 0, 2, 10, 5, 0.99)], swaps)
    assert roles.counts.goal_left is None


def test_moves_are_counted_beside_a_clock_too():
    assert all(each.may_count_moves for each in told("9:40,9:38,9:36", "25,24,23")[1:])


@pytest.mark.parametrize("texts", [",,", "Score 0,Score 30,Score 90"])
def test_two_swaps_that_lower_no_number_show_that_moves_are_free(texts):
    assert [each.may_count_moves for each in told(texts)] == [None, None, False]


def test_a_count_that_was_missed_at_first_is_waited_for():
    assert [each.may_count_moves for each in told(",,23,22")] == [None, None, None, True]


@pytest.mark.parametrize("misread", ["57", "201224~"], ids=["half hidden", "with an icon"])
def test_a_misread_score_is_not_reported(misread):
    assert [each.score for each in told(f"0,300,610,{misread},700")[2:]] == [610, 610, 700]


@pytest.mark.parametrize("key", ["score", "moves_left"])
@pytest.mark.parametrize("wrong", ["Level 3,Level 3,Level 3", "3,3,3", "0:59,0:57,0:55", "3575,3573,3571"])
def test_a_wrongly_saved_place_reports_nothing_and_gives_way(key, wrong):
    roles = Roles(CounterPlaces(**{key: FIRST}))
    counts = told(wrong, "Score 0,Score 30,Score 90", "20,19,18", roles=roles)
    assert {each.score for each in counts} <= {None, 30, 90}
    assert {each.moves_left for each in counts} <= {None, 19, 18}
    assert roles.places == CounterPlaces(score=(25, 3.5), moves_left=(45, 3.5))


def test_a_place_of_moves_is_unlearned_in_a_game_that_counts_none():
    roles = Roles(CounterPlaces(moves_left=FIRST))
    told("3,3,3", roles=roles)
    assert roles.places == CounterPlaces()


def test_the_next_levels_moves_are_known_at_once():
    roles = Roles(CounterPlaces())
    told("20,19,18", roles=roles)
    roles.begin_round()
    assert told("30", roles=roles)[0].moves_left == 30


def test_moves_that_are_topped_up_do_not_make_a_race():
    assert all(each.may_count_moves for each in told("20,19,18,17,22,,")[2:])


def test_a_goal_that_falls_by_one_a_second_in_a_cascade_is_no_clock():
    counts = told("20,16,16,11,9,7,6", times=(0, 2, 6, 8, 10, 12, 13))
    assert ({each.seconds_left for each in counts}, counts[-1].goal_left) == ({None}, 6)


def goals_after(*steps):
    """A step is the kind that was matched, and then the numbers beside a picture of R and one of G."""
    roles, swaps = Roles(CounterPlaces()), Counter()
    for at, (kind, *values) in enumerate(steps):
        swaps = swaps + Counter(kind)
        row = [Text(str(value), 20 * n, 2, 20 * n + 10, 5, 0.99) for n, value in enumerate(values)]
        roles.take(row, swaps, at=3 * at, pictured=lambda texts: dict(zip(texts, "RG", strict=False)))
    return roles.counts


def test_goals_are_known_by_their_pictures_before_any_swap():
    counts = goals_after(("", 12, 30))
    assert (counts.wanted, counts.goal_left) == ((("G", 30), ("R", 12)), None)


def test_a_pictured_number_that_its_kind_does_not_lower_is_no_goal():
    assert goals_after(("", 12, 3), ("G", 12, 3), ("R", 9, 3), ("G", 9, 3)).wanted == (("R", 9),)


def test_a_bare_number_that_seemed_to_keep_time_is_no_clock_once_it_stands_still():
    counts = told("30,28,26,24,24,24", times=(0, 2, 4, 6, 8, 10))
    assert (counts[3].seconds_left, counts[-1].seconds_left) == (24, None)


@pytest.mark.parametrize(("targets", "wanted", "goal_left"), [(0, (("R", 20),), None), (18, (), 20)])
def test_a_count_of_targets_is_no_kinds_though_it_has_fallen_most_with_one(targets, wanted, goal_left):
    roles, swaps = Roles(CounterPlaces()), Counter()
    roles.targets = targets
    for at, (kind, value) in enumerate(zip(" RGBRGB", (28, 25, 25, 24, 21, 21, 20), strict=True)):
        swaps = swaps + Counter(kind.strip())
        roles.take([Text(str(value), 0, 2, 10, 5, 0.99)], swaps, at=3 * at)
    assert (roles.counts.wanted, roles.counts.goal_left) == (wanted, goal_left)


@pytest.mark.parametrize(
    ("targets", "column", "goals"),
    [
        (17, "17,17,17,15,15,14", [17, 17, 17, 15, 15, 14]),
        (17, "17,17,17,17,17,17", [17, 17, 17, 17, None, None]),
        (17, "17,16,15,14,13,12", [17, 16, None, None, None, None]),
        (16, "17,17,17,15,15,14", [None, None, None, 15, 15, 14]),
        (3, "3,3,3,3,3,3", [None] * 6),
    ],
    ids=["the goal", "the level's number", "the moves", "another count", "a booster"],
)
def test_a_number_that_equals_the_targets_is_the_goal_from_the_start_until_swaps_refute_it(
    targets, column, goals
):
    roles = Roles(CounterPlaces())
    roles.targets = targets
    assert [each.goal_left for each in told(column, roles=roles)] == goals


def test_a_count_that_any_kinds_match_lowers_is_no_kinds():
    roles, swaps = Roles(CounterPlaces()), Counter()
    for at, (kind, value) in enumerate(zip(" RGBRGB", (28, 25, 24, 22, 19, 19, 18), strict=True)):
        swaps = swaps + Counter(kind.strip())
        roles.take([Text(str(value), 0, 2, 10, 5, 0.99)], swaps, at=3 * at)
    assert (roles.counts.wanted, roles.counts.goal_left) == ((), 18)


def test_a_count_that_is_called_jelly_is_the_goal_before_any_swap_and_never_a_kinds():
    counts = told("清除果冻 18,清除果冻 15,清除果冻 12")
    assert [(each.goal_left, each.goal_is_ground) for each in counts] == [(18, True), (15, True), (12, True)]


def test_a_goal_that_falls_with_every_swap_is_one_as_soon_as_the_moves_are_known():
    assert told("Moves 20,Moves 19", "40,31")[-1].goal_left == 31


def test_a_second_reading_of_the_moves_is_no_goal():
    assert told("Moves 20,Moves 19,Moves 18", "20,19,18")[-1].goal_left is None


def test_a_goal_that_stood_through_three_swaps_is_no_clock_though_it_then_falls_like_one():
    counts = told("18,18,18,18,16,14,12")[-1]
    assert (counts.goal_left, counts.seconds_left) == (12, None)


@pytest.mark.parametrize("misread", ["1", "110"])
def test_a_goal_outlasts_a_reading_that_lost_or_gained_a_digit(misread):
    assert told(f"12,12,10,{misread},10,9")[-1].goal_left == 9


def test_moves_that_seem_to_fall_by_more_than_the_swaps_are_not_believed_until_that_goes_on():
    def moves(column):
        return [each.moves_left for each in told(",".join(f"Moves {it}" for it in column))[1:]]

    assert moves([23, 22, 2, 20]) == [22, 22, 20]
    assert moves([83, 82, 21, 20, 19]) == [82, 82, 82, 19]


def test_a_kind_that_its_swaps_have_disproved_is_not_brought_back_by_one_fall():
    assert goals_after(("", 12), ("R", 12), ("R", 12), ("R", 9)).wanted == ()


@pytest.mark.parametrize(("sightings", "wanted"), [("R..", ()), ("..R", (("R", 12),)), ("RR.", (("R", 12),))])
def test_a_picture_that_is_seen_once_and_then_no_more_was_something_else(sightings, wanted):
    roles, text = Roles(CounterPlaces()), Text("12", 20, 2, 30, 5, 0.99)
    for at, letter in enumerate(sightings):
        roles.take([text], Counter(), at=at, pictured=lambda _, it=letter: {text: it} if it != "." else {})
    assert roles.counts.wanted == wanted
