"""When one level has given way to another on the same grid, so that nothing known of its cells holds."""

import math

import numpy as np

from vision.patches import Floats
from vision.read import HANDFUL, STILL_S, Survey

_AWAY_S = 0.5  # A board that was away for this long may come back as another.


class Succession:
    def __init__(self, rows: int, cols: int) -> None:
        self._played = np.full((rows, cols), -1)  # The kinds last seen of the board in play.
        self._board_at = self._seen_at = -math.inf
        self._is_followed = self._is_redealt = False

    def has_moved_on(
        self, survey: Survey, still_s: Floats, now: float, studied_at: float, *, is_board: bool
    ) -> bool:
        """Call with every survey. True once the new level keeps still enough to be studied."""
        is_as_played = self._is_as_played(survey)
        is_new = self._board_at < self._seen_at and now - self._board_at >= _AWAY_S and not is_as_played
        # A cascade may run on beside a dialog. Once the board is lost, a likeness to it is chance.
        self._is_followed = is_board or (self._is_followed and is_as_played)
        if self._is_followed:
            self._played = survey.kinds
        self._seen_at = now
        if is_board:  # A level of the old one's shape passes for it.
            self._board_at, self._is_redealt = now, self._is_redealt or is_new
            is_due = self._is_redealt
        else:
            is_due = is_new and now - studied_at >= _AWAY_S
        is_ready = (still_s < STILL_S).mean() <= 0.3 and np.count_nonzero(survey.pieces) >= HANDFUL
        self._is_redealt &= not (is_due and is_ready)
        return bool(is_due and is_ready)

    def _is_as_played(self, survey: Survey) -> bool:
        """A board under a dialog keeps the pieces that show, and its dialog must not be taken for a shape."""
        both = survey.pieces & (self._played >= 0)
        alike = np.count_nonzero(both & (survey.kinds == self._played))
        return bool(alike > max(3, 0.5 * np.count_nonzero(both)))
