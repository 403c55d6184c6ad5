import numpy as np
import pytest
from hypothesis import given, settings

from fixtures.referee import Referee
from solver import PLAIN_RULES, TARGET_RULES, Board, Cell, Special, Swap, legal_swaps
from solver.batch import BLAST, EMPTY, TAPPABLE, legal, lines, swap_cells
from solver.position import Position
from solver.simulator import Refills, Simulator
from tests.solver.boards import boards


def after(board, move, specials=False):
    """The certain outcome as a picture: '.' is emptied or a hole, and a small letter blasts."""
    position = Position(board, TARGET_RULES if specials else PLAIN_RULES)
    start, _ = position.begin([[]])
    symbols = dict(zip(start.ravel().tolist(), "".join(board.cells), strict=True))
    symbols |= {code | BLAST: symbol.lower() for code, symbol in symbols.items()} | {
        EMPTY: ".",
        TAPPABLE: "*",
    }
    batch, pieces = position.certain([[move]])
    return ["".join(symbols[code] for code in row) for row in batch[:, :, 0].tolist()], pieces[0]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(boards())
def test_it_finds_the_swaps_that_the_templates_find(board):
    batch, _ = Position(board).begin([[]])
    pairs = swap_cells(board.rows, board.cols)[:, legal(batch)[:, 0]].T.tolist()
    assert sorted(tuple(divmod(cell, board.cols) for cell in pair) for pair in pairs) == sorted(
        legal_swaps(board)
    )


def test_a_cascade_goes_on_as_far_as_it_is_certain():
    board = Board(["YBGP", "PYBG", "RRBY", "GGRY"])
    assert after(board, Swap(Cell(2, 2), Cell(3, 2))) == (["...P", "YBGG", "PYBY", "GGBY"], 3)
    board = Board(["YBYP", "PGGB", "RRBG", "GYRY"])
    assert after(board, Swap(Cell(2, 2), Cell(3, 2))) == (["....", "Y..P", "PBYB", "GYBY"], 6)


def test_pieces_fall_past_holes_and_unknown_ones_fall_without_matching():
    board = Board(["???B", "G#YP", "RRBY", "GYRB"])
    assert after(board, Swap(Cell(2, 2), Cell(3, 2))) == (["...B", "?.?P", "G?YY", "GYBB"], 3)


def test_four_leave_a_blast_and_five_a_pig_only_in_a_game_with_specials():
    swap = Swap(Cell(0, 1), Cell(1, 1))
    four = Board(["GRBYP", "RBRRG", "YGPBY"])
    assert after(four, swap, specials=True) == ([".B..P", "GrBYG", "YGPBY"], 4)
    assert after(four, swap) == (["....P", "GBBYG", "YGPBY"], 4)
    five = Board(["GYRYP", "RRBRR", "YGPBY"])
    assert after(five, Swap(Cell(0, 2), Cell(1, 2)), specials=True) == (["..B..", "GY*YP", "YGPBY"], 5)


def test_a_blast_takes_its_neighbours():
    board = Board(["YBGP", "RRBY", "GGRY", "PYGB"], {Cell(1, 1): Special.BLAST})
    assert after(board, Swap(Cell(1, 2), Cell(2, 2))) == (["...P", "...Y", "...Y", "PYGB"], 9)


def test_refills_fill_all_but_the_holes():
    holes = np.eye(6, dtype=bool)
    full, _ = Simulator(holes).refilled(np.zeros((6, 6, 50), np.uint8), Refills(6, np.random.default_rng(0)))
    assert ((full == EMPTY) == holes[:, :, None]).all()
    assert not lines(full).any()


def test_boards_that_share_a_sample_get_the_same_luck():
    refills = Refills(5, np.random.default_rng(0), samples=8)
    full, _ = Simulator().refilled(np.zeros((6, 6, 16), np.uint8), refills)
    assert (full[:, :, :8] == full[:, :, 8:]).all()
    assert (full[:, :, 0] != full[:, :, 1]).any()


def test_random_cascades_clear_as_much_as_under_independent_rules():
    game, theirs, ours = Referee(6, 6, 5, seed=1), [], []
    refills = Refills(5, np.random.default_rng(0))
    for _ in range(2000):
        while not (swaps := legal_swaps(board := Board(game.cells()))):
            game.deal()
        batch, _ = Position(board).begin([[swaps[0]]])
        ours.append(Simulator().settle(batch, refills)[1][0])
        theirs.append(game.swap(*swaps[0]))
    assert np.mean(ours) == pytest.approx(np.mean(theirs), rel=0.06)
