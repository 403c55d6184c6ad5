"""Ground that changes under a match is a target, and ground that outlasts matches is none."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solver import Cell
from vision.kinds import SAME_GROUND, Palette
from vision.patches import Flags, Floats, Indices, floats, from_opponent, lengths, opponent
from vision.read import OTHER_GROUND, Survey

_EVERY_S = 0.25
_PROOFS = 3  # Cells. A glow or a selection passes; a line of worn targets does not.
_KINDS_ON_IT = 3
_LASTS_S = 1.0
_MOST_TARGETS = 6
# Matched cells that kept their ground: so many, and so many for each that lost it. A target may have layers.
_STAYS_TO_REFUTE, _STAYS_A_WEAR = 9, 3


class Wear:
    def __init__(self, rows: int, cols: int) -> None:
        count = rows * cols
        self._first, self._last = np.full((2, count, 3, 1), np.nan, np.float32)
        self._since = np.zeros(count)
        self._kinds, self._first_kinds = np.full((2, count), -1)
        self._has_been_refilled = np.zeros(count, bool)
        self._followed_at = self._refilled_at = -np.inf
        self._matched_at = np.full((rows, cols), np.inf)  # Until what came of it has been seen.
        self._stays, self._wears = np.zeros((2, count), int)

    def note_match(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._matched_at[cell] = self._followed_at

    def follow(self, survey: Survey, palette: Palette, now: float) -> Palette:
        """The palette, with the colours of target that have been proved, and not refuted since."""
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
        self._judge_matches(shows, now)
        if palette.targets:
            is_refuted = self._refutes(opponent(floats(palette.targets).T[::-1]).T[..., None])
            if is_refuted.any():
                return replace(palette, targets=tuple(itertools.compress(palette.targets, ~is_refuted)))
        target = self._new_target(shows, palette)
        return replace(palette, targets=(*palette.targets, target)[-_MOST_TARGETS:]) if target else palette

    def _judge_matches(self, shows: Flags, now: float) -> None:
        due = shows & (now - self._matched_at.ravel() > _LASTS_S)
        self._matched_at.ravel()[due] = np.inf
        due &= self._wears == 0
        stays = lengths(self._last - self._first)[:, 0] < SAME_GROUND
        self._stays += due & stays
        self._wears += due & ~stays

    def _refutes(self, grounds: Floats) -> Flags:
        lay_on_it = lengths(grounds - self._first[..., 0].T) < SAME_GROUND
        return np.asarray(
            lay_on_it @ self._stays >= np.maximum(_STAYS_TO_REFUTE, lay_on_it @ self._wears * _STAYS_A_WEAR)
        )

    def _new_target(self, shows: Flags, palette: Palette) -> tuple[int, int, int] | None:
        # It must last while play goes on: a game may stand still with confetti in the air as a level ends.
        has_lasted = self._refilled_at - self._since > _LASTS_S
        is_worn = (lengths(self._last - self._first)[:, 0] > OTHER_GROUND) & has_lasted
        is_worn &= self._has_been_refilled & shows
        if np.count_nonzero(is_worn) < _PROOFS:
            return None
        # A large piece lends its colour to the ground round it. A real ground lies under any kind.
        is_worn &= _is_under_any_kind(self._first, self._first_kinds) & _is_under_any_kind(
            self._last, self._kinds
        )
        is_worn &= ~(palette.marks_a_target(self._first) | self._refutes(self._first))
        alike = (lengths(self._first - self._first[..., 0].T) < SAME_GROUND) & is_worn & is_worn[:, None]
        proofs = alike[alike.sum(axis=1).argmax()]
        # A new backdrop for the whole board proves nothing.
        if np.count_nonzero(proofs) < _PROOFS or np.ptp(self._since[is_worn]) < _LASTS_S:
            return None
        blue, green, red = from_opponent(self._first[proofs].mean(axis=0))[:, 0].clip(0, 255).round()
        return int(red), int(green), int(blue)


def _is_under_any_kind(grounds: Floats, kinds: Indices) -> Flags:
    is_same = lengths(grounds - grounds[..., 0].T) < SAME_GROUND
    return np.asarray((is_same @ (kinds[:, None] == np.unique(kinds))).sum(axis=1) >= _KINDS_ON_IT)
