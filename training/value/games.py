"""The games that the solver's weights are learned on: many at once, on 7x7 with seven kinds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.batch import (
    EMPTY,
    FIRST_KIND,
    KIND_BITS,
    Batch,
    Cells,
    Indices,
    Mask,
    count,
    legal,
    lines,
    swapped,
)
from solver.simulator import Simulator, fall, random_refills
from solver.value import TRAINED_SIDE

KINDS = 7

# A tick is the time that a piece takes to fall one cell, about 0.1 s. The swap's includes the gesture.
_SWAP_TICKS, _CLEAR_TICKS, _RESHUFFLE_TICKS = 2, 2, 10
_MOST_SWAPS_A_TICK = 3
_UNSEEN = 0x80  # A flag on a refill that has not yet come to rest.

Amounts = NDArray[np.float32]


class Choices(NamedTuple):
    """What each game could do next: the game's number, and the board as known once the choice is made."""

    games: Indices
    boards: Cells


class CarefulGames:
    """One swap at a time. Time is counted in swaps, and a reshuffle takes none."""

    def __init__(self, games: int, rng: np.random.Generator) -> None:
        self._rng, self._refills = rng, random_refills(KINDS, rng)
        self.cells = self._dealt(games)

    def choices(self) -> Choices:
        games, _, self._swapped = _successors(self.cells)
        return Choices(games, self._swapped)

    def play(self, chosen: Indices) -> tuple[Amounts, Amounts]:
        """Make those choices. Returns the pieces that each game cleared and the time that it took."""
        self.cells = self._swapped.take(chosen, axis=2)
        pieces = Simulator().settle(Batch(self.cells), self._refills)
        self._deal_again(_is_dead(self.cells))
        return pieces, np.ones(len(pieces), np.float32)

    def _dealt(self, games: int) -> Cells:
        cells = FIRST_KIND + self._rng.integers(
            KINDS, size=(TRAINED_SIDE, TRAINED_SIDE, games), dtype=np.uint8
        )
        Simulator().settle(Batch(cells), self._refills)
        dead = lines(cells).any(axis=(0, 1)) | _is_dead(cells)
        if dead.any():
            cells[:, :, dead] = self._dealt(int(dead.sum()))
        return cells

    def _deal_again(self, dead: Mask) -> None:
        if dead.any():
            self.cells[:, :, dead] = self._dealt(int(dead.sum()))


class FastGames(CarefulGames):
    """A set of swaps among the pieces at rest, once a tick."""

    def __init__(self, games: int, rng: np.random.Generator) -> None:
        super().__init__(games, rng)
        self._moving_ticks = np.zeros_like(self.cells)
        self._clearing_ticks = np.zeros_like(self.cells)
        self._swap_keys = rng.integers(1 << 40, size=len(legal(self.cells)))

    def choices(self) -> Choices:
        hidden = self._hidden()
        usable = self.cells * ~hidden
        games = np.flatnonzero(legal(usable).any(axis=0))
        usable, cells = usable.take(games, axis=2), self.cells.take(games, axis=2)
        may_wait = np.flatnonzero(hidden[0][:, games].any(axis=0))
        found = [(games[may_wait], cells.take(may_wait, axis=2))]
        keys = games << 48  # equal for the same swaps in another order
        for _ in range(_MOST_SWAPS_A_TICK):
            parents, swaps, after = _successors(usable)
            keys, distinct = np.unique(keys[parents] + self._swap_keys[swaps], return_index=True)
            parents, after = parents[distinct], after.take(distinct, axis=2)
            touched = lines(after) | (after != usable.take(parents, axis=2))
            usable = after * ~_with_cells_above(touched)
            games, cells = games[parents], swapped(cells.take(parents, axis=2), swaps[distinct])
            found.append((games, cells))
        self._games = np.concatenate([games for games, _ in found])
        self._swapped = np.concatenate([cells for _, cells in found], axis=2)
        known = self._swapped * (self._swapped < _UNSEEN)
        fall(known, (self._clearing_ticks != 0).take(self._games, axis=2))
        return Choices(self._games, known)

    def play(self, chosen: Indices) -> tuple[Amounts, Amounts]:
        before = self.cells.copy()
        self.cells[:, :, self._games[chosen]] = self._swapped.take(chosen, axis=2)
        pieces = self._start_clearing(_SWAP_TICKS + _CLEAR_TICKS)
        self._moving_ticks |= (self.cells != before) * np.uint8(_SWAP_TICKS)
        self._tick()
        pieces += self._start_clearing(_CLEAR_TICKS)
        hidden = self._hidden()
        self.cells &= KIND_BITS | hidden * np.uint8(_UNSEEN)
        dead = (count(hidden) == 0) & _is_dead(self.cells)
        self._deal_again(dead)
        return pieces, (1 + _RESHUFFLE_TICKS * dead).astype(np.float32)

    def _hidden(self) -> Mask:
        return _with_cells_above((self._moving_ticks | self._clearing_ticks) != 0)

    def _start_clearing(self, ticks: int) -> Amounts:
        matched = lines(self.cells * ((self._moving_ticks | self._clearing_ticks) == 0))
        self._clearing_ticks |= matched * np.uint8(ticks)
        return count(matched).astype(np.float32)

    def _tick(self) -> None:
        gone = self._clearing_ticks == 1
        self._clearing_ticks -= self._clearing_ticks != 0
        self._moving_ticks -= self._moving_ticks != 0
        self._moving_ticks += np.cumsum(gone[::-1], axis=0, dtype=np.uint8)[::-1]
        refill_ticks = self._moving_ticks[0].copy()
        for layer in (self.cells, self._moving_ticks, self._clearing_ticks):
            fall(layer, gone)
        empty = self.cells == EMPTY
        self._refills(self.cells, empty, np.arange(self.cells.shape[2]))
        self.cells |= empty * np.uint8(_UNSEEN)
        self._moving_ticks |= empty * refill_ticks


def _successors(cells: Cells) -> tuple[Indices, Indices, Cells]:
    """Every legal swap of every board: the board's number, the swap's number, and the board swapped."""
    parents, swaps = Batch(cells).legal_swaps()
    return parents, swaps, Batch(cells).after(parents, swaps).cells


def _is_dead(cells: Cells) -> Mask:
    return np.asarray(~legal(cells).any(axis=0))


def _with_cells_above(mask: Mask) -> Mask:
    spread = mask.copy()
    for row in reversed(range(len(mask) - 1)):
        spread[row] |= spread[row + 1]
    return spread
