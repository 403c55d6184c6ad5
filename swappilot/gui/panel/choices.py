"""The panel's choices: the game, the profile and how to play."""

import os
import tkinter as tk
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from tkinter import ttk
from typing import Generic, TypeVar

from capture import Desktop, Window
from swappilot.devices import bound_windows
from swappilot.errors import BadInputError
from swappilot.gui.widgets import theme
from swappilot.practice import TITLE as PRACTICE_TITLE
from swappilot.profiles import TIANTIAN, Keeper, Keys, Pace, Profile, store
from swappilot.words import kind_name, short, tr

PANEL_TITLE = "swappilot"
MAX_ROUNDS = 99
LONGEST_ENTRY = 48
_LAST_ROW = 99
_KEY_PAIRS = (("F8", "F9"), ("F6", "F7"), ("ctrl+F6", "ctrl+F7"), ("home", "end"))
DROPDOWN_DIGITS = 27  # a longer title is cut off, so that it cannot widen the panel

Value = TypeVar("Value")


@dataclass(frozen=True)
class Choice:
    """With no `window` it is the practice game. Any other None leaves the matter to swappilot."""

    window: Window | None = None
    profile: str | None = None
    pace: Pace | None = None
    strategy: str | None = None
    rounds: int = 1
    hints_only: bool = False
    goal: str | None = None
    keys: Keys | None = None
    records: bool = False


class _Dropdown(ttk.Menubutton, Generic[Value]):
    """Its first entry is None. `entries` gives the rest, afresh each time that it opens."""

    def __init__(
        self,
        parent: tk.Misc,
        nothing: str,
        entries: Callable[[], Mapping[Value, str]],
        on_pick: Callable[[], None],
    ) -> None:
        super().__init__(parent, text=nothing, width=DROPDOWN_DIGITS, style="Dropdown.TMenubutton")
        self.value: Value | None = None
        self._nothing, self._entries, self._on_pick = nothing, entries, on_pick
        self._menu = theme.menu(self)
        self._menu.configure(postcommand=self._fill)
        self.configure(menu=self._menu)

    def set(self, value: Value | None, text: str) -> None:
        self.value = value
        self.configure(text=self._nothing if value is None else text)

    def _fill(self) -> None:
        self._menu.delete(0, "end")
        self._menu.add_command(label=self._nothing, command=partial(self._pick, None, ""))
        for value, text in self._entries().items():
            self._menu.add_command(label=text, command=partial(self._pick, value, text))

    def _pick(self, value: Value | None, text: str) -> None:
        self.set(value, text)
        self._on_pick()


