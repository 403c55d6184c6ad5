"""Keys that are heard whichever window has the keyboard."""

import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import closing
from typing import Self

from .keys import Chord
from .system import native, require_platform


class Hotkeys:
    """While entered, calls each binding once a press, on a thread of its own. Callbacks should be quick.

    `taken` lists the keys that will not be heard, because another program or an earlier binding holds them.
    `taken_by_swappilot` lists those of them that it holds itself, as its panel does.
    """

    def __init__(self, bindings: Mapping[str, Callable[[], None]]) -> None:
        self._bindings = [(text, Chord.parse(text), callback) for text, callback in bindings.items()]
        self.taken: list[str] = []
        self.taken_by_swappilot: list[str] = []

    def __enter__(self) -> Self:
        require_platform()
        started: Future[Callable[[], None]] = Future()
        self._thread = threading.Thread(target=self._listen, args=(started,), name="hotkeys", daemon=True)
        self._thread.start()
        self._stop = started.result()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._thread.join()

    def _listen(self, started: Future[Callable[[], None]]) -> None:
        # Windows sends a hotkey to the thread that registered it, so everything happens here.
        try:
            with closing(native.KeyListener()) as listener:
                callbacks, self.taken, self.taken_by_swappilot = {}, [], []
                for text, chord, callback in self._bindings:
                    if chord not in callbacks and listener.claim(chord):
                        callbacks[chord] = callback
                    else:
                        self.taken.append(text)
                        if listener.has_badge(chord):
                            self.taken_by_swappilot.append(text)
                started.set_result(listener.stop)
                for chord in listener.presses():
                    _call(callbacks[chord])
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)


def _call(callback: Callable[[], None]) -> None:
    try:
        callback()
    except Exception as error:  # Report it and go on, or one bad callback would lose the stop key.
        sys.excepthook(type(error), error, error.__traceback__)
