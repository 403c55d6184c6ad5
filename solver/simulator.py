"""Many boards played at once.

A batch is a uint8 array shaped (rows, cols, boards). With the boards along the last axis, every rule is a
few whole-array operations on contiguous bytes, whatever the board's size.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Batch = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

# A cell's low bits are its kind, from 1; kind 0 matches nothing. The high bits say what else it is.
EMPTY = 0
KIND_BITS = 0x1F
BLAST = 0x20
TAPPABLE = 0x40
UNREAD = 0x80

# With three or four kinds, random refills keep a cascade going almost for ever.
MAX_CASCADE_STEPS = 12

_NO_PAIR = 0xFF


class Refills:
    """Random new pieces.

    With `samples`, board n gets the same pieces as board n + samples, so that moves are compared on
    equal luck.
    """

    def __init__(self, kinds: int, rng: np.random.Generator, samples: int | None = None) -> None:
        self._kinds = kinds
        self._rng = rng
        self._samples = samples

    def fill(self, batch: Batch, empty: Mask, board_numbers: Indices) -> None:
        if self._samples is None:
            places = np.flatnonzero(empty)
            batch.put(places, self._draw(places.shape))
        else:
            pieces = self._draw((*batch.shape[:2], self._samples))
            batch |= pieces.take(board_numbers % self._samples, axis=2) * empty.view(np.uint8)

    def _draw(self, shape: tuple[int, ...]) -> Batch:
        return self._rng.integers(1, self._kinds + 1, shape, dtype=np.uint8)


class Simulator:
    """Clearing, falling and refilling. Pieces fall past `holes`, a (rows, cols) mask that all boards share.

    With `specials`, four in a line leave a blasting piece and five a piece to tap.
    """

    def __init__(self, holes: Mask | None = None, *, specials: bool = False) -> None:
        self._holes = holes if holes is not None and holes.any() else None
        self._specials = specials

    def settle(
        self, batch: Batch, refills: Refills | None = None, struck: Mask | None = None
    ) -> tuple[Batch, NDArray[np.int32]]:
        """The boards once nothing more clears, and the number of pieces cleared on each.

        Without `refills` emptied cells stay EMPTY, which gives the part of the cascade that is certain.
        `struck` cells are cleared along with the first lines.
        """
        numbers = np.arange(batch.shape[2])
        pieces = np.zeros(len(numbers), np.int32)
        settled = active = batch.copy()
        cleared = lines(active) if struck is None else lines(active) | struck
        for _ in range(MAX_CASCADE_STEPS):
            pieces[numbers] += self._clear(active, cleared)
            if refills is not None:
                refills.fill(active, self._outside_holes(active == EMPTY), numbers)
            if active is not settled:
                settled[:, :, numbers] = active
            cleared = lines(active)
            going_on = np.flatnonzero(cleared.any(axis=(0, 1)))
            if not len(going_on):
                break
            numbers = numbers[going_on]
            active, cleared = active.take(going_on, axis=2), cleared.take(going_on, axis=2)
        return settled, pieces

    def refilled(self, batch: Batch, refills: Refills) -> tuple[Batch, NDArray[np.int32]]:
        """Like `settle`, for boards that have EMPTY cells to fill first."""
        batch = batch.copy()
        refills.fill(batch, self._outside_holes(batch == EMPTY), np.arange(batch.shape[2]))
        return self.settle(batch, refills)

    def _clear(self, batch: Batch, cleared: Mask) -> NDArray[np.uint16]:
        """Remove those cells and what they blast, and let the rest fall, in place. Returns the counts."""
        cleared = with_blasts(batch, cleared)
        pieces = count(cleared)
        if self._specials:
            left = _specials_left(batch)
            stays = left != EMPTY
            np.copyto(batch, left, where=stays)
            cleared = cleared & ~stays
        if self._holes is None:
            fall(batch, cleared)
        else:
            # With each column's holes moved to its top, the pieces fall as on a plain board.
            order = np.argsort(~self._holes, axis=0, kind="stable"), np.arange(batch.shape[1])
            packed = batch[order]
            fall(packed, cleared[order])
            batch[order] = packed
        return pieces

    def _outside_holes(self, mask: Mask) -> Mask:
        return mask if self._holes is None else mask & ~self._holes[:, :, None]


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
        starts = _threes(along)
        marks[:-2] |= starts
        marks[1:-1] |= starts
        marks[2:] |= starts
    return in_line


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


def _threes(kinds: Batch) -> Mask:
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


def with_blasts(batch: Batch, cleared: Mask) -> Mask:
    """Those cells, and the pieces that the blasting ones among them take along."""
    if not np.bitwise_or.reduce(batch, axis=None) & BLAST:
        return cleared
    unspent = (batch & BLAST) != 0
    while (set_off := unspent & cleared).any():
        unspent ^= set_off
        tall = set_off.copy()
        tall[1:] |= set_off[:-1]
        tall[:-1] |= set_off[1:]
        cleared = cleared | tall
        cleared[:, 1:] |= tall[:, :-1]
        cleared[:, :-1] |= tall[:, 1:]
    pieces: Mask = cleared & (batch != EMPTY)
    return pieces


def _specials_left(batch: Batch) -> Batch:
    """The special that each long line leaves, in its second cell for four and its third for more."""
    kinds = kinds_of(batch)
    left = np.zeros_like(batch)
    for along, marks in ((kinds, left), (kinds.swapaxes(0, 1), left.swapaxes(0, 1))):
        threes = _threes(along)
        fours = threes[:-1] & threes[1:]
        if not fours.any():
            continue
        fives = fours[:-1] & fours[1:]
        fours[1:] &= ~threes[:-2]
        fives &= fours[:-1]
        fours[:-1] &= ~fives
        np.copyto(marks[1:-2], along[1:-2] | BLAST, where=fours)
        np.copyto(marks[2:-2], TAPPABLE, where=fives)
    return left
