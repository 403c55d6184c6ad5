"""The real mouse, through pyautogui."""

import atexit
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar, NoReturn, Self

from .backend import Backend
from .errors import InputError
from .system import become_dpi_aware, native, require_platform


class Mouse:
    """The pointer and its primary button, with no pauses. The button is released on every way out."""

    # pyautogui has one connection for the whole process. Re-entrant, as signal handlers release too.
    _lock: ClassVar = threading.RLock()
    _entered: ClassVar[set["Mouse"]] = set()

    def __init__(self) -> None:
        self._aim: tuple[int, int] | None = None
        self._held: str | int | None = None
        self._mid_call = False
        self._retired = False

    def __enter__(self) -> Self:
        require_platform()
        with self._lock:
            self._backend = Backend()
            self._entered.add(self)
        atexit.register(self._retire)  # The program may end while a daemon thread is in mid-drag.
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
        atexit.unregister(self._retire)
        self._entered.discard(self)

    def position(self) -> tuple[int, int]:
        with self._calling() as backend:
            return backend.position()

    def in_fail_safe_corner(self) -> bool:
        """Whether the pointer is in a corner of the primary monitor. There `move` and `press` refuse."""
        with self._calling() as backend:
            (x, y), (width, height) = backend.position(), backend.size()
        return x in (0, width - 1) and y in (0, height - 1)

    def move(self, x: int, y: int) -> None:
        with self._acting() as backend:
            self._aim = x, y
            backend.move(x, y)

    def press(self) -> None:
        """Press where `move` last went, even if the pointer has been nudged since: that point was checked."""
        with self._acting() as backend:
            self._held = self._held or backend.primary_button()
            backend.press(self._aim or backend.position(), self._held)

    def release(self) -> None:
        """Let go, if we hold the button. This never raises."""
        with self._lock:
            self._let_go()
            self._held = None

    def _let_go(self) -> None:
        with self._lock:
            if (held := self._held) is None:
                return
            for _attempt in range(2):  # The second has a new connection.
                with suppress(InputError), self._calling() as backend:
                    backend.release(held)
                    return

    def _retire(self) -> None:
        """The process is ending: release, and let no other thread press again."""
        self._retired = True
        self._let_go()

    @contextmanager
    def _acting(self) -> Iterator[Backend]:
        with self._lock:
            if self._retired:
                raise InputError("the program is ending")
            if self.in_fail_safe_corner():
                raise InputError("the mouse is in a corner of the screen, which stops play")
            with self._calling() as backend:
                yield backend

    @contextmanager
    def _calling(self) -> Iterator[Backend]:
        with self._lock:
            if self._mid_call:  # A signal or an error cut the last call short, and Xlib would wait for it.
                self._backend.reconnect()
            become_dpi_aware()
            self._mid_call = True
            try:
                yield self._backend
            except Exception as error:
                raise InputError(f"could not work the mouse: {error}") from error
            self._mid_call = False


def release_on_termination() -> None:
    """Release the button on a kill, a closed console and Ctrl+Z too. Call it once, from the main thread.

    A signal then ends the program by SystemExit, so that its own clean-up runs.
    """

    def retire_all() -> None:
        for mouse in list(Mouse._entered):
            mouse._retire()

    def end(number: int, _frame: object) -> NoReturn:
        retire_all()
        raise SystemExit(128 + number)

    def suspend(_number: int, _frame: object) -> None:
        with Mouse._lock:
            for mouse in list(Mouse._entered):
                mouse._let_go()
            signal.raise_signal(signal.Signals["SIGSTOP"])

    for name, handler in {"SIGTERM": end, "SIGHUP": end, "SIGQUIT": end, "SIGTSTP": suspend}.items():
        number = signal.Signals.__members__.get(name)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # nohup means it.
            signal.signal(number, handler)
    if sys.platform == "win32":
        native.on_console_close(retire_all)
