"""A plot of one game's scores, a bar for each round."""

import tkinter as tk
from collections.abc import Sequence

from swappilot.gui.widgets import theme
from swappilot.profiles import Ending
from swappilot.record import Result
from swappilot.words import short, tr

_HEIGHT_PX, _MOST_BARS, _LEAST_SLOTS = 170, 100, 20
_COLOURS = {Ending.WON: theme.ACCENT, Ending.LOST: theme.ALERT, None: theme.QUIET}


class ScorePlot(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(
            parent, height=theme.px(parent, _HEIGHT_PX), background=theme.WELL, highlightthickness=0
        )
        self._game, self._bars = "", list[tuple[int, str]]()
        self.bind("<Configure>", lambda _: self._draw())

    def show(self, game: str, results: Sequence[Result]) -> None:
        bars = [(each.score, _COLOURS[each.outcome]) for each in results if each.score is not None]
        self._game, self._bars = game, bars[-_MOST_BARS:]
        self._draw()

    def _draw(self) -> None:
        self.delete("all")
        gap = theme.px(self, 10)
        left, top, right, floor = 7 * gap, 4 * gap, self.winfo_width() - gap, self.winfo_height() - 1.5 * gap
        title = tr("Scores of the last {} rounds: {}").format(len(self._bars), short(self._game, 30))
        text = title if self._bars else tr("No score has been read yet.")
        self.create_text(gap, 1.5 * gap, text=text, anchor="w", fill=theme.TEXT)
        if not self._bars:
            return
        for at, (name, outcome) in enumerate(((tr("Lost"), Ending.LOST), (tr("Won"), Ending.WON))):
            self.create_text(
                right - 6 * gap * at, 1.5 * gap, text=f"■ {name}", anchor="e", fill=_COLOURS[outcome]
            )
        best, slot = (
            max(1, *(score for score, _ in self._bars)),
            (right - left) / max(_LEAST_SLOTS, len(self._bars)),
        )
        for share in (0, 0.5, 1):
            y = floor - share * (floor - top)
            self.create_line(left, y, right, y, fill=theme.RAISED)
            self.create_text(left - gap / 2, y, text=f"{share * best:.0f}", anchor="e", fill=theme.QUIET)
        for at, (score, colour) in enumerate(self._bars):
            x, y = left + at * slot, floor - max(0, score) / best * (floor - top)
            self.create_rectangle(
                x + 0.15 * slot, y, x + 0.85 * slot, floor, fill=colour, width=0, tags="bar"
            )
