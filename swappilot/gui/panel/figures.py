"""The game's figures: the round, wins and losses, the score, the best, and what is left."""

import tkinter as tk
from tkinter import ttk

from swappilot.gui.widgets import theme, update
from swappilot.record import logged_results, minutes_text
from swappilot.session import Settings, Status
from swappilot.words import tr

_NONE = "–"


class Figures(ttk.Frame):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._game, self._best = "", 0
        top, tiles = ttk.Frame(self), ttk.Frame(self)
        top.pack(fill="x")
        tiles.pack(fill="x", pady=theme.px(self, 4))
        self._round, self._pace = ttk.Label(top, style="Heading.TLabel"), ttk.Label(top, style="Quiet.TLabel")
        self._round.pack(side="left")
        self._pace.pack(side="right")
        self._tiles = []
        for column, weight in enumerate((3, 4, 6, 6, 5)):
            tiles.columnconfigure(column, weight=weight, uniform="tiles")
            labels = [
                ttk.Label(tiles, style=style, width=1, anchor="center")
                for style in ("Figure.TLabel", "Caption.TLabel")
            ]
            for row, label in enumerate(labels):
                label.grid(row=row, column=column, sticky="ew", padx=(theme.px(self, 2) * bool(column), 0))
            self._tiles.append(labels)

    def show(self, status: Status, settings: Settings) -> None:
        limit, counts = settings.rounds, status.counts
        number = max(1, status.rounds + (status.sight is not None and not status.stopped))
        text = (
            tr("Round {} of {}").format(min(number, limit), limit) if limit else tr("Round {}").format(number)
        )
        update(self._round, text=text)
        pace = tr("{} swaps, {:.0f} a minute").format(status.confirmed, status.swaps_per_minute)
        update(self._pace, text=pace if status.confirmed else "")
        if counts.moves_left is not None:
            last = str(counts.moves_left), tr("moves left")
        elif counts.seconds_left is not None:
            last = minutes_text(counts.seconds_left), tr("time left")
        else:
            last = minutes_text(status.played_s), tr("time played")
        figures = (
            (str(status.wins), tr("wins")),
            (f"{status.losses}/{settings.losses}" if limit else str(status.losses), tr("losses")),
            (_NONE if counts.score is None else str(counts.score), tr("score")),
            (str(self._best_in(status) or _NONE), tr("best")),
            last,
        )
        for labels, texts in zip(self._tiles, figures, strict=True):
            for label, text in zip(labels, texts, strict=True):
                update(label, text=text)

    def _best_in(self, status: Status) -> int:
        """Of all that game's rounds that have ended."""
        results = status.results
        if status.window_title != self._game:
            self._game, self._best, results = status.window_title, 0, (*logged_results(), *results)
        self._best = max([self._best, *(each.score or 0 for each in results if each.game == self._game)])
        return self._best
