"""What each cell of one frame holds: a known kind, a gap, a piece in flight, a strange thing or cover."""

from dataclasses import dataclass

import numpy as np

from solver import HOLE
from vision.flight import Flight
from vision.matcher import Match
from vision.palette import Palette, matcher_for
from vision.patches import CORNERS, WINDOW, Flags, Floats, Indices, backdrop_of, lengths, opponent
from vision.shapes import centred_things, relief

_EMPTY = 24  # Parts a backdrop's grain from anything drawn on it.
_FLAT = 7


@dataclass(frozen=True)
class Survey:
    """`kinds` and the masks are shaped like the board."""

    patches: Floats
    """In the palette's light."""
    backdrops: Floats
    """Each cell's, in opponent colours."""
    match: Match
    kinds: Indices
    holes: Flags
    """Known as holes or blockers."""
    gaps: Flags
    things: Flags
    """Unknown, and holding one centred thing that is no piece on its way out."""
    foreign: Flags
    """Unknown, and none of the above, nor pieces in flight."""
    hidden_corners: Flags
    """Shaped (rows, cols, 4): where something hides the backdrop, as no piece in a row or column does."""

    @property
    def pieces(self) -> Flags:
        return (self.kinds >= 0) & ~self.holes


class Surveyor:
    """Surveys frames of one board, and remembers the light and what lies behind each cell."""

    def __init__(self, palette: Palette, rows: int, cols: int) -> None:
        self._shape = rows, cols
        self._light: Floats | None = None
        self._backdrops = np.zeros((rows * cols, 3, 1), np.float32)
        self._seen = np.zeros(rows * cols, bool)
        self._empty_colour: Floats | None = None
        self._last_flat: dict[int, Floats] = {}
        self._flight: Flight | None = None
        self._flying: dict[int, int] = {}
        self.use(palette)

    def use(self, palette: Palette) -> None:
        self._matcher = matcher_for(palette)
        self._is_hole = np.array([kind.role == "hole" for kind in palette.kinds] + [False])
        self._is_fixed = np.array([kind.symbol == HOLE for kind in palette.kinds] + [False])
        self._flying.clear()

    def forget(self) -> None:
        """The next board may have another shape and backdrop."""
        self._seen[:] = False
        self._last_flat.clear()
        self._flying.clear()

    def survey(self, patches: Floats) -> Survey:
        match = self._matcher.match(patches, self._light)
        self._light = match.light
        patches = patches / match.light
        # Where a piece has been, an empty cell is a gap, however much it looks like a hole.
        kinds = np.where(self._is_hole[match.kinds] & self._seen, -1, match.kinds)
        pieces = (kinds >= 0) & ~self._is_fixed[kinds]
        self._remember(match, pieces, backdrop_of(patches))

        gaps, things, foreign = np.zeros((3, len(patches)), bool)
        hidden = np.zeros((len(patches), 4), bool)
        if len(at := np.flatnonzero(kinds < 0)):
            gaps[at], things[at], foreign[at], hidden[at] = self._sort(patches[at], at)
        shape = self._shape
        masks = (mask.reshape(shape) for mask in (self._is_fixed[kinds], gaps, things, foreign))
        holes, gaps, things, foreign = masks
        return Survey(
            patches,
            self._backdrops,
            match,
            kinds.reshape(shape),
            holes,
            gaps,
            things,
            foreign,
            hidden.reshape(*shape, 4),
        )

    def _remember(self, match: Match, pieces: Flags, backdrop: Floats) -> None:
        clean = pieces & (match.evidence.misfit < 0.35) & (abs(match.evidence.offsets).max(axis=1) < 0.04)
        self._backdrops[~self._seen] = opponent(backdrop)
        self._backdrops[clean] = match.backdrops[clean]
        self._seen |= pieces
        # Tiles hide their backdrop. It is the flat colour that a cell showed until it was refilled.
        refilled = [self._last_flat.pop(cell) for cell in list(self._last_flat) if pieces[cell]]
        if 0 < len(refilled) <= self._shape[1] // 2:
            self._empty_colour = refilled[0]
        looks = dict(zip(match.kinds[clean].tolist(), match.looks[clean].tolist(), strict=True))
        if looks.keys() - self._flying.keys():
            self._flying = looks | self._flying
            paint, coverage = self._matcher.pictures(list(self._flying.values()))
            behind = self._backdrops[clean].mean(axis=0)
            self._flight = Flight(paint - coverage[:, None] * behind)

    def _sort(self, patches: Floats, at: Indices) -> tuple[Flags, Flags, Flags, Flags]:
        """For the unknown cells: which are gaps, things and foreign, and which corners are hidden."""
        colours = opponent(patches)
        standing_out = colours - self._backdrops[at]
        drawn_on = lengths(standing_out) > _EMPTY
        flat = relief(patches) < _FLAT
        things = centred_things(standing_out)
        in_flight = np.zeros(len(at), bool)
        if self._flight is not None:
            vanishing = self._flight.vanishing(standing_out)
            in_flight = vanishing | self._flight.explains(standing_out) & ~flat
            things &= ~vanishing
        if self._empty_colour is not None:
            not_empty = lengths(colours - self._empty_colour) > _EMPTY
            drawn_on &= not_empty
            if self._flight is not None:
                in_flight |= self._flight.explains(standing_out * not_empty[:, None]) & ~flat
        self._last_flat |= dict(zip(at[flat].tolist(), (colours[flat] @ WINDOW)[..., None], strict=True))
        gaps = drawn_on @ WINDOW < 0.06
        hidden = drawn_on[:, CORNERS] & self._matcher.shows_corners
        return gaps, things & ~gaps, ~(gaps | things | in_flight), hidden
