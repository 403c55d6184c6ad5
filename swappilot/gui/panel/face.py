"""One game's part of a window: its figures, board and state, or else a question; and Start and Stop."""

import time
import tkinter as tk
from tkinter import ttk

from swappilot.gui.panel.figures import Figures
from swappilot.gui.panel.goals import Goals
from swappilot.gui.panel.jobs import Play
from swappilot.gui.panel.question import QuestionPage
from swappilot.gui.panel.view import LiveView
from swappilot.gui.panel.worker import without_commands
from swappilot.gui.widgets import theme, update, wrapping_label
from swappilot.session import Notice, Settings, State, Status, notice_text, status_words
from swappilot.words import short

SIZE_PX = 344, 456  # Above the buttons. With the rest of the panel, it fits a desktop 720 high.
WELL = (State.PLAYING, State.TOUCHING, State.HINTING)
AMISS = (State.CAPTURE_FAILED, State.BLACK, State.COVERED)
MESSAGE_PX = 94  # a headline and four lines, or three of Chinese; fixed, so that the board keeps its size
_NEWS_S = 6.0
_IN_THE_FIGURES = (Notice.WON, Notice.LOST)


class Face(ttk.Frame):
    """`stage` shows one page at a time. The buttons stay where they are, whichever that is."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        gap, (width, height) = theme.px(self, 4), (theme.px(self, side) for side in SIZE_PX)
        buttons = ttk.Frame(self)
        buttons.pack(side="bottom", fill="x")
        self.stop = ttk.Button(buttons, padding=(3 * gap, 0))
        self.stop.pack(side="right", fill="y", padx=(gap, 0))
        self.start = ttk.Button(buttons, style="Accent.TButton")
        self.start.pack(fill="x")
        self.stage = ttk.Frame(self, width=width, height=height)
        self.stage.pack_propagate(False)
        self.stage.pack(fill="both", expand=True, pady=(0, gap))
        self.question, self._game = QuestionPage(self.stage), ttk.Frame(self.stage)
        self._figures, self._view = Figures(self._game), LiveView(self._game)
        message = ttk.Frame(self._game, height=theme.px(self, MESSAGE_PX))
        message.pack_propagate(False)
        self._figures.pack(fill="x")
        self._goals = Goals(self._game)
        self._goals.pack(fill="x", pady=(0, gap))
        message.pack(side="bottom", fill="x", pady=(gap, 0))
        self._view.pack(fill="both", expand=True)
        self._headline = ttk.Label(message, style="Heading.TLabel", width=1)
        self._advice, self._notice = wrapping_label(message), wrapping_label(message, style="Quiet.TLabel")
        for label in (self._headline, self._advice, self._notice):
            label.pack(fill="x")
        self._news: tuple[Notice, str] | None = None
        self._news_at, self._needed_the_user = 0.0, False

    def say(self, headline: str, advice: str, colour: str, notice: str = "") -> None:
        update(self._headline, text=headline, foreground=colour)
        update(self._advice, text=advice)
        update(self._notice, text=notice)

    def say_status(self, play: Play) -> None:
        status = play.status
        if status.stopped:
            colour = theme.ALERT if status.stopped.is_failure else theme.TEXT
        else:
            colour = (
                theme.ACCENT if status.state in WELL else theme.ALERT if status.state in AMISS else theme.GOLD
            )
        headline, advice = status_words(status, play.keys)
        self.say(headline, without_commands(advice), colour, short(without_commands(self._note(status)), 110))

    def show(
        self, play: Play | None, settings: Settings, *, is_live: bool, page: tk.Widget | None = None
    ) -> None:
        """A `page` of the caller's takes the game's place."""
        status = play.status if play else Status()
        self._figures.show(status, play.settings if play else settings)
        self._view.show(status.sight if is_live else None, status.next_move)
        self._goals.show(play if is_live else None)
        self.question.follow(play if is_live else None)
        needs_the_user = is_live and (self.question.is_asked or status.state.needs_the_user)
        if needs_the_user and not self._needed_the_user:
            self.bell()
        self._needed_the_user = needs_the_user
        page = page or (self.question if self.question.is_asked else self._game)
        if (shown := self.stage.pack_slaves()) != [page]:
            for other in shown:
                other.pack_forget()
            page.pack(fill="both", expand=True)

    def _note(self, status: Status) -> str:
        """The latest news while it is fresh, and else the latest warning."""
        latest = [each for each in reversed(status.notices) if each[0] not in _IN_THE_FIGURES]
        if latest and latest[0] != self._news:
            self._news, self._news_at = latest[0], time.monotonic()
        if time.monotonic() - self._news_at > _NEWS_S:
            latest = [each for each in latest if each[0].is_warning]
        return notice_text(*latest[0]) if latest else ""
