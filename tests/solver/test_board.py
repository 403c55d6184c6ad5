import copy

import pytest

from solver import Board, BoardError, Cell, Special, Swap, Tap, cleared_by, standing_lines

SPECIALS = {Cell(0, 0): Special.BLAST, Cell(1, 1): Special.CROSS}
BOARD = Board(["RGBY", "G*YB", "BYRG", "#BGR"], SPECIALS)


def picture(board, cells):
    return ["".join(".x"[(row, col) in cells] for col in range(board.cols)) for row in range(board.rows)]


def test_equal_boards_are_one_key_and_specials_tell_boards_apart():
    assert len({BOARD, Board(list(BOARD.cells), dict(SPECIALS)), copy.deepcopy(BOARD)}) == 1
    assert Board(BOARD.cells) != BOARD


def test_a_repr_can_be_pasted_back():
    assert eval(repr(BOARD)) == BOARD


def test_a_board_keeps_its_own_copy_of_the_specials():
    specials = dict(SPECIALS)
    board = Board(BOARD.cells, specials)
    specials.clear()
    assert board.specials == SPECIALS


def test_hiding_a_cell_hides_its_special():
    assert BOARD.without([Cell(1, 1)]) == Board(["RGBY", "G?YB", "BYRG", "#BGR"], {Cell(0, 0): Special.BLAST})


@pytest.mark.parametrize("cells", [[], [""], ["RG", "R"], ["R" * 17]])
def test_cells_that_make_no_grid_are_refused(cells):
    with pytest.raises(BoardError):
        Board(cells)


def test_only_kinds_stand_in_lines():
    board = Board(["RRRR#", "???G#", "***G#", "BBYGY"])
    assert picture(board, standing_lines(board)) == ["xxxx.", "...x.", "...x.", "...x."]


def test_a_swap_clears_its_own_lines_and_no_others():
    board = Board(["RRGB", "GGRY", "YBYB", "PPPY"])
    cleared = cleared_by(board, Swap(Cell(0, 2), Cell(1, 2)))
    assert picture(board, cleared) == ["xxx.", "xxx.", "....", "...."]
    assert not cleared_by(board, Swap(Cell(2, 0), Cell(2, 1)))


def test_a_blast_goes_off_where_it_is_swapped_to_and_sets_off_the_next():
    blasts = dict.fromkeys([Cell(1, 2), Cell(1, 3)], Special.BLAST)
    board = Board(["RRGBY", "GYRYB", "YBYG#", "PGPYB"], blasts)
    assert picture(board, cleared_by(board, Swap(Cell(0, 2), Cell(1, 2)))) == [
        "xxxxx",
        ".xxxx",
        "..xx.",
        ".....",
    ]


def test_a_pig_clears_its_row_and_column():
    assert picture(BOARD, cleared_by(BOARD, Tap(Cell(1, 1)))) == [".x..", "xxxx", ".x..", ".x.."]
