"""Which known look, if any, each patch shows.

A patch is taken to be a look laid on a flat backdrop, under the board's light. The nearest look is only a
candidate: it must then pass a test on each part of the `Evidence`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver import HOLE
from vision.looks import VIVID, Look
from vision.patches import (
    AREA,
    CORNERS,
    RADIUS,
    WINDOW,
    Flags,
    Floats,
    Indices,
    backdrop_of,
    floats,
    inner,
    lengths,
    middle_value,
    opponent,
    squared_distances,
    warp,
)

FULL_LIGHT = np.ones((3, 1), np.float32)

_SIZES = (1, 0.91, 1.09)  # A selected piece pulses, and a game's pieces fill more or less of their cells.
_STEP = 0.25  # In cells.
_ASTRAY = np.hstack(
    [warp(dx=_STEP), warp(dx=-_STEP), warp(dy=_STEP), warp(dy=-_STEP), warp(scale=0.7)]
) - np.tile(np.eye(AREA, dtype=np.float32), 5)
_MOST_MISFIT = 0.9  # Parts a piece under a floating score from something else.
_MOST_TINT = 22  # Parts a compressed or blinking piece from the nearest colour that a game uses for another.
_MOST_GLOW_TINT = 15
_MOST_GLOWING = 2  # Of one kind. More are a paler kind that has not been learned.
_LEAST_LEAD = 0.25  # Parts a sparkling piece from one that could be either of two kinds.
_MOST_ASTRAY = 0.55  # About a seventh of a cell.
_LEAST_STRENGTH = 0.6  # Parts a blinking piece from a fading one.
_MOST_RESHAPED = 0.11  # Parts flames and badges from another shape of the same colour.
_HOLE_DISTANCE = 16
_OWN_BACKDROP = 0.9  # How much of a cell's own backdrop colour is forgiven, as on a chequer.
_BODY_PIXELS = 31


@dataclass(frozen=True)
class Evidence:
    """For each patch, how it compares with its nearest look."""

    misfit: Floats
    """The root mean square of what the look leaves unexplained, over the look's own contrast."""
    tint: Floats
    """How far the median colour of the piece's body is from the look's."""
    glow_tint: Floats
    """The same, once a coloured body may be paler or brighter, as under stripes or when selected."""
    lead: Floats
    """1 at the look, 0 halfway to the nearest look of another kind."""
    astray: Floats
    """0 at the look, 1 at the look moved right, left, down or up, or shrunk; one column each."""
    strength: Floats
    """The piece's contrast over the look's: low when it fades, or on a flat patch of its colour."""
    reshaped: Floats
    """The area gained or lost along the outline, over the look's."""
    distance: Floats

    @property
    def offsets(self) -> Floats:
        """About how far right and down each piece is from its look, in cells."""
        return (self.astray[:, 0:4:2] - self.astray[:, 1:4:2]) * (_STEP / 2)

    @property
    def in_shape(self) -> Flags:
        """Whether it has the look's form, at rest, whatever its colour."""
        return np.asarray(
            (self.misfit < _MOST_MISFIT)
            & (self.lead > _LEAST_LEAD)
            & (self.astray.max(axis=1) < _MOST_ASTRAY)
            & (self.strength > _LEAST_STRENGTH)
            & (self.reshaped < _MOST_RESHAPED)
        )


@dataclass(frozen=True)
class Match:
    kinds: Indices
    """Each patch's kind, or -1."""
    looks: Indices
    """Each patch's nearest look, convincing or not, as `Matcher.pictures` takes them."""
    evidence: Evidence
    light: Floats
    """The gain of blue, green and red since the looks were learned, shaped (3, 1)."""
    backdrops: Floats
    """Each cell's backdrop in opponent colours, shaped (cells, 3, 1). Right only where the kind is known."""


