"""The window that shows a screen which play does not know, for the user to click the button to press."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from swappilot.gui.calibration import MarkChoice
from swappilot.gui.widgets import Shot, theme
from swappilot.screens import Candidate
from swappilot.session import Controls, Question
from swappilot.words import short, tr

_PICTURE_PX = 300, 340
_MOST_CANDIDATES = 6


class QuestionWindow:
    """Call `follow` often. It takes no focus, and goes when the question does."""

    def __init__(self, parent: tk.Misc) -> None:
        self._parent = parent
        self._question: Question | None = None
        self._window: tk.Misc | None = None

    def follow(self, question: Question | None, controls: Controls | None) -> None:
        if question is self._question:
            return
        self._question = question
        if self._window:
            self._window.destroy()
        self._window = (
            self._open(question, controls) if question and question.candidates and controls else None
        )

    def _open(self, question: Question, controls: Controls) -> tk.Misc:
        window = theme.new_window(tr("Which button?"), self._parent)
        gap, candidates = theme.px(window, 6), question.candidates[:_MOST_CANDIDATES]
        page = ttk.Frame(window, padding=2 * gap)
        page.pack(fill="both", expand=True)
        width, height = (theme.px(window, side) for side in _PICTURE_PX)
        advice = tr("Click the button to press on this screen, now and from now on. Choose a free one.")
        ttk.Label(page, text=advice, wraplength=width).pack(fill="x")
        shot = Shot(page, question.screen.image)
        shot.configure(width=width, height=height, cursor="hand2")
        shot.pack(fill="both", expand=True, pady=gap)
        mark = MarkChoice(page, candidates[0].means)
        mark.pack(fill="x", pady=(0, gap))

        def choose(candidate: Candidate) -> None:
            controls.answers.append((question, candidate._replace(means=mark.value)))
            window.withdraw()

        def click(event: "tk.Event[Shot]") -> None:
            x, y = map(round, shot.to_image(event.x, event.y))
            if candidate := next((each for each in candidates if each.box.contains(x, y)), None):
                choose(candidate)

        for candidate in candidates:
            style = "Accent.TButton" if candidate is candidates[0] else "TButton"
            button = ttk.Button(
                page, text=short(candidate.name, 24), style=style, command=partial(choose, candidate)
            )
            button.pack(fill="x", pady=1)
        shot.bind("<<Redrawn>>", lambda _: _outline(shot, candidates))
        shot.bind("<ButtonRelease-1>", click)
        # Over its panel, which keeps clear of the game.
        window.geometry(f"+{self._parent.winfo_rootx()}+{self._parent.winfo_rooty()}")
        window.deiconify()
        window.bell()
        return window


def _outline(shot: Shot, candidates: tuple[Candidate, ...]) -> None:
    shot.delete("outline")
    for candidate in candidates:
        left, top, width, height = candidate.box
        corners = *shot.to_canvas(left - 3, top - 3), *shot.to_canvas(left + width + 3, top + height + 3)
        colour = theme.GOLD if candidate is candidates[0] else theme.CHOSEN
        shot.create_rectangle(corners, outline=colour, width=theme.px(shot, 3), tags="outline")
