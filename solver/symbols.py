"""What a cell can hold besides a kind, and the limits of a board."""

from typing import NamedTuple

from solver.moves import Cell

UNKNOWN = "?"
HOLE = "#"
SPECIAL = "*"
NOT_KINDS = frozenset((UNKNOWN, HOLE, SPECIAL))

MIN_SIDE = 4
MAX_SIDE = 16
MAX_KINDS = 12


class Layers(NamedTuple):
    """What a level's cells have besides their symbols."""

    blockers: frozenset[Cell] = frozenset()
    """They read as HOLE, but can be worn away, and nothing falls past them."""
    empty: frozenset[Cell] = frozenset()
    """They read as UNKNOWN, and are known to hold nothing."""
    locked: frozenset[Cell] = frozenset()
    """Pieces that match, but cannot be moved."""
    targets: frozenset[Cell] = frozenset()
    """Ground that a clear wears away."""
    drops: frozenset[Cell] = frozenset()
    """Things to bring down to the bottom. They read as UNKNOWN."""
    cracked: frozenset[Cell] = frozenset()
    """Blockers and targets that a clear has hit already."""
    crumbling: frozenset[Cell] = frozenset()
    """Those of them that have been hit twice."""
    bombs: frozenset[Cell] = frozenset()
    """Pieces that count down, and lose the level unless they are matched in time."""
    urgent: frozenset[Cell] = frozenset()
    """Those of them that have little time left."""

    @property
    def are_to_be_worn(self) -> bool:
        return bool(self.blockers or self.locked or self.targets or self.drops)


class BoardError(ValueError):
    """The text or the cells make no board."""
