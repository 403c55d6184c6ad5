"""What each cell of a level holds, from the observations of it at rest and from what it has held before.

An observation stands until its cell changes. What a cell can turn into is the motion model: a hole stays
one, a blocker comes only by spreading or falling, and a lock only in a level that has some.
"""

from dataclasses import replace

import numpy as np

from vision.kinds import SURELY_TWINS, TWIN, Content, Guess, Palette, distances_apart, grounds_of
from vision.patches import CORE, Flags, Indices, beside, lengths, opponent, sizes
from vision.read import (
    MATERIAL,
    OTHER_GROUND,
    FirstSight,
    Survey,
    dressed_for,
    in_ranks,
    observe,
    with_layers,
)
from vision.track.obstacles import Obstacles

_NEWS = 0.35  # The latest guess's share in the odds of a cell that has not changed, or of a hole.
_FADED_SPARK = 3  # A smaller change than MATERIAL, after which a piece that was not read may be.


class Cells:
    """Its arrays are flat. Call `applied` with every quick survey, and then `observe` for cells at rest."""

    def __init__(self, first: FirstSight, palette: Palette) -> None:
        self._palette, self._seen, self._shape = palette, first.observation, first.quick.kinds.shape
        self._chances = first.guess.chances.reshape(first.quick.kinds.size, -1).copy()
        self._observed, self._changes = first.quick.patches.copy(), np.zeros(len(self._chances), np.float32)
        self._is_void = self._seen.contents == Content.NO_CELL
        is_sure = first.survey.pieces & (first.quick.pieces | ~first.survey.locked)
        self._rested = np.where(is_sure, first.survey.kinds, -1).ravel()  # The last kind in each.
        self._has_turned, self._has_stayed = np.zeros_like(self._is_void), np.ones_like(self._is_void)
        self._has_opened = np.zeros_like(self._is_void)  # It has shown a gap or a piece, if only in passing.
        self._obstacles, self._is_nameless = Obstacles(first.survey), first.survey.things.flatten()
        self._is_outdated = np.zeros_like(self._is_void)

    def use(self, palette: Palette) -> None:
        """A locked piece was named as the nearest kind, so a new kind puts each in doubt."""
        if len(palette.kinds) != len(self._palette.kinds):
            self._is_outdated = self._seen.contents == Content.LOCKED
        self._palette = palette

    @property
    def open_cells(self) -> Flags:
        """Where the light can be measured."""
        contents = self._seen.contents
        return np.asarray((contents == Content.PIECE) | self._has_held_a_piece & (contents != Content.LOCKED))

    @property
    def specials(self) -> Flags:
        return self._seen.specials.reshape(self._shape)

    @property
    def hues(self) -> Indices:
        return self._seen.hues.reshape(self._shape)

    @property
    def likeliest(self) -> Indices:
        return self._seen.likeliest.reshape(*self._shape, -1)

    @property
    def glazed(self) -> Flags:
        return self._seen.glazed.reshape(self._shape)

    @property
    def has_held_a_piece(self) -> Flags:
        """At rest: one that falls past a hole shows in it for a moment."""
        return self._has_held_a_piece.reshape(self._shape)

    @property
    def _has_held_a_piece(self) -> Flags:
        return self._rested >= 0

    @property
    def have_changed(self) -> Flags:
        """Since they were observed, as of the last survey that was applied."""
        return (self._changes >= MATERIAL).reshape(self._shape)

    def unobserved(self, quick: Survey) -> Flags:
        """The cells that have changed since they were observed, but for a gap that awaits its refill."""
        is_unread = (
            (self._seen.contents == Content.PIECE) & (self._seen.kinds < 0) & (quick.kinds.ravel() < 0)
        )
        has_changed = (self._changes >= np.where(is_unread, _FADED_SPARK, MATERIAL)) | self._is_outdated
        return np.asarray(has_changed.reshape(self._shape) & ~(quick.gaps & self.has_held_a_piece))

    def with_other_cores(self, quick: Survey) -> Flags:
        """Than when they were observed."""
        return (sizes((quick.patches - self._observed)[..., CORE]) >= MATERIAL).reshape(self._shape)

    def observe(self, guess: Guess, quick: Survey, cells: Flags) -> None:
        """The odds of a cell that has not changed are gathered, as the model goes by its neighbours too."""
        at, latest = cells.ravel(), guess.chances.reshape(cells.size, -1)
        is_haloed = np.isin(self._seen.contents, (Content.PIECE, Content.LOCKED)) & self._is_nameless
        is_haloed &= ~self.with_other_cores(quick).ravel()
        share = np.where((self._changes < MATERIAL) | self._is_void | is_haloed, _NEWS, 1)[:, None]
        self._chances[at] += (share * (latest - self._chances))[at]
        chances = np.where(at[:, None], self._chances, latest).reshape(guess.chances.shape)
        was, obstacles = self._seen.contents, self._obstacles
        is_unsettled = ~self._has_held_a_piece & ~np.isin(was, (Content.BLOCKER, Content.EMPTY))
        may_be_locked = is_unsettled | (was == Content.LOCKED) | obstacles.may_be_locks(quick.patches)
        guess = replace(guess, chances=chances)
        seen = observe(guess, quick, self._palette, may_be_locked, has_locks=obstacles.has_locks)
        false_pieces = seen.false_pieces | self._seen.false_pieces
        rests = at & quick.pieces.ravel() & ~false_pieces
        self._has_turned |= rests & self._has_held_a_piece & (self._rested != quick.kinds.ravel())
        stood = (was == Content.BLOCKER) & (self._changes < MATERIAL)
        has_fallen = obstacles.fallen_blockers(quick.patches) & (quick.kinds.ravel() < 0) & ~self._is_void
        contents = self._unfixed(seen.contents, guess, quick, at & ~has_fallen, stood)
        has_fallen &= ~obstacles.are_mobile(quick.patches)
        contents = np.where(has_fallen, Content.BLOCKER, self._become(contents, quick, stood))
        kinds = np.where(has_fallen, -1, seen.kinds)
        self._rested[rests] = quick.kinds.ravel()[rests]
        self._is_void = np.where(at, contents == Content.NO_CELL, self._is_void) & ~rests
        seen = seen._replace(contents=contents, kinds=kinds, false_pieces=false_pieces)
        self._seen = self._seen.updated(seen, at)
        self._observed[at] = quick.patches[at]
        self._has_stayed |= at
        self._is_outdated &= ~at
        self._is_nameless[at] = ((kinds < 0) & (quick.kinds.ravel() < 0))[at]

    def applied(self, quick: Survey) -> Survey:
        """The quick survey, with what still holds of the observations."""
        self._changes = sizes(quick.patches - self._observed)
        seen, is_same, is_unread = self._seen, self._changes < MATERIAL, quick.kinds.ravel() < 0
        seen.false_pieces[~is_same] = False
        self._has_opened |= (quick.gaps | quick.pieces).ravel()
        false_pieces = seen.false_pieces | self._are_false_glows(quick)
        pieces = quick.pieces.ravel() & ~false_pieces
        seen.contents[self._is_void & is_unread] = Content.NO_CELL
        seen.contents[pieces & (seen.contents != Content.LOCKED)] = Content.PIECE
        # A hint may keep a piece restless for ever. After a glint it is as it was observed again.
        self._has_stayed &= is_unread
        if len(stirred := np.flatnonzero(self._has_stayed & (seen.kinds >= 0) & ~is_same)):
            still_shows = dressed_for(self._palette).still_shows
            self._has_stayed[stirred] = still_shows(quick.patches[stirred], seen.kinds[stirred])
        self._has_stayed |= is_same
        has_gone = (seen.contents == Content.PIECE) & ~is_same
        if np.count_nonzero(has_gone & self._is_nameless):  # Rays may turn round a special.
            has_gone &= ~self._is_nameless | self.with_other_cores(quick).ravel()
        # An arrow may pulse in an empty cell.
        has_gone |= (seen.contents == Content.EMPTY) & (self._changes >= 2 * MATERIAL)
        holding = seen._replace(
            contents=np.where(has_gone, Content.IN_FLIGHT, seen.contents),
            kinds=np.where(self._has_stayed, seen.kinds, -1),
            false_pieces=false_pieces,
        )
        return with_layers(quick, holding, self._palette)

    def _unfixed(self, contents: Indices, guess: Guess, quick: Survey, at: Flags, stood: Flags) -> Indices:
        """A blocker's twin that has come into a piece's place, and not by spreading, shows that they fall."""
        was, is_fixed = self._seen.contents, np.isin(contents, (Content.BLOCKER, Content.NO_CELL))
        is_new = at & (contents == Content.BLOCKER) & self._has_held_a_piece & (was != Content.BLOCKER)
        is_new &= ~beside(stood.reshape(self._shape)).ravel() & (
            guess.flat_twins[:, stood] > SURELY_TWINS
        ).any(axis=1)
        self._obstacles.note_mobile(quick.patches[is_new])
        is_mobile = is_fixed & self._obstacles.are_mobile(quick.patches)
        if is_mobile.any():
            is_mobile &= ~in_ranks(distances_apart(quick.patches) < TWIN, self._shape)
        return np.where(is_mobile, Content.PIECE, contents)

    def _become(self, contents: Indices, quick: Survey, stood: Flags) -> Indices:
        """Where a piece has been, what cannot have come in its place is something laid over the board."""
        was = self._seen.contents
        allowed = np.isin(contents, (Content.PIECE, Content.LOCKED)) | (contents == was)
        if (is_blocker := contents == Content.BLOCKER).any():
            has_spread = (distances_apart(quick.patches)[:, stood] < TWIN).any(axis=1)
            allowed |= is_blocker & has_spread
            # A blocker cracks where it stands. Anything else that has come into its place came as pieces do.
            has_come = is_blocker & self._has_opened & ~(has_spread | stood | self._has_held_a_piece)
            contents = np.where(
                has_come & ~self._obstacles.may_be_blockers(quick.patches), Content.PIECE, contents
            )
        grounds = opponent(grounds_of(quick.patches, np.zeros_like(quick.patches[:, 0])))
        apart = lengths(grounds - quick.backdrops[self._has_held_a_piece].T)
        allowed |= (contents == Content.EMPTY) & (apart < OTHER_GROUND).any(axis=1)
        contents = np.where(self._has_held_a_piece & ~allowed, Content.COVERED, contents)
        # Nothing would rest over an empty cell, so where pieces come and go over one, they fall past it.
        is_passed = np.roll(self._has_turned, self._shape[1]) & ~self._has_held_a_piece
        is_passed[: self._shape[1]] = False
        holds_nothing = (contents == Content.COVERED) | (contents == Content.IN_FLIGHT)
        is_hole = (self._is_void | is_passed) & holds_nothing | is_passed & (contents == Content.EMPTY)
        return np.where(is_hole, Content.NO_CELL, contents)

    def _are_false_glows(self, quick: Survey) -> Flags:
        """A cover's colour round a piece can pass for a blast's glow."""
        if not np.count_nonzero(quick.specials):
            return quick.specials.ravel()
        covered = (self._seen.contents == Content.COVERED).reshape(self._shape) & self.has_held_a_piece
        return np.asarray(quick.specials & (covered | beside(covered & (quick.kinds < 0)))).ravel()
