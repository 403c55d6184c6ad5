"""A track is one piece, from when it is first seen until it is cleared."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from solver import UNKNOWN, Cell, Match


class Origin(Enum):
    DEALT = auto()
    FELL_IN = auto()
    BORN = auto()  # Where a long match was made.
    APPEARED = auto()  # In place, as an offer does.


class Detection(NamedTuple):
    """What one frame shows in a cell at rest."""

    cell: Cell
    kind: str = UNKNOWN
    look: int | None = None
    """The number of a picture that is no kind's: an unknown thing's, or an emblem's."""
    is_marked: bool = False
    """Whether it is unlike the other pieces of its kind."""
    hue: str = UNKNOWN
    """The kind whose hues an unknown thing has."""
    is_veiled: bool = False
    is_glazed: bool = False

    @property
    def is_unread(self) -> bool:
        return self.kind == UNKNOWN and self.look is None

    @property
    def is_odd(self) -> bool:
        return self.look is not None or self.is_marked


@dataclass(eq=False)
class Track:
    """Only an odd one's origin says anything: a plain piece that turns odd gets another."""

    seen: Detection
    """As it was last read, though in its present cell."""
    origin: Origin
    match: Match | None = None
    """The one that left it; or for an unread track, that may have."""
    is_upright: bool = False
    """Whether that match was."""
    is_hidden: bool = False
    has_fallen: bool = False
    odd_since: float = 0
    moves: int = 0
    """Those that it has outlasted since it turned odd."""
    stays: int = 0
    """Those that it has outlasted in the last row or over a clear, since it last fell."""

    @property
    def cell(self) -> Cell:
        return self.seen.cell
