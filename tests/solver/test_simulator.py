import numpy as np
import pytest
from hypothesis import given, settings, strategies

from fixtures.referee import Referee
from solver import (
    PLAIN_RULES,
    TARGET_RULES,
    Board,
    Cell,
    Forecast,
    Layers,
    SetOff,
    Special,
    Swap,
    best_swap,
    foreseen,
    legal_swaps,
    with_cells_above,
)
from solver.batch import EMPTY, Batch, legal, lines, swap_cells
from solver.position import Position
from solver.simulator import Simulator, fall, random_refills
from tests.solver.boards import boards


def after(board, move, specials=False):
    """The certain outcome as a picture: '.' is emptied or a hole, and a small letter blasts."""
    position = Position(board, TARGET_RULES if specials else PLAIN_RULES)
    batch, struck = position.begin([[move]])
    pieces = position.simulator.settle(batch, struck=struck)
    left = position.board_of(batch)
    marks = {cell: left[cell].lower() for cell in left.specials}
    marks |= {Cell(*cell): "." for cell in np.argwhere(batch.cells[:, :, 0] == EMPTY).tolist()}
    return list(left.showing(marks).cells), pieces[0]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(boards())
def test_it_finds_the_swaps_that_the_templates_find(board):
    batch, _ = Position(board).begin([[]])
    pairs = swap_cells(board.rows, board.cols)[:, legal(batch.cells)[:, 0]].T.tolist()
    assert sorted(tuple(divmod(cell, board.cols) for cell in pair) for pair in pairs) == sorted(
        legal_swaps(board)
    )


@settings(derandomize=True, deadline=None, max_examples=100)
@given(strategies.text("._L", min_size=1, max_size=16))
def test_pieces_fall_in_order_as_far_as_the_next_fixed_cell(column):
    """In the column, _ is a gap and L is fixed. Each cell holds its row, from 1."""
    marks = np.array(list(column))[:, None, None]
    cells = np.arange(1, len(column) + 1, dtype=np.uint8).reshape(marks.shape)
    fall(cells, marks == "_", marks == "L" if "L" in column else None)
    expected = [0 if mark == "_" else row for row, mark in enumerate(column, 1)]
    for _ in column:
        for row in range(len(column) - 1):
            if column[row] != "L" and not expected[row + 1]:
                expected[row], expected[row + 1] = 0, expected[row]
    assert cells.ravel().tolist() == expected


def held(*locked):
    """Unless the yellow in the second row is locked, it falls into a line when the reds have gone."""
    rows = ["PGWB", "OYOP", "RRBW", "GYRB", "WYGO", "OOWO"]
    return Board(rows, layers=Layers(locked=frozenset(locked)))


LOCK, REDS = Cell(1, 1), Swap(Cell(2, 2), Cell(3, 2))


def test_a_lock_holds_up_its_column_in_the_search_and_in_both_forecasts():
    board, fallen = held(LOCK), ("?G?B", "PYWP", "O?OW", "GYBB", "WYGO", "OOWO")
    assert after(board, REDS) == ([row.replace("?", ".") for row in fallen], 3)
    assert foreseen(board, REDS).cells == fallen
    forecast = Forecast()
    forecast.update(board)
    forecast.note(REDS)
    assert forecast.update(board.without(with_cells_above([*REDS, Cell(2, 0), Cell(2, 1)]))).cells == fallen


@pytest.mark.parametrize("locked", [(), (LOCK,)])
def test_playing_for_pieces_counts_on_no_cascade_through_a_lock(locked):
    assert (best_swap(held(*locked), "greedy", goal="pieces") == REDS) is not bool(locked)


@pytest.mark.parametrize("special", Special)
def test_each_special_is_still_itself_after_it_has_fallen(special):
    symbol = "W" if special.set_off is SetOff.MATCHED else "*"
    position = Position(Board([f"{symbol}BGP", "RRBY", "GYRB"], {Cell(0, 0): special}))
    batch, _ = position.begin([[Swap(Cell(1, 2), Cell(2, 2))]])
    position.simulator.settle(batch)
    left = position.board_of(batch)
    assert (left[1, 0], left.specials) == (symbol, {(1, 0): Special.named(special.words)})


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
    holes, full = np.eye(6, dtype=bool), np.zeros((6, 6, 50), np.uint8)
    Simulator(holes).settle(Batch(full), random_refills(6, np.random.default_rng(0)))
    assert ((full == EMPTY) == holes[:, :, None]).all()
    assert not lines(full).any()


def test_boards_that_share_a_sample_get_the_same_luck():
    full = np.zeros((6, 6, 16), np.uint8)
    Simulator().settle(Batch(full), random_refills(5, np.random.default_rng(0), samples=8))
    assert (full[:, :, :8] == full[:, :, 8:]).all()
    assert (full[:, :, 0] != full[:, :, 1]).any()


def test_random_cascades_clear_as_much_as_under_independent_rules():
    game, theirs, begun = Referee(6, 6, 5, seed=1), [], []
    for _ in range(2000):
        while not (swaps := legal_swaps(board := Board(game.cells()))):
            game.deal()
        begun.append(Position(board).begin([[swaps[0]]])[0].cells)
        theirs.append(game.swap(*swaps[0]))
    ours = Simulator().settle(
        Batch(np.concatenate(begun, axis=2)), random_refills(5, np.random.default_rng(0))
    )
    assert np.mean(ours) == pytest.approx(np.mean(theirs), rel=0.06)
