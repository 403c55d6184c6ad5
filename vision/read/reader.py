"""What each cell of one frame holds: a known kind, a gap, a piece in flight, a strange thing or cover."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver import HOLE
from vision.kinds import (
    Expected,
    Light,
    Match,
    Palette,
    believed,
    centred_things,
    matcher_for,
    relief,
    silhouettes,
    whole_tiles,
)
from vision.patches import (
    AREA,
    CORNERS,
    WINDOW,
    Flags,
    Floats,
    Indices,
    backdrop_of,
    lengths,
    opponent,
    sizes,
)
from vision.read.flight import Flight

MATERIAL = 9
"""Parts a sparkle's twinkling from a piece's step."""
_UNCHANGED = 1.5  # A cell that is this near to what it was when last judged is not judged again.
_EMPTY = 24  # Parts a backdrop's grain from anything drawn on it.
_FLAT = 7
_FOREIGN = 0.2  # Of a cell. Parts pieces with a spark or two on them from lettering and frames.
_RELIGHT_FRAMES = 30
_OFF_PLACE = 0.02  # In cells. From here on a piece's own edge can pass for a blast's glow.


class Comparison(NamedTuple):
    """A frame's patches beside those last surveyed."""

    patches: Floats
    lit: Floats
    """In the palette's light."""
    changes: Floats


@dataclass(frozen=True)
class Survey:
    """`kinds` and the masks are shaped like the board."""

    patches: Floats
    """In the palette's light."""
    changes: Floats
    """How far each patch is from what it was."""
    light: Light
    backdrops: Floats
    """Each cell's, in opponent colours."""
    grounds: Floats
    """The same, but under each known piece as it is now, however roughly."""
    offsets: Floats
    """Each cell's from its nearest look, as in `Fit`."""
    kinds: Indices
    symbols: Indices
    """As the quick reading has them. A blast has its plain kind's."""
    specials: Flags
    holes: Flags
    """No cell, or a blocker."""
    blockers: Flags
    locked: Flags
    targets: Flags
    pieces: Flags
    unknown: Flags
    """Neither a known thing, nor a lock, nor known to be empty."""
    gaps: Flags
    things: Flags
    """Unknown, and holding one centred thing that is no piece on its way out."""
    hidden_corners: Flags
    """Shaped (rows, cols, 4): where something hides the backdrop, as no piece in a row or column does."""
    explain: Callable[[Floats, Indices], Floats]

    @cached_property
    def unexplained(self) -> Floats:
        """The part of each unknown cell that pieces in flight do not account for. Costly; seldom needed."""
        parts = np.zeros(self.kinds.shape, np.float32)
        if len(at := np.flatnonzero(self.unknown & ~self.gaps)):
            parts.flat[at] = self.explain(self.patches[at], at)
        return parts

    @property
    def foreign(self) -> Flags:
        """Cells that show something that is none of the board's."""
        return (self.unexplained > _FOREIGN) & ~self.things


