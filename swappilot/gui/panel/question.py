"""The page that shows a screen which play does not know, for the user to click the button to press."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from swappilot.gui.calibration import MarkChoice, pick_button
from swappilot.gui.panel.jobs import Play
from swappilot.gui.widgets import Box, Shot, theme, wrapping_label
from swappilot.screens import Candidate
from swappilot.session import Question
from swappilot.words import short, tr

_MOST_LISTED, _COLUMNS = 6, 2
_ARMING_MS = 700  # A click that comes sooner was meant for what was there before.


class QuestionPage(ttk.Frame):
    """Call `follow` often. Nothing on it takes the keyboard, so that no stray key can answer."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self.on_answer: Callable[[], None] = lambda: None
        self.is_held = False
        """Our own window hides the game, so that a newer picture would be a worse one."""
        self._asked: tuple[Question, Play] | None = None
        self._arming: str | None = None
        self._answers: list[ttk.Button] = []

    @property
    def is_asked(self) -> bool:
        return self._asked is not None

    def follow(self, play: Play | None) -> None:
        status = play.status if play and play.controls.playing else None
        question = status.question if status else None
        if status and question and not (question.candidates or status.state.needs_the_user):
            question = None  # It may be loading.
        shown = self._asked[0] if self._asked else None
        if question is shown or (question and shown and self.is_held):
            return
        if self._arming:
            self.after_cancel(self._arming)
        for child in self.winfo_children():
            child.destroy()
        self._asked = (question, play) if question and play else None
        if question:
            self._lay_out(question)

    def teach(self) -> None:
        """For a button that was not found, such as one with no words."""
        if self._asked:
            (question, play), mark = self._asked, self._mark.value
            with play.paused():
                if picked := pick_button(question.screen, self.winfo_toplevel(), means=mark):
                    play.controls.answers.append((question, picked))

    def _lay_out(self, question: Question) -> None:
        gap, candidates = theme.px(self, 4), question.candidates
        ttk.Label(self, text=tr("Which button?"), style="Heading.TLabel", foreground=theme.GOLD).pack(
            fill="x"
        )
        advice = tr("Click the button to press on this screen, now and from now on. Choose a free one.")
        wrapping_label(self, advice if candidates else tr("No free button was found on this screen.")).pack(
            fill="x"
        )
        foot = ttk.Frame(self)
        foot.pack(side="bottom", fill="x", pady=(0, gap))
        foot.columnconfigure(list(range(_COLUMNS)), weight=1, uniform="answers")
        self._answers = []
        for at, candidate in enumerate(candidates[:_MOST_LISTED]):
            button = ttk.Button(foot, text=f"{at + 1}  {short(candidate.name, 18)}", takefocus=False, width=1)
            button.configure(style="Answer.TButton" if at else "Likely.Answer.TButton", state="disabled")
            button.configure(command=partial(self._choose, candidate))
            button.grid(row=at // _COLUMNS, column=at % _COLUMNS, sticky="ew", padx=1, pady=1)
            self._answers.append(button)
        if len(self._answers) % _COLUMNS:
            self._answers[-1].grid(columnspan=_COLUMNS)
        row = ttk.Frame(self)
        row.pack(side="bottom", fill="x", padx=1, pady=(0, gap))
        other = ttk.Button(row, text=tr("Another button…"), command=self.teach, takefocus=False)
        other.pack(side="right", fill="y", padx=(gap, 0))
        self._mark = MarkChoice(row, candidates[0].means if candidates else None)
        self._mark.pack(fill="x")
        shot = Shot(self, question.screen.image)
        shot.configure(cursor="hand2", takefocus=False)
        shot.show(_worded_part(question) or shot.whole)
        shot.pack(fill="both", expand=True, pady=gap)
        shot.bind("<<Redrawn>>", lambda _: _outline(shot, candidates))
        shot.bind("<Button-1>", partial(self._click, candidates))
        self._arming = self.after(_ARMING_MS, self._arm)

    def _arm(self) -> None:
        self._arming = None
        for button in self._answers:
            button.configure(state="normal")

    def _click(self, candidates: tuple[Candidate, ...], event: "tk.Event[Shot]") -> None:
        x, y = map(round, event.widget.to_image(event.x, event.y))
        under = (each for each in candidates if each.box.contains(x, y))
        if candidate := min(under, key=lambda each: each.box.width * each.box.height, default=None):
            self._choose(candidate)

    def _choose(self, candidate: Candidate) -> None:
        if self._asked and not self._arming:
            question, play = self._asked
            play.controls.answers.append((question, candidate._replace(means=self._mark.value)))
            self._arming = self.after(_ARMING_MS, self._arm)
            self.on_answer()


def _worded_part(question: Question) -> Box | None:
    """A dialog may be a small part of a tall window, and its prices must be legible."""
    boxes = [line[1:5] for line in question.screen.lines] + [each.box for each in question.candidates]
    if not question.candidates:
        return None
    margin = max(box[3] for box in boxes)
    left, top = (min(box[at] for box in boxes) - margin for at in (0, 1))
    right, bottom = (max(box[at] + box[at + 2] for box in boxes) + margin for at in (0, 1))
    return left, top, right - left, bottom - top


def _outline(shot: Shot, candidates: tuple[Candidate, ...]) -> None:
    shot.delete("outline")
    reach, edge = theme.px(shot, 8), theme.px(shot, 2)
    for number, candidate in enumerate(candidates, 1):
        left, top, width, height = candidate.box
        (x, y), far = shot.to_canvas(left, top), shot.to_canvas(left + width, top + height)
        colour, corners = (
            theme.GOLD if number == 1 else theme.TEXT,
            (x - edge, y - edge, far[0] + edge, far[1] + edge),
        )
        shot.create_rectangle(corners, outline=theme.WELL, width=2 * edge, tags="outline")
        shot.create_rectangle(corners, outline=colour, width=edge, tags=("outline", "candidate"))
        shot.create_oval(x - reach, y - reach, x + reach, y + reach, fill=colour, tags="outline")
        shot.create_text(x, y, text=str(number), fill=theme.WELL, font="TkDefaultFont", tags="outline")
