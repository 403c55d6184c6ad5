"""Starts an Android game again when it has crashed or hung, if the user has asked for that."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from swappilot.devices import Clock, Remote
from swappilot.session.status import Notice, Progress

_GONE_S = 20.0  # A game that restarts itself, as after an update, is back by then.
_LOADING_S = 120.0
_MOST_RESTARTS = 3  # With no swap taken in between. More would not help.


@dataclass
class Restarts:
    """With no `remote` it does nothing."""

    remote: Remote | None
    clock: Clock
    progress: Progress
    on_restart: Callable[[], None]

    def __post_init__(self) -> None:
        self._gone_since, self._restarted_at = math.inf, -math.inf
        self._in_all = self._in_a_row = self._confirmed = 0

    def follow(self, *, is_deaf: bool) -> None:
        """Call while no board shows. `is_deaf` if a taught button does nothing."""
        now, is_gone = self.clock.now(), is_deaf or (self.remote is not None and self.remote.has_lost_game)
        self._gone_since = min(self._gone_since, now) if is_gone else math.inf
        if now - self._gone_since >= _GONE_S and now - self._restarted_at >= _LOADING_S:
            self.restart()

    def note_board(self) -> None:
        self._gone_since = math.inf

    def restart(self) -> bool:
        """False if it may not."""
        if (confirmed := self.progress.status.confirmed) != self._confirmed:
            self._confirmed, self._in_a_row = confirmed, 0
        if self.remote is None or self._in_a_row >= _MOST_RESTARTS or not self.remote.restart_game():
            return False
        self._in_all, self._in_a_row = self._in_all + 1, self._in_a_row + 1
        self._gone_since, self._restarted_at = math.inf, self.clock.now()
        self.progress.notify(Notice.RESTARTED, str(self._in_all))
        self.on_restart()
        return True
