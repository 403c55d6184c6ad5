"""Frames from the screen, through mss."""

import sys
import threading
import time
from contextlib import suppress
from typing import Protocol, Self

import mss
import numpy as np

from .errors import CaptureError
from .frame import Pixels
from .rect import Rect
from .system import become_dpi_aware, require_display

if sys.platform == "win32":
    from mss.windows import gdi

    # This flag makes the pointer flicker at each grab. Since Windows 8, layered windows are captured without.
    gdi.CAPTUREBLT = 0

# mss measures the monitors once. When their layout matters, an mss older than this is replaced.
LAYOUT_LIFETIME_S = 2.0
# Parts a blocked capture from the darkest real picture.
BLACK_LEVEL = 4


class FrameSource(Protocol):
    def grab(self, rect: Rect) -> Pixels:
        """The pixels of `rect` as they are now, in BGRA."""

    def bounds(self) -> Rect:
        """The rectangle round all monitors."""


class _Camera:
    """One mss object, and the desktop as it was when that was made."""

    def __init__(self) -> None:
        become_dpi_aware()
        self._mss = mss.MSS()
        self._made_at = time.perf_counter()
        try:
            desktop = self._mss.monitors[0]
        except Exception:
            self.close()
            raise
        self.bounds = Rect(desktop["left"], desktop["top"], desktop["width"], desktop["height"])

    @property
    def is_old(self) -> bool:
        return time.perf_counter() - self._made_at > LAYOUT_LIFETIME_S

    def grab(self, rect: Rect) -> Pixels:
        shot = self._mss.grab(rect._asdict())
        return np.frombuffer(shot.raw, np.uint8).reshape(rect.height, rect.width, 4)

    def close(self) -> None:
        with suppress(Exception):  # A broken mss may not close either.
            self._mss.close()


class Screen:
    """The real screen. Any thread may use it: each gets an mss of its own, as Windows requires."""

    def __init__(self) -> None:
        self._cameras: dict[threading.Thread, _Camera] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        require_display()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            for thread in list(self._cameras):
                self._discard(thread)

    def bounds(self) -> Rect:
        """The rectangle round all monitors."""
        with self._lock:
            return self._camera().bounds

    def grab(self, rect: Rect) -> Pixels:
        """The pixels of `rect` in BGRA, black where it is off the screen. After an error, just try again."""
        if rect.width <= 0 or rect.height <= 0:
            raise CaptureError(f"cannot capture an area of {rect.width}x{rect.height} pixels")
        with self._lock:
            camera = self._cameras.get(threading.current_thread())
            if camera is None or camera.bounds.intersection(rect) != rect:
                camera = self._camera()
            try:
                return _grab_padded(camera, rect)
            except Exception as error:  # A broken mss raises more than its own ScreenShotError.
                self._discard(threading.current_thread())
                raise CaptureError(f"could not capture the screen: {error}") from error

    def _camera(self) -> _Camera:
        """This thread's camera, with a recent view of the monitors."""
        current = threading.current_thread()
        if (camera := self._cameras.get(current)) and not camera.is_old:
            return camera
        for thread in list(self._cameras):
            if thread is current or not thread.is_alive():
                self._discard(thread)
        try:
            self._cameras[current] = _Camera()
        except Exception as error:
            require_display()
            raise CaptureError(f"could not capture the screen: {error}") from error
        return self._cameras[current]

    def _discard(self, thread: threading.Thread) -> None:
        self._cameras.pop(thread).close()


def _grab_padded(camera: _Camera, rect: Rect) -> Pixels:
    visible = camera.bounds.intersection(rect)
    if visible == rect:
        return camera.grab(rect)
    frame = np.zeros((rect.height, rect.width, 4), np.uint8)
    if visible:
        x, y = visible.left - rect.left, visible.top - rect.top
        frame[y : y + visible.height, x : x + visible.width] = camera.grab(visible)
    return frame


def is_black(frame: Pixels) -> bool:
    """Whether a frame is all black, as exclusive full screen and protected windows come back."""
    colours = frame[..., :3]
    # A sparse sample settles it for nearly every real picture.
    return not (colours[::16, ::16] > BLACK_LEVEL).any() and not (colours > BLACK_LEVEL).any()
