"""The player's answers to readings written out in the test."""

import numpy as np
import pytest

from actuator import Gesture, Outcome, Style
from solver import Board, Cell, Layers, Special, Swap, Tap, possible_swaps
from swappilot.player import Activity, Attempt, Counts, Player, Verdict
from swappilot.profiles.format import PlayChoices, Timing
from vision import Reading

ONE_SWAP = "RGRB BRWY GBPW YWGP"
THE_SWAP = Swap(Cell(0, 1), Cell(1, 1))
DEAD = "RGBY BYRG RGBY BYRG"
NO_LAYERS = Layers()


class Screen:
    def __init__(self, timing=None, **choices):
        self.player, self.now = Player(PlayChoices(strategy="template", **choices), timing or Timing()), 0.0
        self.clicks, self.pressed, self.outcome = [], set(), Outcome.DONE

    def show(self, rows, seconds, specials=None, layers=NO_LAYERS, **more):
        """The moves that are ordered meanwhile."""
        moves, reading = [], Reading(Board(rows.split(), specials or {}, layers), is_board=True, **more)
        for _ in range(round(seconds / 0.01)):
            self.now += 0.01
            if order := self.player.step(reading, self.now):
                self.player.report(self.outcome, self.now)
                self.pressed |= {order.start} if order.gesture.style == "drag" else {order.start, order.end}
                moves += [order.move] if order.move else []
                self.clicks += [] if order.move else [order.start]
        return moves

    def verdicts(self):
        return [attempt.verdict for attempt in self.player.take_finished()]


def test_a_swap_is_confirmed_only_when_its_line_goes():
    screen = Screen()
    assert screen.show(ONE_SWAP, 0.3) == [THE_SWAP]
    screen.show("RRRB BGWY GBPW YWGP", 0.2)
    assert screen.verdicts() == []
    screen.show("???B BGWY GBPW YWGP", 0.1)
    assert screen.verdicts() == [Verdict.CONFIRMED]


def test_it_is_confirmed_even_if_a_blast_clears_less_than_was_thought():
    screen = Screen(specials=True)
    assert screen.show(ONE_SWAP, 0.3, specials={Cell(0, 2): Special.BLAST}) == [THE_SWAP]
    screen.show("???B BGWY GBPW YWGP", 0.1)
    assert screen.verdicts() == [Verdict.CONFIRMED]


@pytest.mark.parametrize(
    ("rows", "is_awaited"), [("RGRB BRWY GBPW YWG?", False), ("RGR? BRWY GBPW YWGP", True)]
)
def test_a_late_refill_is_waited_for_but_not_for_ever(rows, is_awaited):
    screen, empty = Screen(), frozenset({Cell(0 if is_awaited else 3, 3)})
    screen.show("RGBB BYWY GBPW YWGP", 0.3)
    reading = Reading(Board(rows.split(), layers=Layers(empty=empty)), is_board=True)
    ordered_at = next(now for now in np.arange(0.31, 3, 0.01) if screen.player.step(reading, now))
    assert (ordered_at > 1.5) == is_awaited


def test_a_swap_that_comes_back_is_rejected_not_confirmed():
    screen = Screen()
    screen.show(ONE_SWAP, 0.2)
    screen.show("R?RB B?WY GBPW YWGP", 0.3)
    screen.show(ONE_SWAP, 0.7)
    assert screen.verdicts() == [Verdict.REJECTED]


def test_the_only_swap_in_view_is_not_made_over_and_over_once_it_has_gone_back():
    screen = Screen()
    screen.show(ONE_SWAP, 0.3)
    screen.show("???B BGWY GBPW YWGP", 0.1)
    assert screen.show(ONE_SWAP, 0.4) == [THE_SWAP]
    screen.show("R?RB BGWY GBPW YWGP", 0.2)
    assert (screen.show(ONE_SWAP, 6), screen.show(ONE_SWAP, 4)[:1]) == ([], [THE_SWAP])


