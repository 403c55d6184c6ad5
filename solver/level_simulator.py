"""Many levels played at once: boards as in `simulator`, with blockers, locks and targets of their own."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.simulator import (
    EMPTY,
    KIND_BITS,
    TAPPABLE,
    UNREAD,
    Batch,
    Indices,
    Mask,
    Refills,
    kinds_of,
    legal,
    lines,
    swap_cells,
    with_blasts,
)

Worths = NDArray[np.float32]

DROP = UNREAD | TAPPABLE
"""A thing to bring down. It falls, and nothing clears it."""
_MOST_CASCADE_STEPS = 6


@dataclass
class Levels:
    """Each array is shaped (rows, cols, boards). A blocker's cell is not EMPTY."""

    cells: Batch
    blockers: Mask
    locked: Mask
    targets: Mask

    def take(self, boards: Indices) -> "Levels":
        parts = (self.blockers, self.locked, self.targets)
        return Levels(self.cells.take(boards, axis=2), *(part.take(boards, axis=2) for part in parts))

    def legal(self) -> Mask:
        """As `simulator.legal`, without the swaps that move a locked piece."""
        rows, cols, boards = self.cells.shape
        first, second = self.locked.reshape(rows * cols, boards)[swap_cells(rows, cols)]
        allowed: Mask = legal(self.cells) & ~first & ~second
        return allowed


def beside(cells: Mask) -> Mask:
    """The cells that share a side with one of these."""
    near = np.zeros_like(cells)
    near[1:] |= cells[:-1]
    near[:-1] |= cells[1:]
    near[:, 1:] |= cells[:, :-1]
    near[:, :-1] |= cells[:, 1:]
    return near


class LevelSimulator:
    """A clear takes its lock and its target, and the blockers beside it. Only `holes` let pieces past."""

    def __init__(self, holes: Mask) -> None:
        self._order = np.argsort(~holes, axis=0, kind="stable"), np.arange(holes.shape[1])
        self._is_cell = ~holes[self._order][:, :, None]

    def step(self, levels: Levels, cleared: Mask, refills: Refills | None, numbers: Indices) -> None:
        """Clear those cells, let the rest fall and refill, in place."""
        broken = levels.blockers & beside(cleared)
        levels.cells *= ~(cleared | broken)
        levels.blockers &= ~broken
        levels.locked &= ~cleared
        levels.targets &= ~cleared
        # With each column's holes moved to its top, the pieces fall as on a plain board.
        packed, loose = levels.cells[self._order], ~(levels.blockers | levels.locked)[self._order]
        for row in np.flatnonzero(((packed == EMPTY) & self._is_cell).any(axis=(1, 2))).tolist():
            pulled = np.logical_and.accumulate(loose[:row][::-1])[::-1] & (packed[row] == EMPTY)
            falling = packed[:row] * pulled
            packed[:row] ^= falling
            packed[1 : row + 1] |= falling
        if refills is not None:
            refills.fill(
                packed, (packed == EMPTY) & self._is_cell & np.logical_and.accumulate(loose), numbers
            )
        levels.cells[self._order] = packed

    def settle(
        self,
        levels: Levels,
        worths: "CellWorths",
        refills: Refills | None,
        numbers: Indices,
        struck: Mask | None = None,
    ) -> Worths:
        """Play every cascade out in place, and give its worth. `numbers` pick each board's refills."""
        gains, at = np.zeros(len(numbers), np.float32), np.arange(len(numbers))
        active, cleared = levels, lines(levels.cells) if struck is None else lines(levels.cells) | struck
        for _ in range(_MOST_CASCADE_STEPS):
            cleared = with_blasts(active.cells, cleared) & ~active.blockers & (active.cells != DROP)
            gains[at] += worths.of_clear(active, cleared)
            self.step(active, cleared, refills, numbers[at])
            if active is not levels:
                for name, part in vars(active).items():
                    getattr(levels, name)[:, :, at] = part
            cleared = lines(active.cells)
            if not len(going_on := np.flatnonzero(cleared.any(axis=(0, 1)))):
                break
            at, active, cleared = at[going_on], active.take(going_on), cleared.take(going_on, axis=2)
        return gains


@dataclass(frozen=True)
class CellWorths:
    """What it is worth to clear a piece or wear away a layer in each cell, and each of the rest anywhere."""

    piece: Worths
    target: Worths
    obstacle: Worths
    special: float
    drop: float = 0
    """For each row that one comes down."""
    kind: int = 0
    of_kind: float = 0

    def of_clear(self, levels: Levels, cleared: Mask) -> Worths:
        boards = cleared.shape[2]
        broken = cleared & levels.locked | levels.blockers & beside(cleared)
        parts = ((self.piece, cleared), (self.target, cleared & levels.targets), (self.obstacle, broken))
        gains = sum(worth.ravel() @ cells.reshape(-1, boards) for worth, cells in parts)
        gains += self.special * _specials_made(levels.cells)
        if self.drop:
            gains += self.drop * ((levels.cells == DROP).cumsum(axis=0, dtype=np.uint8) * cleared).sum(
                axis=(0, 1)
            )
        if self.kind:
            gains += self.of_kind * (cleared & (levels.cells & KIND_BITS == self.kind)).sum(axis=(0, 1))
        return np.asarray(gains, np.float32)


def _specials_made(cells: Batch) -> Worths:
    """Each four in a line and each corner counts one, and so five in a line count two."""
    kinds, made = kinds_of(cells), np.zeros(cells.shape[2], np.float32)
    upright, level = np.zeros((2, *cells.shape), np.bool_)
    for along, marks in ((kinds, upright), (kinds.swapaxes(0, 1), level.swapaxes(0, 1))):
        pairs = (along[1:] == along[:-1]) & (along[1:] > 0)
        threes = pairs[1:] & pairs[:-1]
        made += (threes[1:] & threes[:-1]).sum(axis=(0, 1))
        for step in range(3):
            marks[step : step + len(threes)] |= threes
    return np.asarray(made + (upright & level).sum(axis=(0, 1)), np.float32)
