"""The player against the practice game's rules, as an oracle, on a virtual clock."""

import itertools

import pytest

from actuator import Style
from fixtures.oracle import play_as_oracle
from swappilot.player import Activity, Player, Verdict
from swappilot.practice import Game, Options
from swappilot.profiles.format import Pace, PlayChoices, Timing


def play(pace, seconds, timing=None, seed=1, frame_s=0.004, **options):
    choices = PlayChoices(pace=pace, strategy="greedy", specials=options.get("specials", False))
    player = Player(choices, timing or Timing())
    return player, play_as_oracle(Options(seed=seed, round_s=seconds, **options), player, frame_s=frame_s)


def test_fast_pace_clears_far_more_than_careful_and_wastes_little():
    (_, fast), (_, careful) = play(Pace.FAST, 30), play(Pace.CAREFUL, 30)
    assert fast.pieces > 1.5 * careful.pieces
    assert fast.wasted <= 0.03 * fast.gestures
    assert careful.rejected + careful.ignored == 0
    assert careful.wasted <= 1  # Time may run out on the last.


@pytest.mark.parametrize("overlap", ["drop", "queue"])
def test_it_falls_back_within_seconds_when_overlap_is_refused(overlap):
    """Of 60 deals, 50 did so for `drop` and 58 for `queue`. At 83%, eight miss the bound once in 2,000."""
    players = [play(Pace.FAST, 7, seed=seed, frame_s=0.016, overlap=overlap)[0] for seed in range(8)]
    assert sum(player.has_fallen_back for player in players) >= 3


def test_it_stays_fast_when_overlap_is_taken():
    assert not play(Pace.FAST, 30)[0].has_fallen_back


@pytest.mark.parametrize(("taken", "tried"), [("click", Style.DRAG), ("drag", Style.CLICKS)])
def test_it_finds_the_gesture_that_the_game_takes(taken, tried):
    player, tally = play(Pace.CAREFUL, 20, Timing(gesture=tried), gestures=taken)
    assert player.timing.gesture is not tried
    assert tally.swaps >= 8
    assert tally.rejected == 0


@pytest.mark.parametrize("far_click", ["selects", "deselects"])
def test_a_lost_click_costs_one_swap_and_not_all_that_follow(far_click, monkeypatch):
    press, presses = Game.press, itertools.count(1)
    monkeypatch.setattr(Game, "press", lambda *given: next(presses) == 5 or press(*given))
    player, tally = play(Pace.CAREFUL, 12, Timing(gesture="clicks"), gestures="click", far_click=far_click)
    verdicts = [attempt.verdict for attempt in player.take_finished()]
    assert len(verdicts) > 6
    assert (verdicts.count(Verdict.IGNORED), tally.rejected) == (1, 0)


def test_it_slows_a_drag_that_leaves_a_piece_selected_and_makes_no_swap_by_accident():
    player, tally = play(Pace.CAREFUL, 25, min_hold_s=0.2, gestures="drag")
    assert player.timing.hold_s >= 0.2
    assert tally.swaps >= 8
    assert tally.rejected == 0


def test_it_tightens_to_the_shortest_hold_that_is_taken():
    player, tally = play(Pace.FAST, 30, min_hold_s=0.08)
    assert player.timing.hold_s == 0.08
    assert tally.swaps >= 0.9 * tally.gestures


def test_a_game_that_is_always_listening_gets_no_rest_at_all():
    assert play(Pace.FAST, 40)[0].timing.rest_s == 0


def test_it_learns_how_long_a_game_is_deaf_after_a_clear():
    player, _ = play(Pace.CAREFUL, 60, deaf_after_clear_s=0.6)
    assert player.timing.rest_s >= 0.27


def test_a_slow_timing_from_a_bad_moment_is_tightened_again():
    player, _ = play(Pace.CAREFUL, 45, Timing(hold_s=0.37, rest_s=0.4))
    assert player.timing.hold_s <= 0.12
    assert player.timing.rest_s <= 0.1


def test_a_countdown_teaches_nothing():
    player, tally = play(Pace.CAREFUL, 3, countdown_s=3)
    assert tally.ignored > 0
    assert (player.timing.gesture, player.timing.hold_s) == (Style.DRAG, 0.12)
    assert tally.swaps > 0


def test_a_deaf_game_is_given_up_within_twenty_seconds_and_teaches_nothing():
    player, _ = play(Pace.FAST, 20, gestures="none")
    assert player.activity is Activity.IGNORED
    assert player.timing == Timing()


def test_specials_are_tapped():
    """About one round in forty has none to tap."""
    assert any(play(Pace.FAST, 40, seed=seed, frame_s=0.02, specials=True)[1].taps for seed in range(3))
