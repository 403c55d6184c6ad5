"""The moves that follow in a sampled future: on each board, the one whose own clear is worth most."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from solver.batch import Indices, Mask, kinds_of, lines, swap_cells, swapped
from solver.level_simulator import CellWorths, Levels, Worths
from solver.rules import SetOff, Special
from solver.specials import special_code, struck_from


class _Choices(NamedTuple):
    parents: Indices
    levels: Levels
    struck: Mask
    cost: float


def make_best_moves(
    levels: Levels, worths: CellWorths, costs: Mapping[Special, float]
) -> tuple[Mask, Worths]:
    """Swaps in place. Gives the cells that are struck, and the cost of the special that each board spends."""
    struck, spent = np.zeros_like(levels.locked), np.zeros(levels.cells.shape[2], np.float32)
    cells, leads = levels.cells.copy(), np.full_like(spent, -np.inf)
    for parents, children, hit, cost in _choices(levels, costs):
        gains = worths.of_clear(children, hit) - cost
        ranked: Indices = np.lexsort((-gains, parents))
        best = ranked[np.unique(parents[ranked], return_index=True)[1]]
        best = best[gains[best] > leads[parents[best]]]
        at = parents[best]
        cells[:, :, at], struck[:, :, at] = children.cells[:, :, best], hit[:, :, best]
        leads[at], spent[at] = gains[best], cost
    levels.cells = cells
    return struck, spent


def _choices(levels: Levels, costs: Mapping[Special, float]) -> Iterator[_Choices]:
    rows, cols, boards = levels.cells.shape
    swaps, parents = np.divmod(np.flatnonzero(levels.legal()), boards)
    if len(parents):
        children = levels.take(parents)
        children.cells = swapped(children.cells, swaps)
        yield _Choices(parents, children, lines(children.cells), 0)
    free, pairs = (levels.cells * ~levels.locked).reshape(-1, boards), swap_cells(rows, cols)
    kinds = kinds_of(free)
    has_a_partner = (kinds != 0)[pairs[::-1]]
    for special, cost in costs.items():
        sides, swaps, parents = np.nonzero((free == special_code(special))[pairs] & has_a_partner)
        if not len(parents):
            continue
        children, origins, partners = levels.take(parents), pairs[sides, swaps], pairs[1 - sides, swaps]
        if special.set_off is SetOff.SWAPPED:
            children.cells, origins = swapped(children.cells, swaps), partners
        hit = struck_from(children.cells, origins, special.reach, kinds[partners, parents])
        yield _Choices(parents, children, children.going_with(hit | lines(children.cells)), cost)
