"""The panel's list of open windows, and which of them is likely to be the game."""

import os
import tkinter as tk
from collections.abc import Sequence

from capture import Desktop, Window
from swappilot.devices import binding_for, bound_windows
from swappilot.gui.panel.preferences import Preferences
from swappilot.gui.widgets import Dropdown, Entry
from swappilot.practice import TITLE as PRACTICE_TITLE
from swappilot.profiles import WindowBinding
from swappilot.words import short, tr

PANEL_TITLE = "swappilot"
LONGEST_ENTRY = 48
_TIANTIAN_TITLE = "天天爱消除"


def likely_games(
    windows: Sequence[Window], chosen: WindowBinding | str | None, played: WindowBinding | None
) -> list[Window]:
    """`chosen` was picked in an earlier run, and `played` is the last profile's."""
    same = bound_windows(chosen, windows) if isinstance(chosen, WindowBinding) else []
    exact = [each for each in same if isinstance(chosen, WindowBinding) and each.title == chosen.title]
    # A browser's page about the game has a longer title.
    titled = sorted((each for each in windows if _TIANTIAN_TITLE in each.title), key=lambda w: len(w.title))
    if (likely := exact or titled[:1] or same) or chosen == "practice":
        return likely
    return (bound_windows(played, windows) if played else []) or [each for each in windows if each.emulator]


class GameList(Dropdown[Window | None]):
    def __init__(self, parent: tk.Misc, desktop: Desktop, preferences: Preferences) -> None:
        super().__init__(parent, self._games, self._picked)
        self._desktop, self._preferences = desktop, preferences
        self.outranks_us = False
        self._select(preferences.window)

    def suggest(self, played: WindowBinding | None) -> None:
        """Until the user picks one. A window that has been closed and opened again is still their pick."""
        preferences, windows = self._preferences, self._windows()
        shown, chosen = preferences.window, preferences.choice.game
        if not preferences.is_window_picked:
            likely = likely_games(windows, chosen, played)
            self._select(shown if shown in likely else next(iter(likely), None))
        elif shown:
            same = [each for each in windows if each.handle == shown.handle]
            reopened = [each for each in windows if binding_for(each) == chosen]
            self._select(next(iter(same + reopened), shown))

    def _select(self, window: Window | None) -> None:
        """Rights are checked before a life is spent on a game that cannot hear us."""
        self._preferences.window = window
        self.outranks_us = window is not None and self._desktop.outranks_us(window.handle)
        self.show(_entry_for(window))

    def _picked(self, window: Window | None) -> None:
        self._preferences.is_window_picked = True
        self._select(window)
        self._preferences.note(game=binding_for(window) if window else "practice")
        self._preferences.on_change()

    def _games(self) -> dict[Window | None, Entry]:
        return {window: _entry_for(window) for window in (None, *self._windows())}

    def _windows(self) -> list[Window]:
        ours = PANEL_TITLE, PRACTICE_TITLE
        return [
            each for each in self._desktop.windows() if each.pid != os.getpid() and each.title not in ours
        ]


def _entry_for(window: Window | None) -> Entry:
    if window is None:
        return Entry(tr("Practice game"))
    return Entry(short(window.title or window.program or window.class_name, LONGEST_ENTRY))
