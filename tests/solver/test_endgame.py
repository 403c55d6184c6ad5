"""The last move is for the win, whatever else would pay more."""

from solver import Board, Cell, Rules, Special, Swap, best_move

# Five blues, or three reds.
BOARD = Board.parse("""
    B B G B B
    Y P B W G
    G W Y P W
    R Y R G P
    P R W Y G
""")
BLUES, REDS = Swap(Cell(0, 2), Cell(1, 2)), Swap(Cell(3, 1), Cell(4, 1))


def chosen(moves_left, **wanted):
    rules = Rules(five=Special.SWAPPED_KIND)
    return best_move(BOARD, rules=rules, thorough=True, moves_left=moves_left, wanted=wanted)


def test_a_special_is_made_only_while_there_is_a_move_to_use_it():
    assert (chosen(20, R=30), chosen(1, R=3)) == (BLUES, REDS)


def test_pieces_beyond_what_is_still_needed_count_for_nothing():
    assert (chosen(1, B=1, R=3), chosen(1, B=5, R=1)) == (REDS, BLUES)
