"""The panel's second thread, which does all that takes time, so that the window never waits."""

import queue
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import TypeVar

import actuator
import capture
from swappilot.errors import SwappilotError
from swappilot.practice import PracticeError
from swappilot.words import short, tr

USERS_ERRORS = (SwappilotError, PracticeError, capture.CaptureError, actuator.InputError)
CLOSE_S = 10

Result = TypeVar("Result")


def without_commands(text: str) -> str:
    """Without the sentences that tell a user of the terminal what to type."""
    sentences = re.split(r"(?<=\. )|(?<=。)", text)
    return "".join(
        each for each in sentences if not any(" " in code for code in each.split("`")[1::2])
    ).strip()


def explain(error: BaseException) -> str:
    text = without_commands(tr(str(error))) or str(error).partition("`")[0] or type(error).__name__
    return short(text[0].upper() + text[1:], 170)


def run_beside(job: Callable[[], Result]) -> Future[Result]:
    """On a thread of its own, since play holds the worker's."""
    future: Future[Result] = Future()
    threading.Thread(target=_settle, args=(future, job), daemon=True).start()
    return future


def _settle(future: Future[Result], job: Callable[[], Result]) -> None:
    try:
        future.set_result(job())
    except Exception as error:
        if not isinstance(error, USERS_ERRORS):  # a bug: the panel shows it and lives on
            sys.excepthook(type(error), error, error.__traceback__)
        future.set_exception(error)


class Worker:
    """Does one job at a time. Between jobs it holds the start key, which a session holds during its own."""

    def __init__(self, start_key: str) -> None:
        self.start_key_pressed = threading.Event()
        self.is_key_taken = False
        self._start_key = start_key
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="panel worker", daemon=True)
        self._thread.start()

    def listen_for(self, start_key: str) -> None:
        if start_key != self._start_key:
            self._start_key = start_key
            self._jobs.put(lambda: None)

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._jobs.put(partial(_settle, future, job))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_S)

    def _work(self) -> None:
        while True:
            with ExitStack() as idle:
                with suppress(actuator.InputError):  # the Start button works without it
                    hotkeys = actuator.Hotkeys({self._start_key: self.start_key_pressed.set})
                    self.is_key_taken = bool(idle.enter_context(hotkeys).taken)
                job = self._jobs.get()
            if job is None:
                return
            job()
