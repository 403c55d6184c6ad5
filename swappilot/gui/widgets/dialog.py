"""The frame of a window that shows a screenshot and ends in Enter or Esc."""

import tkinter as tk
from tkinter import ttk

import vision
from swappilot.gui.widgets import theme
from swappilot.gui.widgets.shot import Shot
from swappilot.words import tr

SCREEN_SHARE = 0.88  # the most of the screen that the window takes
MIN_SIZE = (760, 640)  # at 100% scaling


class ShotDialog:
    """A screenshot on the left, `side` for the caller's controls, and advice and two buttons below."""

    def __init__(self, title: str, image: vision.Image, parent: tk.Misc | None) -> None:
        self.window = window = theme.new_window(title, parent)
        self._accepted = False
        gap = theme.px(window, 12)
        foot = ttk.Frame(window, padding=gap)
        foot.pack(side="bottom", fill="x")
        self.side = ttk.Frame(window)
        self.side.pack(side="right", fill="y")
        self.shot = Shot(window, image)
        self.shot.pack(fill="both", expand=True)
        self._accept = ttk.Button(
            foot, text=tr("Accept (Enter)"), style="Accent.TButton", command=self._finish
        )
        self._accept.pack(side="right")
        cancel = ttk.Button(foot, text=tr("Cancel (Esc)"), command=window.destroy, padding=(gap, 0))
        cancel.pack(side="right", padx=gap, ipady=gap // 2)
        self._verdict = ttk.Label(foot, style="Heading.TLabel")
        self._verdict.pack(fill="x")
        self._advice = ttk.Label(foot, style="Quiet.TLabel")
        self._advice.pack(fill="x")
        for label in (self._verdict, self._advice):
            label.bind("<Configure>", lambda event: event.widget.configure(wraplength=event.width - gap))
        for key in ("<Return>", "<KP_Enter>"):
            window.bind(key, lambda _: self._accept.invoke())
        window.bind("<Escape>", lambda _: window.destroy())

    def say(self, verdict: str, advice: str, *, acceptable: bool, colour: str = theme.TEXT) -> None:
        self._verdict.configure(text=verdict, foreground=colour)
        self._advice.configure(text=advice)
        self._accept.state(["!disabled" if acceptable else "disabled"])

    def open(self) -> None:
        window = self.window
        window.update_idletasks()
        screen = window.winfo_screenwidth(), window.winfo_screenheight()
        wanted = self.shot.whole[2] + self.side.winfo_reqwidth(), self.shot.whole[3] + theme.px(window, 80)
        most = [int(side * SCREEN_SHARE) for side in screen]
        least = [min(theme.px(window, side), top) for side, top in zip(MIN_SIZE, most, strict=True)]
        width, height = (min(max(*sides), top) for *sides, top in zip(wanted, least, most, strict=True))
        window.minsize(*least)
        window.geometry(f"{width}x{height}+{(screen[0] - width) // 2}+{(screen[1] - height) // 3}")
        window.deiconify()
        self.shot.wait_visibility()
        window.lift()
        window.grab_set()
        self.shot.focus_force()
        window.update_idletasks()

    def wait(self) -> bool:
        """Whether the user accepted."""
        self.window.wait_window()
        return self._accepted

    def _finish(self) -> None:
        self._accepted = True
        self.window.destroy()
