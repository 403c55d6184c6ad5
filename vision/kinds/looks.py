"""A look: the colours of one piece, how much of each pixel it covers, and its form as text."""

import base64
import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.patches import (
    MIDDLE,
    RADIUS,
    SIDE,
    Floats,
    floats,
    lengths,
    middle_value,
    opponent,
    own_backdrops,
)

VIVID = 55
"""Parts colours that are still told by their hue when paler from browns and greys."""
_VERSION = "1"
_BACKDROP_NOISE = 8  # Parts a backdrop's grain from the faintest edge of a piece.
_SOLID = 40  # A pixel this far from the backdrop may be all piece.
_SAME_COLOUR = 26  # Parts the shades of one piece from the nearest colours that games use for two.
_PALEST = 0.55  # How far towards white stripes and glows take a colour.


class PaletteError(ValueError):
    """A palette's data is damaged, or a change to it is impossible."""


@dataclass(frozen=True, eq=False)
class Look:
    colours: Floats
    """BGR, shaped (3, AREA), of the piece alone."""
    coverage: Floats
    """From 0, where only the backdrop shows, to 1."""

    @classmethod
    def whole(cls, patch: Floats) -> "Look":
        """The look of something that fills its cell."""
        return cls(patch, np.ones_like(RADIUS))

    @classmethod
    def lifted(cls, patch: Floats) -> "Look":
        """The look of a piece, parted from the backdrop that shows in the patch's corners."""
        backdrop = own_backdrops(patch[None])[0]
        apart = lengths(opponent(patch - backdrop)).reshape(SIDE, SIDE)
        nearby = np.maximum(floats(cv2.dilate(apart, np.ones((3, 3), np.uint8))), _SOLID)
        coverage = np.where(apart > _BACKDROP_NOISE, np.minimum(1.15 * apart / nearby, 1), 0)
        coverage = np.maximum(coverage, _enclosed(floats(coverage))).ravel()
        coverage[RADIUS < 0.15] = 1
        colours = backdrop + (patch - backdrop) / np.maximum(coverage, 0.05)
        return cls(floats(colours.clip(0, 255)), floats(coverage))

    @property
    def colour(self) -> Floats:
        """The main BGR colour: the median drops eyes and glints."""
        return middle_value(self.colours[:, MIDDLE & (self.coverage > 0.5 * self.coverage[MIDDLE].max())])

    @property
    def own_pixels(self) -> Floats:
        """Each pixel's weight in the mean HSV: none where the ground may show, and little near the rim."""
        weights = self.coverage**4 * np.exp(-((RADIUS / 0.33) ** 4)) + 1e-9
        return floats(weights / weights.sum())

    def shares_colour_with(self, other: "Look") -> bool:
        """Whether much of its middle has the other's main colour, or that colour made paler."""
        own = opponent(self.colours[:, MIDDLE & (self.coverage > 0.5 * self.coverage[MIDDLE].max())])
        main = opponent(other.colour[:, None])
        paler = opponent(255 - other.colour[:, None])
        palest = _PALEST if np.hypot(*main[1:, 0]) > VIVID else 0.15
        whitened = ((paler * (own - main)).sum(axis=0) / ((paler * paler).sum() + 1)).clip(-0.15, palest)
        return bool((lengths(own - main - whitened * paler) < _SAME_COLOUR).mean() > 0.45)

    def outline_distance(self, other: "Look") -> float:
        """The part of a cell that one covers and the other does not."""
        return float((abs(self.coverage - other.coverage) - 0.2).clip(0).mean())

    def encode(self, blocks: int = SIDE) -> str:
        """Version, colours as `blocks` x `blocks` means, and coverage, with colons between."""
        step = SIDE // blocks
        weights = (self.coverage + 1e-3).reshape(blocks, step, blocks, step)
        sums = (self.colours.reshape(3, *weights.shape) * weights).sum(axis=(2, 4))
        parts = (sums / weights.sum(axis=(1, 3)), self.coverage * 255)
        encoded = (base64.b64encode(part.round().astype(np.uint8).tobytes()).decode() for part in parts)
        return ":".join([_VERSION, *encoded])

    @classmethod
    def decode(cls, text: str) -> "Look":
        version, *parts = text.split(":")
        if version.isdecimal() and version != _VERSION:
            raise PaletteError("a piece's look is from a newer swappilot; update it, or calibrate again")
        try:
            colours, coverage = (np.frombuffer(base64.b64decode(p, validate=True), np.uint8) for p in parts)
            blocks = math.isqrt(len(colours) // 3)
            square = colours.reshape(3, blocks, blocks).repeat(SIDE // blocks, 1).repeat(SIDE // blocks, 2)
            look = cls(floats(square.reshape(3, SIDE * SIDE)), floats(coverage.reshape(SIDE * SIDE) / 255))
        except (ValueError, ZeroDivisionError):
            look = None
        if look is None or version != _VERSION or not look.coverage[MIDDLE].any():
            raise PaletteError(f"the look {text[:12]!r}... is damaged; calibrate again")
        return look


def _enclosed(coverage: Floats) -> Floats:
    """1 where the piece lies on all four sides: dark eyes on a dark backdrop belong to it."""
    solid = np.pad(coverage > 0.5, 1)
    inside = np.ones((SIDE, SIDE), bool)
    for turns in range(4):
        before = np.logical_or.accumulate(np.rot90(solid, turns))[:-2, 1:-1]
        inside &= np.rot90(before, -turns)
    return floats(inside)
