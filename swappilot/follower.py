"""Keeps hold of the game's window through moves, restarts and changes of title."""

from capture import Desktop, Rect, Window

from .profile import WindowBinding
from .status import State
from .window_choice import binding_for, bound_windows


class Follower:
    def __init__(self, desktop: Desktop, window: Window | None, binding: WindowBinding | None) -> None:
        self._desktop, self._binding = desktop, binding
        self._others: set[int] = set()
        self._is_certain = False
        self.window = window
        if window and binding is None:
            self.settle_on(window)

    def settle_on(self, window: Window) -> None:
        """This is the game's window. Those open beside it are other instances, never its successor."""
        self.window, self._is_certain = window, True
        self._others = {other.handle for other in self._desktop.windows()} - {window.handle}
        self._binding = binding_for(window)

    def client(self) -> Rect | State:
        """Where the window's inside is on the screen, or why it can't be seen."""
        client = self._desktop.client_rect(self.window.handle) if self.window else None
        if self.window is None or client is None:
            return State.NO_WINDOW
        return client if self._desktop.is_showing(self.window.handle) else State.MINIMISED

    def look_for_window(self) -> None:
        if self._binding is None or (self._is_certain and self.client() is not State.NO_WINDOW):
            return
        # Until its board has been seen, a match may be a launcher or a splash screen, so a better one wins.
        self._is_certain = False
        candidates = (window for window in self._desktop.windows() if window.handle not in self._others)
        matches = bound_windows(self._binding, candidates)
        if len(matches) == 1:
            self.window = matches[0]

    def note_board_seen(self) -> None:
        if self.window and not self._is_certain:
            self.settle_on(self.window)

    def owns(self, x: int, y: int) -> bool:
        """Whether a press there would reach our window."""
        return self.window is not None and self._desktop.window_at(x, y) == self.window.handle
