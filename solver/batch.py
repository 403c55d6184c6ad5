"""Many boards as one array: their lines, their legal swaps, and falling.

A batch is a uint8 array shaped (rows, cols, boards). With the boards along the last axis, every rule is a
few whole-array operations on contiguous bytes, whatever the board's size.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.rules import Rules

Batch = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

# A cell's low bits are its kind, from 1; kind 0 matches nothing. The high bits say what else it is.
EMPTY = 0
KIND_BITS = 0x1F
BLAST = 0x20  # With this bit, the two above it say what the special clears.
TAPPABLE = 0x40
UNREAD = 0x80

_NO_PAIR = 0xFF


def kinds_of(batch: Batch) -> Batch:
    return batch & np.uint8(KIND_BITS)


def count(mask: Mask) -> NDArray[np.uint16]:
    """How many cells are set on each board."""
    # A column's count fits a byte, and bytes are summed several times faster.
    by_column = mask.view(np.uint8).sum(axis=0, dtype=np.uint8)
    total: NDArray[np.uint16] = by_column.sum(axis=0, dtype=np.uint16)
    return total


def lines(batch: Batch) -> Mask:
    """The cells that are in a line of three or more."""
    kinds = kinds_of(batch)
    in_line = np.zeros(batch.shape, np.bool_)
    for along, marks in ((kinds, in_line), (kinds.swapaxes(0, 1), in_line.swapaxes(0, 1))):
        starts = threes(along)
        marks[:-2] |= starts
        marks[1:-1] |= starts
        marks[2:] |= starts
    return in_line


def square_corners(kinds: Batch) -> Mask:
    """The top left cell of each square of four alike."""
    pairs = (kinds[:-1] == kinds[1:]) & (kinds[1:] != 0)
    corners = np.zeros(kinds.shape, np.bool_)
    corners[:-1, :-1] = pairs[:, :-1] & pairs[:, 1:] & (kinds[1:, :-1] == kinds[1:, 1:])
    return corners


def matches(batch: Batch, rules: Rules) -> Mask:
    """The cells that are in a line, or in a square where that is a match."""
    if not rules.square:
        return lines(batch)
    squares = square_corners(kinds_of(batch))
    squares[1:] |= squares[:-1]
    squares[:, 1:] |= squares[:, :-1]
    return lines(batch) | squares


@cache
def swap_cells(rows: int, cols: int) -> Indices:
    """The two flat cell indices of each swap, shaped (2, swaps): upright swaps, then sideways ones."""
    index = np.arange(rows * cols).reshape(rows, cols)
    upright = index[:-1].ravel(), index[1:].ravel()
    sideways = index[:, :-1].ravel(), index[:, 1:].ravel()
    return np.concatenate([upright, sideways], axis=1)


def legal(batch: Batch) -> Mask:
    """Which swaps make a line, shaped (swaps, boards) in the order of `swap_cells`."""
    rows, cols, boards = batch.shape
    kinds = kinds_of(batch)
    upright_pairs, sideways_pairs = _pairs(kinds), _pairs(kinds.swapaxes(0, 1))
    upright = _legal_upright(kinds, upright_pairs, sideways_pairs)
    sideways = _legal_upright(kinds.swapaxes(0, 1), sideways_pairs, upright_pairs).swapaxes(0, 1)
    return np.concatenate(
        [upright.reshape((rows - 1) * cols, boards), sideways.reshape(rows * (cols - 1), boards)]
    )


def swapped(batch: Batch, swaps: Indices) -> Batch:
    """A copy in which board n has had swap number `swaps[n]`."""
    rows, cols, boards = batch.shape
    first, second = swap_cells(rows, cols).take(swaps, axis=1) * boards + np.arange(boards)
    cells = batch.flatten()
    cells[first], cells[second] = cells[second], cells[first]
    return cells.reshape(batch.shape)


def threes(kinds: Batch) -> Mask:
    """Where three alike start, down the first axis."""
    alike = kinds[:-1] == kinds[1:]
    starts: Mask = alike[:-1] & alike[1:] & (kinds[2:] != 0)
    return starts


def _pairs(kinds: Batch) -> tuple[Batch, Batch]:
    """The kind that a cell shares with the next, and with the next but one, down the first axis."""
    adjacent = kinds[:-1] | (kinds[:-1] != kinds[1:]).view(np.uint8) * np.uint8(_NO_PAIR)
    split = kinds[:-2] | (kinds[:-2] != kinds[2:]).view(np.uint8) * np.uint8(_NO_PAIR)
    return adjacent, split


def _legal_upright(kinds: Batch, along: tuple[Batch, Batch], across: tuple[Batch, Batch]) -> Mask:
    upper, lower = kinds[:-1], kinds[1:]
    ahead = along[0]
    adjacent, split = (pairs.swapaxes(0, 1) for pairs in across)
    makes_line = np.zeros_like(upper, np.bool_)
    makes_line[:-2] |= upper[:-2] == ahead[2:]
    makes_line[2:] |= lower[2:] == ahead[:-2]
    for mover, landing in ((upper, slice(1, None)), (lower, slice(None, -1))):
        makes_line[:, :-2] |= mover[:, :-2] == adjacent[landing, 1:]
        makes_line[:, 2:] |= mover[:, 2:] == adjacent[landing, :-1]
        makes_line[:, 1:-1] |= mover[:, 1:-1] == split[landing]
    has_kind = kinds != 0
    allowed: Mask = makes_line & has_kind[:-1] & has_kind[1:] & (upper != lower)
    return allowed


def fall(batch: Batch, cleared: Mask) -> None:
    """Remove those cells in place, leaving the top of each column EMPTY."""
    # From the top down, each cleared cell pulls all above it down by one. Masks beat np.where tenfold.
    pulls = -cleared.view(np.uint8)
    keeps = ~pulls
    for row in np.flatnonzero(cleared.any(axis=(1, 2))).tolist():
        pulled = batch[:row] & pulls[row]
        batch[: row + 1] &= keeps[row]
        batch[1 : row + 1] |= pulled
