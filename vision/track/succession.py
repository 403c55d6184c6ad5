"""When one level has given way to another on the same grid, so that nothing known of its cells holds."""

import math

import numpy as np

from vision.patches import Floats
from vision.read import HANDFUL, STILL_S, Survey

_AWAY_S = 0.5  # A board that was away for this long may come back as another.
_FEWEST_KINDS = 3  # Another game's pieces may pass for one or two.
# Of the pieces that show. By chance a fifth are as they were.
_STILL_THERE, _ENOUGH_TO_TELL = 0.55, 8
_ENOUGH_TO_FOLLOW = 4  # From one frame to the next, few are left to chance.


class Succession:
    def __init__(self, rows: int, cols: int) -> None:
        self._played = np.full((rows, cols), -1)  # The kinds last seen of the board in play.
        self._board_at = self._seen_at = -math.inf
        self._is_followed = self._is_redealt = False
        self.is_as_played = False
        """Whether the pieces that show are those that were last played on, as beside a dialog."""

    def has_moved_on(
        self, survey: Survey, still_s: Floats, now: float, studied_at: float, *, is_board: bool
    ) -> bool:
        """Call with every survey. True once the new level keeps still enough to be studied."""
        self.is_as_played = is_as_played = self._is_like_the_played(survey)
        is_new = self._board_at < self._seen_at and now - self._board_at >= _AWAY_S and not is_as_played
        # A cascade may run on beside a dialog. Once the board is lost, a likeness to it is chance.
        # Another game's board is not refused at once, and the few pieces that pass must not be followed.
        is_known = np.count_nonzero(survey.pieces) > np.count_nonzero(survey.unknown & ~survey.gaps)
        self._is_followed = bool(is_board and is_known) or (self._is_followed and is_as_played)
        if self._is_followed and len(set(survey.kinds[survey.pieces].tolist())) >= _FEWEST_KINDS:
            self._played = np.where(survey.pieces, survey.kinds, -1)
        self._seen_at = now
        if is_board:  # A level of the old one's shape passes for it.
            self._board_at, self._is_redealt = now, self._is_redealt or is_new
            is_due = self._is_redealt
        else:
            is_due = is_new and now - studied_at >= _AWAY_S
        is_ready = (still_s < STILL_S).mean() <= 0.3 and np.count_nonzero(survey.pieces) >= HANDFUL
        self._is_redealt &= not (is_due and is_ready)
        return bool(is_due and is_ready)

    def _is_like_the_played(self, survey: Survey) -> bool:
        alike = (survey.kinds == self._played)[survey.pieces & (self._played >= 0)]
        least = _ENOUGH_TO_FOLLOW if self._is_followed else _ENOUGH_TO_TELL
        return len(alike) >= least and bool(np.count_nonzero(alike) > _STILL_THERE * len(alike))
