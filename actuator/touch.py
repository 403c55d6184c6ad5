"""A finger on an Android device: through scrcpy's control socket where there is one, else through `input`."""

import re
import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from .errors import InputError
from .gestures import Point

_DOWN, _UP, _MOVE = 0, 1, 2
_TOUCH_EVENT, _FINGER, _FULL_PRESSURE = 2, -2, 0xFFFF
_SHORTEST_SWIPE_MS = 80  # `input` sends a move about every frame, and a game wants a few.
_LONGEST_INPUT_S = 4.0
_MOST_FAILURES = 3  # In a row. A busy device may kill one `input`.
# The shell has a terminal, and echoes each line. The quotes keep a mark's command apart from the mark.
_MARKED = 'echo "swappilot"-begun; {}; echo "swappilot"-ended$?\n'
_ANSWER = re.compile(rb"swappilot-begun\s(.*)swappilot-ended(\d*).*\n", re.DOTALL)
_ERROR = re.compile(r"^.*(?:Exception:|Error:).*", re.MULTILINE)  # Old ones say so, and end with 0.
_NO_PERMISSION = "INJECT_EVENTS"
_SWITCH_TOUCH_ON = (
    'the device refuses touches. On Xiaomi, switch on "USB debugging (Security settings)" '
    "under Developer options, and restart it."
)


class Finger:
    """A `StrokePointer`. A touch that does not get through is lost; one that is refused raises InputError."""

    def __init__(self, open_shell: Callable[[], socket.socket], is_ready: Callable[[], bool]) -> None:
        self._open_shell, self._is_ready = open_shell, is_ready
        self._input, self._failures, self._is_refused = "input", 0, False
        self.pressed: tuple[float, Point] | None = None  # Through scrcpy: when and where it last came down,
        self.has_dragged = False  # and whether it has moved since.
        self._shell: socket.socket | None = None
        self._control: socket.socket | None = None
        self._lock = threading.RLock()
        self._at, self._size = (0, 0), (0, 0)
        self._is_down = self._may_be_down = False
        self._lifted_at = -_LONGEST_INPUT_S

    @property
    def takes_strokes(self) -> bool:
        return self._control is None

    @property
    def is_ready(self) -> bool:
        return self._is_ready()

    def use(self, control: socket.socket | None, size: tuple[int, int], display: int) -> None:
        """From any thread. scrcpy drops a touch that has another size, so the last one is ended anew."""
        with self._lock:
            self._may_be_down |= self._is_down or time.perf_counter() - self._lifted_at < _LONGEST_INPUT_S
            self._control, self._size, self._is_down = control, size, False
            self._input = f"input -d {display:d}" if display else "input"
            if self._may_be_down and control:
                self._may_be_down = False
                self._send(_UP)
            elif self._may_be_down:
                # Up to Android 9 there is no such command, and the next touch ends the last.
                self._may_be_down = self._run("motionevent UP {:d} {:d}".format(*self._at)) is None

    def hear(self, log: bytes) -> None:
        """scrcpy's server tells of a refusal only in its log. From any thread."""
        self._is_refused |= _NO_PERMISSION.encode() in log

    def test(self) -> None:
        """Sends the key that does nothing, which is as slow as a touch and needs the same permission."""
        if (error := self._run("keyevent 0")) != "":
            raise _refusal("it does not end" if error is None else error)

    def position(self) -> Point:
        return self._at

    def in_fail_safe_corner(self) -> bool:
        return False

    def move(self, x: int, y: int) -> None:
        self._at = x, y
        if self._is_down:
            self.has_dragged = True
            self._send(_MOVE)

    def press(self) -> None:
        if self._is_refused:
            raise _refusal(_NO_PERMISSION)
        self._is_down, self.has_dragged, self.pressed = True, False, (time.perf_counter(), self._at)
        self._send(_DOWN)

    def release(self) -> None:
        self._is_down, self._lifted_at = False, time.perf_counter()
        self._send(_UP)

    def stroke(self, start: Point, end: Point, seconds: float) -> None:
        self._at, milliseconds = end, max(_SHORTEST_SWIPE_MS, round(1000 * seconds))
        numbers = start if start == end else (*start, *end, milliseconds)
        error = self._run(("tap " if start == end else "swipe ") + " ".join(f"{each:d}" for each in numbers))
        self._failures = self._failures + 1 if error else 0
        if error and (error == _NO_PERMISSION or self._failures >= _MOST_FAILURES):
            raise _refusal(error)

    def _run(self, arguments: str) -> str | None:
        """Of `input`, in a shell that is kept open. Returns its error, if any; None if it did not end."""
        with self._lock:
            try:
                if self._shell is None:
                    self._shell = self._open_shell()
                    self._shell.settimeout(_LONGEST_INPUT_S)
                    # If the connection drops, a swipe must still get as far as lifting its finger.
                    self._shell.sendall(b"trap '' HUP\n")
                self._shell.sendall(_MARKED.format(f"{self._input} {arguments}").encode())
                said = b""
                while not (answer := _ANSWER.search(said)):
                    if not (more := self._shell.recv(4096)):
                        raise ConnectionError
                    said += more
            except OSError:
                self.close_shell()
                return None
        return _error_in(answer[1].decode(errors="replace"), int(answer[2] or 0))

    def close_shell(self) -> None:
        with self._lock:
            if self._shell:
                self._shell.close()
            self._shell = None

    def _send(self, action: int) -> None:
        with self._lock, suppress(OSError):
            if self._control:
                x, y = (max(0, min(at, side - 1)) for at, side in zip(self._at, self._size, strict=True))
                pressure = _FULL_PRESSURE * (action != _UP)
                message = struct.pack(
                    ">BBqiiHHHII", _TOUCH_EVENT, action, _FINGER, x, y, *self._size, pressure, 0, 0
                )
                self._control.sendall(message)


def _error_in(output: str, status: int) -> str:
    if _NO_PERMISSION in output:
        return _NO_PERMISSION
    if named := _ERROR.search(output):
        return named[0].strip()
    return (output.strip().partition("\n")[0] or f"status {status}") if status else ""


def _refusal(error: str) -> InputError:
    if error == _NO_PERMISSION:
        return InputError(_SWITCH_TOUCH_ON)
    return InputError(f"the device's `input` fails: {error[:120]!r}. Restart the device.")
