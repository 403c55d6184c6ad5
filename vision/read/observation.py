"""What one picture shows in each cell besides a known piece: the model's guess, set beside the templates'."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from vision.kinds import SAME_GROUND, TWIN, Content, Guess, Palette, distances_apart, grounds_of
from vision.patches import Flags, Floats, Indices, beside, in_threes, lengths, opponent
from vision.read.dressed import dressed_for, kinds_by_twins
from vision.read.hues import hues_for
from vision.read.occlusion import HANDFUL, OTHER_GROUND
from vision.read.reader import Survey

_BARE_GROUND = 5
_CONCEIVABLE, _LIKELY, _SURE = 0.1, 0.54, 0.8  # As the model's chances.
_FEWEST_VEILED, _MOST_LOCKS_ALIKE = 5, 6
_OURS = 0.6  # The share of the free pieces that are known.
_BARE = 0.2  # As a misfit. A piece that fits its look this well has nothing over it.


class Observation(NamedTuple):
    """Each array has a row for each cell, in reading order."""

    contents: Indices
    kinds: Indices
    """Of the pieces that the templates refuse as they lie; else -1."""
    grounds: Floats
    targets: Flags
    specials: Flags
    hues: Indices
    """For a piece of no known kind, the kind that shows through it, or whose hues it has; else -1."""
    glazed: Flags
    """Where that kind shows through."""
    false_pieces: Flags
    """What passes for a known piece, and is none."""
    likeliest: Indices
    """A few kinds, by how well their hues fit."""

    def updated(self, latest: "Observation", cells: Flags) -> "Observation":
        """With those cells as in the latest."""
        pairs: Iterable[tuple[Any, Any]] = zip(self, latest, strict=True)
        return Observation._make(np.where(cells, new.T, old.T).T for old, new in pairs)


def observe(
    guess: Guess, quick: Survey, palette: Palette, may_be_locked: Flags, *, has_locks: bool = False
) -> Observation:
    """`quick` is the templates' survey of it. If a level `has_locks`, any known piece may get one."""
    contents, chances = guess.contents.ravel(), guess.chances.reshape(quick.kinds.size, -1)
    is_read, is_unread = quick.pieces.ravel(), quick.kinds.ravel() < 0
    kinds, misfits = dressed_for(palette).on_plain_ground(quick.patches, guess.flat_coverage)
    is_known = is_read | palette.is_piece[kinds]

    contents = np.where(_are_blockers(guess, quick, ~is_known), Content.BLOCKER, contents)

    is_bare = (misfits < _BARE) | (chances[:, Content.LOCKED] < _LIKELY)
    is_locked = (contents == Content.LOCKED) & ~(is_known & is_bare) | _under_one_cover(
        quick, guess, is_known
    )
    # What is locked is one of the level's kinds, and a thing in a bubble is not.
    hued = hues_for(palette).of(quick.patches)
    is_locked &= may_be_locked & ~hued.is_foreign | is_known & (may_be_locked | has_locks)
    is_piece = np.isin(contents, (Content.PIECE, Content.LOCKED)) & ~is_locked
    kinds = np.where(is_piece | is_locked, kinds, -1)

    # Beside a cover, what looks like a piece in fancy dress may be the cover's button.
    is_clear = ~beside((guess.contents == Content.COVERED) & (quick.kinds < 0) & ~quick.gaps).ravel()
    is_plainly_a_piece = (
        is_piece & is_clear & (chances[:, [Content.PIECE, Content.LOCKED]].sum(axis=1) > _SURE)
    )
    if (dressed := is_unread & (kinds < 0) & (is_plainly_a_piece | is_locked)).any():
        named = np.where(is_read, quick.symbols.ravel(), np.where(is_piece & is_known, kinds, -1))
        kinds[dressed] = kinds_by_twins(guess, named, is_locked)[dressed]
    # Any game's pieces have some kind's hues, so those name nothing unless the free ones are plainly ours.
    if (is_piece & is_known).sum() >= max(HANDFUL, _OURS * is_piece.sum()):
        is_caged = is_locked & (contents == Content.LOCKED)  # Under honey or ice, the hues are the cover's.
        kinds = np.where(is_caged & (kinds < 0) & hued.fits, hued.nearest, kinds)

    is_empty = lengths(opponent(quick.patches) - quick.backdrops).mean(axis=1) < _BARE_GROUND
    contents = np.select(
        [is_locked, is_piece, quick.gaps.ravel() & is_empty],
        [Content.LOCKED, Content.PIECE, Content.EMPTY],
        contents,
    )
    grounds = opponent(grounds_of(quick.patches, guess.flat_coverage * (contents != Content.EMPTY)[:, None]))
    grounds = np.where(is_read[:, None, None], quick.grounds, grounds)
    # The model is not taught what lies under a lock. That is a target unless a plain ground shows through.
    is_target = guess.target_chances.ravel() > np.where(is_locked, _CONCEIVABLE, 0.5)
    if is_locked.any():
        plain = grounds[is_piece & ~is_target][..., 0].T
        is_target &= ~(is_locked & (lengths(grounds - plain) < SAME_GROUND).any(axis=1))
    # Scenery can pass for a piece. The model's "empty" is no proof: it may miss a dark piece.
    is_scenery = chances[:, Content.NO_CELL] > _SURE
    is_nameless, beneath = is_piece & is_unread & (kinds < 0), np.full_like(kinds, -1)
    beneath[is_nameless] = dressed_for(palette).under_a_glaze(quick.patches[is_nameless])
    return Observation(
        contents,
        np.where(is_unread | is_locked, kinds, -1),
        grounds,
        is_target | palette.marks_a_target(grounds),
        is_piece & (guess.special_chances.ravel() > 0.5),
        np.where(is_nameless & (beneath < 0), hued.nearest, beneath),
        beneath >= 0,
        is_read & is_scenery & (misfits > 2 * _BARE),
        hued.likeliest,
    )