def test_no_swap_is_sent_twice_into_a_freeze():
    assert Screen().show(ONE_SWAP, 0.9) == [THE_SWAP]


@pytest.mark.parametrize(
    ("rows", "gaps"),
    [("RGRB BRWY GBPW YWG?", frozenset({Cell(3, 3)})), ("RGRB BRWY GBPW YPPP", frozenset())],
    ids=["a gap", "a standing line"],
)
def test_a_paused_animation_is_not_a_settled_board(rows, gaps):
    assert Screen().show(rows, 1.0, gaps=gaps) == []


def test_a_blinking_piece_does_not_hold_play_up():
    assert Screen().show(ONE_SWAP, 0.3, moving=frozenset({Cell(1, 1)})) == [THE_SWAP]


def test_a_dead_board_waits_and_is_not_ignored_input():
    screen = Screen()
    assert screen.show(DEAD, 30) == []
    assert screen.player.activity is Activity.NO_MOVES


@pytest.mark.parametrize(
    ("rows", "marked", "click"),
    [(ONE_SWAP, {Cell(0, 1)}, Cell(0, 1)), ("R?RB BRWY GBPW YWGP", set(), Cell(1, 1))],
    ids=["a click on the marked piece", "or, if that cannot be read, on its partner"],
)
def test_a_selection_that_shows_is_ended(rows, marked, click):
    screen = Screen()
    screen.show(ONE_SWAP, 0.2)
    screen.show("???B BGWY GBPW YWGP", 0.1)
    assert screen.show(ONE_SWAP, 0.3) == [THE_SWAP]
    screen.show(rows, 0.9, marked=frozenset(marked))
    assert screen.clicks == [click]


def test_a_drag_that_only_selects_is_finished_by_a_click():
    screen = Screen()
    while not screen.show(ONE_SWAP, 0.01):
        assert screen.now < 20
    assert screen.show(ONE_SWAP, 0.8, marked=frozenset({Cell(0, 1)})) == []
    screen.show("???B BGWY GBPW YWGP", 0.1)
    assert (screen.clicks, screen.verdicts()) == ([Cell(1, 1)], [Verdict.CONFIRMED])


def test_a_mark_under_the_pointer_alone_is_not_taken_for_half_a_swap():
    screen = Screen()
    screen.show(ONE_SWAP, 0.2)
    screen.show(ONE_SWAP, 0.8, marked=frozenset({Cell(1, 1)}))
    assert screen.clicks == []


def test_a_piece_that_was_marked_all_along_is_not_taken_to_be_selected():
    screen = Screen()
    screen.show(ONE_SWAP, 1.3, marked=frozenset(THE_SWAP))
    assert not set(screen.clicks) & set(THE_SWAP)


def test_a_piece_to_tap_must_outlast_a_flash():
    screen = Screen(Timing(rest_s=0.012))
    screen.show(DEAD, 1)
    pig = {"rows": "*" + DEAD[1:], "specials": {Cell(0, 0): Special.CROSS}}
    assert screen.show(seconds=0.1, **pig) == []
    assert screen.show(seconds=0.2, **pig) == [Tap(Cell(0, 0))]


def let_an_unknown_fall(screen, col, look):
    cell = Cell(0, col)
    rows = DEAD[:col] + "?" + DEAD[col + 1 :]
    screen.show(DEAD, 1)
    screen.show(rows, 0.1, gaps=frozenset({cell}))
    moves = screen.show(rows, 5, unknowns={cell: look}, fallen=frozenset({cell})) + screen.show(DEAD, 1.5)
    return [move for move in moves if isinstance(move, Tap)]


def test_an_unknown_that_fell_in_is_tapped_once_and_its_look_never_again():
    screen = Screen(specials=True)
    assert let_an_unknown_fall(screen, 0, look=7) == [Tap(Cell(0, 0))]
    assert let_an_unknown_fall(screen, 2, look=7) == []
    assert let_an_unknown_fall(screen, 2, look=8) == [Tap(Cell(0, 2))]


