"""The moves that follow in a sampled future: on each board, the one that is certain to gain most."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from solver.batch import UNREAD, Batch, Indices, Mask, Scores, is_piece, kinds_of, lines, swap_cells
from solver.rules import SetOff, Special
from solver.specials import special_code, struck_from, with_blasts


class _Choices(NamedTuple):
    parents: Indices
    children: Batch
    struck: Mask
    cost: float


def make_best_moves(
    batch: Batch, gain: Callable[[Batch, Mask], Scores], costs: Mapping[Special, float]
) -> tuple[Mask, Scores]:
    """Swaps in place. Gives the cells that are struck, and the cost of the special that each board spends.

    `gain` is given boards with a move made, and the cells that it clears.
    """
    struck, spent = np.zeros(batch.cells.shape, np.bool_), np.zeros(len(batch), np.float32)
    cells, leads = batch.cells.copy(), np.full_like(spent, -np.inf)
    for parents, children, hit, cost in _choices(batch, costs):
        gains = gain(children, hit) - cost
        ranked: Indices = np.lexsort((-gains, parents))
        best = ranked[np.unique(parents[ranked], return_index=True)[1]]
        best = best[gains[best] > leads[parents[best]]]
        at = parents[best]
        cells[:, :, at], struck[:, :, at] = children.cells[:, :, best], hit[:, :, best]
        leads[at], spent[at] = gains[best], cost
    batch.cells = cells
    return struck, spent


def _choices(batch: Batch, costs: Mapping[Special, float]) -> Iterator[_Choices]:
    rows, cols, boards = batch.cells.shape
    parents, swaps = batch.legal_swaps()
    if len(parents):
        children = batch.after(parents, swaps)
        yield _Choices(parents, children, lines(children.cells), 0)
    free, pairs = (batch.cells * ~batch.fixed()).reshape(-1, boards), swap_cells(rows, cols)
    kinds = kinds_of(free)
    has_a_partner = (kinds > UNREAD)[pairs[::-1]]
    for special, cost in costs.items():
        sides, swaps, parents = np.nonzero((free == special_code(special))[pairs] & has_a_partner)
        if not len(parents):
            continue
        origins, partners = pairs[sides, swaps], pairs[1 - sides, swaps]
        is_swapped = special.set_off is SetOff.SWAPPED
        children = batch.after(parents, swaps) if is_swapped else batch.take(parents)
        after = children.cells
        hit = struck_from(after, partners if is_swapped else origins, special, kinds[partners, parents])
        yield _Choices(parents, children, with_blasts(after, hit & is_piece(after) | lines(after)), cost)
