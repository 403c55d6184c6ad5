"""A game may play its board by itself, as after a win. It hears nothing then, and the board may move."""

import math

from solver import Board
from swappilot.learning import Counts
from swappilot.player.attempt import Attempt, Verdict

_LONGEST_PAUSE_S = 1.5  # Between two effects of a show.
_TARGETS_GONE_S = 0.15  # A spark hides one for less.


class Show:
    """Is on from a sign of it until the board has kept still."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._target_seen_at: float | None = None
        self._has_met_its_goal = False
        self.is_on = False

    def note_result(self, attempt: Attempt, now: float) -> bool:
        """True if the show explains it."""
        if is_sign := attempt.was_upstaged and attempt.verdict is not Verdict.CONFIRMED:
            self._since, self.is_on = now, True
        return is_sign

    def update(self, board: Board, counts: Counts, quiet_s: float, now: float) -> None:
        if board.layers.targets:
            self._target_seen_at = now
        # Only once a level, as it may have other goals too.
        if not self._has_met_its_goal and now - (self._target_seen_at or math.inf) > _TARGETS_GONE_S:
            self._since, self._has_met_its_goal = now, True
        if self._since is not None and min(quiet_s, now - self._since) >= _LONGEST_PAUSE_S:
            self._since = None
        self.is_on = self._since is not None or (counts.moves_left == 0 and quiet_s < _LONGEST_PAUSE_S)
