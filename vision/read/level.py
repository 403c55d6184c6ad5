"""What the cells of one level are besides pieces: no cell, a blocker, empty, locked, a target.

The model is too slow for every frame. A cell is studied when it comes to rest unexplained, and the verdict
stands until it changes.
"""

from dataclasses import replace

import numpy as np

from vision.kinds import TWIN, Content, Guess, Palette, distances_apart, grounds_of
from vision.patches import AREA, Flags, Indices, beside, lengths, opponent, sizes
from vision.read.dressed import Dressed, kinds_by_twins
from vision.read.occlusion import OTHER_GROUND
from vision.read.reader import MATERIAL, Survey

_BARE_GROUND = 5
_LIKELY, _SURE = 0.54, 0.8  # As the model's chances.
_NEWS = 0.35  # The latest guess's share in the odds of a cell that has not changed.
_FEWEST_VEILED = 5
_BARE = 0.2  # As a misfit. A piece that fits its look this well has nothing over it.
_FADED_SPARK = 3  # A smaller change than MATERIAL, after which a piece that was not read may be.


def _under_one_cover(quick: Survey, guess: Guess, is_known: Flags) -> Flags:
    """Honey or thick ice passes for a ground. But many pieces in it, of several looks, cannot be read."""
    is_piece = guess.contents.ravel() == Content.PIECE
    grounds = opponent(grounds_of(quick.patches, guess.flat_coverage))
    shared = (lengths(grounds - grounds[..., 0].T) < OTHER_GROUND) & is_piece
    unread = is_piece & ~is_known
    inside, outside = shared @ (unread * 1.0), ~shared @ (unread * 1.0)
    is_cover = (inside >= np.maximum(_FEWEST_VEILED, 0.3 * shared.sum(axis=1))) & is_piece
    is_cover &= (~shared & is_piece & is_known).sum(axis=1) >= np.maximum(_FEWEST_VEILED, 4 * outside)
    if not is_cover.any():
        return np.asarray(is_cover)
    looks = (1 / (distances_apart(quick.patches[unread & is_cover]) < 2 * TWIN).sum(axis=1)).sum()
    return np.asarray(is_cover & (looks > 1.5))


