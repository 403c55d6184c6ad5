"""The colour cast that the screen is under. A flash passes, and so must not change it."""

import math

import numpy as np

from vision.kinds import Cast, Palette
from vision.read import Survey, cast_in

_EVERY_S = 0.5
_WELL_READ = 0.9  # Of the cells where a piece is expected.


class Casting:
    def __init__(self) -> None:
        self.cast = Cast()
        self._proposed: Cast | None = None
        self._asked_at = -math.inf

    def has_changed(self, survey: Survey, palette: Palette, now: float) -> bool:
        if now - self._asked_at < _EVERY_S:
            return False
        is_first, self._asked_at, before = self._asked_at == -math.inf, now, self._proposed
        pieces, unread = map(np.count_nonzero, (survey.pieces, survey.unknown & ~survey.gaps))
        is_well_read = survey.light.is_plain and pieces >= _WELL_READ * (pieces + unread)
        self._proposed = None if is_well_read else cast_in(survey, palette, self.cast)
        if self._proposed is None or not (is_first or before == self._proposed):
            return False
        self.cast = self._proposed
        return True
