"""The live status line. A click in a Windows console freezes printing, so a thread of its own does it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Self

from rich.live import Live
from rich.text import Text

from swappilot.cli.questions import Questions
from swappilot.cli.terminal import board_text, console, move_text
from swappilot.profiles import Keys
from swappilot.session import State, Status, notice_text, status_text, tally_text
from swappilot.words import tr

_REDRAW_S = 0.2
_LAST_WORDS_S = 1.0


class StatusLine:
    """Redraws in place in a terminal; elsewhere prints a line when something changes."""

    def __init__(
        self,
        status: Callable[[], Status],
        keys: Keys,
        *,
        shows_board: bool,
        on_stderr: bool,
        questions: Questions | None = None,
    ) -> None:
        self._status, self._keys, self._shows_board = status, keys, shows_board
        self._console = console(on_stderr=on_stderr)
        self._has_ended = threading.Event()
        self._thread = threading.Thread(target=self._show, name="status line", daemon=True)
        self._notices_said, self._questions = 0, questions

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._has_ended.set()
        self._thread.join(_LAST_WORDS_S)

    def _show(self) -> None:
        with suppress(OSError, SystemExit):  # The console has closed; rich exits on a broken pipe.
            if self._console.is_terminal and not self._console.is_dumb_terminal:
                self._redraw_in_place()
            else:
                self._print_changes()

    def _redraw_in_place(self) -> None:
        with Live(
            console=self._console, auto_refresh=False, redirect_stdout=False, redirect_stderr=False
        ) as live:
            shown = None
            for status in self._statuses():
                text = Text(self._headline(status))
                if status.swaps:
                    text.append(f" {tally_text(status)}")
                if board := self._board(status):
                    text = Text("\n").join([board, text])
                if text != shown:
                    live.update(shown := text, refresh=True)

    def _print_changes(self) -> None:
        said, board = "", None
        for status in self._statuses():
            board = self._board(status) or board
            if (headline := self._headline(status)) != said:
                self._console.print(said := headline)
        if board:
            self._console.print(board)

    def _statuses(self) -> Iterator[Status]:
        """The status a few times a second, and once more at the end. New notices are printed on the way."""
        is_last, state = False, None
        while True:
            status = self._status()
            if status.state.needs_the_user and state is not status.state:
                self._console.bell()
            state = status.state
            for notice, detail in status.notices[self._notices_said :]:
                self._console.print(notice_text(notice, detail))
            self._notices_said = len(status.notices)
            if self._questions and (news := self._questions.news(status)):
                self._console.print(news)
            yield status
            if is_last:
                return
            is_last = self._has_ended.wait(_REDRAW_S)

    def _headline(self, status: Status) -> str:
        text = status_text(replace(status, stopped=None), self._keys)
        if status.state is State.HINTING and status.next_move:
            return f"{text} {tr('Best swap: {}').format(move_text(status.next_move))}"
        return text

    def _board(self, status: Status) -> Text | None:
        if not (self._shows_board and status.sight):
            return None
        return board_text(status.sight.reading.board, marked=status.next_move or ())
