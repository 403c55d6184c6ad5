"""A finger on an Android device: through scrcpy's control socket where there is one, else through `input`."""

import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from .gestures import Point

_DOWN, _UP, _MOVE = 0, 1, 2
_TOUCH_EVENT, _FINGER, _FULL_PRESSURE = 2, -2, 0xFFFF
_SHORTEST_SWIPE_MS = 80  # `input` sends a move about every frame, and a game wants a few.
_DONE = b"swappilot-done"
_LONGEST_INPUT_S = 4.0


class Finger:
    """A `StrokePointer`. A touch that does not get through is lost, and the player sees it ignored."""

    def __init__(self, open_shell: Callable[[], socket.socket]) -> None:
        self._open_shell = open_shell
        self._shell: socket.socket | None = None
        self._control: socket.socket | None = None
        self._lock = threading.RLock()
        self._at, self._size = (0, 0), (0, 0)
        self._is_down = self._may_be_down = False
        self._lifted_at = -_LONGEST_INPUT_S

    @property
    def takes_strokes(self) -> bool:
        return self._control is None

    def use(self, control: socket.socket | None, size: tuple[int, int]) -> None:
        """From any thread. scrcpy drops a touch that has another size, so the last one is ended anew."""
        with self._lock:
            self._may_be_down |= self._is_down or time.perf_counter() - self._lifted_at < _LONGEST_INPUT_S
            self._control, self._size, self._is_down = control, size, False
            if self._may_be_down and control:
                self._may_be_down = False
                self._send(_UP)
            elif self._may_be_down:
                self._may_be_down = not self.run("input motionevent UP {:d} {:d}".format(*self._at))

    def position(self) -> Point:
        return self._at

    def in_fail_safe_corner(self) -> bool:
        return False

    def move(self, x: int, y: int) -> None:
        self._at = x, y
        if self._is_down:
            self._send(_MOVE)

    def press(self) -> None:
        self._is_down = True
        self._send(_DOWN)

    def release(self) -> None:
        self._is_down, self._lifted_at = False, time.perf_counter()
        self._send(_UP)

    def stroke(self, start: Point, end: Point, seconds: float) -> None:
        self._at, milliseconds = end, max(_SHORTEST_SWIPE_MS, round(1000 * seconds))
        numbers = start if start == end else (*start, *end, milliseconds)
        self.run(f"input {'tap' if start == end else 'swipe'} " + " ".join(f"{each:d}" for each in numbers))

    def run(self, command: str) -> bool:
        """In a shell that is kept open. False if it was not seen to end."""
        with self._lock:
            try:
                if self._shell is None:
                    self._shell = self._open_shell()
                    self._shell.settimeout(_LONGEST_INPUT_S)
                    # If the connection drops, a swipe must still get as far as lifting its finger.
                    self._shell.sendall(b"trap '' HUP\n")
                self._shell.sendall(command.encode() + b"; echo " + _DONE + b"\n")
                said = b""
                while _DONE not in said:
                    if not (more := self._shell.recv(4096)):
                        raise ConnectionError
                    said = said[-len(_DONE) :] + more
            except OSError:
                self.close_shell()
            return self._shell is not None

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
