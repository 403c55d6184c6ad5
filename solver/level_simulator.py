"""Many levels played at once: boards as in `batch`, with blockers, locks and targets of their own."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.batch import (
    EMPTY,
    KIND_BITS,
    TAPPABLE,
    UNREAD,
    Batch,
    Indices,
    Mask,
    count,
    kinds_of,
    legal,
    matches,
    swap_cells,
)
from solver.rules import Match, Rules
from solver.simulator import Filler
from solver.specials import long_matches, specials_left, with_blasts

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
    uncracked: Mask
    """The blockers and targets that the next clear will leave."""

    def take(self, boards: Indices) -> "Levels":
        parts = (self.blockers, self.locked, self.targets, self.uncracked)
        return Levels(self.cells.take(boards, axis=2), *(part.take(boards, axis=2) for part in parts))

    def going_with(self, hit: Mask) -> Mask:
        """The pieces that are cleared when those cells are hit."""
        is_piece = ~self.blockers & (self.cells != DROP) & (self.cells != EMPTY)
        going: Mask = with_blasts(self.cells, hit) & is_piece
        return going

    def legal(self) -> Mask:
        """As `batch.legal`, without the swaps that move a locked piece."""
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

    def __init__(self, holes: Mask, rules: Rules) -> None:
        self._rules, self._holes = rules, holes[:, :, None]
        self._order = np.argsort(~holes, axis=0, kind="stable"), np.arange(holes.shape[1])
        self._is_cell = ~holes[self._order][:, :, None]

    def step(self, levels: Levels, cleared: Mask, refills: Filler | None, numbers: Indices) -> None:
        """Clear those cells, let the rest fall and refill, in place."""
        hit = levels.blockers & beside(cleared)
        broken = hit & ~levels.uncracked
        left = specials_left(levels.cells, self._rules) if self._rules.leaves else EMPTY
        levels.cells *= ~(cleared | broken)
        levels.cells |= left
        levels.blockers &= ~broken
        levels.locked &= ~cleared
        levels.targets &= ~cleared | levels.uncracked
        levels.uncracked &= ~(hit | cleared)
        # With each column's holes moved to its top, the pieces fall as on a plain board.
        packed, loose = levels.cells[self._order], ~(levels.blockers | levels.locked)[self._order]
        for row in np.flatnonzero(((packed == EMPTY) & self._is_cell).any(axis=(1, 2))).tolist():
            pulled = np.logical_and.accumulate(loose[:row][::-1])[::-1] & (packed[row] == EMPTY)
            falling = packed[:row] * pulled
            packed[:row] ^= falling
            packed[1 : row + 1] |= falling
        levels.cells[self._order] = packed
        if refills is not None:
            refills.fill(levels.cells, (levels.cells == EMPTY) & self._fed(levels), numbers)

    def _fed(self, levels: Levels) -> Mask:
        """The cells that pieces can get to. Games differ in which one slides, so that is left to chance."""
        fed = ~(levels.blockers | levels.locked)
        if not self._rules.slides:
            return np.logical_and.accumulate(fed) & ~self._holes
        for row in range(1, len(fed)):
            above = fed[row - 1].copy()
            pieces = above & ~self._holes[row - 1]
            above[1:] |= pieces[:-1]
            above[:-1] |= pieces[1:]
            fed[row] &= above
        return fed & ~self._holes

    def settle(
        self,
        levels: Levels,
        worths: "CellWorths | None",
        refills: Filler | None,
        numbers: Indices,
        struck: Mask | None = None,
    ) -> Worths:
        """Play every cascade out in place, and give its worth. `numbers` pick each board's refills."""
        gains, at = np.zeros(len(numbers), np.float32), np.arange(len(numbers))
        active, cleared = levels, matches(levels.cells, self._rules)
        cleared = cleared if struck is None else cleared | struck
        for wave in range(_MOST_CASCADE_STEPS):
            cleared = active.going_with(cleared)
            if worths:
                gains[at] += worths.of_clear(active, cleared) + wave * worths.combo * count(cleared)
            self.step(active, cleared, refills, numbers[at])
            if active is not levels:
                for name, part in vars(active).items():
                    getattr(levels, name)[:, :, at] = part
            cleared = matches(active.cells, self._rules)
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
    specials: dict[Match, float]
    drop: Worths | None = None
    """For each thing to bring down that lies above the cell."""
    kind: int = 0
    of_kind: float = 0
    combo: float = 0
    """What a piece gains with each clear of a cascade."""

    def of_clear(self, levels: Levels, cleared: Mask) -> Worths:
        boards = cleared.shape[2]
        broken = cleared & levels.locked | levels.blockers & beside(cleared)
        parts = ((self.piece, cleared), (self.target, cleared & levels.targets), (self.obstacle, broken))
        gains = sum(worth.ravel() @ cells.reshape(-1, boards) for worth, cells in parts)
        for match, places in long_matches(kinds_of(levels.cells), self.specials):
            gains += self.specials[match] * count(places)
        if self.drop is not None:
            above = (levels.cells == DROP).cumsum(axis=0, dtype=np.uint8)
            gains += self.drop.ravel() @ (above * cleared).reshape(-1, boards)
        if self.kind:
            gains += self.of_kind * (cleared & (levels.cells & KIND_BITS == self.kind)).sum(axis=(0, 1))
        return np.asarray(gains, np.float32)
