"""How well each patch bears out its nearest look.

The nearest look is only a candidate. Each measure here refuses one way of being near and wrong.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.kinds.looks import VIVID
from vision.patches import (
    AREA,
    RADIUS,
    RING,
    WINDOW,
    Flags,
    Floats,
    Indices,
    X,
    Y,
    dots,
    floats,
    inner,
    lengths,
    middle_value,
    warp,
)

_MOST_MISFIT = 0.9  # Parts a piece under a floating score from something else.
_MOST_TINT = 22  # Parts a compressed or blinking piece from the nearest colour that a game uses for another.
_MOST_GLOW_TINT = 15
_LEAST_LEAD = 0.2  # Parts a sparkling piece from one that could be either of two kinds.
_MOST_ASTRAY = 0.55  # Of _STEP: about a seventh of a cell.
_LEAST_STRENGTH = 0.6  # Parts a blinking piece from a fading one.
_MOST_RESHAPED = 0.11  # Parts flames and badges from another shape of the same colour.
_ODD_BACKDROP = 80  # Parts a chequer's other colour from a dialog's paper.
_MOST_PRINT_MISFIT = 0.4  # Dark lettering on white paper fits a panda as well as 0.5.
_FAINTEST = 40  # A look nearer than this to the backdrop is judged as if it were not.

_STEP = 0.25  # In cells.
_ASTRAY = np.hstack(
    [warp(dx=_STEP), warp(dx=-_STEP), warp(dy=_STEP), warp(dy=-_STEP), warp(scale=0.7)]
) - np.tile(np.eye(AREA, dtype=np.float32), 5)
_OUTER = floats(RADIUS > 0.27)
_CORE = floats(np.maximum(abs(X), abs(Y)) < 0.3)
BODY_PIXELS = 31
_IN_PLACE = floats([_MOST_ASTRAY] * 5 + [1 - _LEAST_STRENGTH])


class Fit(NamedTuple):
    """Patches, each with its nearest look laid over it. Each array has one entry a patch."""

    looks: Indices
    distances: Floats
    """To every look, less a constant of the patch's."""
    own: Floats
    """How the patch's backdrop differs from the common one."""
    left: Floats
    """What the look leaves unexplained."""
    astray: Floats
    """0 at the look, 1 at the look moved right, left, down or up, shrunk, or faded out; one column each."""

    @property
    def in_place(self) -> Flags:
        """False for a piece that slides, falls, shrinks or fades, and for a flat patch of its colour."""
        return np.asarray((self.astray < _IN_PLACE).all(axis=1))

    @property
    def offsets(self) -> Floats:
        """About how far right and down each piece is from its look, in cells."""
        return floats((self.astray[:, 0:4:2] - self.astray[:, 1:4:2]) * (_STEP / 2))

    def only(self, at: Indices) -> "Fit":
        return Fit(self.looks[at], self.distances[at], self.own[at], self.left[at], self.astray[at])


@dataclass(frozen=True)
class Evidence:
    """Each array has one entry a patch."""

    distance: Floats
    """The root mean square of what the look leaves unexplained."""
    misfit: Floats
    """That, over the look's own contrast."""
    tint: Floats
    """How far the colour of the piece's body is from the look's."""
    colours: Floats
    """The look's body colour, and in `shifts` the way from it to the piece's."""
    shifts: Floats
    lead: Floats
    """1 at the look, 0 halfway to the nearest look of another kind."""
    offsets: Floats
    in_place: Flags
    """As in `Fit`, and not hidden by a backdrop of its own colour."""
    reshaped: Floats
    """The area gained or lost along the outline, over the look's."""
    may_be_print: Flags
    """Whether the look is of a dull colour, and the cell's backdrop is not the board's."""

    def verdict(self) -> tuple[Flags, Flags]:
        """Which patches are their looks, and which of those only as glowing versions."""
        in_shape = (
            (self.misfit < np.where(self.may_be_print, _MOST_PRINT_MISFIT, _MOST_MISFIT))
            & (self.lead > _LEAST_LEAD)
            & self.in_place
            & (self.reshaped < _MOST_RESHAPED)
        )
        if np.count_nonzero(glowing := in_shape & (self.tint >= _MOST_TINT)):
            # A vivid body may be paler or brighter, as under stripes or when selected.
            glowing &= _glow_tint(self.colours, self.shifts) < _MOST_GLOW_TINT
        return glowing | (in_shape & (self.tint < _MOST_TINT)), glowing


