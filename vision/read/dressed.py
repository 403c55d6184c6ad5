"""A closer look at pieces that the quick reading left unknown: on odd ground, dressed up, or under a lock."""

import numpy as np

from vision.kinds import Look, Palette, distances_apart, matcher_for, on_ground
from vision.patches import AREA, RADIUS, Flags, Floats, Indices, backdrop_of, dots, floats, lengths, opponent

_SAME_PIXEL = 28
_PALEST = 0.6  # How far towards white stripes and wrappers take a colour.
_LEAST_SHOWING = 0.45  # Of a look's body. Parts a piece under stripes or a chain from another thing.
_LEAD = 0.6  # The next kind's evidence, over the best one's.
_MOST_DRESSED = 2  # Of one look. More are a kind that has not been learned.
_LEAST_FIT = 0.55  # Of a cell's contrast, what a look behind a veil must explain.
_LEAST_LIKE = 0.15
_FAINT = 0.7  # Of a look's own contrast.
_INSIDE = floats(RADIUS < 0.44)


class CloserLook:
    """Patches are in the palette's light. Kinds are indices into `palette.kinds`, or -1."""

    def __init__(self, palette: Palette) -> None:
        self._matcher = matcher_for(palette)
        pieces = [
            (index, Look.decode(text))
            for index, kind in enumerate(palette.kinds)
            if kind.role == "piece"
            for text in kind.looks
        ]
        self._kinds = np.array([index for index, _ in pieces], np.intp)
        self._colours = floats([look.colours for _, look in pieces]).reshape(-1, 3, AREA)
        self._coverage = floats([look.coverage for _, look in pieces])
        self._bodies = floats([look.own_pixels**0.5 for _, look in pieces]).reshape(-1, AREA)

    def on_plain_ground(self, patches: Floats, coverage: Floats) -> tuple[Indices, Floats]:
        """The usual reading once the ground is taken away, and each one's misfit."""
        ground = backdrop_of(patches)
        even = patches if self._matcher.has_tiles else on_ground(patches, coverage, ground)
        match = self._matcher.match_on(self._matcher.expect(ground), even)
        return match.kinds, match.evidence.misfit

    def dressed(self, patches: Floats, coverage: Floats) -> Indices:
        """Striped, wrapped or under a hint: much of one kind's body shows, and the piece is no smaller."""
        if not len(self._kinds):
            return np.full(len(patches), -1)
        fills = coverage @ self._bodies.T / self._bodies.sum(axis=1)
        showing, true_colour = self._showing(patches), self._showing(patches, palest=0)
        # Wholly in a kind's colour, it is another shape. With little of that or its pattern, another thing.
        is_altered = (true_colour < 0.95) & (2 * true_colour > showing)
        is_altered &= self._fits_behind_a_veil(patches) > _LEAST_LIKE
        kinds = self._clear_leader(showing * (fills > 0.8) * is_altered, _LEAST_SHOWING)
        return np.where(_is_common(on_ground(patches, coverage, backdrop_of(patches))), -1, kinds)

    def locked(self, patches: Floats) -> Indices:
        """A kind shows between bars, or as a faint picture of itself behind ice."""
        if not len(self._kinds):
            return np.full(len(patches), -1)
        between = self._clear_leader(self._showing(patches, palest=0.15), 0.6 * _LEAST_SHOWING)
        behind = self._clear_leader(self._fits_behind_a_veil(patches), _LEAST_FIT)
        return np.where((between == behind) | (between < 0), behind, np.where(behind < 0, between, -1))

    def veiled(self, patches: Floats) -> Indices:
        """Under ice, a glow or a hint: the very picture of one kind, but fainter."""
        if not len(self._kinds):
            return np.full(len(patches), -1)
        is_paler = (patches.sum(axis=1) @ self._bodies.T) > (self._colours.sum(axis=1) * self._bodies).sum(
            axis=1
        ) * 0.9
        kinds = self._clear_leader(self._fits_behind_a_veil(patches, strongest=_FAINT) * is_paler, _LEAST_FIT)
        return np.where(_is_common(patches), -1, kinds)

    def still_shows(self, patches: Floats, kinds: Indices) -> Flags:
        cells, looks = np.nonzero(self._kinds == kinds[:, None])
        shows = self._shares(patches[cells], looks, _PALEST) > _LEAST_SHOWING
        return np.bincount(cells[shows], minlength=len(patches)) > 0

    def _showing(self, patches: Floats, palest: float = _PALEST) -> Floats:
        """For each patch and look."""
        return self._shares(patches[:, None], np.arange(len(self._kinds)), palest)

    def _shares(self, patches: Floats, looks: Indices, palest: float) -> Floats:
        """Pair by pair, the share of the look's body that has its colour, or that made paler."""
        colours, bodies = self._colours[looks], self._bodies[looks]
        change, paler = opponent(patches - colours), opponent(255 - colours)
        whitened = (dots(change, paler) / (dots(paler, paler) + 1)).clip(-0.1, palest)
        is_near = lengths(change - whitened[..., None, :] * paler) < _SAME_PIXEL * (1 - whitened / 2)
        return floats((is_near * bodies).sum(axis=-1) / bodies.sum(axis=-1))

    def _fits_behind_a_veil(self, patches: Floats, strongest: float = np.inf) -> Floats:
        """The share of each patch's contrast that is each look's, made fainter, on a flat ground."""

        def centred(colours: Floats) -> Floats:
            return floats((colours - (colours @ _INSIDE / _INSIDE.sum())[..., None]) * _INSIDE)

        seen = centred(opponent(patches)).reshape(len(patches), -1)
        ground = opponent(backdrop_of(patches))
        looks = centred((opponent(self._colours) - ground) * self._coverage[:, None]).reshape(
            len(self._kinds), -1
        )
        cosines = seen @ looks.T / (np.outer(*(np.linalg.norm(each, axis=1) for each in (seen, looks))) + 1)
        return floats(cosines.clip(0) ** 2 * (seen @ looks.T < strongest * ((looks**2).sum(axis=1) + 1)))

    def _clear_leader(self, evidence: Floats, least: float) -> Indices:
        best, most = self._kinds[evidence.argmax(axis=1)], evidence.max(axis=1)
        next_most = (evidence * (self._kinds != best[:, None])).max(axis=1)
        return np.where((most > least) & (next_most < _LEAD * most), best, -1)


def _is_common(patches: Floats) -> Flags:
    return np.asarray((distances_apart(patches) < _SAME_PIXEL / 2).sum(axis=1) > _MOST_DRESSED)
