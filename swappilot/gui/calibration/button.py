"""The window in which the user shows where the "play again" button is."""

import tkinter as tk

import vision
from swappilot.gui.widgets import Box, BoxEditor, ShotDialog
from swappilot.words import tr


def pick_box(image: vision.Image, parent: tk.Misc | None = None) -> Box | None:
    """The left, top, width and height that the user dragged on the image, or None if they cancelled."""
    dialog = ShotDialog(tr("Teach the “play again” button"), image, parent)

    def advise(acceptable: bool) -> None:
        dialog.say(
            tr("Drag a box round the “play again” button."),
            tr("Leave out anything that changes, such as a count of lives. The wheel zooms."),
            acceptable=acceptable,
        )

    editor = BoxEditor(dialog.shot, lambda *_: advise(True))
    advise(False)
    dialog.open()
    return editor.box if dialog.wait() else None