class Level:
    def __init__(self, palette: Palette, rows: int, cols: int) -> None:
        count, self.shape = rows * cols, (rows, cols)
        self._contents = np.full(count, Content.COVERED)
        self._kinds, self._chances = np.full(count, -1), np.zeros((count, len(Content)), np.float32)
        self._studied = np.full((count, 3, AREA), -1e3, np.float32)
        self._voids, self._has_stayed = self._studied.copy(), np.zeros(count, bool)
        self._changes = np.full(count, np.inf, np.float32)  # Of each cell, since it was studied.
        self._has_held_a_piece, self._targets, self._barred = np.zeros((3, count), bool)
        self._grounds = np.zeros((count, 3, 1), np.float32)
        self._was_studied, self._was_void, self._specials = np.zeros((3, count), bool)
        self.use(palette)

    def use(self, palette: Palette) -> None:
        self._dressed, self._palette = Dressed(palette), palette
        self._is_piece = np.array([kind.role not in ("blocker", "hole") for kind in palette.kinds] + [False])

    @property
    def open_cells(self) -> Flags:
        """Where the light can be measured."""
        return np.asarray(
            (self._contents == Content.PIECE) | self._has_held_a_piece & (self._contents != Content.LOCKED)
        )

    def unexplained(self, quick: Survey) -> Flags:
        """The cells that only the model can say more of, given the quick reading that was last applied."""
        is_open = (quick.kinds.ravel() < 0) & ~(quick.gaps.ravel() & self._has_held_a_piece)
        is_open |= self._are_false_glows(quick) | (self._contents == Content.LOCKED)
        return np.asarray(is_open).reshape(self.shape)

    def unsettled(self, quick: Survey) -> Flags:
        """Those of them that have changed since they were studied."""
        is_unread = (self._contents == Content.PIECE) & (self._kinds < 0)
        has_changed = self._changes >= np.where(is_unread, _FADED_SPARK, MATERIAL)
        return np.asarray(self.unexplained(quick) & has_changed.reshape(self.shape))

    def study(self, guess: Guess, quick: Survey, cells: Flags) -> None:
        """The odds of a cell that has not changed are gathered, as the model goes by its neighbours too."""
        at, latest = cells.ravel(), guess.chances.reshape(cells.size, -1)
        self._chances[at] += (
            np.where(self._changes < MATERIAL, _NEWS, 1)[:, None] * (latest - self._chances)
        )[at]
        guess = replace(
            guess, chances=np.where(at[:, None], self._chances, latest).reshape(guess.chances.shape)
        )
        contents = guess.contents.ravel()
        kinds, misfits = self._dressed.on_plain_ground(quick.patches, guess.flat_coverage)
        is_known = quick.pieces.ravel() | self._is_piece[kinds]
        chances = guess.chances.reshape(len(at), -1)
        is_bare = (misfits < _BARE) | (chances[:, Content.LOCKED] < _LIKELY)
        is_locked = (contents == Content.LOCKED) & ~(is_known & is_bare)
        is_locked |= _under_one_cover(quick, guess, is_known)
        # Scenery can pass for a piece. The model's "empty" is no proof: it may miss a dark piece.
        is_scenery = chances[:, Content.NO_CELL] > _SURE
        self._barred |= at & quick.pieces.ravel() & is_scenery & (misfits > 2 * _BARE)
        is_locked &= ~self._has_held_a_piece | (self._contents == Content.LOCKED)
        is_piece = (contents == Content.PIECE) | (contents == Content.LOCKED) & ~is_locked
        kinds = np.where(is_piece | is_locked, kinds, -1)
        unknown = at & (kinds < 0) & (quick.kinds.ravel() < 0)
        # Beside a cover, what looks like a piece in fancy dress may be the cover's button.
        is_clear = ~beside((guess.contents == Content.COVERED) & (quick.kinds < 0) & ~quick.gaps).ravel()
        is_plainly_a_piece = (
            is_piece & is_clear & (chances[:, [Content.PIECE, Content.LOCKED]].sum(axis=1) > _SURE)
        )
        if (dressed := unknown & (is_plainly_a_piece | is_locked)).any():
            named = np.where(
                quick.pieces.ravel(), quick.symbols.ravel(), np.where(is_piece & is_known, kinds, -1)
            )
            kinds[dressed] = kinds_by_twins(guess, named, is_locked)[dressed]

        is_empty = lengths(opponent(quick.patches) - quick.backdrops).mean(axis=1) < _BARE_GROUND
        contents = np.where(quick.gaps.ravel() & is_empty, Content.EMPTY, contents)
        contents = np.where(is_locked, Content.LOCKED, np.where(is_piece, Content.PIECE, contents))
        # The scenery in a hole may move, and pieces may have fallen past it.
        self._has_held_a_piece &= ~(at & self._was_void & is_scenery & (quick.kinds.ravel() < 0))
        contents[self._has_held_a_piece & ~self._may_become(contents, quick)] = Content.COVERED
        contents[(self._contents == Content.NO_CELL) & (contents == Content.COVERED)] = Content.NO_CELL
        self._contents[at], self._kinds[at], self._studied[at] = contents[at], kinds[at], quick.patches[at]
        grounds = opponent(
            grounds_of(quick.patches, guess.flat_coverage * (contents != Content.EMPTY)[:, None])
        )
        self._grounds[at] = grounds = np.where(quick.pieces.reshape(-1, 1, 1), quick.grounds, grounds)[at]
        # A lock hides much of its ground.
        is_target = guess.target_chances.ravel() > np.where(is_locked, _SURE, 0.5)
        self._targets[at] = is_target[at] | self._palette.marks_a_target(grounds)
        is_void = at & ~self._was_studied & (contents == Content.NO_CELL)
        self._voids[is_void] = quick.patches[is_void]
        self._was_void |= is_void
        self._specials[at] = (is_piece & (guess.special_chances.ravel() > 0.5))[at]
        self._was_studied |= at
        self._has_stayed |= at

    @property
    def specials(self) -> Flags:
        """What the model took for one, when each cell was last studied."""
        return self._specials.reshape(self.shape)

    def bar(self, cells: Flags) -> None:
        """These are no pieces while they look as they do now."""
        self._barred |= cells.ravel()

    def applied(self, quick: Survey) -> Survey:
        """A piece that the quick reading knows overrules the model."""
        self._changes = sizes(quick.patches - self._studied)
        is_same = self._changes < MATERIAL
        self._barred &= is_same
        barred = self._barred | self._are_false_glows(quick)
        contents, pieces = self._contents, quick.pieces.ravel() & ~barred
        is_locked, is_unread = contents == Content.LOCKED, quick.kinds.ravel() < 0
        # A piece that falls past a hole shows in it for a moment.
        is_void = is_unread & (sizes(quick.patches - self._voids) < MATERIAL)
        self._has_held_a_piece = (self._has_held_a_piece | pieces) & ~is_void
        contents[is_void] = Content.NO_CELL
        contents[pieces & ~is_locked] = Content.PIECE
        # A hint may keep a piece restless for ever. After a glint it is as it was studied again.
        self._has_stayed &= is_unread
        if len(stirred := np.flatnonzero(self._has_stayed & (self._kinds >= 0) & ~is_same)):
            self._has_stayed[stirred] = self._dressed.still_shows(
                quick.patches[stirred], self._kinds[stirred]
            )
        self._has_stayed |= is_same
        kinds = np.where(is_unread, np.where(self._has_stayed, self._kinds, -1), quick.kinds.ravel())
        kinds[barred] = -1
        is_unknown = kinds < 0

        def shaped(mask: Flags) -> Flags:
            return mask.reshape(self.shape)

        blockers = quick.blockers | shaped(is_unknown & (contents == Content.BLOCKER))
        holes = quick.holes | blockers | shaped(is_unknown & (contents == Content.NO_CELL))
        # An arrow may pulse in an empty cell.
        empty = shaped(is_unknown & (self._changes < 2 * MATERIAL) & (contents == Content.EMPTY))
        unknown = shaped(is_unknown & ~is_locked) & ~holes & ~empty
        return replace(
            quick,
            grounds=np.where(is_unread[:, None, None], self._grounds, quick.grounds),
            kinds=kinds.reshape(self.shape),
            pieces=shaped(self._is_piece[kinds]),
            holes=holes,
            blockers=blockers,
            locked=shaped(is_locked),
            targets=shaped(self._targets) & ~holes,
            unknown=unknown,
            gaps=quick.gaps & unknown | empty,
            things=(quick.things | shaped(is_same & (contents == Content.PIECE))) & unknown,
        )

    def _are_false_glows(self, quick: Survey) -> Flags:
        """A cover's colour round a piece can pass for a blast's glow."""
        if not np.count_nonzero(quick.specials):
            return quick.specials.ravel()
        covered = ((self._contents == Content.COVERED) & self._has_held_a_piece).reshape(self.shape)
        return np.asarray(quick.specials & (covered | beside(covered & (quick.kinds < 0)))).ravel()

    def _may_become(self, contents: Indices, quick: Survey) -> Flags:
        """Where a piece has been, all else is something laid over the board."""
        allowed = (contents == Content.PIECE) | (contents == Content.LOCKED) | (contents == self._contents)
        if (blockers := self._contents == Content.BLOCKER).any():
            blockers &= self._changes < MATERIAL
            has_spread = (distances_apart(quick.patches)[:, blockers] < TWIN).any(axis=1)
            allowed |= (contents == Content.BLOCKER) & has_spread
        grounds = opponent(grounds_of(quick.patches, np.zeros((len(contents), AREA), np.float32)))
        apart = lengths(grounds - quick.backdrops[self._has_held_a_piece].T)
        return np.asarray(allowed | (contents == Content.EMPTY) & (apart < OTHER_GROUND).any(axis=1))
