"""The kinds of pieces that the templates refuse: on odd ground, in a special's dress, lit, or locked."""

from functools import lru_cache

import numpy as np

from vision.kinds import SAME_INSIDE, SURELY_TWINS, Guess, Palette, insides_apart, matcher_for, on_ground
from vision.patches import AREA, MIDDLE, Flags, Floats, Indices, backdrop_of, dots, floats, lengths, opponent

_LIKELY_TWINS, _UNDER_A_LOCK = 0.5, 0.2  # As chances. What is locked is one of the level's kinds.
_LEAD = 2.5  # As a multiple of the next kind's chance.
_MOST_DRESSED = 2  # Of one look. More may be a kind that has not been learned.
_TWINS_BY_BODY = 0.8  # The chance that will do for one piece on two grounds.
_FADING = 0.7  # Of its twins' lightness. A dress, a hint and ice all leave a piece lighter than this.
_SAME_PIXEL = 28
_PALEST = 0.6  # How far towards white a hint takes a colour.
_SHOWS_THROUGH = 0.5  # As a correlation. Ice leaves 0.6 or more. So may another thing, which only play tells.
_LEAST_SHOWING = 0.45  # Of a look's body. Parts a piece under a hint from another thing.


def kinds_by_twins(guess: Guess, kinds: Indices, is_locked: Flags) -> Indices:
    """For each cell, the one of `kinds` whose pieces the model takes it to be a twin of; or -1."""
    members = floats(kinds[:, None] == np.arange(kinds.max() + 3))
    shares = members / np.maximum(members.sum(axis=0), 1)
    chances = guess.flat_twins @ shares
    *_, second, first = np.sort(chances).T
    best, lightness = chances.argmax(axis=1), guess.flat_patches[..., MIDDLE].mean(axis=(1, 2))
    has_its_body = (
        np.vecdot(insides_apart(guess.flat_patches, guess.flat_coverage), shares.T[best]) < SAME_INSIDE
    )
    is_common = (guess.flat_twins[:, kinds < 0] > SURELY_TWINS).sum(axis=1) > _MOST_DRESSED
    least = np.select(
        [is_locked, ~is_common, has_its_body], [_UNDER_A_LOCK, _LIKELY_TWINS, _TWINS_BY_BODY], SURELY_TWINS
    )
    is_sure = (first > least) & (first > _LEAD * second)
    is_fading = lightness < _FADING * (lightness @ shares)[best]
    return np.where(is_sure & (is_locked | ~is_fading), best, -1)


class Dressed:
    """Patches are in the palette's light. Kinds are indices into `palette.kinds`, or -1."""

    def __init__(self, palette: Palette) -> None:
        self._matcher = matcher_for(palette)
        pieces = palette.piece_looks
        self._kinds = np.array([index for index, _ in pieces], np.intp)
        self._colours = floats([look.colours for _, look in pieces]).reshape(-1, 3, AREA)
        self._bodies = floats([look.own_pixels**0.5 for _, look in pieces]).reshape(-1, AREA)

    def on_plain_ground(self, patches: Floats, coverage: Floats) -> tuple[Indices, Floats]:
        """The usual reading once the ground is taken away, and each one's misfit."""
        ground = backdrop_of(patches)
        even = patches if self._matcher.has_tiles else on_ground(patches, coverage, ground)
        match = self._matcher.match_on(self._matcher.expect(ground), even)
        return match.kinds, match.evidence.misfit

    def under_a_glaze(self, patches: Floats) -> Indices:
        """The kind whose picture shows through something even and translucent, such as ice."""
        if not len(self._kinds):
            return np.full(len(patches), -1)
        weights = (self._bodies / self._bodies.sum(axis=1, keepdims=True))[:, None]
        seen, looks = (
            (each - (each * weights).sum(axis=-1, keepdims=True)) * np.sqrt(weights)
            for each in (opponent(patches)[:, None], opponent(self._colours))
        )
        shared, own, theirs = (
            (a * b).sum(axis=(-2, -1)) for a, b in ((seen, looks), (seen, seen), (looks, looks))
        )
        likeness = shared / np.sqrt(own * theirs + 1)
        return np.where(likeness.max(axis=1) > _SHOWS_THROUGH, self._kinds[likeness.argmax(axis=1)], -1)

    def still_shows(self, patches: Floats, kinds: Indices) -> Flags:
        """Whether much of each kind's body has its colour, or that made paler."""
        cells, looks = np.nonzero(self._kinds == kinds[:, None])
        colours, bodies = self._colours[looks], self._bodies[looks]
        change, paler = opponent(patches[cells] - colours), opponent(255 - colours)
        whitened = (dots(change, paler) / (dots(paler, paler) + 1)).clip(-0.1, _PALEST)
        is_near = lengths(change - whitened[:, None] * paler) < _SAME_PIXEL * (1 - whitened / 2)
        shows = (is_near * bodies).sum(axis=1) > _LEAST_SHOWING * bodies.sum(axis=1)
        return np.bincount(cells[shows], minlength=len(patches)) > 0


@lru_cache(maxsize=8)
def dressed_for(palette: Palette) -> Dressed:
    return Dressed(palette)