def test_a_tap_that_the_guard_refused_is_tried_again_and_bars_no_look():
    screen = Screen(specials=True)
    screen.outcome = Outcome.NOT_BEGUN
    assert 1 < len(let_an_unknown_fall(screen, 0, look=7)) < 20
    screen.outcome = Outcome.DONE
    assert let_an_unknown_fall(screen, 2, look=7) == [Tap(Cell(0, 2))]


def test_what_appears_in_place_is_never_tapped():
    screen = Screen(specials=True)
    screen.show(DEAD, 1)
    screen.show("RGBY B?RG RGBY BYRG", 10, unknowns={Cell(1, 1): 1})
    assert Cell(1, 1) not in screen.pressed


def test_what_slides_down_over_a_full_board_is_never_tapped():
    screen, cell = Screen(specials=True), Cell(1, 1)
    screen.show(DEAD, 1)
    screen.show("RGBY B?RG RGBY BYRG", 10, unknowns={cell: 1}, fallen=frozenset({cell}))
    assert cell not in screen.pressed


def test_unknowns_are_left_alone_in_a_game_without_specials():
    assert let_an_unknown_fall(Screen(), 0, look=7) == []


@pytest.mark.parametrize("gesture", ["drag", "clicks"])
def test_a_move_that_a_badge_hides_is_guessed_at_without_pressing_the_badge(gesture):
    screen, hidden = Screen(Timing(gesture=gesture)), "RG?B BRWY GBPW YWGP"
    assert screen.show(DEAD, 4) + screen.show(hidden, 1) == []
    moves = screen.show(hidden, 60)
    assert THE_SWAP in moves and len(moves) == len(set(moves)) <= 12
    assert Cell(0, 2) not in screen.pressed
    assert (screen.player.activity, screen.player.timing) == (Activity.UNREADABLE, Timing(gesture=gesture))


def test_sparks_neither_put_off_a_guess_nor_draw_one_nor_confirm_it():
    screen, sparked = Screen(pace="fast"), ["RG?B BRWY GBPW YWGP", "RG?B BRWY G?PW ?WG?"]
    screen.show(ONE_SWAP, 0.3)
    screen.show("???B BGWY GBPW YWGP", 0.1)
    screen.verdicts()
    moves = [move for tick in range(60) for move in screen.show(sparked[tick % 2], 0.1)]
    assert THE_SWAP in moves
    assert all(it in possible_swaps(Board(sparked[0].split())) or (0, 2) in it for it in moves)
    assert Verdict.CONFIRMED not in screen.verdicts()


def test_guesses_end_beside_a_cover_that_blocks_the_board():
    screen, cover = Screen(), frozenset({Cell(0, 2), Cell(0, 3)})
    screen.show(DEAD, 4)
    assert len(screen.show("RG?? BRWY GBPW YWGP", 30, covered=cover)) == 2 + 2  # Doubted after 5 s, and 10.
    assert screen.player.activity is Activity.BLOCKED


SHOW = ("RGRB BRWY GBPW YWGP", "RGRB BRWY WPBG GYWB", "RGRB BRWY PGYP BWPG")


def test_a_board_that_plays_itself_is_left_until_it_has_kept_still():
    screen = Screen()
    assert screen.show(ONE_SWAP, 0.3) == [THE_SWAP]
    assert [move for rows in SHOW[1:] * 5 for move in screen.show(rows, 1.0)] == []
    assert screen.show(SHOW[2], 1.0)


def test_a_thing_that_flickers_into_a_line_holds_play_up_for_seconds_only():
    screen, frames = Screen(), ("RGRB BRWY GBPW Y?YY", "RGRB BRWY GBPW YYYY")
    assert THE_SWAP in [move for rows in frames * 15 for move in screen.show(rows, 0.2)]


