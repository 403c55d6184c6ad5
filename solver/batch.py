"""Many boards as one array: their cells' codes, their lines and their legal swaps.

Cells are a uint8 array shaped (rows, cols, boards). With the boards along the last axis, every rule is a
few whole-array operations on contiguous bytes, whatever the board's size.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.rules import Rules

Cells = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Scores = NDArray[np.float32]

# A cell's low four bits say what it holds: UNREAD is a piece of no known kind, and a DROP a thing to bring
# down. Twelve kinds follow. The high four bits say which special it is, if any.
EMPTY, BLOCKER, DROP, UNREAD, FIRST_KIND = range(5)
KIND_BITS = 0x0F

_NO_PAIR = 0xFF


@dataclass(slots=True)
class Batch:
    cells: Cells
    layers: Mask | None = None
    """Locked, targets, and what the next clear and the next two will only crack. Plain boards have none."""
    needs: NDArray[np.int16] | None = None
    """By kind's code, less FIRST_KIND: how many more are to be collected, where any are."""

    def __len__(self) -> int:
        return int(self.cells.shape[2])

    def take(self, boards: Indices) -> "Batch":
        layers = None if self.layers is None else self.layers.take(boards, axis=-1)
        needs = None if self.needs is None else self.needs.take(boards, axis=-1)
        return Batch(self.cells.take(boards, axis=-1), layers, needs)

    def put(self, boards: Indices, others: "Batch") -> None:
        self.cells[..., boards] = others.cells
        if self.layers is not None:
            self.layers[..., boards] = others.layers
        if self.needs is not None and others.needs is not None:
            self.needs[..., boards] = others.needs

    def fixed(self) -> Mask:
        """The blockers and the locked pieces."""
        blockers: Mask = self.cells == BLOCKER
        return blockers if self.layers is None else blockers | self.layers[0]

    def legal_swaps(self) -> tuple[Indices, Indices]:
        """Every swap that makes a line and moves no locked piece: its board's number, and its own."""
        rows, cols, boards = self.cells.shape
        allowed = legal(self.cells)
        if self.layers is not None:
            first, second = self.layers[0].reshape(rows * cols, boards)[swap_cells(rows, cols)]
            allowed &= ~(first | second)
        swaps, parents = np.divmod(np.flatnonzero(allowed), boards)
        return parents, swaps

    def after(self, boards: Indices, swaps: Indices) -> "Batch":
        """Those boards, each with its swap made and nothing cleared yet."""
        children = self.take(boards)
        children.cells = swapped(children.cells, swaps)
        return children


def kinds_of(cells: Cells) -> Cells:
    return cells & np.uint8(KIND_BITS)


def is_piece(cells: Cells) -> Mask:
    """What a clear can take."""
    return kinds_of(cells) >= UNREAD


def beside(cells: Mask) -> Mask:
    """The cells that share a side with one of these."""
    near = np.zeros_like(cells)
    near[1:] |= cells[:-1]
    near[:-1] |= cells[1:]
    near[:, 1:] |= cells[:, :-1]
    near[:, :-1] |= cells[:, 1:]
    return near


def count(mask: Mask) -> NDArray[np.uint16]:
    """How many cells are set on each board."""
    # A column's count fits a byte, and bytes are summed several times faster.
    by_column = mask.view(np.uint8).sum(axis=0, dtype=np.uint8)
    total: NDArray[np.uint16] = by_column.sum(axis=0, dtype=np.uint16)
    return total


def lines(cells: Cells) -> Mask:
    """The cells that are in a line of three or more."""
    kinds = kinds_of(cells)
    in_line = np.zeros(cells.shape, np.bool_)
    for along, marks in ((kinds, in_line), (kinds.swapaxes(0, 1), in_line.swapaxes(0, 1))):
        starts = threes(along)
        marks[:-2] |= starts
        marks[1:-1] |= starts
        marks[2:] |= starts
    return in_line


def square_corners(kinds: Cells) -> Mask:
    """The top left cell of each square of four alike."""
    pairs = (kinds[:-1] == kinds[1:]) & (kinds[1:] > UNREAD)
    corners = np.zeros(kinds.shape, np.bool_)
    corners[:-1, :-1] = pairs[:, :-1] & pairs[:, 1:] & (kinds[1:, :-1] == kinds[1:, 1:])
    return corners


def matches(cells: Cells, rules: Rules) -> Mask:
    """The cells that are in a line, or in a square where that is a match."""
    if not rules.square:
        return lines(cells)
    squares = square_corners(kinds_of(cells))
    squares[1:] |= squares[:-1]
    squares[:, 1:] |= squares[:, :-1]
    return lines(cells) | squares


@cache
def swap_cells(rows: int, cols: int) -> Indices:
    """The two flat cell indices of each swap, shaped (2, swaps): upright swaps, then sideways ones."""
    index = np.arange(rows * cols).reshape(rows, cols)
    upright = index[:-1].ravel(), index[1:].ravel()
    sideways = index[:, :-1].ravel(), index[:, 1:].ravel()
    return np.concatenate([upright, sideways], axis=1)


def legal(cells: Cells) -> Mask:
    """Which swaps make a line, shaped (swaps, boards) in the order of `swap_cells`."""
    rows, cols, boards = cells.shape
    kinds = kinds_of(cells)
    upright_pairs, sideways_pairs = _pairs(kinds), _pairs(kinds.swapaxes(0, 1))
    upright = _legal_upright(kinds, upright_pairs, sideways_pairs)
    sideways = _legal_upright(kinds.swapaxes(0, 1), sideways_pairs, upright_pairs).swapaxes(0, 1)
    return np.concatenate(
        [upright.reshape((rows - 1) * cols, boards), sideways.reshape(rows * (cols - 1), boards)]
    )


def swapped(cells: Cells, swaps: Indices) -> Cells:
    """A copy in which board n has had swap number `swaps[n]`."""
    rows, cols, boards = cells.shape
    first, second = swap_cells(rows, cols).take(swaps, axis=1) * boards + np.arange(boards)
    flat = cells.flatten()
    flat[first], flat[second] = flat[second], flat[first]
    return flat.reshape(cells.shape)


def threes(kinds: Cells) -> Mask:
    """Where three alike start, down the first axis."""
    alike = kinds[:-1] == kinds[1:]
    starts: Mask = alike[:-1] & alike[1:] & (kinds[2:] > UNREAD)
    return starts


def _pairs(kinds: Cells) -> tuple[Cells, Cells]:
    """The kind that a cell shares with the next, and with the next but one, down the first axis."""
    adjacent = kinds[:-1] | (kinds[:-1] != kinds[1:]).view(np.uint8) * np.uint8(_NO_PAIR)
    split = kinds[:-2] | (kinds[:-2] != kinds[2:]).view(np.uint8) * np.uint8(_NO_PAIR)
    return adjacent, split


def _legal_upright(kinds: Cells, along: tuple[Cells, Cells], across: tuple[Cells, Cells]) -> Mask:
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
    has_kind = kinds > UNREAD
    allowed: Mask = makes_line & has_kind[:-1] & has_kind[1:] & (upper != lower)
    return allowed
