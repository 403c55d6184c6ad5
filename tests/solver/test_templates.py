import pytest
from hypothesis import given, settings

from solver import MAX_KINDS, MAX_SIDE, MIN_SIDE, Board, Cell, Swap, legal_swaps
from tests.solver.boards import FIXTURES, REFERENCE, boards, random_board

SIDES = range(MIN_SIDE, MAX_SIDE + 1)


def brute_force(board):
    """Try every swap, and look along both axes from each of its cells."""
    kinds = {
        Cell(row, col): symbol
        for row, symbols in enumerate(board.cells)
        for col, symbol in enumerate(symbols)
        if symbol not in "?#*"
    }

    def makes_line(after, cell):
        return any(
            all(
                after.get((cell.row + down * n, cell.col + right * n)) == after[cell]
                for n in range(start, start + 3)
            )
            for down, right in ((0, 1), (1, 0))
            for start in (-2, -1, 0)
        )

    found = []
    for first in kinds:
        for second in (Cell(first.row, first.col + 1), Cell(first.row + 1, first.col)):
            if second in kinds and kinds[first] != kinds[second]:
                after = kinds | {first: kinds[second], second: kinds[first]}
                if makes_line(after, first) or makes_line(after, second):
                    found.append(Swap(first, second))
    return found


def test_a_gap_in_a_row_is_closed_from_below():
    board = Board.parse("""
        R G R
        B R W
        G B P
    """)
    assert legal_swaps(board) == [Swap(Cell(0, 1), Cell(1, 1))]


@pytest.mark.parametrize("at_5_5", "04")
def test_the_reference_board_gives_its_nine_swaps_in_scan_order(at_5_5):
    rows = list(Board.parse((FIXTURES / "reference.txt").read_text()).cells)
    rows[4] = rows[4][:4] + at_5_5 + rows[4][5:]
    written = [f"{a.row + 1}{a.col + 1}-{b.row + 1}{b.col + 1}" for a, b in legal_swaps(Board(rows))]
    assert " ".join(written) == "14-24 25-35 65-75 66-76 72-73 66-67 74-75 35-45 27-37"


@pytest.mark.parametrize("rows", SIDES)
def test_the_templates_equal_brute_force_at_every_size(rows):
    for cols in SIDES:
        for kinds, others in ((3, ""), (6, "?#*"), (MAX_KINDS, "")):
            board = random_board(rows * 100 + cols, rows, cols, kinds, others)
            assert sorted(legal_swaps(board)) == sorted(brute_force(board))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(boards())
def test_the_templates_equal_brute_force_on_any_board(board):
    assert sorted(legal_swaps(board)) == sorted(brute_force(board))


@pytest.mark.parametrize("hidden", [Cell(0, 3), Cell(1, 3), Cell(0, 1)])
def test_a_swap_needs_both_its_pieces_and_its_line_to_be_known(hidden):
    swap = Swap(Cell(0, 3), Cell(1, 3))
    assert swap in legal_swaps(REFERENCE)
    assert swap not in legal_swaps(REFERENCE.without([hidden]))
