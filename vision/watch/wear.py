"""Ground that changes under a match is a target."""

from dataclasses import replace

import numpy as np

from vision.kinds import SAME_GROUND, Palette
from vision.patches import from_opponent, lengths
from vision.read import OTHER_GROUND, Survey

_EVERY_S = 0.25
_PROOFS = 3  # Cells. A glow or a selection passes; a line of worn targets does not.
_KINDS_ON_IT = 3
_LASTS_S = 1.0
_MOST_TARGETS = 6


class Wear:
    """`changed` are the cells whose ground is no longer what it was when they were studied."""

    def __init__(self, rows: int, cols: int) -> None:
        count = rows * cols
        self.changed = np.zeros((rows, cols), bool)
        self._first, self._last = np.full((2, count, 3, 1), np.nan, np.float32)
        self._since = np.zeros(count)
        self._kinds, self._first_kinds = np.full((2, count), -1)
        self._has_been_refilled = np.zeros(count, bool)
        self._followed_at = self._refilled_at = -np.inf

    def follow(self, survey: Survey, palette: Palette, now: float) -> Palette:
        """The palette, with any colour of target that has just been proved."""
        if now - self._followed_at < _EVERY_S or not survey.light.is_plain:
            return palette
        self._followed_at, shows = now, (survey.pieces & ~survey.locked & ~survey.specials).ravel()
        is_refilled = shows & (self._kinds >= 0) & (self._kinds != survey.kinds.ravel())
        self._has_been_refilled |= is_refilled
        self._refilled_at = now if is_refilled.any() else self._refilled_at
        self._kinds[shows] = survey.kinds.ravel()[shows]
        is_first = shows & np.isnan(self._first[:, 0, 0])
        self._first[is_first] = self._last[is_first] = survey.grounds[is_first]
        self._first_kinds[is_first] = self._kinds[is_first]
        differs = shows & (lengths(survey.grounds - self._last)[:, 0] > SAME_GROUND)
        self._last[differs], self._since[differs | is_first] = survey.grounds[differs], now
        self.changed |= differs.reshape(self.changed.shape)

        # It must last while play goes on: a game may stand still with confetti in the air as a level ends.
        has_lasted = self._refilled_at - self._since > _LASTS_S
        is_worn = (lengths(self._last - self._first)[:, 0] > OTHER_GROUND) & has_lasted
        worn = self._first[is_worn & self._has_been_refilled & shows]
        # A new backdrop for the whole board proves nothing.
        if (
            len(worn) < _PROOFS
            or np.ptp(self._since[is_worn]) < _LASTS_S
            or len(palette.targets) >= _MOST_TARGETS
        ):
            return palette
        # The little ground that shows round a large piece takes its colour. A target lies under any kind.
        lay_on_it = lengths(worn - self._first[..., 0].T) < SAME_GROUND
        is_new = np.array([len(set(self._first_kinds[cells])) >= _KINDS_ON_IT for cells in lay_on_it])
        is_new &= ~palette.marks_a_target(worn)
        alike = (lengths(worn - worn[..., 0].T) < SAME_GROUND) & is_new & is_new[:, None]
        if alike.sum(axis=1).max() < _PROOFS:
            return palette
        blue, green, red = (
            from_opponent(worn[alike[alike.sum(axis=1).argmax()]].mean(axis=0))[:, 0].clip(0, 255).round()
        )
        return replace(palette, targets=(*palette.targets, (int(red), int(green), int(blue))))
