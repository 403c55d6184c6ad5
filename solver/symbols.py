"""What a cell can hold besides a kind, and the limits of a board."""

from enum import StrEnum

UNKNOWN = "?"
HOLE = "#"
SPECIAL = "*"
NOT_KINDS = frozenset((UNKNOWN, HOLE, SPECIAL))

MIN_SIDE = 4
MAX_SIDE = 16
MAX_KINDS = 12


class Special(StrEnum):
    """What a special piece does. A BLAST keeps its kind; the others read as SPECIAL and are tapped."""

    BLAST = "blast"  # clears its 3x3 when it is cleared
    CROSS = "cross"  # clears its row and column
    SHIFTER = "shifter"  # clears one kind
    TAP = "tap"  # does something that we don't know


class BoardError(ValueError):
    """The text or the cells make no board."""