class Choices(ttk.Frame):
    """`game` is the list of windows, for the caller to place. `on_change` follows each change by the user."""

    def __init__(self, parent: tk.Misc, desktop: Desktop, on_change: Callable[[], None]) -> None:
        super().__init__(parent)
        self._desktop, self._on_change = desktop, on_change
        self._is_game_chosen = False
        self._profile: Profile | None = None
        self._pace, self._hints_only = tk.StringVar(self, ""), tk.BooleanVar(self, False)
        self.game = _Dropdown(parent, tr("Practice game"), self._windows, self._game_picked)
        self._profiles = _Dropdown(self, tr("Automatic"), _profiles, self._profile_picked)
        self._strategy = _Dropdown(self, tr("Automatic"), _strategies, on_change)
        self._goal = _Dropdown(self, tr("Automatic"), self._goals, on_change)
        self._keys = _Dropdown(self, tr("Automatic"), _key_pairs, on_change)
        self.elevate = ttk.Button(self, text=tr("Restart as administrator"))
        self.game_outranks_us, self.records = False, tk.BooleanVar(self, False)
        self._rounds = ttk.Spinbox(self, from_=1, to=MAX_ROUNDS, width=3, state="readonly", command=on_change)
        self._rounds.set(1)
        self.calibrate = ttk.Button(self, text=tr("Calibrate…"))
        self.teach = ttk.Button(self, text=tr("Teach a button…"))
        self._lay_out()
        self.reload_profile()

    @property
    def choice(self) -> Choice:
        pace = Pace(self._pace.get()) if self._pace.get() else None
        profile, strategy, rounds = self._profiles.value, self._strategy.value, int(self._rounds.get())
        return Choice(
            self.game.value,
            profile,
            pace,
            strategy,
            rounds,
            self._hints_only.get(),
            self._goal.value,
            self._keys.value,
            self.records.get(),
        )

    @property
    def hotkeys(self) -> Keys:
        return self._keys.value or (self._profile.hotkeys if self._profile else Keys())

    def reload_profile(self) -> None:
        try:
            self._profile = Keeper.open(self._profiles.value).profile
        except BadInputError:  # Start says what is wrong with it.
            self._profile = None
        self.suggest_game()

    def suggest_game(self) -> None:
        """Until the user chooses: the profile's window, or else an emulator, or else the practice game."""
        windows, shown = self._windows(), self.game.value
        if self._is_game_chosen:
            likely = [window for window in windows if shown and window.handle == shown.handle]
            if not likely:
                return
        else:
            binding = self._profile.window if self._profile else None
            likely = bound_windows(binding, windows) if binding else []
            likely = likely or [window for window in windows if window.emulator]
        window = shown if shown in likely else next(iter(likely), None)
        self.game.set(window, windows[window] if window else "")
        self._check_rights()

    def _check_rights(self) -> None:
        """Before a round is begun, and a life spent on a game that cannot hear us."""
        self.game_outranks_us = self.game.value is not None and self._desktop.outranks_us(
            self.game.value.handle
        )
        if self.game_outranks_us:
            self.elevate.grid(columnspan=3, row=_LAST_ROW, sticky="ew")
        else:
            self.elevate.grid_remove()

    def _goals(self) -> dict[str, str]:
        kinds = (kind for kind in self._profile.kinds if kind.role == "piece") if self._profile else ()
        named = {kind.letter: short(kind_name(kind.name), LONGEST_ENTRY) for kind in kinds}
        return {"auto": tr("Targets, locks and blockers"), "pieces": tr("As many pieces as it can")} | named

    def _windows(self) -> dict[Window, str]:
        return {
            window: short(window.title or window.program or window.class_name, LONGEST_ENTRY)
            for window in self._desktop.windows()
            if window.pid != os.getpid() and window.title not in (PANEL_TITLE, PRACTICE_TITLE)
        }

    def _game_picked(self) -> None:
        self._is_game_chosen = True
        self._check_rights()
        self._on_change()

    def _profile_picked(self) -> None:
        self.reload_profile()
        self._on_change()

    def _lay_out(self) -> None:
        gap = theme.px(self, 4)
        paces = ttk.Frame(self)
        names = {"": tr("Automatic"), Pace.CAREFUL: tr("Careful"), Pace.FAST: tr("Fast")}
        for value, text in names.items():
            pace = ttk.Radiobutton(paces, text=text, value=value, variable=self._pace, style="Toolbutton")
            pace.configure(command=self._on_change)
            pace.pack(side="left", fill="x", expand=True, padx=(1 if value else 0, 0))
        rows = {tr("Profile"): self._profiles, tr("Pace"): paces, tr("Strategy"): self._strategy}
        rows |= {tr("Goal"): self._goal, tr("Keys"): self._keys}
        for row, (text, widget) in enumerate((rows | {tr("Rounds"): self._rounds}).items()):
            ttk.Label(self, text=text, style="Quiet.TLabel").grid(row=row, sticky="w", padx=(0, 2 * gap))
            widget.grid(row=row, column=1, columnspan=2 if text in rows else 1, sticky="ew", pady=gap // 2)
        self.teach.grid(row=len(rows), column=2, sticky="ew", padx=(gap, 0))
        hints = ttk.Checkbutton(
            self, text=tr("Hints only"), variable=self._hints_only, command=self._on_change
        )
        hints.grid(row=len(rows) + 1, columnspan=2, sticky="w")
        self.calibrate.grid(row=len(rows) + 1, column=2, sticky="ew", padx=(gap, 0), pady=gap // 2)
        self.columnconfigure(2, weight=1)


def _profiles() -> dict[str, str]:
    return {name: short(name, LONGEST_ENTRY) for name in store.saved_names()} | {
        TIANTIAN: "天天爱消除 (tiantian)"
    }


def _key_pairs() -> dict[Keys, str]:
    return {Keys(start_pause=start, quit=stop): f"{start}, {stop}" for start, stop in _KEY_PAIRS}


def _strategies() -> dict[str, str]:
    return {
        "lookahead": tr("Look ahead (strongest)"),
        "greedy": tr("Biggest clear now"),
        "template": tr("First swap found"),
    }
