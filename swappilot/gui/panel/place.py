"""Keeping the panel off the game."""

import math
import tkinter as tk
from collections.abc import Iterable

from capture import Desktop, Rect
from swappilot.gui.widgets import theme

# More than any window manager's frame, whose size Tk does not tell.
BORDER_PX, TITLE_PX = 8, 36
_PRACTICE_WIDTH_PX = 520  # the panel opens with this much room on its left, for the practice game
_TASKBAR_PX, _SHRINK_PX = 48, 80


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


def windows_over(root: tk.Misc, game: Rect, handle: int, desktop: Desktop) -> list[Rect]:
    """The parts of the game's window that ours hide."""
    hidden, border, title = [], theme.px(root, BORDER_PX), theme.px(root, TITLE_PX)
    for window in (root, *(each for each in root.winfo_children() if isinstance(each, tk.Toplevel))):
        inside = Rect(window.winfo_rootx(), window.winfo_rooty(), window.winfo_width(), window.winfo_height())
        framed = Rect(
            inside.left - border, inside.top - title, inside.width + 2 * border, inside.height + title
        )
        part = inside.intersection(game) if window.winfo_viewable() else None
        if part and desktop.window_at(part.left + part.width // 2, part.top + part.height // 2) != handle:
            hidden.append(framed)
    return hidden


class Placer:
    """Beside the game's window if there is room; else on it but beside the board; else behind it."""

    def __init__(self, window: tk.Tk | tk.Toplevel) -> None:
        self._window = window
        self._game: Rect | None = None
        self._board: Rect | None = None
        self._on_top = False

    @property
    def size(self) -> tuple[int, int]:
        """At 100% scaling."""
        window, scale = self._window, theme.px(self._window, 100) / 100
        return round(window.winfo_width() / scale), round(window.winfo_height() / scale)

    def open(self, size: tuple[int, int] | None) -> tuple[int, int]:
        """Shows the window. Returns the place for the practice game."""
        window = self._window
        window.update_idletasks()
        usual = window.winfo_reqwidth(), window.winfo_reqheight()
        least = usual[0], usual[1] - theme.px(window, _SHRINK_PX)
        room = (
            window.winfo_screenwidth(),
            window.winfo_screenheight() - theme.px(window, TITLE_PX + _TASKBAR_PX),
        )
        wanted = [theme.px(window, side) for side in size] if size else usual
        width, height = (
            max(low, min(side, high)) for side, low, high in zip(wanted, least, room, strict=True)
        )
        beside = theme.px(window, _PRACTICE_WIDTH_PX)
        left, top = max(0, (room[0] - width - beside) // 2), max(0, (room[1] - height) // 3)
        window.minsize(*least)
        window.geometry(f"{width}x{height}+{max(0, min(left + beside, room[0] - width))}+{top}")
        window.deiconify()
        return left, top

    def is_board_among(self, areas: Iterable[Rect]) -> bool:
        return any(self._board and self._board.intersection(area) for area in areas)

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
