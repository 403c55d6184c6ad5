"""Specials on a batch of boards: which are made, and what they take along."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.batch import (
    BLAST,
    EMPTY,
    KIND_BITS,
    TAPPABLE,
    Batch,
    Indices,
    Mask,
    kinds_of,
    square_corners,
    threes,
)
from solver.moves import Cell
from solver.rules import Match, Reach, Rules, SetOff, Special

_REACH_CODES = {Reach.AREA: BLAST, Reach.ROW: 0x60, Reach.COLUMN: 0xA0, Reach.CROSS: 0xE0}


def special_code(special: Special) -> int:
    """A matched one's kind is to be added. The others have none, and go off only by a move."""
    if special.set_off is SetOff.MATCHED:
        return _REACH_CODES[special.reach]
    if special.reach is Reach.CROSS or special in (Special.SHIFTER, Special.TAP):
        return TAPPABLE
    return _REACH_CODES.get(special.reach, _REACH_CODES[Reach.CROSS])  # That code is spare, so KIND has it.


def struck_from(batch: Batch, origins: Indices, reach: Reach, kinds: Batch) -> Mask:
    """What one special on each board clears, from that flat index. `kinds` are for one that clears a kind."""
    rows, cols, boards = batch.shape
    if reach is not Reach.KIND:
        by_origin: Mask = _reaches(rows, cols)[_REACH_CODES[reach] // (KIND_BITS + 1)]
        return by_origin.take(origins, axis=0).T.reshape(batch.shape)
    struck: Mask = kinds_of(batch) == kinds
    struck[(*np.divmod(origins, cols), np.arange(boards))] = True
    return struck


def with_blasts(batch: Batch, cleared: Mask) -> Mask:
    """Those cells, and the pieces that the matched specials among them take along."""
    if not np.bitwise_or.reduce(batch, axis=None) & BLAST:
        return cleared
    rows, cols, boards = batch.shape
    unspent = ((batch & BLAST) != 0) & (kinds_of(batch) != 0)
    while (set_off := unspent & cleared).any():
        unspent ^= set_off
        cleared = cleared.copy()
        cells, numbers = np.divmod(np.flatnonzero(set_off), boards)
        which, struck = np.nonzero(_reaches(rows, cols)[batch[set_off] // (KIND_BITS + 1), cells])
        cleared.reshape(-1, boards)[struck, numbers[which]] = True
    pieces: Mask = cleared & (batch != EMPTY)
    return pieces


@cache
def _reaches(rows: int, cols: int) -> NDArray[np.bool_]:
    """By a cell's high bits and its flat index: the cells that a special there clears."""
    cells = [Cell(row, col) for row in range(rows) for col in range(cols)]
    table = np.zeros((256 // (KIND_BITS + 1), len(cells), len(cells)), np.bool_)
    downs, acrosses = (abs(np.subtract.outer(side, side)) for side in np.array(cells).T)
    for reach, code in _REACH_CODES.items():
        from_corner = np.array([reach.covers(cells[0], cell) for cell in cells]).reshape(rows, cols)
        table[code // (KIND_BITS + 1)] = from_corner[downs, acrosses]
    return table


def specials_left(batch: Batch, rules: Rules) -> Batch:
    """The special that each match on the boards leaves, and EMPTY elsewhere."""
    kinds, leaves, left = kinds_of(batch), rules.leaves, np.zeros_like(batch)
    for match, places in long_matches(kinds, leaves):
        kind = kinds if leaves[match].set_off is SetOff.MATCHED else np.uint8(0)
        np.copyto(left, kind | np.uint8(special_code(leaves[match])), where=places)
    return left


def long_matches(kinds: Batch, wanted: Collection[Match]) -> Iterator[tuple[Match, Mask]]:
    """One cell of each: a line's second for four and its third for more, a corner, a square's top left."""
    if Match.SQUARE in wanted:
        yield Match.SQUARE, square_corners(kinds)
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
                yield match, _placed(firsts, step, kinds, axis)
    if in_lines:
        yield Match.CORNER, in_lines[0] & in_lines[1]


def _placed(starts: Mask, step: int, like: Batch, axis: int) -> Mask:
    """On whole boards, the cells that are `step` along from each start."""
    places = np.zeros(like.shape, np.bool_)
    places.swapaxes(0, axis)[step : step + len(starts)] = starts
    return places
