"""Buttons that pass for pieces. A piece lies on the board's ground, and gets to its cell by moving."""

import math
from dataclasses import replace

import numpy as np

from vision.patches import MIDDLE, SIDE, Flags, Floats, beside, lengths, middle_value, opponent
from vision.read import MATERIAL, OTHER_GROUND, Survey, on_a_panel
from vision.track.opaque import Opaque

_NEXT_FRAME_S = 0.05  # No piece crosses a whole cell in this time.
_SAME_PIXEL, _MOST_UNLIKE = OTHER_GROUND / 3, 0.05  # The second is a share of a cell's pixels.


class Occluders:
    def __init__(self, has_tiles: bool) -> None:
        self._has_tiles = has_tiles
        self._before: Survey | None = None
        self._opaque: Opaque | None = None
        self._seen_at, self._kinds = -math.inf, np.array(-1)
        self._grounds = np.zeros((0, 3, 1), np.float32)  # Each cell's, as last believed.
        self._beneath = np.array(-1)  # The kind that an unknown thing has come over, while it keeps still.
        self._popped_up = self._has_ground = self._may_wear = np.zeros(0, bool)

    def without(self, survey: Survey, now: float) -> Survey:
        before, self._before = self._before, survey
        if before is None or self._opaque is None:
            self._opaque = Opaque(survey)
            self._grounds, self._has_ground = survey.grounds.copy(), survey.pieces.flatten()
            self._popped_up, self._may_wear = np.zeros_like(survey.pieces), np.zeros_like(self._has_ground)
            self._beneath, self._doubted = np.full((2, *survey.kinds.shape), -1)
            self._doubted_grounds = survey.grounds.copy()
        else:
            self._note_arrivals(before, survey, is_next_frame=now - self._seen_at < _NEXT_FRAME_S)
        self._seen_at = now
        if np.count_nonzero(self._popped_up):
            # On the very ground that was there, and with nothing round it, it is a piece of a slow game.
            is_on_other_ground = lengths(survey.grounds - self._grounds)[:, 0] > OTHER_GROUND / 3
            # Little ground shows round a large piece, and takes its colour, as it does round its twins.
            kinds, others = survey.kinds.ravel(), (survey.pieces & ~self._popped_up).ravel()
            is_alike = lengths(survey.grounds - survey.grounds[others, :, 0].T) < OTHER_GROUND / 3
            is_on_other_ground &= ~(is_alike & (kinds[:, None] == kinds[others])).any(axis=1)
            is_by_a_cover = beside(survey.unknown & ~survey.things)
            self._popped_up &= is_on_other_ground.reshape(survey.pieces.shape) | is_by_a_cover
        overrun, in_part = self._under_a_cover(survey, self._opaque)
        # A hint or a special's dress leaves a piece its kind.
        overrun |= survey.pieces & (self._beneath >= 0) & (survey.kinds != self._beneath)
        false = overrun | self._popped_up | self._on_new_ground(survey, overrun | self._popped_up | in_part)
        # Pieces pass under a cover that lies off the grid, too.
        if np.count_nonzero(passable := self._let_pieces_through(survey, false) & ~(overrun & in_part)):
            at = passable.ravel()
            self._grounds[at], self._has_ground[at] = survey.grounds[at], True
            false, in_part, self._popped_up = (
                false & ~passable,
                in_part & ~passable,
                self._popped_up & ~passable,
            )
        self._opaque.remember(survey, survey.pieces & ~false & ~in_part)
        if not np.count_nonzero(false):
            return survey
        kinds = np.where(false, -1, survey.kinds)
        # What passed for a piece only at a closer look may be a special.
        things = (survey.things | false & survey.pieces & (survey.symbols < 0)) & ~overrun
        return replace(
            survey, kinds=kinds, pieces=survey.pieces & ~false, unknown=survey.unknown | false, things=things
        )

    def _let_pieces_through(self, survey: Survey, false: Flags) -> Flags:
        """Where one kind has come in another's place on a doubted ground. No button does that."""
        shown = np.where(survey.changes < MATERIAL, survey.symbols, -1)
        self._doubted[survey.pieces & ~false] = -1
        passable = false & (shown >= 0) & (self._doubted >= 0) & (shown != self._doubted)
        passable &= (lengths(survey.grounds - self._doubted_grounds) < OTHER_GROUND / 2).reshape(false.shape)
        is_seen = false & (shown >= 0)
        self._doubted[is_seen] = shown[is_seen]
        self._doubted_grounds[is_seen.ravel()] = survey.grounds[is_seen.ravel()]
        return np.asarray(passable)

    def _note_arrivals(self, before: Survey, survey: Survey, *, is_next_frame: bool) -> None:
        changed = survey.symbols != before.symbols
        self._popped_up &= ~changed
        self._beneath[(survey.changes >= MATERIAL) | (survey.symbols >= 0)] = -1
        if is_next_frame and np.count_nonzero(at_once := changed & before.pieces):
            # A game with no animation, or a dropped frame, changes neighbours together.
            at_once &= ~beside(changed & (survey.pieces | survey.gaps))
            self._popped_up |= at_once & survey.pieces
            np.copyto(self._beneath, before.symbols, where=at_once & survey.things)

    def _under_a_cover(self, survey: Survey, opaque: Opaque) -> tuple[Flags, Flags]:
        """What a press would not reach, and the cells whose ground is partly hidden."""
        middles, in_part = opaque.hidden(survey, self._grounds[self._has_ground])
        is_lasting = ~self._may_wear.reshape(middles.shape)
        # A known piece that alone has all its corners changed may be on a new ground, and a tile is its own.
        is_unsure = (survey.symbols < 0) | survey.things | survey.specials
        is_unsure |= is_lasting & beside(middles & (survey.unknown | survey.gaps))
        in_part = in_part & is_lasting
        overrun = middles & (in_part | is_unsure & (not self._has_tiles))
        whole = _like_their_twins(survey, overrun)
        return overrun & (survey.pieces | survey.things) & ~whole, in_part & ~whole

    def _on_new_ground(self, survey: Survey, doubted: Flags) -> Flags:
        """A ground is believed if the level has it elsewhere, two kinds lie on it, or a layer hid it."""
        pieces = survey.pieces.ravel()
        change = lengths(survey.grounds - self._grounds)[:, 0]
        # A cover's paper can pass for a target, so only a ground that was believed may wear.
        is_believed = (change <= OTHER_GROUND) | ~self._has_ground
        self._may_wear |= (survey.targets | survey.locked | survey.blockers).ravel() & is_believed
        # A selection or a hint draws a frame round the piece that was there.
        is_framed = (survey.kinds.ravel() == self._kinds) & ~beside(survey.unknown).ravel()
        most_change = OTHER_GROUND * (1 + is_framed / 2)
        odd = pieces & ((change > most_change) | ~self._has_ground)
        has_stayed = (odd & self._has_ground & (survey.kinds.ravel() == self._kinds)).reshape(doubted.shape)
        odd &= ~_like_their_twins(survey, has_stayed).ravel()
        if len(at := np.flatnonzero(odd)):
            kinds = survey.kinds.ravel()
            is_usual = _near(survey.grounds[at], self._grounds[self._has_ground]).any(axis=1)
            # Lettered paper of a piece's colour can pass for that piece, on a ground of that colour.
            apart = lengths(opponent(survey.patches[..., MIDDLE]) - survey.grounds)
            clear = pieces & ~doubted.ravel() & (middle_value(apart) > OTHER_GROUND)
            is_shared = clear[at] & (
                _near(survey.grounds[at], survey.grounds[clear]) & (kinds[at, None] != kinds[clear])
            ).any(axis=1)
            is_excused = is_shared | self._may_wear[at] | survey.specials.ravel()[at] | ~self._has_ground[at]
            odd[at] = ~is_usual & (~is_excused | on_a_panel(survey).ravel()[at])
            believed = at[~odd[at] & ~(survey.specials | doubted).ravel()[at]]
            self._grounds[believed], self._has_ground[believed] = survey.grounds[believed], True
        self._kinds = np.where(pieces & ~odd, survey.kinds.ravel(), self._kinds)
        return np.asarray(odd.reshape(survey.pieces.shape))


def _like_their_twins(survey: Survey, doubted: Flags) -> Flags:
    """Inside their rims. A piece may fill its cell, and a selection's frame may spill on to the next."""
    whole, symbols = np.zeros_like(doubted), np.where(survey.pieces, survey.symbols, -1).ravel()
    insides = survey.patches.reshape(-1, 3, SIDE, SIDE)[..., 1:-1, 1:-1]
    for at in np.flatnonzero(doubted.ravel() & (symbols >= 0)).tolist():
        twins = insides[(symbols == symbols[at]) & ~doubted.ravel()] - insides[at]
        unlike = lengths(opponent(twins.reshape(len(twins), 3, (SIDE - 2) ** 2))) > _SAME_PIXEL
        whole.flat[at] = (unlike.mean(axis=1) < _MOST_UNLIKE).any()
    return whole


def _near(first: Floats, second: Floats) -> Flags:
    return lengths(first - second[..., 0].T) < OTHER_GROUND