class Matcher:
    """Looks, kind by kind, laid out for speed. Kinds with one symbol are not rivals."""

    def __init__(self, looks: Sequence[Sequence[Look]], symbols: Sequence[str]) -> None:
        # With no look at all, one that is far from every colour keeps the arithmetic the same.
        flat = [(index, look) for index, own in enumerate(looks) for look in own]
        flat = flat or [(-1, Look.whole(np.full((3, AREA), 1e4, np.float32)))]
        coverage = np.stack([look.coverage for _, look in flat])
        paint = np.stack([look.colours * look.coverage for _, look in flat])
        self._count = len(flat)
        self._kinds = np.tile([index for index, _ in flat], len(_SIZES))
        self._symbols = np.array([*map(ord, symbols), 0])[self._kinds]
        self._fills = np.tile(coverage.min(axis=1) > 0.99, len(_SIZES))
        self._paint = np.concatenate([paint @ warp(size) for size in _SIZES])
        self._open = 1 - np.concatenate([coverage @ warp(size) for size in _SIZES])
        self._paint[self._fills] = np.tile(paint, (len(_SIZES), 1, 1))[self._fills]
        self._open[self._fills] = 0
        self._opponent_paint = opponent(self._paint)
        self._body = np.argsort(self._open + RADIUS * 0.5)[:, :_BODY_PIXELS]
        self.shows_corners = bool(np.median(self._open[: self._count, CORNERS]) > 0.5)
        self._open_weights = self._open * WINDOW
        self._open_area = (self._open_weights * self._open).sum(axis=1) + 0.005

    def match(self, patches: Floats, light: Floats | None = None) -> Match:
        """Match a whole board. `light` is the light last seen, where that is known."""
        backdrop = backdrop_of(patches)
        lit = self._light(patches, backdrop, FULL_LIGHT if light is None else light)
        if light is None and abs(lit - 1).max() > 0.08:
            lit = self._light(patches, backdrop, lit)
        return self.match_in(patches, backdrop, lit)

    def match_in(self, patches: Floats, backdrop: Floats, light: Floats = FULL_LIGHT) -> Match:
        """Match any patches, given the backdrop and the light."""
        behind = opponent(backdrop / light)
        seen = opponent(patches / light)
        expected = self._opponent_paint + self._open[:, None] * behind
        weighted = (expected * WINDOW).reshape(len(expected), -1)
        plain = inner(seen, seen)[:, None] - 2 * seen.reshape(len(seen), -1) @ weighted.T
        plain += np.einsum("ij,ij->i", weighted, expected.reshape(len(expected), -1))
        # What is left where the backdrop shows is, in the main, this cell's own backdrop colour.
        left = (seen.reshape(-1, AREA) @ self._open_weights.T).reshape(len(seen), 3, -1)
        left -= np.einsum("lcp,lp->cl", expected, self._open_weights)
        distances = plain - np.einsum("ncl,ncl->nl", left, left) * (_OWN_BACKDROP / self._open_area)

        cells, best = np.arange(len(seen)), distances.argmin(axis=1)
        rivals = np.where(self._symbols == self._symbols[best, None], np.inf, distances)
        rival = rivals.argmin(axis=1)
        own_backdrop = (left[cells, :, best] / self._open_area[best, None])[..., None]
        evidence = self._weigh(seen, expected, best, rival, behind, own_backdrop)
        in_shape = evidence.in_shape
        convincing = in_shape & (evidence.tint < _MOST_TINT)
        glowing = in_shape & ~convincing & (evidence.glow_tint < _MOST_GLOW_TINT)
        if glowing.any():
            symbols = self._symbols[best]
            convincing |= glowing & (np.bincount(symbols, glowing)[symbols] <= _MOST_GLOWING)
        # A hole has no faces or specials, and much that is no hole looks a little like one.
        convincing &= (self._symbols[best] != ord(HOLE)) | (evidence.distance < _HOLE_DISTANCE)
        return Match(
            np.where(convincing, self._kinds[best], -1), best, evidence, light, behind + own_backdrop
        )

    def pictures(self, looks: Sequence[int]) -> tuple[Floats, Floats]:
        """These looks' opponent colours, multiplied by their coverage; and their coverage."""
        return self._opponent_paint[list(looks)], 1 - self._open[list(looks)]

    def _weigh(
        self, seen: Floats, expected: Floats, best: Indices, rival: Indices, behind: Floats, own: Floats
    ) -> Evidence:
        count = len(seen)
        openness = self._open[best]
        look = expected[best] + openness[:, None] * own
        left = seen - look
        distance = np.sqrt(inner(left, left))
        piece = look - (behind + own)
        contrast = np.sqrt(inner(piece, piece))

        at_body = (np.arange(count * 3).reshape(count, 3, 1) * AREA) + self._body[best][:, None]
        tint = middle_value(left.take(at_body))
        towards_rival = expected[rival] + self._open[rival][:, None] * own - look
        # Each pixel votes, so that a few under a white sparkle cannot outweigh the rest.
        apart = np.einsum("ncp,ncp->np", towards_rival, towards_rival) + 1
        votes = (np.einsum("ncp,ncp->np", left, towards_rival) / apart).clip(-0.3, 1)
        weights = np.minimum(apart, 80**2) * (1.1 - openness * self._open[rival]) * WINDOW
        lead = 1 - 2 * (votes * weights).sum(axis=1) / weights.sum(axis=1)

        moves = (piece.reshape(-1, AREA) @ _ASTRAY).reshape(count, 3, -1, AREA)
        along = np.einsum("ncmp,ncp->nm", moves, left)
        astray = along / (np.einsum("ncmp,ncmp->nm", moves, moves) + 1)

        shape = expected[best] - (expected[best] @ WINDOW)[..., None]
        # The constant speaks for a plain tile, which has no contrast of its own.
        strength = (inner(seen, shape) + 400) / (inner(shape, shape) + 400)
        strength = np.where(
            self.shows_corners, (inner(seen, shape) + 30) / (inner(look, shape).clip(0) + 30), strength
        )

        colour = middle_value(piece.take(at_body))
        size = (colour * colour).sum(axis=1, keepdims=True) + 1
        gained = np.einsum("ncp,nc->np", left, colour) / size
        other_colour = np.sqrt((lengths(left) ** 2 / size - gained**2).clip(0))
        outline = np.where(gained > 0, np.minimum(gained, openness), -gained * (RADIUS > 0.27))
        changed = (outline - other_colour - 0.1).clip(0)
        return Evidence(
            misfit=distance / np.maximum(contrast, 30),
            tint=np.sqrt((tint * tint).sum(axis=1)),
            glow_tint=_glow_tint(colour + (behind + own)[..., 0], tint),
            lead=floats(np.where(self._symbols[rival] == self._symbols[best], 1, lead)),
            astray=astray,
            strength=strength,
            reshaped=changed @ WINDOW / ((1 - openness) @ WINDOW),
            distance=distance,
        )

    def _light(self, patches: Floats, backdrop: Floats, light: Floats) -> Floats:
        """The light, from the patches that are most nearly a look made brighter or dimmer."""
        count = self._count
        seen, behind = patches / light, backdrop / light
        paint, openness = self._paint[:count], self._open[:count]
        rows = seen.reshape(len(seen), -1)
        showing = (openness[:, None] * behind).reshape(count, -1)
        flat_paint = paint.reshape(count, -1)
        along = rows @ flat_paint.T - np.einsum("ij,ij->i", showing, flat_paint)
        painted = np.einsum("ij,ij->i", flat_paint, flat_paint) + 1
        gain = (along / painted).clip(0.25, 1.6)
        unexplained = squared_distances(rows, showing) - 2 * gain * along + gain**2 * painted
        unexplained[:, self._symbols[:count] == ord(HOLE)] = np.inf
        best = unexplained.argmin(axis=1)
        standing_out = seen - behind
        misfit = unexplained.min(axis=1) / (np.einsum("ncp,ncp->n", standing_out, standing_out) + 1)
        good = np.argsort(misfit)[: len(misfit) // 2]
        good = good[misfit[good] < 0.3]
        if len(good) < 4:
            return light
        body = np.zeros((len(good), 1, AREA), np.float32)
        np.put_along_axis(body, self._body[best[good]][:, None], 1 / _BODY_PIXELS, axis=2)
        now = (seen[good] * body).sum(axis=2)
        then = ((paint[best[good]] + openness[best[good], None] * behind) * body).sum(axis=2)
        overall = middle_value(now.sum(axis=1) / (then.sum(axis=1) + 1))
        # A channel that is dark in a piece says little of the light, and leans to the overall gain.
        gains = middle_value(((now * then + 400 * overall) / (then * then + 400)).T)[:, None] * light
        return floats(gains.clip(0.62 * gains.max(), None).clip(0.2, 1.6))


def _glow_tint(colours: Floats, tints: Floats) -> Floats:
    """What is left of each tint that is neither more of the same colour nor more white."""
    chroma = np.hypot(colours[:, 1], colours[:, 2])
    seen = colours + tints
    vividness = (seen[:, 1] * colours[:, 1] + seen[:, 2] * colours[:, 2]) / (chroma * chroma + 1)
    off_hue = abs(seen[:, 1] * colours[:, 2] - seen[:, 2] * colours[:, 1]) / (chroma + 1)
    is_glow = (chroma > VIVID) & (vividness > 0.5) & (vividness < 1.7) & (tints[:, 0] > 0)
    return floats(np.where(is_glow, off_hue, np.inf))
