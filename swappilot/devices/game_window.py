"""Keeps hold of the game's window through moves, restarts and changes of title."""

from capture import Desktop, Rect, Window
from swappilot.devices.window_choice import binding_for, bound_windows
from swappilot.profiles import WindowBinding


class GameWindow:
    def __init__(self, desktop: Desktop, window: Window | None, binding: WindowBinding | None) -> None:
        self._desktop, self._binding = desktop, binding
        self._others: set[int] = set()
        self._is_certain = False
        self.window = window
        if window:
            self.settle_on(window)

    @property
    def is_open(self) -> bool:
        return self.window is not None and self._desktop.client_rect(self.window.handle) is not None

    @property
    def outranks_us(self) -> bool:
        return self.window is not None and self._desktop.outranks_us(self.window.handle)

    def settle_on(self, window: Window) -> None:
        """This is the game's window. Those open beside it are other instances, never its successor."""
        self.window, self._is_certain = window, True
        self._others = {other.handle for other in self._desktop.windows()} - {window.handle}
        self._binding = binding_for(window)

    def area(self) -> Rect | None:
        """Where the window's inside is on the screen, while it shows."""
        if self.window is None or not self._desktop.is_showing(self.window.handle):
            return None
        return self._desktop.client_rect(self.window.handle)

    def search(self) -> None:
        if self._binding is None or (self._is_certain and self.is_open):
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
