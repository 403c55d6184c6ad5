"""A piece's kind by its hues alone, for when its shape is hidden by a lock or is another, as a bomb's is."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vision.kinds import Palette, in_cone
from vision.patches import AREA, RADIUS, Flags, Floats, Indices, floats

_BINS = np.linspace(-np.pi, np.pi, 36, endpoint=False)
_SPREAD = np.radians(9)
_FOCUS = floats(np.exp(-((RADIUS / 0.33) ** 4)))
_LEAST_CHROMA, _VIVID = 35, 65  # Of 255, as a mean over the middle. A grey thing's hue is noise.
_RANKED = 3
_LEAD, _FOREIGN = 0.6, -0.5  # As mean log likelihoods: over the next kind's, and over chance.


class Hued(NamedTuple):
    nearest: Indices
    """Into `palette.kinds`, or -1 where no kind leads."""
    fits: Flags
    """Whether some kind explains the hues better than chance does."""
    is_foreign: Flags
    """Vivid, and in no kind's hues."""
    likeliest: Indices
    """For each, the few kinds that fit best, in order."""


class Hues:
    def __init__(self, palette: Palette) -> None:
        pieces = palette.piece_looks
        self._kinds = np.unique([index for index, _ in pieces]).astype(np.intp)
        looks = floats([look.colours for _, look in pieces]).reshape(-1, 3, AREA)
        own = _histograms(looks, floats([look.coverage**4 for _, look in pieces]).reshape(-1, AREA))[0]
        by_kind = (self._kinds[:, None] == [index for index, _ in pieces]) @ own
        # Heavy tails, since a bomb may be blue where its kind is purple.
        apart = abs((_BINS[:, None] - _BINS + np.pi) % (2 * np.pi) - np.pi)
        densities = by_kind @ (1 + (apart / _SPREAD) ** 2) ** -1.5
        self._log_densities = np.log(densities / densities.sum(axis=1, keepdims=True))

    def of(self, patches: Floats) -> Hued:
        if len(self._kinds) < 2:
            none, never = np.full((len(patches), _RANKED), -1), np.zeros(len(patches), bool)
            return Hued(none[:, 0], never, never, none)
        histograms, chromas = _histograms(patches, np.ones_like(patches[:, 0]))
        fits = histograms @ self._log_densities.T + np.log(len(_BINS))
        *_, second, first = np.sort(fits).T
        is_sure = (first - second > _LEAD) & (chromas > _LEAST_CHROMA)
        nearest = np.where(is_sure, self._kinds[fits.argmax(axis=1)], -1)
        likeliest = self._kinds[np.argsort(-fits).take(range(_RANKED), axis=1, mode="clip")]
        return Hued(nearest, first > 0, (first < _FOREIGN) & (chromas > _VIVID), likeliest)


@lru_cache(maxsize=8)
def hues_for(palette: Palette) -> Hues:
    return Hues(palette)


def _histograms(patches: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """Of hue, with the vivid pixels weighing most; and each patch's mean chroma."""
    if not len(patches):
        return np.zeros((0, len(_BINS)), np.float32), np.zeros(0, np.float32)
    across, up, _ = in_cone(patches).swapaxes(0, 1)
    chromas, weights = np.hypot(across, up), shares * _FOCUS
    bins = np.round((np.arctan2(up, across) + np.pi) / (2 * np.pi) * len(_BINS)) % len(_BINS)
    sums = ((bins[..., None] == np.arange(len(_BINS))) * (weights * chromas**2)[..., None]).sum(axis=1)
    means = (weights * chromas).sum(axis=1) / weights.sum(axis=1)
    return floats(sums / (sums.sum(axis=1, keepdims=True) + 1e-6)), floats(means)
