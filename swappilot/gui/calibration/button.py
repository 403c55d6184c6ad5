"""The window in which the user shows where a button is, and says what it is."""

import tkinter as tk
from tkinter import ttk
from typing import NamedTuple

import vision
from swappilot.gui.widgets import Box, BoxEditor, ShotDialog, theme
from swappilot.profiles import PLAY_AGAIN, Ending
from swappilot.words import tr


class Picked(NamedTuple):
    box: Box
    name: str
    means: Ending | None


def pick_button(
    image: vision.Image, parent: tk.Misc | None = None, name: str = PLAY_AGAIN, means: Ending | None = None
) -> Picked | None:
    """None if the user cancelled."""
    dialog = ShotDialog(tr("Teach a button"), image, parent)
    typed, chosen = tk.StringVar(dialog.window, name), tk.StringVar(dialog.window, means or "")
    gap = theme.px(dialog.window, 8)
    parts: list[ttk.Widget] = [
        ttk.Label(dialog.side, text=tr("Name")),
        ttk.Entry(dialog.side, textvariable=typed),
    ]
    endings = {
        "": tr("It shows at any time"),
        Ending.WON: tr("It shows after a win"),
        Ending.LOST: tr("It shows after a loss"),
    }
    parts += [
        ttk.Radiobutton(dialog.side, text=text, value=value, variable=chosen, style="Toolbutton")
        for value, text in endings.items()
    ]
    for part in parts:
        part.pack(fill="x", padx=gap, pady=(gap, 0))

    def advise(acceptable: bool) -> None:
        dialog.say(
            tr("Drag a box round the button. Never teach one that costs money."),
            tr("Leave out anything that changes, such as a count of lives. The wheel zooms."),
            acceptable=acceptable,
        )

    editor = BoxEditor(dialog.shot, lambda *_: advise(True))
    advise(False)
    dialog.open()
    if not (dialog.wait() and editor.box):
        return None
    return Picked(editor.box, typed.get(), Ending(chosen.get()) if chosen.get() else None)
