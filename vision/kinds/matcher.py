"""Which kind, if any, each patch shows: mean HSV names it, and a look of that kind confirms or refuses.

A patch is taken to be a look laid on a flat backdrop, under the board's light.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver import HOLE
from vision.kinds.evidence import BODY_PIXELS, Evidence, Expected, Fit
from vision.kinds.hsv import MeanHsv
from vision.kinds.light import Light, LightMeter
from vision.kinds.looks import Look
from vision.patches import (
    AREA,
    CORNERS,
    RADIUS,
    RING,
    WINDOW,
    Flags,
    Floats,
    Indices,
    backdrop_of,
    dots,
    floats,
    opponent,
    warp,
)

# A selected piece pulses, and a game's pieces fill more or less of their cells.
_SIZES = [warp(scale) for scale in (1, 0.91, 1.09)]
_OWN_BACKDROP = 0.9  # How much of a cell's own backdrop colour is forgiven, as on a chequer.
_SAME_BACKDROP = 5  # Within this, the looks need not be laid out afresh.
_MOST_GLOWING = 2  # Of one kind. More are a paler kind that has not been learned.
_HOLE_DISTANCE = 16  # A hole has no faces or specials, and much that is no hole looks a little like one.


@dataclass(frozen=True)
class Match:
    candidates: Indices
    """Each patch's kind by its own evidence, or -1."""
    glowing: Flags
    looks: Indices
    """Each patch's nearest look, convincing or not, as `Matcher.pictures` takes them."""
    evidence: Evidence
    backdrops: Floats
    """Each cell's backdrop in opponent colours, shaped (cells, 3, 1). Right only where the kind is known."""

    @property
    def kinds(self) -> Indices:
        return believed(self.candidates, self.glowing)


def believed(candidates: Indices, glowing: Flags) -> Indices:
    """A board's kinds, without those that glow in too many cells."""
    if np.count_nonzero(glowing) <= _MOST_GLOWING:
        return candidates.copy()
    counts = np.bincount(candidates + 1, glowing)[candidates + 1]
    return np.where(glowing & (counts > _MOST_GLOWING), -1, candidates)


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
        self._hsv = MeanHsv([look for _, look in flat], self._symbols[: self._count])
        fills = coverage.min(axis=1, keepdims=True) > 0.99
        self._paint = np.concatenate([np.where(fills[:, None], paint, paint @ size) for size in _SIZES])
        self._open = 1 - np.concatenate([np.where(fills, coverage, coverage @ size) for size in _SIZES])
        self._is_scenery = (self._symbols == ord(HOLE)) & np.tile(fills[:, 0], len(_SIZES))
        self._opponent_paint = opponent(self._paint)
        self._body = np.argsort(self._open + RADIUS * 0.5)[:, :BODY_PIXELS]
        self._open_weights = np.ascontiguousarray((self._open * WINDOW).T)
        self._open_area = self._open**2 @ WINDOW + 0.005
        lit = np.flatnonzero((self._symbols != ord(HOLE))[: self._count] & (self._kinds[: self._count] >= 0))
        self.light_meter = LightMeter(self._paint[lit], self._open[lit], self._body[lit])
        pieces = coverage[self._symbols[: self._count] != ord(HOLE)]
        self.has_tiles = bool(len(pieces) and np.median(pieces[:, CORNERS]) > 0.5)
        """Whether the pieces fill their cells, and hide the backdrop."""
        self.corners_touched = int((coverage[:, CORNERS] > 0.08).sum(axis=1).mean())
        self._is_packed = bool(len(pieces) and np.median(pieces[:, RING].min(axis=1)) > 0.9)

    def match(self, patches: Floats) -> Match:
        """Match a whole board."""
        backdrop = backdrop_of(patches)
        light = self.light_meter.measure(patches, backdrop, Light())
        return self.match_on(self.expect(light.undone(backdrop)), light.undone(patches))

    def expect(self, backdrop: Floats, last: Expected | None = None) -> Expected:
        """The looks on this backdrop, which is in full light; `last` again if it is as good."""
        behind = opponent(backdrop)
        if last is not None and (self.has_tiles or abs(behind - last.behind).max() < _SAME_BACKDROP):
            return last
        return Expected(self._opponent_paint, self._open, self._body, behind, self._is_packed)

    def match_on(self, expected: Expected, patches: Floats) -> Match:
        """Match any patches, in full light."""
        return self.prove(expected, self.nearest(expected, patches))

    def nearest(self, expected: Expected, patches: Floats) -> Fit:
        """Each patch, in full light, with the nearest look of the kind that its mean HSV names."""
        count, seen = len(patches), opponent(patches)
        distances = expected.energies - 2 * (seen.reshape(count, -1) @ expected.weighted)
        # What is left where the backdrop shows is, in the main, this cell's own backdrop colour.
        left = (seen.reshape(-1, AREA) @ self._open_weights).reshape(count, 3, -1) - expected.showing
        own = left / self._open_area
        distances -= _OWN_BACKDROP * dots(left, own)
        by_size = distances.reshape(count, len(_SIZES), -1)
        best = np.where(self._hsv.named(patches)[:, None], by_size, np.inf).reshape(count, -1).argmin(axis=1)
        return expected.fit(seen, distances, best, own[np.arange(count), :, best, None])

    def prove(self, expected: Expected, fit: Fit) -> Match:
        """Whether those looks bear the names out. No patch that is out of place can pass."""
        best, symbols = fit.looks, self._symbols[fit.looks]
        rival = np.where(self._symbols == symbols[:, None], np.inf, fit.distances).argmin(axis=1)
        evidence = expected.weigh(fit, np.where(self._symbols[rival] == symbols, best, rival))
        convincing, glowing = evidence.verdict()
        convincing &= ~self._is_scenery[best] | (evidence.distance < _HOLE_DISTANCE)
        candidates = np.where(convincing, self._kinds[best], -1)
        return Match(candidates, glowing, best, evidence, expected.behind + fit.own)

    def pictures(self, looks: Sequence[int], behind: Floats) -> Floats:
        """These looks' opponent colours, less those of the backdrop that they lie on."""
        return floats(self._opponent_paint[list(looks)] - (1 - self._open[list(looks), None]) * behind)
