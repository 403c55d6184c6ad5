"""The panel's window of results: each round, totals by day and by game, and a plot of scores."""

import tkinter as tk
import webbrowser
from collections.abc import Iterable, Sequence
from tkinter import ttk

from swappilot.gui.panel.plot import ScorePlot
from swappilot.gui.widgets import theme, update
from swappilot.profiles import store
from swappilot.record import REPORT_FILE, Result, Totals, log_size, logged_results, minutes_text, totals_by
from swappilot.words import short, tr

_MOST_LISTED = 500
_TIME_PX, _GAME_PX, _FIGURE_PX = 100, 170, 80


class Results:
    def __init__(self, parent: tk.Misc) -> None:
        self._window = window = theme.new_window(tr("Results"), parent)
        window.protocol("WM_DELETE_WINDOW", window.withdraw)
        gap, self._size, self._results = theme.px(window, 12), -1, list[Result]()
        page = ttk.Frame(window, padding=gap)
        page.pack(fill="both", expand=True)
        self._open = ttk.Button(page, text=tr("Open the last report"), command=self._open_report)
        self._open.pack(side="bottom", anchor="e")
        self._plot = ScorePlot(page)
        self._plot.pack(side="bottom", fill="x", pady=gap)
        tabs, self._tab = ttk.Frame(page), tk.IntVar(page, 0)
        tabs.pack(fill="x", pady=(0, gap // 2))
        for at, text in enumerate((tr("Each round"), tr("By day"), tr("By game"))):
            tab = ttk.Radiobutton(tabs, text=text, value=at, variable=self._tab, style="Toolbutton")
            tab.configure(command=self._fill)
            tab.pack(side="left", padx=(0, 1), ipadx=gap)
        ttk.Style(window).configure("Log.Treeview", rowheight=theme.px(window, 22))
        self._table = ttk.Treeview(
            page, show="headings", height=10, selectmode="browse", style="Log.Treeview"
        )
        theme.pack_with_scrollbar(self._table)
        self._table.bind("<<TreeviewSelect>>", lambda _: self._plot_chosen_game())
        self._games: list[str] = []  # Of each row.

    def show(self) -> None:
        self._window.deiconify()
        self._reload()

    def refresh(self) -> None:
        if self._window.winfo_viewable():
            self._reload()

    def _reload(self) -> None:
        if (size := log_size()) != self._size:
            self._size, self._results = size, logged_results()
            self._fill()
        record = store.last_record()
        update(self._open, state="normal" if record and (record / REPORT_FILE).is_file() else "disabled")

    def _fill(self) -> None:
        latest = self._results[::-1]
        if self._tab.get() == 0:
            self._games = [each.game for each in latest[:_MOST_LISTED]]
            rows = ([f"{each.at:%m-%d %H:%M}", each.game, *each.cells] for each in latest[:_MOST_LISTED])
            self._list({tr("Ended"): _TIME_PX, tr("Game"): _GAME_PX}, Result.headings(), rows)
        else:
            is_by_day = self._tab.get() == 1
            totals = totals_by(latest, lambda each: f"{each.at:%Y-%m-%d}" if is_by_day else each.game)
            self._games = [] if is_by_day else list(totals)
            names = tr("Rounds"), tr("Won"), tr("Lost"), tr("Best"), tr("Time"), tr("Swaps a minute")
            rows = ([key, *_cells_of(each)] for key, each in totals.items())
            self._list(
                {tr("Day") if is_by_day else tr("Game"): _TIME_PX + _GAME_PX - _FIGURE_PX}, names, rows
            )
        self._plot_chosen_game()

    def _list(self, texts: dict[str, int], figures: Sequence[str], rows: Iterable[list[str]]) -> None:
        table, columns = (
            self._table,
            texts | dict.fromkeys(figures, _FIGURE_PX) | {figures[-1]: _TIME_PX + 10},
        )
        table.delete(*table.get_children())
        table.configure(columns=list(range(len(columns))))
        for at, (name, width) in enumerate(columns.items()):
            table.heading(at, text=name, anchor="w" if name in texts else "e")
            table.column(at, width=theme.px(table, width), anchor="w" if name in texts else "e")
        for at, row in enumerate(rows):
            table.insert("", "end", str(at), values=[short(cell, 24) for cell in row])

    def _plot_chosen_game(self) -> None:
        """Two games' scores have nothing in common. With no row chosen it is the last that was played."""
        games = [self._games[int(row)] for row in self._table.selection() if self._games]
        game = next(iter(games + [each.game for each in self._results[-1:]]), "")
        self._plot.show(game, [each for each in self._results if each.game == game])

    def _open_report(self) -> None:
        if record := store.last_record():
            webbrowser.open((record / REPORT_FILE).as_uri())


def _cells_of(totals: Totals) -> list[str]:
    counts = totals.rounds, totals.wins, totals.losses, "–" if totals.best is None else totals.best
    return [*map(str, counts), minutes_text(totals.seconds), f"{totals.swaps_per_minute:.0f}"]
