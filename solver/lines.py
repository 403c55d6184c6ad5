"""Lines of three or more on one board, and what a move clears at once."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import combinations, pairwise

from solver.board import Board
from solver.moves import Cell, Move, Swap, Tap, destinations
from solver.rules import PLAIN_RULES, Match, Reach, Rules, SetOff
from solver.symbols import HOLE, NOT_KINDS, UNKNOWN

_LINE = re.compile(rf"([^{re.escape(''.join(NOT_KINDS))}])\1\1+")


def standing_lines(board: Board) -> frozenset[Cell]:
    """The cells that are in a line of three or more right now."""
    return frozenset(cell for line in runs(board) for cell in line)


def with_cells_above(cells: Iterable[Cell]) -> set[Cell]:
    """Whatever happens in a cell, the pieces above it may fall."""
    lowest = {col: row for row, col in sorted(cells)}
    return {Cell(row, col) for col, bottom in lowest.items() for row in range(bottom + 1)}


def cleared_by(board: Board, move: Move, rules: Rules = PLAIN_RULES) -> frozenset[Cell]:
    """What the move clears before anything falls, blasts included, by position after the swap.

    Which kind a tap clears can't be foreseen, so for such a special this is its own cell.
    """
    if isinstance(move, Tap):
        return _with_blasts(board, _set_off(board, move.cell, SetOff.TAPPED))
    symbols = {board[cell] for cell in move}
    movable = {UNKNOWN: rules.drops_move, HOLE: rules.blockers_move}
    fixed = {symbol for symbol in NOT_KINDS if not movable.get(symbol)}
    if not sets_off_a_special(board, move, rules) and (len(symbols) == 1 or symbols & fixed):
        return frozenset()
    after = swapped(board, move)
    shapes = runs(after) + (squares(after) if rules.square else [])
    cleared = {cell for shape in shapes if move.first in shape or move.second in shape for cell in shape}
    if combines(board, move, rules):
        return _with_blasts(after, cleared | _cleared_together(after, move, rules))
    for cell, other in (move, reversed(move)):
        cleared |= _set_off(after, cell, SetOff.SWAPPED, after[other])
    return _with_blasts(after, cleared)


def sets_off_a_special(board: Board, move: Move, rules: Rules) -> bool:
    is_swapped = any(is_set_off(board, cell, SetOff.SWAPPED) for cell in move)
    return isinstance(move, Tap) or is_swapped or combines(board, move, rules)


def combines(board: Board, move: Move, rules: Rules) -> bool:
    return rules.combines and isinstance(move, Swap) and all(cell in board.specials for cell in move)


def _cleared_together(board: Board, swap: Swap, rules: Rules) -> set[Cell]:
    """Round the cell that the first is dragged to."""
    one, other = (board.specials[cell].reach for cell in swap)
    if rules.is_plain(one, other):
        return set().union(*(_set_off(board, cell, board.specials[cell].set_off) for cell in swap))
    cells = [cell for cell in _all_cells(board) if board[cell] != HOLE]
    if (one is Reach.KIND) == (other is Reach.KIND):
        return {*swap, *(cell for cell in cells if one.covers_with(other, swap.second, cell))}
    # Every piece of a kind goes off as the partner would.
    partner = swap.second if one is Reach.KIND else swap.first
    is_kindless, reach = board[partner] in NOT_KINDS, board.specials[partner].reach
    origins = commonest_kind(board) if is_kindless else {it for it in cells if board[it] == board[partner]}
    return {*swap, *(cell for cell in cells if any(reach.covers(origin, cell) for origin in origins))}


def is_set_off(board: Board, cell: Cell, way: SetOff) -> bool:
    return cell in board.specials and board.specials[cell].set_off is way


def long_matches(board: Board, swap: Swap | None = None) -> dict[Cell, Match]:
    """The cells of what may leave a special, on that board or once the swap is made. Squares are included."""
    board = swapped(board, swap) if swap else board
    lines = runs(board)
    shapes = {
        Match.SQUARE: squares(board),
        Match.FOUR: [line for line in lines if len(line) == 4],
        Match.CORNER: [one + other for one, other in combinations(lines, 2) if set(one) & set(other)],
        Match.FIVE: [line for line in lines if len(line) > 4],
    }
    return {cell: match for match, each in shapes.items() for shape in each for cell in shape}


def commonest_kind(board: Board) -> set[Cell]:
    """The cells of the kind that has the most."""
    counts = Counter(symbol for row in board.cells for symbol in row if symbol not in NOT_KINDS)
    kinds = [kind for kind, _ in counts.most_common(1)]
    return {cell for cell in _all_cells(board) if board[cell] in kinds}


def _all_cells(board: Board) -> list[Cell]:
    return [Cell(row, col) for row in range(board.rows) for col in range(board.cols)]


def runs(board: Board) -> list[list[Cell]]:
    """Each line of three or more."""
    across = [
        [Cell(row, col) for col in range(*line.span())]
        for row, symbols in enumerate(board.cells)
        for line in _LINE.finditer(symbols)
    ]
    down = [
        [Cell(row, col) for row in range(*line.span())]
        for col, symbols in enumerate(map("".join, zip(*board.cells, strict=True)))
        for line in _LINE.finditer(symbols)
    ]
    return across + down


def squares(board: Board) -> list[list[Cell]]:
    return [
        [Cell(row + down, col + across) for down in (0, 1) for across in (0, 1)]
        for row, (upper, lower) in enumerate(pairwise(board.cells))
        for col in range(board.cols - 1)
        if upper[col] == upper[col + 1] == lower[col] == lower[col + 1] not in NOT_KINDS
    ]


def swapped(board: Board, swap: Swap) -> Board:
    destination = destinations(swap)
    cells = board.showing({cell: board[source] for source, cell in destination.items()}).cells
    specials = {destination.get(cell, cell): special for cell, special in board.specials.items()}
    return Board(cells, specials, board.layers)


def _set_off(board: Board, origin: Cell, way: SetOff, kind: str = HOLE) -> set[Cell]:
    """What the special there clears, if that is the way to set it off."""
    if not is_set_off(board, origin, way):
        return set()
    reach = board.specials[origin].reach
    takes_kind = reach is Reach.KIND and kind not in NOT_KINDS
    cells = (cell for cell in _all_cells(board) if board[cell] != HOLE)
    return {cell for cell in cells if reach.covers(origin, cell) or (takes_kind and board[cell] == kind)}


def _with_blasts(board: Board, cleared: set[Cell]) -> frozenset[Cell]:
    unspent = set(board.specials)
    while set_off := unspent & cleared:
        unspent -= set_off
        cleared = cleared.union(*(_set_off(board, cell, SetOff.MATCHED) for cell in set_off))
    return frozenset(cleared)
