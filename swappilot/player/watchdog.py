"""Stops the presses at a game that does not listen, and lets them be tried again."""

import math
from enum import StrEnum

from solver import Cell
from vision import Reading

# Enough failures to have tried both styles at two speeds, and enough time to outlast a long effect.
_LEAST_FAILURES, _GIVE_UP_S = 6, 10.0
# A game that has taken swaps can hear us, and has only stalled.
_GIVE_UP_ON_A_STALL_S = 40.0
_TRIES_BESIDE_A_COVER = 2
# What stops play is doubted after the first, and then half as often each time: it may be scenery.
_DOUBTED_AFTER_S, _DOUBTED_EVERY_S = 5.0, 60.0
_LEAST_COVER = 2  # In cells. One may be a piece that is selected.


class Activity(StrEnum):
    PLAYING = "playing"
    NO_MOVES = "no moves"
    UNREADABLE = "unreadable"
    BLOCKED = "blocked"
    DIMMED = "dimmed"
    IGNORED = "input ignored"


class Watchdog:
    def __init__(self) -> None:
        self.ever = self.this_round = False
        self.failures_in_a_row = 0
        self._first_failure_at = self._last_failure_at = -math.inf
        self._failures_while_covered = 0
        self._is_covered = self._is_dim = False
        self._covered = self._covered_when_pressed = frozenset[Cell]()
        self._harmless = frozenset[Cell]()  # The game has taken a swap beside these.
        self._has_tried_while_dim = self._listens_while_dim = False
        self._unhindered_at, self._doubts_after_s = -math.inf, _DOUBTED_AFTER_S

    @property
    def is_in_doubt(self) -> bool:
        """Whether the screen gives a reason for the game not to listen."""
        return self._is_covered or (self._is_dim and not self._listens_while_dim)

    @property
    def obstacle(self) -> Activity | None:
        patience_s = _GIVE_UP_ON_A_STALL_S if self.ever else _GIVE_UP_S
        if self._has_tried_while_dim and not self._listens_while_dim:
            return Activity.DIMMED
        if self._failures_while_covered >= _TRIES_BESIDE_A_COVER:
            return Activity.BLOCKED
        failing_s = self._last_failure_at - self._first_failure_at
        return (
            Activity.IGNORED
            if self.failures_in_a_row >= _LEAST_FAILURES and failing_s >= patience_s
            else None
        )

    def begin_round(self) -> None:
        self.this_round, self.failures_in_a_row = False, 0

    def update(self, reading: Reading, now: float) -> None:
        self._covered, self._harmless = reading.covered, self._harmless & reading.covered
        self._is_covered, self._is_dim = len(reading.covered - self._harmless) >= _LEAST_COVER, reading.is_dim
        self._failures_while_covered *= bool(reading.covered)
        self._has_tried_while_dim &= self._is_dim
        self._listens_while_dim &= self._is_dim
        if self.obstacle not in (Activity.BLOCKED, Activity.DIMMED):
            self._unhindered_at = now
        elif now - self._unhindered_at > self._doubts_after_s:
            self._doubts_after_s = min(2 * self._doubts_after_s, _DOUBTED_EVERY_S)
            self._failures_while_covered = min(self._failures_while_covered, _TRIES_BESIDE_A_COVER - 1)
            # Such a try is to find out whether the game listens again, not to give up on it.
            self._has_tried_while_dim, self.failures_in_a_row = False, min(self.failures_in_a_row, 2)

    def note_press(self) -> None:
        self._has_tried_while_dim, self._covered_when_pressed = self._is_dim, self._covered

    def note_success(self) -> None:
        self.ever = self.this_round = True
        self._harmless = self._covered_when_pressed
        self.failures_in_a_row = self._failures_while_covered = 0
        self._listens_while_dim, self._doubts_after_s = self._has_tried_while_dim, _DOUBTED_AFTER_S

    def note_failure(self, now: float) -> None:
        self._failures_while_covered += self._is_covered
        if not self.failures_in_a_row:
            self._first_failure_at = now
        self.failures_in_a_row, self._last_failure_at = self.failures_in_a_row + 1, now
