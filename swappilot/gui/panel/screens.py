"""The panel's list of taught screens, where each is renamed, marked or deleted."""

import base64
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tkinter import ttk

import cv2
import numpy as np

import vision
from swappilot.errors import BadInputError, SwappilotError
from swappilot.gui.calibration import MarkChoice
from swappilot.gui.panel.worker import explain
from swappilot.gui.widgets import theme, to_photo, wrapping_label
from swappilot.profiles import LONGEST_BUTTON_NAME, Button, Keeper, store, unused_button_name
from swappilot.words import printable, short, tr

_ROW_PX, _PICTURE_PX = 64, 280
_OUTLINE_BGR = 80, 208, 255


class Screens:
    def __init__(self, parent: tk.Misc) -> None:
        self._window = window = theme.new_window(tr("Taught screens"), parent)
        window.protocol("WM_DELETE_WINDOW", window.withdraw)
        self._gap = gap = theme.px(window, 12)
        self._rows: dict[str, tuple[str, Button, tk.PhotoImage]] = {}
        self._stamp: object = None
        self._side = ttk.Frame(window, padding=gap, width=theme.px(window, _PICTURE_PX) + 2 * gap)
        self._side.pack_propagate(False)
        self._side.pack(side="right", fill="y")
        ttk.Style(window).configure("Screens.Treeview", rowheight=theme.px(window, _ROW_PX + 6))
        self._list = ttk.Treeview(
            window, show="tree", height=7, selectmode="browse", style="Screens.Treeview"
        )
        self._list.column("#0", width=theme.px(window, 300))
        theme.pack_with_scrollbar(self._list)
        self._list.bind("<<TreeviewSelect>>", lambda _: self._show_chosen())

    def show(self) -> None:
        self._window.deiconify()
        self._fill()

    def refresh(self) -> None:
        if self._window.winfo_viewable():
            self._fill()

    def _fill(self) -> None:
        """Play saves a profile often, and the user may be typing: only other buttons change the list."""
        with suppress(OSError):
            stamp = [(name, store.path_of(name).stat().st_mtime_ns) for name in store.saved_names()]
            if stamp == self._stamp:
                return
            self._stamp = stamp
        taught = _taught()
        if taught and taught == [row[:2] for row in self._rows.values()]:
            return
        chosen = next(iter(self._list.selection()), "0")
        self._list.delete(*self._list.get_children())
        self._rows = {str(at): (*each, self._photo(each[1], _ROW_PX)) for at, each in enumerate(taught)}
        for row, (profile, button, photo) in self._rows.items():
            text = f"  {short(button.name, 28)}\n  {short(profile, 28)}"
            self._list.insert("", "end", row, text=text, image=photo)
        if self._rows:
            self._list.selection_set(chosen if chosen in self._rows else "0")
        else:
            self._show_chosen()

    def _show_chosen(self) -> None:
        side, gap = self._side, self._gap
        for child in side.winfo_children():
            child.destroy()
        if not self._list.selection():
            none = tr("None yet. Play more than one round, and it asks for each screen's button.")
            wrapping_label(side, none, "Quiet.TLabel").pack(fill="x")
            return
        profile, button, _ = self._rows[self._list.selection()[0]]
        self._large, self._name = self._photo(button, _PICTURE_PX), tk.StringVar(side, button.name)
        ttk.Label(side, image=self._large, padding=0).pack()
        entry, mark = ttk.Entry(side, textvariable=self._name), MarkChoice(side, button.means)
        self._note, foot = wrapping_label(side, style="Quiet.TLabel"), ttk.Frame(side)
        for part in (entry, mark, foot, self._note):
            part.pack(fill="x", pady=(gap // 2, 0))

        def save(*_: object) -> None:
            name = printable(self._name.get()).strip()[:LONGEST_BUTTON_NAME] or button.name
            self._attempt(partial(revise, profile, button, {"name": name, "means": mark.value}))

        def ask_first() -> None:
            delete.configure(text=tr("Really delete"))
            delete.configure(command=partial(self._attempt, partial(revise, profile, button, None)))

        entry.bind("<Return>", save)
        delete = ttk.Button(foot, text=tr("Delete"), command=ask_first)
        delete.pack(side="left", fill="y")
        ttk.Button(foot, text=tr("Save"), style="Accent.TButton", command=save).pack(side="right")

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except SwappilotError as error:
            self._note.configure(text=explain(error), foreground=theme.ALERT)
        else:
            self._stamp = None
            self._fill()

    def _photo(self, button: Button, side: int) -> tk.PhotoImage:
        picture = _picture_of(button)
        well = [level // 256 for level in self._window.winfo_rgb(theme.WELL)][::-1]
        spare_y, spare_x = (max(picture.shape[:2]) - length for length in picture.shape[:2])
        edges = spare_y // 2, spare_y - spare_y // 2, spare_x // 2, spare_x - spare_x // 2
        square = np.asarray(cv2.copyMakeBorder(picture, *edges, cv2.BORDER_CONSTANT, value=well), np.uint8)
        side = theme.px(self._window, side)
        return to_photo(self._window, square, side, side)


def revise(profile_name: str, button: Button, changes: dict[str, object] | None) -> None:
    """With None it is deleted."""
    keeper = Keeper.open(profile_name)
    assert keeper.profile is not None
    buttons, others = [], [each.name for each in keeper.profile.buttons if each.name != button.name]
    for each in keeper.profile.buttons:
        if each.name != button.name:
            buttons.append(each)
        elif changes is not None:
            name = unused_button_name(str(changes["name"]), others)
            buttons.append(each.model_copy(update=changes | {"name": name}))
    keeper.keep(keeper.profile.changed(buttons=tuple(buttons)))


def _taught() -> list[tuple[str, Button]]:
    taught = []
    for name in store.saved_names():
        with suppress(BadInputError):  # Start says what is wrong with it.
            taught += [(name, button) for button in store.load(name).buttons]
    return taught


def _picture_of(button: Button) -> vision.Image:
    """One that was taught before screens were kept has only its own."""
    try:
        picture = vision.decode_image(base64.b64decode(button.thumbnail or button.picture), "").copy()
    except (ValueError, vision.ImageError):
        return np.zeros((1, 1, 3), np.uint8)
    if button.thumbnail:
        scale = picture.shape[1] / max(1, button.window_size[0])
        cv2.rectangle(picture, [round(side * scale) for side in button.region], _OUTLINE_BGR, 2)
    return picture
