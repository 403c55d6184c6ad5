import os
import subprocess
import sys

import pytest
from hypothesis import given, settings

from fixtures.referee import Referee
from solver import (
    PLAIN_RULES,
    STRATEGIES,
    TARGET_RULES,
    Board,
    Cell,
    Special,
    Swap,
    Tap,
    best_move,
    best_swap,
    legal_swaps,
    ranked_swaps,
)
from solver.lines import runs, swapped
from tests.solver.boards import FIXTURES, REFERENCE, boards, random_board

DEAD = Board.parse((FIXTURES / "dead.txt").read_text())


def python(code, **env):
    root = FIXTURES.parents[1]
    return subprocess.check_output(
        [sys.executable, "-c", code], text=True, cwd=root, env=os.environ | env
    ).strip()


def pieces_a_swap(strategy, rows, cols, kinds, swaps):
    game, pieces = Referee(rows, cols, kinds, seed=0), 0
    for _ in range(swaps):
        while not (swap := best_swap(Board(game.cells()), strategy)):
            game.deal()
        pieces += game.swap(*swap)
    return pieces / swaps


@settings(derandomize=True, deadline=None, max_examples=60)
@given(boards())
def test_every_strategy_ranks_each_legal_swap_once(board):
    for strategy in STRATEGIES:
        for rules in (PLAIN_RULES, TARGET_RULES):
            assert sorted(ranked_swaps(board, strategy, rules=rules)) == sorted(legal_swaps(board))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_dead_board_has_no_best_swap(strategy):
    assert best_swap(DEAD, strategy) is None


def test_a_mistyped_strategy_is_named():
    with pytest.raises(ValueError, match="'gredy': choose from template, greedy, lookahead"):
        best_swap(DEAD, "gredy")


def test_template_keeps_the_scan_order():
    assert ranked_swaps(REFERENCE, "template") == legal_swaps(REFERENCE)


def test_greedy_counts_the_certain_cascade():
    board = Board(["WWOW", "YBYP", "PGGB", "RRBG", "OYRY"])
    assert len(legal_swaps(board)) > 2
    assert best_swap(board, "greedy") == Swap(Cell(3, 2), Cell(4, 2))


@pytest.mark.parametrize(("rows", "cols", "kinds", "swaps"), [(7, 7, 7, 800), (9, 8, 6, 400)])
def test_lookahead_clears_more_than_greedy_and_greedy_more_than_template(rows, cols, kinds, swaps):
    """Each ratio is 1.24 or more in the long run, and over so many swaps is above 1.11 in 999 of 1,000."""
    template, greedy, lookahead = (pieces_a_swap(name, rows, cols, kinds, swaps) for name in STRATEGIES)
    assert greedy > 1.1 * template
    assert lookahead > 1.1 * greedy


@pytest.mark.parametrize("kinds", [2, 3, 4])
def test_few_kinds_do_not_cascade_for_ever(kinds):
    board = random_board(0, 16, 16, kinds)
    assert best_swap(board) in legal_swaps(board)


def test_the_ranking_is_the_same_in_any_process_and_under_any_names():
    code = f"from solver import *; print(ranked_swaps({REFERENCE!r}))"
    renamed = Board([row.translate(str.maketrans("0123456", "WRGBYPO")) for row in REFERENCE.cells])
    assert {python(code, PYTHONHASHSEED=seed) for seed in "12"} == {str(ranked_swaps(renamed))}


def test_importing_loads_no_weights():
    assert python("import solver.value as value; print(value.trained_weights.cache_info().currsize)") == "0"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_move_to_avoid_is_passed_over(strategy):
    swaps = legal_swaps(REFERENCE)
    assert best_move(REFERENCE, strategy, avoid=swaps[:4] + swaps[5:]) == swaps[4]
    assert best_move(REFERENCE, strategy, avoid=swaps) is None


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("special", [Special.CROSS, Special.SHIFTER, Special.TAP])
def test_a_special_is_tapped_only_if_it_is_known_to_be_for_tapping(strategy, special):
    cells = [*DEAD.cells[:4], "RG*YRG"]
    assert best_move(Board(cells), strategy) is None
    assert best_move(Board(cells, {Cell(4, 2): special}), strategy) == Tap(Cell(4, 2))


def test_lookahead_makes_more_specials_where_the_game_has_them():
    """Of 600 deals that offered a long line it took 32%, against 18%. The bound is 3.5 deviations below."""

    def is_long(board, swap):
        return any(len(run) > 3 for run in runs(swapped(board, swap)))

    game, offers = Referee(7, 7, 6, seed=0), []
    while len(offers) < 250:
        game.deal()
        board = Board(game.cells())
        if any(is_long(board, swap) for swap in legal_swaps(board)):
            offers.append(board)
    with_specials, without = (
        sum(is_long(board, best_swap(board, rules=rules)) for board in offers)
        for rules in (TARGET_RULES, PLAIN_RULES)
    )
    assert with_specials > 1.15 * without
