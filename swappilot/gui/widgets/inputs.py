"""A list to choose from, a box for a number, and a label that wraps to its room."""

import tkinter as tk
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk
from typing import Generic, NamedTuple, TypeVar

from swappilot.gui.widgets import theme

Value = TypeVar("Value")


class Entry(NamedTuple):
    text: str
    picture: tk.PhotoImage | None = None


class Dropdown(ttk.Menubutton, Generic[Value]):
    """`entries` is asked afresh each time that it opens."""

    def __init__(
        self, parent: tk.Misc, entries: Callable[[], Mapping[Value, Entry]], on_pick: Callable[[Value], None]
    ) -> None:
        # A long text is cut off, so that it cannot widen the window.
        super().__init__(parent, width=1, style="Dropdown.TMenubutton", compound="left")
        self._entries, self._on_pick = entries, on_pick
        self._listed: Mapping[Value, Entry] = {}
        self._menu = theme.menu(self)
        self._menu.configure(postcommand=self._fill)
        self.configure(menu=self._menu)

    def show(self, entry: Entry) -> None:
        self._shown = entry
        self.configure(text=entry.text, image=entry.picture or "")

    def _fill(self) -> None:
        self._menu.delete(0, "end")
        self._listed = self._entries()
        for value, (text, picture) in self._listed.items():
            pick = partial(self._pick, value)
            self._menu.add_command(label=text, image=picture or "", compound="left", command=pick)

    def _pick(self, value: Value) -> None:
        self.show(self._listed[value])
        self._on_pick(value)


class CountBox(ttk.Spinbox):
    """A whole number from 1. A click selects it, to be typed over; anything else that is typed is undone."""

    def __init__(self, parent: tk.Misc, count: int, most: int, on_change: Callable[[int], None]) -> None:
        self._text = tk.StringVar(parent, str(count))
        super().__init__(parent, from_=1, to=most, width=len(str(most)), textvariable=self._text)
        self._count, self._most, self._on_change = count, most, on_change
        self._text.trace_add("write", self._read)
        self.bind("<ButtonRelease-1>", lambda _: self.selection_range(0, "end"))
        self.bind("<FocusOut>", lambda _: self._text.set(str(self._count)))

    def _read(self, *_: object) -> None:
        typed = unicodedata.normalize("NFKC", self._text.get()).strip()
        if typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= self._most:
            self._count = int(typed)
            self._on_change(self._count)
        elif typed:
            self.after_idle(self._text.set, str(self._count))


def wrapping_label(parent: tk.Misc, text: str = "", style: str = "TLabel") -> ttk.Label:
    label = ttk.Label(parent, text=text, style=style, width=1)
    label.bind("<Configure>", lambda event: label.configure(wraplength=event.width - theme.px(label, 4)))
    return label


def update(widget: ttk.Widget, **options: str) -> None:
    """Tk lays out and redraws on every `configure`, so call it only for a change."""
    if any(str(widget.cget(name)) != value for name, value in options.items()):
        widget.configure(options)
