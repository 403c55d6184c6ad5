"""The panel's window of results: a line for each round, and records."""

import tkinter as tk
import webbrowser
from tkinter import ttk

from swappilot.gui.widgets import theme
from swappilot.profiles import Ending, store
from swappilot.record import REPORT_FILE, Result, logged_results
from swappilot.words import short, tr

_WIDTHS_PX = (110, 170, 70, 90, 110, 60)


def result_line(result: Result) -> list[str]:
    return [
        f"{result.at:%m-%d %H:%M}",
        short(result.game, 24),
        {Ending.WON: tr("Won"), Ending.LOST: tr("Lost"), None: ""}[result.outcome],
        "" if result.score is None else tr("{} points").format(result.score),
        "" if result.moves_left is None else tr("{} moves left").format(result.moves_left),
        "{}:{:02}".format(*divmod(round(result.seconds), 60)),
    ]


class Results:
    def __init__(self, parent: tk.Misc, records: tk.BooleanVar) -> None:
        self._window = window = theme.new_window(tr("Results"), parent)
        window.protocol("WM_DELETE_WINDOW", window.withdraw)
        gap, self._shown = theme.px(window, 12), list[Result]()
        page = ttk.Frame(window, padding=gap)
        page.pack(fill="both", expand=True)
        ttk.Style(window).configure("Log.Treeview", rowheight=theme.px(window, 22))
        self._log = log = ttk.Treeview(
            page, columns=list(range(len(_WIDTHS_PX))), show="", height=12, style="Log.Treeview"
        )
        for column, width in enumerate(_WIDTHS_PX):
            log.column(column, width=theme.px(window, width))
        log.pack(fill="both", expand=True, pady=(0, gap))
        ttk.Checkbutton(page, text=tr("Record play"), variable=records).pack(side="left")
        self._open = ttk.Button(page, text=tr("Open the last report"), command=self._open_report)
        self._open.pack(side="right")

    def show(self) -> None:
        self._window.deiconify()
        self._fill()

    def refresh(self) -> None:
        if self._window.winfo_viewable():
            self._fill()

    def _fill(self) -> None:
        if (results := logged_results()) != self._shown:
            self._shown = results
            self._log.delete(*self._log.get_children())
            for result in reversed(results):
                self._log.insert("", "end", values=result_line(result))
        record = store.last_record()
        self._open.configure(state="normal" if record and (record / REPORT_FILE).is_file() else "disabled")

    def _open_report(self) -> None:
        if record := store.last_record():
            webbrowser.open((record / REPORT_FILE).as_uri())
