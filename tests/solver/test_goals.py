from functools import partial

import pytest

from fixtures.oracle import moves_to_win
from solver import (
    TARGET_RULES,
    Board,
    Cell,
    Layers,
    Rules,
    Special,
    Swap,
    best_move,
    best_swap,
    cleared_by,
    legal_swaps,
)

TOP, BOTTOM = Swap(Cell(0, 2), Cell(1, 2)), Swap(Cell(3, 2), Cell(4, 2))
TWO_SWAPS = ["RRBY", "YWRP", "PYWB", "WPGY", "GGBP"]


def with_layers(**layers):
    return Board(
        TWO_SWAPS, layers=Layers(**{name: frozenset(map(Cell._make, at)) for name, at in layers.items()})
    )


def test_a_locked_piece_matches_but_is_not_moved():
    assert {TOP, BOTTOM} <= set(legal_swaps(with_layers(locked=[(0, 0)])))
    assert TOP not in legal_swaps(with_layers(locked=[(1, 2)]))


@pytest.mark.parametrize("layer", ["targets", "locked"])
@pytest.mark.parametrize(("cell", "swap"), [((0, 0), TOP), ((4, 0), BOTTOM)])
def test_the_swap_that_wears_a_layer_away_is_chosen(layer, cell, swap):
    assert best_swap(with_layers(**{layer: [cell]}), "greedy") == swap


def test_locks_beside_the_targets_are_only_a_means_to_those():
    assert best_swap(with_layers(locked=[(4, 0), (4, 1)], targets=[(0, 0)]), "greedy") == TOP


@pytest.mark.parametrize(("targets_show", "swap"), [(True, TOP), (False, BOTTOM)])
def test_so_are_blockers_unless_they_may_hide_some(targets_show, swap):
    layers = Layers(blockers=frozenset({Cell(3, 0), Cell(3, 1)}), targets=frozenset({Cell(0, 0)}))
    board = Board([*TWO_SWAPS[:3], "##GY", TWO_SWAPS[4]], layers=layers)
    assert best_swap(board, "greedy", rules=Rules(targets_show=targets_show)) == swap


@pytest.mark.parametrize(("kind", "swap"), [("R", TOP), ("G", BOTTOM)])
def test_a_named_kind_is_played_for(kind, swap):
    assert best_swap(Board(TWO_SWAPS), "greedy", goal=kind) == swap


@pytest.mark.parametrize(
    ("wanted", "swap"), [({"R": 30, "G": 4}, TOP), ({"R": 4, "G": 30}, BOTTOM), ({"R": 0, "G": 1}, BOTTOM)]
)
def test_of_two_kinds_that_are_wanted_the_one_with_more_to_go_comes_first(wanted, swap):
    assert best_move(Board(TWO_SWAPS), "greedy", wanted=wanted) == swap


def test_a_thing_is_brought_down_by_clearing_below_it():
    board = Board(["RRBY", "YWRP", "?YWB", "WPGY", "GGBP"], layers=Layers(drops=frozenset({Cell(2, 0)})))
    assert best_swap(board, "greedy") == BOTTOM


def test_a_special_that_a_swap_sets_off_is_swapped_with_any_free_piece():
    board = Board.parse("R G B Y\n# * R G\nR ? B Y\nB Y R G\nswap at row 2, column 2")
    assert legal_swaps(board) == [((0, 1), (1, 1)), ((1, 1), (1, 2))]
    assert cleared_by(board, legal_swaps(board)[0]) == {(0, col) for col in range(4)} | {
        (row, 1) for row in range(4)
    }
    assert best_move(board, rules=TARGET_RULES, thorough=True) in legal_swaps(board)


def test_a_special_is_kept_while_moves_are_plenty_and_spent_on_the_last():
    board = Board.parse("R R B Y\nY W R P\nP Y W B\nW P G *\nswap at row 4, column 4")
    first, last = (
        best_move(board, "greedy", rules=TARGET_RULES, goal="pieces", thorough=True, moves_left=left)
        for left in (20, 1)
    )
    assert (first, Cell(3, 3) in last) == (TOP, True)


def test_a_things_last_step_down_is_worth_more_than_two_higher_up():
    layers = Layers(drops=frozenset({Cell(0, 0), Cell(0, 1), Cell(4, 3)}))
    board = Board(["??WP", "RRBY", "YWRP", "PYWB", "BGP?", "WBGG"], layers=layers)
    assert best_swap(board, "greedy") == Swap(Cell(4, 1), Cell(5, 1))


def test_layers_survive_as_text():
    board = with_layers(locked=[(0, 0)], targets=[(0, 0), (4, 3)])
    assert Board.parse(str(board)) == board


def test_playing_for_the_goal_wins_levels_sooner_than_playing_for_pieces():
    """In 0.36 of the moves over 40 deals. Any three of those give under 0.77 in 999 draws of 1,000."""
    for_goal, for_pieces = (
        sum(
            moves_to_win(level, seed, partial(best_move, goal=goal), 60)
            for level in (3, 6)
            for seed in range(3)
        )
        for goal in ("auto", "pieces")
    )
    assert for_goal < 0.85 * for_pieces


@pytest.mark.parametrize("words", ["swapped row", "tapped row"])
def test_a_special_is_brought_down_to_where_it_will_reach_a_far_target(words):
    rows = ["RRBYWPW", "YWRPBGB", "PYWBRW*", "WPGYPBY", "BGPWGYR", "GWBRWPY"]
    layers = Layers(targets=frozenset({Cell(5, 0)}))
    board = Board(rows, {Cell(2, 6): Special.named(words)}, layers)
    assert best_move(board, thorough=True, moves_left=2) == Swap(Cell(4, 5), Cell(4, 6))


def test_clearing_the_bottom_far_below_a_thing_to_bring_down_is_no_arrival():
    board = Board(
        ["??BYW", "RRWPG", "YPRWB", "WBYGP", "PGGBY"],
        layers=Layers(drops=frozenset({Cell(0, 0), Cell(0, 1)})),
    )
    assert best_swap(board, "greedy") == Swap(Cell(1, 2), Cell(2, 2))
