"""What is remembered of an unknown look, and of its time in one cell."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from solver import Cell
from vision.patches import Floats
from vision.read import Survey
from vision.track.cores import Core
from vision.track.motion import Step

SAME_OUTLINE = 0.08  # The part of a cell where two silhouettes differ.
LANDING_S = 0.3
MOST_LOOKS = 48
_FLICKER_S = 0.4  # Rays turn past within this.


@dataclass(eq=False)
class Unknown:
    number: int
    outline: Floats
    core: Core | None
    views: deque[Floats] = field(default_factory=lambda: deque(maxlen=MOST_LOOKS))
    landings: dict[int, float] = field(default_factory=dict)
    """When one last came into each column, as pieces do."""
    dealt: int = 0
    """How many came with this level."""
    shifts_colour: bool = False
    is_arranged: bool = False
    """In this level, as no deal would lay a kind out."""
    seen_s: float = 0

    def distance(self, view: Floats) -> float:
        return float(np.linalg.norm(np.array(self.views) - view, axis=1).min())

    def absorb(self, other: "Unknown") -> None:
        self.views.extend(other.views)
        self.landings |= other.landings
        self.dealt, self.seen_s = self.dealt + other.dealt, max(self.seen_s, other.seen_s)
        self.shifts_colour |= other.shifts_colour
        self.is_arranged |= other.is_arranged


@dataclass
class Stay:
    """One thing's time in one cell."""

    since: float
    core: Core | None
    outline: Floats
    arrival: Step | None
    dealt: bool
    """With the board, or into a gap."""
    odd_at: float = 0
    fell: bool = False
    unknown: Unknown | None = None
    view: Floats | float = 0  # As it was last recognised.

    def lasts(self, survey: Survey, cell: Cell, now: float) -> bool:
        """A glow or a spark may put a thing out of shape, or make a plain piece of it, and leave its core."""
        may_be_odd = survey.unknown[cell] or (survey.pieces[cell] and now - self.odd_at < _FLICKER_S)
        core = self.unknown.core if self.unknown else self.core
        patch = survey.patches[cell.row * survey.kinds.shape[1] + cell.col]
        return bool(core and may_be_odd and core.shows_in(patch))
