"""Asks in the terminal which button to press on a screen that play does not know."""

import sys
import threading
import unicodedata
from contextlib import suppress

from swappilot.session import Controls, Question, State, Status
from swappilot.words import printable, tr


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


class Questions:
    """A number is taken for the list that was printed last, and only while play still asks it."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._asked: Question | None = None
        self._advised: State | None = None
        self._listener = threading.Thread(target=self._listen, name="answers", daemon=True)

    def news(self, status: Status) -> str:
        """What to print, if anything."""
        if not can_ask():
            return self._advice(status)
        question, is_new = status.question, status.question is not self._asked
        self._asked = question
        if not (is_new and question and question.candidates):
            return ""
        if self._listener.ident is None:
            self._listener.start()
        rows = (f"{at:>3}. {printable(each.name)}" for at, each in enumerate(question.candidates, 1))
        return "\n".join(
            [tr("Which button is to be pressed on this screen? Type its number, and Enter."), *rows]
        )

    def _advice(self, status: Status) -> str:
        is_new, self._advised = status.state is not self._advised, status.state
        if is_new and status.state is State.UNAGREED:
            return tr("To agree, give its name in another terminal: `calibrate --button NAME --yes`.")
        if is_new and status.state is State.UNKNOWN_SCREEN:
            return tr("To teach one, run this in another terminal: `calibrate --button NAME`.")
        return ""

    def _listen(self) -> None:
        # Unbuffered, since Python cannot exit while a thread waits in the buffer of standard input.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
            for line in keys:
                typed, question = (
                    unicodedata.normalize("NFKC", line.decode(errors="ignore")).strip(),
                    self._asked,
                )
                numbered = {
                    str(at): each for at, each in enumerate(question.candidates if question else (), 1)
                }
                if question and typed in numbered:
                    self._controls.answers.append((question, numbered[typed]))
