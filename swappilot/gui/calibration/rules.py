"""The window in which the user sets a game's rules."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from swappilot.gui.widgets import theme
from swappilot.profiles import WordedRules
from swappilot.words import tr

_ROWS = 12  # In two halves, so that it fits a small screen.


def edit_rules(rules: WordedRules, parent: tk.Misc) -> dict[str, str]:
    """Those that the user picked. A choice counts as soon as it is made."""
    window = theme.new_window(tr("Rules"), parent)
    gap, chosen = theme.px(window, 6), dict[str, str]()
    frame = ttk.Frame(window, padding=2 * gap)
    frame.pack()
    labels = {
        "four": tr("Four in a line leave"),
        "five": tr("Five in a line leave"),
        "corner": tr("An L or a T leaves"),
        "square": tr("A square leaves"),
        "stripes": tr("The stripe of a four is"),
        "together": tr("Two specials go off"),
        "two_lines": tr("Two lines together are"),
        "line_and_area": tr("A line with an area is"),
        "two_areas": tr("Two areas together are"),
        "kind_and_line": tr("A kind with a line is"),
        "kind_and_area": tr("A kind with an area is"),
        "two_kinds": tr("Two kinds together are"),
        "cascades": tr("Points in a cascade are"),
        "falling": tr("Pieces fall"),
        "refills": tr("New pieces come from"),
        "holes": tr("Holes are"),
        "locks": tr("Locks are"),
        "captives": tr("A matched lock's piece is"),
        "blockers": tr("Blockers are"),
        "footing": tr("Over a gap they are"),
        "growth": tr("Their growth is"),
        "targets": tr("Targets are"),
    }

    def add(index: int, key: str, label: str) -> None:
        menu = theme.menu(frame)
        button = ttk.Menubutton(frame, text=_shown(getattr(rules, key)), menu=menu, width=18)

        def choose(words: str) -> None:
            chosen[key] = words
            button.configure(text=_shown(words))

        for words in WordedRules.choices(key):
            menu.add_command(label=_shown(words), command=partial(choose, words))
        half, row = divmod(index, _ROWS)
        ttk.Label(frame, text=label).grid(
            row=row, column=2 * half, sticky="w", padx=(4 * gap * half, 2 * gap)
        )
        button.grid(row=row, column=2 * half + 1, pady=gap // 2)

    for index, (key, label) in enumerate(labels.items()):
        add(index, key, label)
    advice = tr("How the special is set off, and what it clears. Play finds out what is unknown.")
    ttk.Label(frame, text=advice, style="Quiet.TLabel", wraplength=110 * gap).grid(columnspan=4, pady=gap)
    ttk.Button(frame, text=tr("Close"), command=window.destroy).grid(column=3, sticky="e")
    window.bind("<Escape>", lambda _: window.destroy())
    window.deiconify()
    frame.wait_visibility()
    window.grab_set()
    window.wait_window()
    return chosen


def _shown(words: str) -> str:
    return " · ".join(map(tr, words.split()))