def test_a_long_search_is_not_taken_for_the_time_between_rounds():
    screen = Screen()
    screen.player.counts = Counts(moves_left=3)
    while not screen.show(ONE_SWAP, 0.01):
        pass
    screen.now += 2
    screen.show("???B BGWY GBPW YWGP", 0.1)
    assert screen.verdicts() == [Verdict.CONFIRMED]


@pytest.mark.parametrize(("symbol", "layer"), [("G", "locked"), ("#", "blockers"), ("?", "empty")])
def test_where_no_shuffle_comes_a_layer_is_doubted_and_only_a_piece_is_pressed(symbol, layer):
    screen, rows, layers = (
        Screen(),
        ONE_SWAP.replace("G", symbol, 1),
        Layers(**{layer: frozenset({Cell(0, 1)})}),
    )
    assert screen.show(rows, 4, layers=layers) == []
    assert screen.show(rows, 2, layers=layers) == [THE_SWAP]
    assert symbol == "G" or screen.pressed == {Cell(1, 1)}


@pytest.mark.parametrize(
    ("is_a_probe", "is_prompt", "verdict"),
    [(True, True, Verdict.IGNORED), (True, False, None), (False, True, None)],
)
def test_only_a_probe_in_a_prompt_game_is_given_up_early(is_a_probe, is_prompt, verdict):
    board = Board(ONE_SWAP.split())
    attempt = Attempt(THE_SWAP, board, Gesture(Style.DRAG, 0.05), 0, 0, is_a_probe, 0, sent_at=0)
    attempt.observe(board, 0.5, is_settled=True, is_prompt=is_prompt)
    assert attempt.verdict is verdict


def test_the_last_move_is_followed_by_a_wait():
    screen = Screen()
    screen.player.counts = Counts(moves_left=0)
    assert [move for rows in SHOW * 3 for move in screen.show(rows, 1.0)] == []
    assert screen.show(SHOW[2], 1.0)


def test_among_targets_no_move_is_chosen_until_the_ground_under_new_pieces_has_been_seen():
    screen, layers = Screen(), Layers(targets=frozenset({Cell(3, 3)}))
    assert screen.show(ONE_SWAP, 0.5, layers=layers, unstudied=frozenset({Cell(3, 3)})) == []
    assert screen.show(ONE_SWAP, 0.1, layers=layers) == [THE_SWAP]


def test_on_a_dead_board_a_piece_is_at_last_dragged_onto_a_thing_that_was_taken_for_no_special():
    screen, thing = Screen(), Cell(3, 3)
    screen.show(ONE_SWAP, 0.3)
    screen.show("???B BGWY GBPW YWGP", 0.1)
    screen.player.counts = Counts(goal_left=1, goal_is_ground=True)
    moves = screen.show("RGBY WPOK RGBY WPO?", 20, unknowns={thing: 1})
    assert any(thing in move for move in moves)
    assert thing not in screen.pressed


@pytest.mark.parametrize("misread", "#K")
def test_a_guess_at_a_cell_that_is_misread_now_and_then_is_made_once(misread):
    screen, moves = Screen(), []
    screen.show(ONE_SWAP, 0.3)
    screen.show("???B BGWY GBPW YWGP", 0.1)
    for _ in range(6):
        moves += screen.show("RGBY WPOK RGBY WPO?", 8) + screen.show("RGBY WPOK RGBY WPO" + misread, 0.5)
    assert max(map(moves.count, moves)) == 1


def test_a_games_first_gestures_take_turns_though_the_board_changes_by_itself_meanwhile():
    screen, styles = Screen(), []
    for rows in [SHOW[0], SHOW[0], SHOW[0], SHOW[1]] * 3:
        screen.show(rows, 1)
        styles += [attempt.gesture.style for attempt in screen.player.take_finished()]
    assert styles[:3] == [Style.DRAG, Style.CLICKS, Style.DRAG]
