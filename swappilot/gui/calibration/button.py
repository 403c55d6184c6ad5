"""The window in which the user shows where a button is, and says what its screen means."""

import tkinter as tk
from tkinter import ttk

from capture import Rect
from swappilot.gui.widgets import BoxEditor, ShotDialog, theme
from swappilot.profiles import LONGEST_BUTTON_NAME, Mark
from swappilot.screens import Candidate, Screen, price_on
from swappilot.words import short, tr


class MarkChoice(ttk.Menubutton):
    """What a screen means."""

    def __init__(self, parent: tk.Misc, mark: Mark | None) -> None:
        self._marks = {
            tr("Its words tell a win or a loss"): None,
            tr("It shows after a win"): Mark.WON,
            tr("It shows after a loss"): Mark.LOST,
            tr("Out of lives: wait, then press"): Mark.OUT_OF_LIVES,
        }
        self._chosen = tk.StringVar(parent, next(text for text, each in self._marks.items() if each is mark))
        super().__init__(parent, textvariable=self._chosen, style="Dropdown.TMenubutton")
        menu = theme.menu(self)
        for text in self._marks:
            menu.add_radiobutton(label=text, variable=self._chosen, selectcolor=theme.TEXT)
        self.configure(menu=menu)

    @property
    def value(self) -> Mark | None:
        return self._marks[self._chosen.get()]


def pick_button(
    screen: Screen, parent: tk.Misc | None = None, name: str = "", means: Mark | None = None
) -> Candidate | None:
    """None if the user cancelled."""
    dialog = ShotDialog(tr("Teach a button"), screen.image, parent)
    typed, gap = tk.StringVar(dialog.window, name), theme.px(dialog.window, 8)
    label = ttk.Label(dialog.side, text=tr("Name, if not its own words"))
    entry, mark = ttk.Entry(dialog.side, textvariable=typed), MarkChoice(dialog.side, means)
    for part in (label, entry, mark):
        part.pack(fill="x", padx=gap, pady=(gap, 0))

    def advise(*_: object) -> None:
        if editor.box and (price := price_on(Rect(*editor.box), screen)):
            refusal = tr(
                "“{}” names a price or a purchase, so it cannot be taught. Choose a button that is free."
            )
            dialog.say(
                refusal.format(short(price, LONGEST_BUTTON_NAME)), "", acceptable=False, colour=theme.ALERT
            )
            return
        dialog.say(
            tr("Drag a box round the button. Never teach one that costs money."),
            tr("It will be pressed on this screen alone. The wheel zooms."),
            acceptable=editor.box is not None,
        )

    editor = BoxEditor(dialog.shot, advise)
    advise()
    dialog.open()
    if not (dialog.wait() and editor.box):
        return None
    return Candidate(typed.get()[:LONGEST_BUTTON_NAME], Rect(*editor.box), mark.value)
