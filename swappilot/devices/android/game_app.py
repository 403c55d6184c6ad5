"""Which of a device's apps is the game, and on which display. No I/O, no clock."""

import math
import threading

from swappilot.devices.android.focus import UNKNOWN_APP, App, Front

# With apps on several displays, each is searched this long, or if it shows a board that takes no swap, that.
_SEARCH_S, _PROOF_S = 2.0, 8.0


class GameApp:
    """The app in which a board shows is the game while it does, and for good once it has taken a swap.

    An answer about the focus may be seconds old, so a board belongs to an app only if that was named both
    before the board came into sight and after. Any thread may call.
    """

    def __init__(self, home: str | None, *, is_played: bool) -> None:
        self._home, self._proof_s = home, _PROOF_S if is_played else math.inf
        self._lock = threading.Lock()
        self._fronts: dict[int, Front] = {}
        self._app: App | None = None
        self._is_proved = self._is_confirmed = self._shows_board = self._is_searched = False
        self._board_since = self._lead_at = math.inf
        self.display = 0

    @property
    def front(self) -> Front:
        return self._fronts.get(self.display, Front(None))

    @property
    def is_at_home(self) -> bool:
        return self._is_home(self.front.app)

    @property
    def may_be_in_front(self) -> bool:
        """Whether the display is worth a look."""
        app = self.front.app
        return app == self._app if self._is_proved else not (app is None or self._is_home(app))

    @property
    def proved(self) -> App | None:
        return self._app if self._is_proved and self._app != UNKNOWN_APP else None

    @property
    def has_failed(self) -> bool:
        return self.proved is not None and any(
            front.failed == self.proved.package for front in self._fronts.values()
        )

    @property
    def is_behind_another(self) -> bool:
        return self._app not in (None, self.front.app)

    @property
    def is_unconfirmed(self) -> bool:
        """A board has come into sight, and it is not yet known whose."""
        return self._shows_board and not self._is_confirmed

    def hear(self, fronts: dict[int, Front], asked_at: float) -> None:
        with self._lock:
            before, candidates, self._fronts = (self.display, self.front.app), self._candidates(), fronts
            if self._app == UNKNOWN_APP and self.front.app != UNKNOWN_APP:
                self._app, self._is_proved = None, False
            self.display = self._next_display(candidates)
            if before != (self.display, self.front.app):
                self._is_searched, self._board_since, self._lead_at = False, math.inf, math.inf
            if before[0] != self.display and not self._is_proved:
                self._app, self._shows_board = None, False
            self._is_confirmed = self._board_since < asked_at
            if self._is_confirmed and self._app is None:
                self._app = self.front.app

    def note_sight(self, now: float, *, shows_board: bool) -> None:
        with self._lock:
            self._shows_board = shows_board
            if shows_board:
                self._board_since, self._lead_at = min(self._board_since, now), now
                self._is_searched = now - self._board_since > self._proof_s

    def note_search(self, now: float, *, has_a_lead: bool) -> None:
        with self._lock:
            if not self._shows_board:
                self._is_confirmed, self._board_since = False, math.inf
                self._app = self._app if self._is_proved else None
            self._lead_at = now if has_a_lead else min(self._lead_at, now)
            self._is_searched = now - self._lead_at > _SEARCH_S

    def note_swap_taken(self) -> None:
        with self._lock:
            self._is_proved = self._app is not None

    def _next_display(self, before: list[int]) -> int:
        if self._is_proved:
            showing = [display for display, front in self._fronts.items() if front.app == self._app]
            return self.display if self.display in showing or not showing else showing[0]
        candidates = self._candidates()
        if opened := [display for display in candidates if display not in before]:
            return opened[0]
        if self.display not in candidates:
            return candidates[0] if candidates else self.display if self.display in self._fronts else 0
        turn = sorted(candidates)
        return turn[(turn.index(self.display) + self._is_searched) % len(turn)]

    def _candidates(self) -> list[int]:
        """The likeliest first. Emulators that give each app a display keep the first for themselves."""
        fronts = {each: front for each, front in self._fronts.items() if front.app}
        apps = (each for each, front in fronts.items() if not self._is_home(front.app))
        return sorted(apps, key=lambda each: (not fronts[each].has_focus, -each))

    def _is_home(self, app: App | None) -> bool:
        return app is not None and app.package == self._home
