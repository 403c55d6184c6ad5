"""The template scan: windows slide over the board, and fixed positions in each are compared."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product

from solver.board import Board
from solver.lines import sets_off_a_special
from solver.moves import Cell, Swap
from solver.rules import PLAIN_RULES, Rules
from solver.symbols import HOLE, NOT_KINDS, UNKNOWN

# (three positions that are equal, the two to swap); "ab" is row a, column b of the window.
_TEMPLATES_2X3 = (
    ("00 02 11", "01 11"),
    ("01 10 12", "01 11"),
    ("00 11 12", "00 10"),
    ("10 01 02", "00 10"),
    ("00 01 12", "02 12"),
    ("10 11 02", "02 12"),
)
_TEMPLATES_1X4 = (
    ("00 01 03", "02 03"),
    ("00 02 03", "00 01"),
)

_USUAL_KINDS = 6

_Templates = tuple[tuple[str, str], ...]
_Window = list[list[Cell]]


def legal_swaps(board: Board, rules: Rules = PLAIN_RULES) -> list[Swap]:
    """Every swap that makes a line, once each, in scan order; then those for a square or a special.

    None moves a locked piece.
    """
    cells = "".join(board.cells)
    layers = (board.layers.drops, rules.drops_move), (board.layers.blockers, rules.blockers_move)
    movable = {row * board.cols + col for cells, do_move in layers if do_move for row, col in cells}
    hits = (
        swap
        for a, b, c, displaced, swap in _scan(board.rows, board.cols)
        if cells[a] == cells[b] == cells[c] != cells[displaced]
        and cells[a] not in NOT_KINDS
        and (cells[displaced] not in NOT_KINDS or displaced in movable)
    )
    swaps = dict.fromkeys(
        [*hits, *(_swaps_for_squares(board) if rules.square else ()), *_swaps_of_specials(board, rules)]
    )
    return [swap for swap in swaps if board.layers.locked.isdisjoint(swap)]


def _swaps_for_squares(board: Board) -> Iterator[Swap]:
    for top, left in product(range(board.rows - 1), range(board.cols - 1)):
        square = [Cell(row, col) for row in (top, top + 1) for col in (left, left + 1)]
        for odd in square:
            kinds = {board[cell] for cell in square if cell != odd}
            if len(kinds) == 1 and board[odd] not in kinds and NOT_KINDS.isdisjoint({board[odd], *kinds}):
                yield from (
                    Swap(*sorted((odd, other)))
                    for other in _neighbours(board, odd)
                    if other not in square and board[other] in kinds
                )


def _swaps_of_specials(board: Board, rules: Rules) -> Iterator[Swap]:
    for cell in sorted(board.specials):
        others = (other for other in _neighbours(board, cell) if board[other] not in (UNKNOWN, HOLE))
        swaps = (Swap(*sorted((cell, other))) for other in others)
        yield from (swap for swap in swaps if sets_off_a_special(board, swap, rules))


def possible_swaps(board: Board) -> list[Swap]:
    """Those that make a line if the unread cells hold the right kinds; the likeliest first."""
    cells, chances = "".join(board.cells), Counter[Swap]()
    unread = {row * board.cols + col for row, col in board.unread}
    for *line, displaced, swap in _scan(board.rows, board.cols):
        seen = [cells[at] for at in line if at not in unread]
        may_match = len(set(seen)) == 1 and seen[0] not in NOT_KINDS and seen[0] != cells[displaced]
        if may_match and (displaced in unread or cells[displaced] not in NOT_KINDS):
            chances[swap] += _USUAL_KINDS ** len(seen)
    return [swap for swap, _ in chances.most_common() if board.layers.locked.isdisjoint(swap)]


def _neighbours(board: Board, cell: Cell) -> list[Cell]:
    near = (Cell(cell.row + down, cell.col + across) for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0)))
    return [other for other in near if 0 <= other.row < board.rows and 0 <= other.col < board.cols]


@cache
def _scan(rows: int, cols: int) -> list[tuple[int, int, int, int, Swap]]:
    """Each test in order: flat indices of the equal cells and of the one swapped out, and the swap."""
    tests = []
    for window, templates in _windows(rows, cols):
        for equal_positions, swap_positions in templates:
            equal, swapped = _cells_at(window, equal_positions), _cells_at(window, swap_positions)
            (outsider,) = set(swapped) - set(equal)
            a, b, c, displaced = (row * cols + col for row, col in (*equal, outsider))
            tests.append((a, b, c, displaced, Swap(*sorted(swapped))))
    return tests


def _cells_at(window: _Window, positions: str) -> list[Cell]:
    return [window[int(position[0])][int(position[1])] for position in positions.split()]


def _windows(rows: int, cols: int) -> Iterator[tuple[_Window, _Templates]]:
    def window(top: int, left: int, height: int, width: int) -> _Window:
        return [[Cell(top + row, left + col) for col in range(width)] for row in range(height)]

    def downwards_first(height: int, width: int) -> Iterator[_Window]:
        for left in range(cols - width + 1):
            for top in range(rows - height + 1):
                yield window(top, left, height, width)

    def turned_clockwise(upright: _Window) -> _Window:
        return [list(column) for column in zip(*reversed(upright), strict=True)]

    for wide in downwards_first(2, 3):
        yield wide, _TEMPLATES_2X3
    for tall in downwards_first(3, 2):
        yield turned_clockwise(tall), _TEMPLATES_2X3
    for top in range(rows):
        for left in range(cols - 3):
            yield window(top, left, 1, 4), _TEMPLATES_1X4
    for tall in downwards_first(4, 1):
        yield turned_clockwise(tall), _TEMPLATES_1X4
