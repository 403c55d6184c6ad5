"""The upper half of the panel: the live view, the figures, the state, and Start and Stop."""

import tkinter as tk
from tkinter import font, ttk

from swappilot.gui.panel.view import LiveView
from swappilot.gui.widgets import theme
from swappilot.profiles import Keys
from swappilot.session import State, Status, notice_text, status_words
from swappilot.words import short, tr

WIDTH_PX = 300
WELL = (State.PLAYING, State.TOUCHING, State.HINTING)
AMISS = (State.CAPTURE_FAILED, State.BLACK, State.COVERED)
MESSAGE_LINES = 4  # under the headline; fixed, so that the buttons stay where they are


class Face(ttk.Frame):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        gap, width = theme.px(self, 4), theme.px(self, WIDTH_PX)
        self._configured: dict[tk.Misc, dict[str, str]] = {}
        top = ttk.Frame(self)
        top.pack(fill="x")
        self._view = LiveView(top)
        self._view.pack(side="left")
        self._figures = [
            _figure(top, name) for name in (tr("swaps a minute"), tr("swaps"), tr("time played"))
        ]
        self._headline = ttk.Label(self, style="Heading.TLabel", width=1)
        self._headline.pack(fill="x", pady=(2 * gap, 0))
        line_px = font.nametofont("TkDefaultFont", self).metrics("linespace")
        message = ttk.Frame(self, width=width, height=MESSAGE_LINES * line_px + 2 * gap)
        message.pack_propagate(False)
        message.pack(fill="x")
        self._advice = ttk.Label(message, wraplength=width - gap)
        self._advice.pack(fill="x")
        self._notice = ttk.Label(message, wraplength=width - gap, style="Quiet.TLabel")
        self._notice.pack(fill="x")
        self.stop = ttk.Button(self, padding=(3 * gap, 0))
        self.stop.pack(side="right", fill="y", padx=(gap, 0))
        self.start = ttk.Button(self, style="Accent.TButton")
        self.start.pack(fill="x")

    def say(self, headline: str, advice: str, colour: str, notice: str = "") -> None:
        self.set(self._headline, text=headline, foreground=colour)
        self.set(self._advice, text=advice)
        self.set(self._notice, text=notice)

    def say_status(self, status: Status, keys: Keys) -> None:
        """With the latest warning, or else the latest news."""
        if status.stopped:
            colour = theme.ALERT if status.stopped.is_failure else theme.TEXT
        else:
            colour = (
                theme.ACCENT if status.state in WELL else theme.ALERT if status.state in AMISS else theme.GOLD
            )
        notice = max(reversed(status.notices), key=lambda each: each[0].is_warning, default=None)
        self.say(*status_words(status, keys), colour, short(notice_text(*notice), 110) if notice else "")

    def show(self, status: Status, is_live: bool) -> None:
        self._view.show(status.sight if is_live else None, status.next_move)
        minutes, seconds = divmod(round(status.played_s), 60)
        figures = f"{status.swaps_per_minute:.0f}", str(status.confirmed), f"{minutes}:{seconds:02}"
        for label, text in zip(self._figures, figures, strict=True):
            self.set(label, text=text)

    def set(self, widget: ttk.Widget, **options: str) -> None:
        """Tk lays out and redraws on every `configure`, so call it only for a change."""
        if self._configured.get(widget) != options:
            self._configured[widget] = options
            widget.configure(options)


def _figure(parent: tk.Misc, name: str) -> ttk.Label:
    block = ttk.Frame(parent)
    block.pack(fill="x", expand=True, padx=(theme.px(parent, 6), 0))
    figure = ttk.Label(block, style="Figure.TLabel", anchor="center", width=4)
    figure.pack(fill="x")
    ttk.Label(block, text=name, style="Quiet.TLabel", anchor="center").pack(fill="x")
    return figure
