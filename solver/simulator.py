"""The simulator: clears, wear on a level's layers, gravity and refills, on many boards at once."""

from collections.abc import Callable

import numpy as np

from solver.batch import (
    BLOCKER,
    DROP,
    EMPTY,
    FIRST_KIND,
    UNREAD,
    Batch,
    Cells,
    Indices,
    Mask,
    Scores,
    beside,
    count,
    is_piece,
    kinds_of,
    matches,
)
from solver.rules import PLAIN_RULES, Footing, Reach, Rules
from solver.specials import homing, specials_left, with_blasts

# With three or four kinds, random refills keep a cascade going almost for ever.
MOST_WAVES = 12

Gain = Callable[[Batch, Mask, int], Scores]
"""What it is worth on each board to clear those cells, in that wave of a cascade, from 0."""
Refills = Callable[[Cells, Mask, Indices], None]
"""Puts new pieces in those cells. The indices are the boards' numbers in the batch that is being settled."""


def pieces_cleared(batch: Batch, cleared: Mask, wave: int) -> Scores:
    return count(cleared).astype(np.float32)


def unseen_refills(cells: Cells, empty: Mask, numbers: Indices) -> None:
    cells[empty] = UNREAD


def random_refills(kinds: int, rng: np.random.Generator, samples: int | None = None) -> Refills:
    """With `samples`, boards n and n + samples get the same pieces, so moves are compared on equal luck."""

    def draw(*shape: int) -> Cells:
        return rng.integers(FIRST_KIND, FIRST_KIND + kinds, shape, dtype=np.uint8)

    def fill(cells: Cells, empty: Mask, numbers: Indices) -> None:
        if samples is None:
            places = np.flatnonzero(empty)
            cells.put(places, draw(len(places)))
        else:
            cells |= draw(*cells.shape[:2], samples).take(numbers % samples, axis=2) * empty.view(np.uint8)

    return fill


def fall(cells: Cells, gaps: Mask, fixed: Mask | None = None) -> None:
    """Empty the gaps and let what is above drop into them, in place. A `fixed` cell holds up its column."""
    # From the top down, each gap pulls all above it down by one. Masks beat np.where tenfold.
    pulls = -gaps.view(np.uint8)
    cells &= ~pulls
    # Each stretch of loose cells in a column gets a number, from 1, and a gap pulls only its own stretch.
    stretches = None if fixed is None else (fixed.cumsum(axis=0, dtype=np.uint8) + 1) * ~fixed
    for row in (np.flatnonzero(gaps[1:].any(axis=(1, 2))) + 1).tolist():
        falling = cells[:row] & pulls[row]
        if stretches is not None:
            falling *= stretches[:row] == stretches[row]
        cells[:row] ^= falling
        cells[1 : row + 1] |= falling


def fall_past(cells: Cells, gaps: Mask, passed: Mask, fixed: Mask | None) -> None:
    """The same, where what falls skips the `passed` cells."""
    cells *= ~gaps
    for gap in np.flatnonzero(gaps.any(axis=(1, 2))).tolist():
        takers = gaps[gap] & ~passed[: gap + 1]
        if fixed is not None:
            takers &= ~np.logical_or.accumulate(fixed[gap::-1])[::-1]
        carried = np.zeros_like(cells[0])
        for row, takes in enumerate(takers):
            exchanged = (cells[row] ^ carried) * takes
            cells[row] ^= exchanged
            carried ^= exchanged


