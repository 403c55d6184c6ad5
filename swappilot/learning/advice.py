"""What a choice on a believed board must allow for, and the swaps that are made to settle a doubt."""

from collections.abc import Mapping
from typing import NamedTuple

import solver
from solver import UNKNOWN, Board, Cell, Move, Rules, Swap
from vision import Track


class Advice(NamedTuple):
    rules: Rules = solver.PLAIN_RULES
    untried: frozenset[Cell] = frozenset()
    """Specials that are to be set off before any other move is made."""
    trials: frozenset[Swap] = frozenset()
    """Swaps that come before even those, as each settles a doubt."""
    unpressable: frozenset[Cell] = frozenset()
    """Things that a piece may only be dragged onto."""
    fuse: int | None = None
    """The moves in which to match the urgent bombs."""
    duds: frozenset[Cell] = frozenset()
    """Things that were tried as specials, and did not go off."""
    tappable: frozenset[Cell] = frozenset()
    """Things of no known birth that have moved as only a piece does, and have not been tapped."""


def squares_under(rules: Rules, board: Board) -> frozenset[Swap]:
    """The swaps that only a square makes legal."""
    if not rules.square:
        return frozenset()
    return frozenset(solver.legal_swaps(board, rules)).difference(
        solver.legal_swaps(board, rules._replace(square=None))
    )


def is_taken_anyway(board: Board, move: Move, tracks: Mapping[Cell, Track]) -> bool:
    """Whether it makes a line though its ends be no specials, and so says nothing of how one is set off."""
    seen = (tracks[cell].seen for cell in move if cell in tracks and cell in board.specials)
    kinds = {each.cell: each.hue if each.kind == UNKNOWN else each.kind for each in seen}
    plain = Board(board.showing(kinds).cells)
    return isinstance(move, Swap) and bool(solver.cleared_by(plain, move, Rules(drops_move=True)))
