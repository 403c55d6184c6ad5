"""Keeping the panel off the game."""

import math
import tkinter as tk

from capture import Rect
from swappilot.gui.widgets import theme

# More than any window manager's frame, whose size Tk does not tell.
BORDER_PX, TITLE_PX = 8, 36


def place_beside(panel: Rect, obstacle: Rect, screen: Rect) -> Rect | None:
    """The nearest place for the panel that is on the screen and clear of the obstacle, if there is one."""
    if panel.intersection(obstacle) is None:
        return panel
    right, bottom = screen.left + screen.width - panel.width, screen.top + screen.height - panel.height
    x, y = max(screen.left, min(panel.left, right)), max(screen.top, min(panel.top, bottom))
    beside = (obstacle.left - panel.width, obstacle.left + obstacle.width)
    over_and_under = (obstacle.top - panel.height, obstacle.top + obstacle.height)
    corners = [(left, y) for left in beside if screen.left <= left <= right]
    corners += [(x, top) for top in over_and_under if screen.top <= top <= bottom]
    nearest = min(corners, key=lambda corner: math.dist(corner, panel[:2]), default=None)
    return nearest and Rect(*nearest, panel.width, panel.height)


class Placer:
    """Beside the game's window if there is room; else on it but beside the board; else behind it."""

    def __init__(self, window: tk.Tk | tk.Toplevel) -> None:
        self._window = window
        self._game: Rect | None = None
        self._board: Rect | None = None
        self._on_top = False

    def keep_clear(self, game: Rect | None, board: Rect | None, screen: Rect) -> None:
        """A board that has gone is taken to come back in its place, while the game's window keeps its own."""
        self._board = board or (self._board if game == self._game else None)
        self._game = game
        if game is None or self._window.state() != "normal" or self._move_off(game, screen):
            self._stay_on_top(False)
        else:
            self._stay_on_top(self._board is not None and self._move_off(self._board, screen))

    def _move_off(self, obstacle: Rect, screen: Rect) -> bool:
        window = self._window
        border, title = theme.px(window, BORDER_PX), theme.px(window, TITLE_PX)
        left, top = window.winfo_rootx(), window.winfo_rooty()
        width, height = window.winfo_width(), window.winfo_height()
        if Rect(left, top - title // 2, width, height + title // 2).intersection(obstacle) is None:
            return True
        framed = Rect(left - border, top - title, width + 2 * border, height + title + border)
        padded = Rect(
            obstacle.left - border, obstacle.top, obstacle.width + 2 * border, obstacle.height + title
        )
        if place := place_beside(framed, padded, screen):
            window.geometry(f"+{place.left}+{place.top}")
        return place is not None

    def _stay_on_top(self, on_top: bool) -> None:
        if on_top != self._on_top:
            self._on_top = on_top
            self._window.attributes("-topmost", on_top)
            if not on_top and self._game is not None:
                self._window.lower()
