"""Pictures of a game's pieces outside its board, such as those beside a goal's number."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image
from vision.kinds import Look, Palette, matcher_for
from vision.patches import AREA, MIDDLE, SIDE, Floats, backdrop_of, floats, lengths, opponent

_STEP = 1.13  # From one size to the next. A look is matched at 9% more or less too.
_NEAR_COLOUR = 30
_MOST_MISFIT = 0.45
_STANDS_OUT, _ALL_ROUND = 40, 0.8  # Parts an icon from a patch of sky that has its colour.


class Icon(NamedTuple):
    letter: str
    left: float
    top: float
    side: float
    misfit: float


def icons_in(image: Image, palette: Palette, least_px: float, most_px: float) -> list[Icon]:
    """The best first. `image` is a small part of a window."""
    sides = least_px * _STEP ** np.arange(np.log(min(most_px, *image.shape[:2]) / least_px) / np.log(_STEP))
    kept: list[Icon] = []
    for icon in sorted(
        (each for side in sides for each in _icons_of(image, side, palette)), key=lambda it: it.misfit
    ):
        if not any(_overlap(icon, other) for other in kept):
            kept.append(icon)
    return kept


def _icons_of(image: Image, side: float, palette: Palette) -> list[Icon]:
    scale, matcher = SIDE / side, matcher_for(palette)
    looks = dict(reversed(palette.piece_looks))  # Each kind's first.
    small = floats(cv2.resize(image[..., :3], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    windows = np.lib.stride_tricks.sliding_window_view(small, (SIDE, SIDE), axis=(0, 1))
    patches = windows.reshape(-1, 3, AREA)
    middles = floats([look.colours[:, MIDDLE].mean(axis=1) for look in looks.values()]).reshape(-1, 3).T
    apart = lengths(opponent(patches[..., MIDDLE].mean(axis=2, keepdims=True) - middles))
    if not len(at := np.flatnonzero((apart < _NEAR_COLOUR).any(axis=1))):
        return []
    match = matcher.match_on(matcher.expect(backdrop_of(patches[at])), patches[at])
    found = zip(at.tolist(), match.candidates.tolist(), match.evidence.misfit.tolist(), strict=True)
    return [
        Icon(palette.kinds[kind].letter, col / scale, row / scale, side, misfit)
        for place, kind, misfit in found
        if kind in looks and misfit < _MOST_MISFIT and _stands_out(patches[place], looks[kind])
        for row, col in [divmod(place, windows.shape[1])]
    ]


def _stands_out(patch: Floats, look: Look) -> bool:
    """A tile that fills its cell has no outline to show."""
    apart = lengths(opponent(patch[:, look.coverage < 0.2] - look.colour[:, None]))
    return bool((apart > _STANDS_OUT).sum() >= _ALL_ROUND * len(apart))


def _overlap(one: Icon, other: Icon) -> bool:
    offsets = (a + one.side / 2 - b - other.side / 2 for a, b in zip(one[1:3], other[1:3], strict=True))
    return max(map(abs, offsets)) < (one.side + other.side) / 3