class Expected:
    """Looks as they would appear on one backdrop, in opponent colours."""

    def __init__(
        self, paint: Floats, openness: Floats, body: Indices, behind: Floats, are_tiles: bool
    ) -> None:
        """`paint` is colour times coverage, `openness` what is not covered, `body` the surest pixels."""
        self.behind = behind
        self.patches = paint + openness[:, None] * behind
        self.weighted = np.ascontiguousarray((self.patches * WINDOW).reshape(len(paint), -1).T)
        self.energies = inner(self.patches, self.patches)
        self.showing = np.einsum("lcp,lp->cl", self.patches, openness * WINDOW)
        self._openness, self._are_tiles = openness, are_tiles
        self._body = body[:, None] + np.arange(0, 3 * AREA, AREA)[:, None]
        core = (1 - openness) * _CORE
        self._core = (core / core.sum(axis=1, keepdims=True))[..., None]
        pieces = self.patches - behind
        self._contrast = np.maximum(np.sqrt(inner(pieces, pieces)), _FAINTEST)
        self._colour = middle_value(np.take_along_axis(pieces, body[:, None], axis=2))
        # The same error of light or compression moves a vivid colour farther.
        self._chroma = np.hypot(*(self._colour + behind[:, 0]).T[1:])
        self._vividness = np.maximum(self._chroma / 105, 1)
        self._area = (1 - openness) @ WINDOW
        shape = self.patches - (self.patches @ WINDOW)[..., None]
        moved = (pieces.reshape(-1, AREA) @ _ASTRAY).reshape(len(paint), 3, -1, AREA).swapaxes(1, 2)
        moves = moved.reshape(len(paint), -1, 3 * AREA)
        # The constant speaks for a plain tile, which has no contrast of its own.
        shape *= WINDOW / (inner(shape, shape) + (400 if are_tiles else 30))[:, None, None]
        moves /= (moves * moves).sum(axis=2, keepdims=True) + 1
        self._probes = np.concatenate([moves, -shape.reshape(len(paint), 1, -1)], axis=1)

    def fit(self, seen: Floats, distances: Floats, best: Indices, own: Floats) -> Fit:
        left = seen - self.patches.take(best, axis=0)
        left -= self._openness.take(best, axis=0)[:, None] * own
        astray = np.vecdot(self._probes.take(best, axis=0), left.reshape(-1, 1, 3 * AREA))
        return Fit(best, distances, own, left, astray)

    def weigh(self, fit: Fit, rival: Indices) -> Evidence:
        best, _, own, left, _ = fit
        openness, squares = self._openness[best], dots(left, left)
        distance = np.sqrt(squares @ WINDOW)

        body = left.take(self._body[best] + np.arange(0, left.size, 3 * AREA)[:, None, None])
        # The median drops eyes and sparkles. The mean is the truer for a look stored as coarse blocks.
        median, mean = middle_value(body), (left @ self._core[best])[..., 0]
        tint = np.sqrt(np.minimum(np.vecdot(median, median), 1.5 * np.vecdot(mean, mean)))
        tint /= self._vividness[best]

        # Each pixel votes, so that a few under a white sparkle cannot outweigh the rest.
        rival_openness = self._openness[rival]
        towards = self.patches[rival] - self.patches[best] + (rival_openness - openness)[:, None] * own
        apart = dots(towards, towards) + 1
        votes = np.minimum(np.maximum(dots(left, towards) / apart, -0.3), 1)
        weights = np.minimum(apart, 80**2) * (1.1 - openness * rival_openness)
        lead = 1 - 2 * ((votes * weights) @ WINDOW) / (weights @ WINDOW)

        colour = self._colour[best] - own[..., 0]
        showing = np.vecdot(colour, colour)
        size = np.maximum(showing, _FAINTEST**2)[:, None]
        gained = (colour[:, None] @ left)[:, 0] / size
        other_colour = np.sqrt(np.maximum(squares / size - gained * gained, 0))
        outline = np.maximum(np.minimum(gained, openness), -gained * _OUTER)
        reshaped = np.maximum(outline - other_colour - 0.1, 0) @ WINDOW / self._area[best]
        # A tile's outline is its cell's, so a change shows as another colour near the rim.
        if self._are_tiles:
            ring = left[:, :, RING] - median[..., None]
            reshaped = np.maximum(
                reshaped, (lengths(ring) > _FAINTEST).sum(axis=1) / np.float32(2 * RING.sum())
            )

        colours = self._colour[best] + self.behind[:, 0]
        misfit = distance / self._contrast[best]
        odd_backdrop = lengths(own)[:, 0]
        # A panel of a piece's colour is that piece on a backdrop that hides it.
        is_hidden = (odd_backdrop > _FAINTEST) & (showing < _FAINTEST**2 / 4)
        may_be_print = (odd_backdrop > _ODD_BACKDROP) & (self._chroma[best] < VIVID)
        in_place = fit.in_place & ~is_hidden
        return Evidence(
            distance, misfit, tint, colours, median, lead, fit.offsets, in_place, reshaped, may_be_print
        )


def _glow_tint(colours: Floats, tints: Floats) -> Floats:
    """What is left of each tint that is neither more of the same colour nor more white."""
    (_, red, yellow), (lighter, redder, yellower) = colours.T, tints.T
    chroma = np.hypot(red, yellow) + 1
    more_vivid = (redder * red + yellower * yellow) / (chroma * chroma)
    is_glow = (chroma > VIVID) & (abs(more_vivid - 0.1) < 0.6) & (lighter > 0)
    return floats(np.where(is_glow, abs(redder * yellow - yellower * red) / chroma, np.inf))