def in_ranks(twins: Flags, shape: tuple[int, ...]) -> Flags:
    """The cells of each look that lies three in a line, as no piece rests. `twins` pairs every two cells."""
    looks = twins.reshape(-1, *shape)
    return np.asarray(in_threes(looks * 1, looks).any(axis=(1, 2)))


def with_layers(quick: Survey, seen: Observation, palette: Palette) -> Survey:
    """A piece that the templates know overrules the model."""
    shape = quick.kinds.shape
    contents, is_unread = seen.contents.reshape(shape), quick.kinds < 0
    kinds = np.where(is_unread, seen.kinds.reshape(shape), quick.kinds)
    kinds[seen.false_pieces.reshape(shape)] = -1
    unnamed, locked = kinds < 0, contents == Content.LOCKED
    blockers = quick.blockers | unnamed & (contents == Content.BLOCKER)
    holes = quick.holes | blockers | unnamed & (contents == Content.NO_CELL)
    empty = unnamed & (contents == Content.EMPTY)
    unknown = unnamed & ~(locked | holes | empty)
    return replace(
        quick,
        grounds=np.where(is_unread.reshape(-1, 1, 1), seen.grounds, quick.grounds),
        kinds=kinds,
        pieces=palette.is_piece[kinds],
        holes=holes,
        blockers=blockers,
        locked=locked,
        targets=seen.targets.reshape(shape) & ~holes,
        unknown=unknown,
        gaps=quick.gaps & unknown | empty,
        things=(quick.things | (contents == Content.PIECE)) & unknown,
    )


def _are_blockers(guess: Guess, quick: Survey, is_unknown: Flags) -> Flags:
    """Though they pass for locks or pieces: the model goes by neighbours too, but one look is one thing."""
    contents, chances = guess.contents.ravel(), guess.chances[..., Content.BLOCKER].ravel()
    alike = (distances_apart(quick.patches) < TWIN) & is_unknown
    blockers, locks = ((alike & (contents == each)).sum(axis=1) for each in (Content.BLOCKER, Content.LOCKED))
    is_ranked = in_ranks(alike, quick.kinds.shape)
    # Locks hold pieces of every kind, and so differ.
    is_no_lock = (is_ranked | (locks > _MOST_LOCKS_ALIKE)) & (alike & (chances > _CONCEIVABLE)).any(axis=1)
    are_blockers = np.select(
        [contents == Content.LOCKED, contents == Content.PIECE],
        [(blockers > locks) | is_no_lock, is_ranked & (blockers > 0)],
        False,
    )
    return np.asarray(are_blockers & is_unknown)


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
