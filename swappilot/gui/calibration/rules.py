"""The window in which the user says what each match leaves, and how pieces fall."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from solver import Match
from swappilot.gui.widgets import theme
from swappilot.profiles import RULE_WORDS, WordedRules
from swappilot.words import tr


def edit_rules(rules: WordedRules, parent: tk.Misc) -> WordedRules:
    """A choice counts as soon as it is made."""
    window = theme.new_window(tr("Rules"), parent)
    gap, chosen = theme.px(window, 6), rules.model_dump()
    frame = ttk.Frame(window, padding=2 * gap)
    frame.pack()
    rows = {
        Match.FOUR.value: (tr("Four in a line leave"), RULE_WORDS),
        Match.FIVE.value: (tr("Five in a line leave"), RULE_WORDS),
        Match.CORNER.value: (tr("An L or a T leaves"), RULE_WORDS),
        Match.SQUARE.value: (tr("A square leaves"), RULE_WORDS),
        "falling": (tr("Pieces fall"), ("unknown", "straight", "diagonal")),
    }

    def add(row: int, key: str, label: str, choices: tuple[str, ...]) -> None:
        menu = theme.menu(frame)
        button = ttk.Menubutton(frame, text=_shown(chosen[key]), menu=menu, width=18)

        def choose(words: str) -> None:
            chosen[key] = words
            button.configure(text=_shown(words))

        for words in choices:
            menu.add_command(label=_shown(words), command=partial(choose, words))
        ttk.Label(frame, text=label).grid(row=row, column=0, sticky="w", padx=(0, 2 * gap))
        button.grid(row=row, column=1, pady=gap // 2)

    for row, (key, (label, choices)) in enumerate(rows.items()):
        add(row, key, label, choices)
    advice = tr("How the special is set off, and what it clears. Play finds out what is unknown.")
    ttk.Label(frame, text=advice, style="Quiet.TLabel", wraplength=60 * gap).grid(columnspan=2, pady=gap)
    ttk.Button(frame, text=tr("Close"), command=window.destroy).grid(column=1, sticky="e")
    window.bind("<Escape>", lambda _: window.destroy())
    window.deiconify()
    frame.wait_visibility()
    window.grab_set()
    window.wait_window()
    return WordedRules(**chosen)


def _shown(words: str) -> str:
    return " · ".join(map(tr, words.split()))
