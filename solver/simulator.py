"""Many plain boards played at once."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from solver.batch import EMPTY, Batch, Indices, Mask, count, fall, matches
from solver.rules import PLAIN_RULES, Rules
from solver.specials import specials_left, with_blasts

# With three or four kinds, random refills keep a cascade going almost for ever.
MAX_CASCADE_STEPS = 12


class Filler(Protocol):
    def fill(self, batch: Batch, empty: Mask, board_numbers: Indices) -> None: ...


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
    """Clearing, falling and refilling. Pieces fall past `holes`, a (rows, cols) mask that boards share."""

    def __init__(self, holes: Mask | None = None, rules: Rules = PLAIN_RULES) -> None:
        self._holes = holes if holes is not None and holes.any() else None
        self._rules, self._leaves_specials = rules, bool(rules.leaves)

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
        cleared = matches(active, self._rules)
        cleared = cleared if struck is None else cleared | struck
        for _ in range(MAX_CASCADE_STEPS):
            pieces[numbers] += self._clear(active, cleared)
            if refills is not None:
                refills.fill(active, self._outside_holes(active == EMPTY), numbers)
            if active is not settled:
                settled[:, :, numbers] = active
            cleared = matches(active, self._rules)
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
        if self._leaves_specials:
            left = specials_left(batch, self._rules)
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
