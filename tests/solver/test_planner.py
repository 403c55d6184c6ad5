import pytest
from hypothesis import given, settings

from fixtures.timed_solver import Player, play_round
from solver import (
    STRATEGIES,
    TARGET_RULES,
    Board,
    Cell,
    Forecast,
    Special,
    Swap,
    Tap,
    cleared_by,
    legal_swaps,
    plan_moves,
    standing_lines,
)
from swappilot.practice import Options
from tests.solver.boards import FIXTURES, REFERENCE, boards

FALLING = Board(["YBYP", "PGGB", "RRBG", "GYRY"])
SWAP = Swap(Cell(2, 2), Cell(3, 2))


def disturbed(board, move):
    return board.without(
        Cell(above, col) for row, col in [*move, *cleared_by(board, move)] for above in range(row + 1)
    )


@settings(derandomize=True, deadline=None, max_examples=80)
@given(boards())
def test_each_move_is_still_legal_when_those_before_it_are_in_flight(board):
    board = board.without(standing_lines(board))
    for strategy in STRATEGIES:
        left = board
        for move in plan_moves(board, strategy):
            assert move in legal_swaps(left)
            assert cleared_by(left, move) == cleared_by(board, move)
            left = disturbed(left, move)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(boards())
def test_nothing_is_held_back_when_nothing_is_in_flight(board):
    board = Board([row.replace("?", "#") for row in board.cells])
    assert bool(plan_moves(board)) == bool(legal_swaps(board))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_moves_to_avoid_are_left_out(strategy):
    swaps = legal_swaps(REFERENCE)
    assert plan_moves(REFERENCE, strategy, avoid=swaps[1:]) == swaps[:1]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_pig_gets_a_dead_board_going(strategy):
    cells = [*Board.parse((FIXTURES / "dead.txt").read_text()).cells[:4], "RG*YRG"]
    assert plan_moves(Board(cells, {Cell(4, 2): Special.CROSS}), strategy, rules=TARGET_RULES) == [
        Tap(Cell(4, 2))
    ]


def test_a_forecast_never_makes_a_swap_legal():
    board = REFERENCE.without(Cell(row, col) for row in range(7) for col in range(1, 7))
    assert plan_moves(board, expected=REFERENCE) == []


def forecast_of_swap():
    forecast = Forecast()
    forecast.update(FALLING)
    forecast.note(SWAP)
    return forecast


def test_a_forecast_lets_the_pieces_fall_and_knows_no_refill():
    expected = forecast_of_swap().update(disturbed(FALLING, SWAP))
    assert expected.cells == ("???P", "YBYB", "PGGG", "GYBY")


def test_a_forecast_follows_a_cascade_once_it_has_begun():
    expected = forecast_of_swap().update(Board(["W???", "Y???", "P???", "GYBY"]))
    assert expected.cells == ("W???", "Y??P", "PBYB", "GYBY")


def test_a_forecast_gives_up_a_column_that_turns_out_otherwise():
    expected = forecast_of_swap().update(Board(["???P", "???B", "???G", "WYBY"]))
    assert expected.cells == ("???P", "?BYB", "?GGG", "WYBY")


def test_a_tap_on_what_is_not_known_for_a_special_is_forecast_to_clear_nothing():
    board, forecast = Board(FALLING.cells, {Cell(3, 3): Special.BLAST}), Forecast()
    forecast.update(board)
    forecast.note(Tap(Cell(0, 0)))
    assert forecast.update(board.without([Cell(0, 0)])) == board


def test_a_forecast_starts_afresh_on_a_board_of_another_size():
    board = REFERENCE.without([Cell(0, 0)])
    assert forecast_of_swap().update(board) == board


def test_lookahead_outpaces_greedy_in_the_practice_game():
    """By 1.39 over 30 deals. Any three of those give over 1.18 in 999 draws of 1,000."""

    def pieces(player):
        return sum(play_round(Options(seed=seed), player, []).pieces for seed in range(3))

    assert pieces(Player("lookahead", forecasts=True)) > 1.1 * pieces(Player("greedy"))
