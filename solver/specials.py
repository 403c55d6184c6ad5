"""Specials on a batch of boards: which are made, and what they take along."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np

from solver.batch import KIND_BITS, UNREAD, Cells, Indices, Mask, is_piece, kinds_of, square_corners, threes
from solver.moves import Cell
from solver.rules import Match, Reach, Rules, SetOff, Special

# One that is matched has a kind in its low bits, and so can share its number with one that is tapped.
_REACHES = list(Reach)
SPECIAL_CODES = {
    special: (1 + _REACHES.index(special.reach) + len(Reach) * (special.set_off is SetOff.SWAPPED))
    * (KIND_BITS + 1)
    for special in Special
}
"""A cell's high bits. There is room for fifteen numbers."""
BOMB, URGENT_BOMB = 2 * len(Reach) + 1, 2 * len(Reach) + 2
"""Their numbers. They fall and match as specials do, and take nothing along."""


def special_in(code: int) -> Special:
    is_swapped, reach = divmod(code // (KIND_BITS + 1) - 1, len(Reach))
    way = SetOff.MATCHED if code & KIND_BITS > UNREAD else SetOff.SWAPPED if is_swapped else SetOff.TAPPED
    special = Special.of(way, _REACHES[reach])
    assert special
    return special


def homing(cells: Cells) -> Mask:
    numbers, number = special_numbers(cells), _REACHES.index(Reach.HOMING) + 1
    return np.asarray((numbers == number) | (numbers == number + len(Reach)))


def special_code(special: Special) -> int:
    """The whole code of one that has no kind, and so goes off only by a move."""
    return SPECIAL_CODES[special] | UNREAD


def special_numbers(cells: Cells) -> Cells:
    """From 1; 0 for any other cell."""
    return cells // np.uint8(KIND_BITS + 1)


def struck_from(cells: Cells, origins: Indices, special: Special, kinds: Cells) -> Mask:
    """What that special on each board clears, from that flat index. `kinds` are for one that takes a kind."""
    rows, cols, _ = cells.shape
    by_origin = _reaches(rows, cols)[SPECIAL_CODES[special] // (KIND_BITS + 1)]
    struck: Mask = by_origin.take(origins, axis=0).T.reshape(cells.shape)
    return struck | (kinds_of(cells) == kinds) if special.reach is Reach.KIND else struck


def with_blasts(cells: Cells, cleared: Mask) -> Mask:
    """Those pieces, and those that the matched specials among them take along."""
    if np.bitwise_or.reduce(cells, axis=None) <= KIND_BITS:
        return cleared
    rows, cols, boards = cells.shape
    unspent = (cells > KIND_BITS) & (kinds_of(cells) > UNREAD)
    while (set_off := unspent & cleared).any():
        unspent ^= set_off
        cleared = cleared.copy()
        origins, numbers = np.divmod(np.flatnonzero(set_off), boards)
        which, struck = np.nonzero(_reaches(rows, cols)[special_numbers(cells[set_off]), origins])
        cleared.reshape(-1, boards)[struck, numbers[which]] = True
        cleared &= is_piece(cells)
    return cleared


@cache
def _reaches(rows: int, cols: int) -> Mask:
    """By a special's number and its flat index: the cells that it clears."""
    cells = [Cell(row, col) for row in range(rows) for col in range(cols)]
    downs, acrosses = (abs(np.subtract.outer(side, side)) for side in np.array(cells).T)
    tables = {
        reach: np.array([reach.covers(cells[0], cell) for cell in cells]).reshape(rows, cols)[downs, acrosses]
        for reach in Reach
    }
    nothing = np.zeros_like(downs, np.bool_)
    return np.array([nothing, *[tables[reach] for reach in Reach] * 2, nothing, nothing])


def specials_left(cells: Cells, rules: Rules) -> Cells:
    """The special that each match on the boards leaves, and EMPTY elsewhere."""
    kinds, left = kinds_of(cells), np.zeros_like(cells)
    for match, places, is_upright in long_matches(kinds, rules.leaves):
        if special := rules.left_by(match, is_upright=is_upright):
            kind = kinds if special.set_off is SetOff.MATCHED else np.uint8(UNREAD)
            np.copyto(left, kind | np.uint8(SPECIAL_CODES[special]), where=places)
    return left


def long_matches(kinds: Cells, wanted: Collection[Match]) -> Iterator[tuple[Match, Mask, bool]]:
    """One cell of each, and whether it is an upright line.

    That is a line's second for four and its third for more, a corner, and a square's top left.
    """
    if Match.SQUARE in wanted:
        yield Match.SQUARE, square_corners(kinds), False
    in_lines = []
    for axis in (0, 1):
        starts = threes(kinds.swapaxes(0, axis))
        if Match.CORNER in wanted:
            in_lines.append(np.logical_or.reduce([_placed(starts, step, kinds, axis) for step in range(3)]))
        fours = starts[:-1] & starts[1:]
        if not fours.any():
            continue
        fives = fours[:-1] & fours[1:]
        fours[1:] &= ~starts[:-2]
        fives &= fours[:-1]
        fours[:-1] &= ~fives
        for match, firsts, step in ((Match.FOUR, fours, 1), (Match.FIVE, fives, 2)):
            if match in wanted:
                yield match, _placed(firsts, step, kinds, axis), axis == 0
    if in_lines:
        yield Match.CORNER, in_lines[0] & in_lines[1], False


def _placed(starts: Mask, step: int, like: Cells, axis: int) -> Mask:
    """On whole boards, the cells that are `step` along from each start."""
    places = np.zeros(like.shape, np.bool_)
    places.swapaxes(0, axis)[step : step + len(starts)] = starts
    return places