class Reader:
    """Surveys frames of one board. It judges only the cells that change, and remembers their backdrops."""

    def __init__(self, palette: Palette, rows: int, cols: int) -> None:
        count = rows * cols
        self.shape = rows, cols
        self._light = Light()
        self._empty_colour: Floats | None = None
        self._flight: Flight | None = None
        self._backdrops, self._grounds = np.zeros((2, count, 3, 1), np.float32)
        self._offsets = np.zeros((count, 2), np.float32)
        self._candidates = np.full(count, -1)
        self._glowing, self._gaps, self._things, self._seen = np.zeros((4, count), bool)
        self._hidden, self._none = np.zeros((count, 4), bool), np.zeros(self.shape, bool)
        self._last_flat: dict[int, Floats] = {}
        self._flying: dict[int, int] = {}
        self._judged = np.zeros((count, 3, AREA), np.float32)
        self._frames_in_light = 0
        self.use(palette)

    def use(self, palette: Palette) -> None:
        self.palette, self._matcher = palette, matcher_for(palette)
        self._expected: Expected | None = None
        self._is_hole = np.array([kind.role == "hole" for kind in palette.kinds] + [False])
        self._is_fixed = np.array([kind.symbol == HOLE for kind in palette.kinds] + [False])
        self._is_special = np.array(
            [kind.symbol != HOLE and kind.role != "piece" for kind in palette.kinds] + [False]
        )
        self._is_blocker = self._is_fixed & ~self._is_hole
        self._is_piece = palette.is_piece
        plain = {kind.letter: index for index, kind in enumerate(palette.kinds) if kind.role == "piece"}
        as_plain = (plain.get(kind.symbol, index) for index, kind in enumerate(palette.kinds))
        self._plain = np.array([*as_plain, -1])
        self._flying.clear()

    def compared(self, patches: Floats) -> Comparison:
        lit = self._light.undone(patches)
        return Comparison(patches, lit, sizes(lit - self._judged))

    def survey(self, comparison: Comparison, open_cells: Flags) -> Survey:
        """The light is measured on `open_cells`, where pieces may be."""
        patches, lit, changes = comparison
        at = (changes > _UNCHANGED).nonzero()[0]
        self._frames_in_light += 1
        is_due = self._frames_in_light > _RELIGHT_FRAMES
        if is_due and self._candidates.max() < 0:
            self._light = Light()  # A wrong one misplaces the board, on which no right one can be measured.
        # The light cannot change without changing every cell, unless it is very slow.
        if self._expected is None or len(at) > 0.8 * len(lit) or is_due:
            self._expected = self._relight(
                patches[open_cells] if np.count_nonzero(open_cells) > 3 else patches
            )
            (_, lit, changes), at = self.compared(patches), np.arange(len(lit))
        if len(at):
            self._judge(self._expected, lit.take(at, axis=0), at, changes)

        shape, kinds = self.shape, believed(self._candidates, self._glowing)
        unknown = kinds < 0
        things = ((self._things | self._glowing) & unknown).reshape(shape)
        if self._matcher.has_tiles:  # Each cell of a plain panel looks like a tile, but has others beside it.
            wide = np.pad(unknown.reshape(shape) * 1, 1)
            things &= wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:] < 2
        kinds = kinds.reshape(shape)
        return Survey(
            lit,
            changes.reshape(shape),
            self._light,
            self._backdrops,
            self._grounds.copy(),
            self._offsets.copy(),
            kinds,
            self._plain[kinds],
            self._is_special[kinds],
            self._is_fixed[kinds],
            self._is_blocker[kinds],
            self._none,
            self._none,
            self._is_piece[kinds],
            kinds < 0,
            self._gaps.reshape(shape).copy(),
            things,
            self._hidden.reshape(*shape, 4).copy(),
            self._unexplained,
        )

    def offsets(self, patches: Floats) -> Floats:
        """Each patch's from its nearest look. Nothing is remembered."""
        if self._expected is None:
            return np.zeros((len(patches), 2), np.float32)
        return self._matcher.nearest(self._expected, self._light.undone(patches)).offsets

    def _relight(self, patches: Floats) -> Expected:
        backdrop = backdrop_of(patches)
        self._light, self._frames_in_light = (
            self._matcher.light_meter.measure(patches, backdrop, self._light),
            0,
        )
        self._backdrops[~self._seen] = opponent(self._light.undone(backdrop))
        return self._matcher.expect(self._light.undone(backdrop), self._expected)

    def _judge(self, expected: Expected, patches: Floats, at: Indices, changes: Floats) -> None:
        before = self._candidates.copy()
        self._judged[at], self._candidates[at], self._glowing[at] = patches, -1, False
        fit = self._matcher.nearest(expected, patches)
        self._offsets[at] = fit.offsets
        # In most frames every cell that changes is in flight, and the costly proof is not needed.
        if len(placed := fit.in_place.nonzero()[0]):
            match, where = self._matcher.prove(expected, fit.only(placed)), at[placed]
            is_new = (match.candidates != before[where]) & self._seen[where]
            self._recognise(match, where, is_arriving=is_new & (changes[where] > MATERIAL))
            unknown = self._candidates[at] < 0
            patches, at = patches[unknown], at[unknown]
        if len(at):
            self._sort(patches, opponent(patches), at)

    def _recognise(self, match: Match, at: Indices, is_arriving: Flags) -> None:
        off_place = abs(match.evidence.offsets).max(axis=1)
        # Where a piece has been, an empty cell is a gap, however much it looks like a hole.
        kinds = np.where(self._is_hole[match.candidates] & self._seen[at], -1, match.candidates)
        if not self._matcher.has_tiles:  # Plain paper of a piece's colour fits it on a ground of that colour.
            kinds[self._is_piece[kinds] & (relief(opponent(self._judged[at])) < _FLAT)] = -1
        kinds = np.where(is_arriving & (off_place > _OFF_PLACE), self._plain[kinds], kinds)
        self._candidates[at], self._glowing[at] = kinds, match.glowing
        self._grounds[at] = match.backdrops
        self._gaps[at] = self._things[at] = self._hidden[at] = False
        if np.count_nonzero(pieces := self._is_piece[kinds]):
            self._remember(match, pieces, off_place, at)

    def _remember(self, match: Match, pieces: Flags, off_place: Floats, at: Indices) -> None:
        clean = pieces & (match.evidence.misfit < 0.4) & (off_place < 0.07)
        self._backdrops[at[clean]] = match.backdrops[clean]
        self._seen[at[pieces]] = True
        # Tiles hide their backdrop. It is the flat colour that a few cells showed until they were refilled.
        refilled = [self._last_flat.pop(cell) for cell in at[pieces].tolist() if cell in self._last_flat]
        if 0 < len(refilled) <= max(3, self.shape[1] // 2):
            self._empty_colour = refilled[0]
        looks = dict(zip(match.candidates[clean].tolist(), match.looks[clean].tolist(), strict=True))
        if looks.keys() - self._flying.keys():
            self._flying = looks | self._flying
            behind = self._backdrops[self._seen].mean(axis=0)
            self._flight = Flight(self._matcher.pictures(list(self._flying.values()), behind))

    def _sort(self, patches: Floats, colours: Floats, at: Indices) -> None:
        """Tell the gaps and the things among these unknown cells."""
        standing_out = colours - self._backdrops.take(at, axis=0)
        drawn_on = self._not_empty(colours)
        if self._matcher.has_tiles:
            things = whole_tiles(patches)
        else:
            apart = lengths(standing_out)
            drawn_on &= apart > _EMPTY
            self._hidden[at] = hidden = drawn_on.take(CORNERS, axis=1)
            things = centred_things(silhouettes(apart))
            if np.count_nonzero(things):
                things &= hidden.sum(axis=1) <= self._matcher.corners_touched + 2
                if self._flight is not None:
                    things &= ~self._flight.vanishing(standing_out)
        self._gaps[at] = gaps = drawn_on @ WINDOW < 0.06
        self._things[at] = things & ~gaps
        for index in (relief(colours) < _FLAT).nonzero()[0].tolist():
            self._last_flat[int(at[index])] = (colours[index] @ WINDOW)[:, None]

    def _not_empty(self, colours: Floats) -> Flags:
        if self._empty_colour is None:
            return np.ones(colours[:, 0].shape, bool)
        return lengths(colours - self._empty_colour) > _EMPTY

    def _unexplained(self, patches: Floats, at: Indices) -> Floats:
        if self._flight is None:
            return np.ones(len(at), np.float32)
        colours = opponent(patches)
        standing_out = (colours - self._backdrops[at]) * self._not_empty(colours)[:, None]
        parts = self._flight.unexplained(standing_out) * ~self._flight.vanishing(standing_out)
        return np.where(relief(colours) < _FLAT, np.float32(1), parts)
