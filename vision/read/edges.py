"""Whether an outer row or column stands apart from the rest, as a bar of boosters does."""

from typing import NamedTuple

import numpy as np

from vision.patches import Flags
from vision.read.occlusion import OTHER_GROUND
from vision.read.reader import Survey

SIDES = range(4)
"""Top, right, bottom and left: the quarter turns that bring each to the top."""
_OFF_LATTICE = 0.025  # In cells. No edge of a hundred real boards is so far from the line beside it.


class Edge(NamedTuple):
    is_short: bool
    is_off_lattice: bool
    is_an_island: bool
    has_its_own_ground: bool

    @property
    def is_apart(self) -> bool:
        """A level's row may be so too, and only play can tell."""
        return self.is_off_lattice or self.is_an_island or (self.is_short and self.has_its_own_ground)

    @property
    def is_a_bar(self) -> bool:
        return self.is_off_lattice and self.has_its_own_ground


def edge_of(survey: Survey, side: int, at_rest: Flags) -> Edge | None:
    """None where too few pieces are at rest to tell."""
    shape = survey.pieces.shape
    pieces = np.rot90(survey.pieces & at_rest, side)
    inner = np.flatnonzero(pieces[1:].any(axis=1)) + 1
    if not (pieces[0].any() and len(inner)):
        return None
    filled = np.rot90(survey.pieces | survey.things | survey.blockers | survey.locked, side).sum(axis=1)
    shifts = np.rot90(survey.offsets[:, 1 - side % 2].reshape(shape), side) * (1 if side in (1, 2) else -1)
    grounds = np.rot90(survey.grounds.reshape(*shape, 3), side)
    apart = np.linalg.norm(grounds[0, pieces[0], None] - grounds[1:][pieces[1:]], axis=2).min(axis=1)
    outwards = np.median(shifts[0, pieces[0]]) - np.median(shifts[inner[0], pieces[inner[0]]])
    return Edge(
        is_short=bool(filled[0] < filled[1:].max()),
        is_off_lattice=bool(outwards > _OFF_LATTICE),
        is_an_island=bool(np.rot90(survey.holes & ~survey.blockers, side)[1, pieces[0]].all()),
        has_its_own_ground=bool(np.median(apart) > OTHER_GROUND),
    )
