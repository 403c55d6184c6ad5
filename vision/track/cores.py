"""Knows a thing by the very middle of its cell, whatever glows or turns round it."""

from dataclasses import dataclass

import numpy as np

from vision.patches import CORE, Flags, Floats, lengths, opponent
from vision.read import Survey

_SAME_COLOUR, _LEAST_SHARE = 22, 0.7
_FLAT = 6  # As a deviation. Parts the plainest face from a cover's paper.


@dataclass(frozen=True, eq=False)
class Core:
    colours: Floats

    def is_like(self, other: "Core") -> bool:
        return bool(self._matches(other.colours))

    def shows_in(self, patches: Floats) -> Flags:
        return self._matches(patches[..., CORE])

    def _matches(self, colours: Floats) -> Flags:
        alike = lengths(opponent(colours - self.colours)) < _SAME_COLOUR
        return np.asarray(
            (alike.mean(axis=-1) >= _LEAST_SHARE) & (colours.std(axis=-1).max(axis=-1) >= _FLAT)
        )


def core_of(patch: Floats, survey: Survey, odd: Flags) -> Core | None:
    """None if it tells nothing apart: it is flat, or that of a plain piece under sparks."""
    core = Core(patch[:, CORE])
    is_plain = np.count_nonzero(core.shows_in(survey.patches[(survey.pieces & ~odd).ravel()])) > 1
    return None if is_plain or not core.shows_in(patch) else core