class Simulator:
    """Pieces fall past `holes`, a (rows, cols) mask that the boards share. A plain batch skips the layers.

    A thing to bring down leaves from its column's last cell.
    """

    def __init__(
        self, holes: Mask | None = None, rules: Rules = PLAIN_RULES, *, has_drops: bool = False
    ) -> None:
        self._rules, self._leaves = rules, rules.leaves
        self._holes = holes[:, :, None] if holes is not None and holes.any() else None
        self._exits: tuple[Indices, Indices] | None = None
        if holes is not None and has_drops:
            self._exits = len(holes) - 1 - holes[::-1].argmin(axis=0), np.arange(holes.shape[1])
        self._may_home = any(each.reach is Reach.HOMING for each in self._leaves.values())
        if self._holes is not None:
            # With each column's holes moved to its top, the pieces fall as on a plain board.
            self._packed = (
                np.argsort(~self._holes[:, :, 0], axis=0, kind="stable"),
                np.arange(self._holes.shape[1]),
            )

    def settle(
        self,
        batch: Batch,
        refills: Refills | None = None,
        struck: Mask | None = None,
        gain: Gain = pieces_cleared,
        waves: int = MOST_WAVES,
    ) -> Scores:
        """Play every cascade out in place, and give its gain. `struck` cells go with the first lines.

        Without `refills` emptied cells stay EMPTY, which gives the part of the cascade that is certain.
        """
        numbers, gains = np.arange(len(batch)), np.zeros(len(batch), np.float32)
        active, hit = batch, matches(batch.cells, self._rules)
        if struck is not None:
            hit |= struck & is_piece(batch.cells)
        for wave in range(waves):
            cleared = with_blasts(active.cells, hit)
            if self._may_home:
                cleared = _with_homing(active, cleared)
            gains[numbers] += gain(active, cleared, wave)
            self.clear(active, cleared)
            if refills:
                refills(active.cells, self.open_cells(active), numbers)
            if active is not batch:
                batch.put(numbers, active)
            hit = matches(active.cells, self._rules)
            if not len(going_on := np.flatnonzero(hit.any(axis=(0, 1)))):
                break
            numbers, active, hit = numbers[going_on], active.take(going_on), hit.take(going_on, axis=2)
        return gains

    def clear(self, batch: Batch, cleared: Mask) -> None:
        """One wave, in place: those pieces go, long matches leave their specials, and the rest fall."""
        cells = batch.cells
        gaps = taken = self.taken(batch, cleared)
        if batch.needs is not None:
            for index in np.flatnonzero(batch.needs.any(axis=1)).tolist():
                collected = count(taken & (kinds_of(cells) == FIRST_KIND + index)).view(np.int16)
                batch.needs[index] -= np.minimum(collected, batch.needs[index])
        if self._leaves:
            left = specials_left(cells, self._rules)
            np.copyto(cells, left, where=left != EMPTY)
            gaps = taken & (left == EMPTY)
        if batch.layers is not None:
            batch.layers[0] &= ~cleared
            _wear(cells, batch.layers, taken)
            gaps = gaps | self._empty(cells)
        self._close(batch, gaps)
        while self._exits and (arrived := cells[self._exits] == DROP).any():
            gaps = np.zeros_like(gaps)
            gaps[self._exits] = arrived
            self._close(batch, gaps)

    def taken(self, batch: Batch, cleared: Mask) -> Mask:
        """The pieces that go, when those cells are cleared."""
        if batch.layers is None or not self._rules.locks_shield:
            return cleared
        return np.asarray(cleared & ~batch.layers[0])

    def _close(self, batch: Batch, gaps: Mask) -> None:
        cells = batch.cells
        fixed, passed = self._holding(batch), self._obstacles(batch, Footing.PASSED)
        self._fall(cells, gaps, fixed, passed)
        if batch.layers is not None and self._rules.lock_footing == Footing.FALLING:
            self._fall(batch.layers[0].view(np.uint8), gaps, fixed, passed)

    def spread(self, batch: Batch, before: Mask, rng: np.random.Generator) -> None:
        """At a move's end, in place. `before` is where the blockers were when it began."""
        blockers = batch.cells == BLOCKER
        open_to_it = beside(blockers) & is_piece(batch.cells) & (blockers >= before).all(axis=(0, 1))
        draws = (rng.random(blockers.shape[:2], np.float32)[..., None] + 1) * open_to_it
        batch.cells[open_to_it & (draws == draws.max(axis=(0, 1)))] = BLOCKER

    def _holding(self, batch: Batch) -> Mask | None:
        """The cells that hold up their columns."""
        held = self._obstacles(batch, Footing.HOLDING)
        if self._holes is not None and self._rules.holes_hold:
            held = np.broadcast_to(self._holes, batch.cells.shape) | (False if held is None else held)
        return held if held is not None and held.any() else None

    def _obstacles(self, batch: Batch, footing: Footing) -> Mask | None:
        """The locks and blockers that have it, if any do."""
        rules = self._rules
        if batch.layers is None or footing not in (rules.lock_footing, rules.blocker_footing):
            return None
        found = (batch.cells == BLOCKER) & (rules.blocker_footing == footing)
        found |= batch.layers[0] & (rules.lock_footing == footing)
        return found if found.any() else None

    def _fall(self, cells: Cells, gaps: Mask, fixed: Mask | None, passed: Mask | None) -> None:
        if passed is not None:
            fall_past(cells, gaps, passed if self._holes is None else passed | self._holes, fixed)
        elif self._holes is None or self._rules.holes_hold:
            fall(cells, gaps, fixed)
        else:
            packed = cells[self._packed]
            fall(packed, gaps[self._packed], None if fixed is None else fixed[self._packed])
            cells[self._packed] = packed

    def open_cells(self, batch: Batch) -> Mask:
        """The empty cells that new pieces get to. Games differ in which one slides, so chance decides."""
        if batch.layers is None or self._rules.dispenses or (held := self._holding(batch)) is None:
            return self._empty(batch.cells)
        fed = ~held
        for row in range(1, len(fed)):
            above = fed[row - 1]
            if self._holes is not None and self._rules.holes_hold:
                above = above | self._holes[row - 1]
            if self._rules.slides:
                pieces, above = above if self._holes is None else above & ~self._holes[row - 1], above.copy()
                above[1:] |= pieces[:-1]
                above[:-1] |= pieces[1:]
            fed[row] &= above
        return fed & self._empty(batch.cells)

    def _empty(self, cells: Cells) -> Mask:
        empty: Mask = cells == EMPTY
        return empty if self._holes is None else empty & ~self._holes


def _wear(cells: Cells, layers: Mask, cleared: Mask) -> None:
    """A clear takes its target and the blockers beside it, or cracks what has more layers."""
    _, targets, uncracked, deep = layers
    hit = (cells == BLOCKER) & beside(cleared)
    cells *= ~hit | uncracked
    targets &= ~cleared | uncracked
    spared = ~(hit | cleared)
    uncracked &= spared | deep
    deep &= spared


def _with_homing(batch: Batch, cleared: Mask) -> Mask:
    """Each homing special among them takes one more piece: the lowest of those that would wear a layer."""
    flights = count(cleared & homing(batch.cells))
    if not flights.any():
        return cleared
    aims = is_piece(batch.cells) & ~cleared
    if batch.layers is not None:
        wears = aims & (batch.layers[0] | batch.layers[1] | beside(batch.cells == BLOCKER))
        aims = np.where(wears.any(axis=(0, 1)), wears, aims)
    ranks = aims.reshape(-1, len(batch))[::-1].cumsum(axis=0)[::-1].reshape(aims.shape)
    return np.asarray(cleared | aims & (ranks <= flights))
