"""The panel's choices: a row of those that every player needs, and a page of the rest."""

import tkinter as tk
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from tkinter import ttk
from typing import Any

from swappilot.errors import SwappilotError
from swappilot.gui.panel.games import LONGEST_ENTRY
from swappilot.gui.panel.preferences import MOST_ROUNDS, Preferences
from swappilot.gui.panel.worker import explain, run_beside
from swappilot.gui.widgets import CountBox, Dropdown, Entry, theme, to_photo, wrapping_label
from swappilot.profiles import TIANTIAN, Keys, Pace, Profile, store
from swappilot.session import save_address, saved_address, send_test
from swappilot.words import short, tr

_KEY_PAIRS = (("F8", "F9"), ("F6", "F7"), ("ctrl+F6", "ctrl+F7"), ("home", "end"))
_KIND_PX = 24


class RoundsRow(ttk.Frame):
    def __init__(self, parent: tk.Misc, preferences: Preferences) -> None:
        super().__init__(parent)
        gap = theme.px(self, 4)
        for name, text in (("rounds", tr("Rounds")), ("losses", tr("Most losses"))):
            ttk.Label(self, text=text, style="Quiet.TLabel").pack(side="left")
            box = CountBox(self, getattr(preferences.choice, name), MOST_ROUNDS, _setter(preferences, name))
            box.pack(side="left", padx=(gap, 2 * gap))
        _Switch(self, tr("Hints only"), preferences, "hints_only").pack(side="right")


class More(ttk.Frame):
    """`profile` gives the one in use."""

    def __init__(
        self, parent: tk.Misc, preferences: Preferences, profile: Callable[[], Profile | None]
    ) -> None:
        super().__init__(parent)
        self._preferences, self._profile = preferences, profile
        self._lists: dict[str, tuple[Dropdown[Any], Callable[[], Mapping[Any, Entry]]]] = {}
        self._gap = gap = theme.px(self, 4)
        self.columnconfigure(1, weight=1)
        self._add_list(tr("Goal"), "goal", self._goals)
        self._add_list(tr("Profile"), "profile", _profiles)
        self._add_list(tr("Pace"), "pace", _paces)
        self._add_list(tr("Strategy"), "strategy", _strategies)
        self._add_list(tr("Keys"), "keys", _key_pairs)
        switches = {
            "records": tr("Record play"),
            "restarts": tr("Android: restart a game that crashes or hangs"),
        }
        for name, text in switches.items():
            _Switch(self, text, preferences, name).grid(columnspan=2, sticky="w", pady=(gap, 0))
        self.address = _Address(self)
        self.address.grid(columnspan=2, sticky="ew", pady=(3 * gap, 0))
        tools = ttk.Frame(self)
        tools.grid(columnspan=2, sticky="new", pady=(gap, 0))
        self.calibrate = ttk.Button(tools, text=tr("Calibrate…"))
        self.teach = ttk.Button(tools, text=tr("Teach a button…"))
        for button in (self.calibrate, self.teach):
            button.pack(side="left", fill="x", expand=True, padx=1)
        self.bind("<Map>", lambda _: self.show_choices())

    def show_choices(self) -> None:
        for name, (dropdown, entries) in self._lists.items():
            value, listed = getattr(self._preferences.choice, name), entries()
            dropdown.show(listed.get(value, Entry(value) if name == "profile" else listed[None]))

    def _add_list(self, text: str, name: str, others: Callable[[], Mapping[Any, Entry]]) -> None:
        def entries() -> dict[Any, Entry]:
            return {None: Entry(tr("Automatic")), **others()}

        dropdown, row = Dropdown(self, entries, _setter(self._preferences, name)), len(self._lists)
        ttk.Label(self, text=text, style="Quiet.TLabel").grid(row=row, sticky="w", padx=(0, 2 * self._gap))
        dropdown.grid(row=row, column=1, sticky="ew", pady=self._gap // 2)
        self._lists[name] = dropdown, entries

    def _goals(self) -> dict[str, Entry]:
        goals = {
            "auto": Entry(tr("Targets, locks and blockers")),
            "pieces": Entry(tr("As many pieces as it can")),
        }
        red, green, blue = (level // 256 for level in self.winfo_rgb(theme.RAISED))
        side = theme.px(self, _KIND_PX)
        if profile := self._profile():
            for entry, kind in zip(profile.kinds, profile.palette.kinds, strict=True):
                if kind.role == "piece":
                    picture = to_photo(self, kind.picture_on((blue, green, red)), side, side)
                    goals[entry.key] = Entry(" " + tr("Collect these"), picture)
        return goals


class _Address(ttk.Frame):
    """It holds a secret, so it shows only while it is being typed."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._text = tk.StringVar(self, saved_address())
        self._test: Future[None] | None = None
        self.columnconfigure(0, weight=1)
        ttk.Label(self, text=tr("Messages to your phone")).grid(sticky="w")
        entry = ttk.Entry(self, textvariable=self._text, show="•")
        entry.grid(row=1, sticky="ew", pady=theme.px(self, 2))
        entry.bind("<FocusIn>", lambda _: entry.configure(show=""))
        entry.bind("<FocusOut>", lambda _: entry.configure(show="•"))
        button = ttk.Button(self, text=tr("Send a test"), command=self._send)
        button.grid(row=1, column=1, padx=(theme.px(self, 4), 0))
        advice = tr("An Apprise address, such as ntfy://your-topic. With none, nothing is sent.")
        self._note = wrapping_label(self, advice, "Quiet.TLabel")
        self._note.grid(columnspan=2, sticky="ew")
        self._text.trace_add("write", self._save)

    def refresh(self) -> None:
        if self._test and self._test.done():
            error, self._test = self._test.exception(), None
            text = explain(error) if error else tr("Sent. Look at your phone.")
            self._note.configure(text=text, foreground=theme.ALERT if error else theme.ACCENT)

    def _save(self, *_: object) -> None:
        with suppress(SwappilotError):
            save_address(self._text.get())

    def _send(self) -> None:
        self._note.configure(text=tr("Sending…"), foreground=theme.GOLD)
        self._test = self._test or run_beside(partial(send_test, self._text.get().strip()))


class _Switch(ttk.Checkbutton):
    def __init__(self, parent: tk.Misc, text: str, preferences: Preferences, name: str) -> None:
        self._is_on = is_on = tk.BooleanVar(parent, getattr(preferences.choice, name))
        choose = _setter(preferences, name)
        super().__init__(parent, text=text, variable=is_on, command=lambda: choose(is_on.get()))


def _setter(preferences: Preferences, name: str) -> Callable[[object], None]:
    return lambda value: preferences.choose(**{name: value})


def _profiles() -> dict[str, Entry]:
    saved = {name: Entry(short(name, LONGEST_ENTRY)) for name in store.saved_names()}
    return saved | {TIANTIAN: Entry("天天爱消除 (tiantian)")}


def _paces() -> dict[Pace, Entry]:
    return {Pace.CAREFUL: Entry(tr("Careful")), Pace.FAST: Entry(tr("Fast"))}


def _key_pairs() -> dict[Keys, Entry]:
    return {Keys(start_pause=start, quit=stop): Entry(f"{start}, {stop}") for start, stop in _KEY_PAIRS}


def _strategies() -> dict[str, Entry]:
    return {
        "lookahead": Entry(tr("Look ahead (strongest)")),
        "greedy": Entry(tr("Biggest clear now")),
        "template": Entry(tr("First swap found")),
    }
