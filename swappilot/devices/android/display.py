"""Screenshots of one display, in the pixels that its touches are given in."""

import re
from collections.abc import Iterator
from contextlib import suppress

import cv2
import numpy as np

from capture import CaptureError, decode_screencap
from swappilot.devices.android.adb import Adb
from vision import Image

Size = tuple[int, int]
_PNG = b"\x89PNG"
_NO_PICTURE = "the device gives no picture. Some apps forbid screenshots."
_OUT_OF_SIGHT = (
    "the game is on a display that screenshots do not reach. "
    "Install scrcpy and PyAV, or switch off the emulator's option to keep apps alive."
)


class Display:
    """Raises OSError when the device does not answer."""

    def __init__(self, adb: Adb, serial: str, number: int) -> None:
        self._adb, self._serial, self.number = adb, serial, number
        self._command: str | None = None
        self._override: tuple[Size, Size] | None = None  # The panel's size, and that of touches.

    def measure(self, said_size: Size | None) -> None:
        """`said_size` is the window manager's, which serves where `wm size` does not answer."""
        said = self._adb.text(self._serial, f"wm size -d {self.number}" if self.number else "wm size")
        panel, override = (_size_after(label, said) for label in ("Physical size", "Override size"))
        if panel:
            self._override = (panel, override) if override else None
        else:
            self._override = (said_size, said_size) if said_size else None

    def screenshot(self) -> Image:
        picture = self._take()
        if self._override is None:
            return picture
        (panel, touches), size = self._override, picture.shape[1::-1]
        if sorted(size) == sorted(touches):
            return picture
        is_turned = (size[0] > size[1]) != (panel[0] > panel[1])
        return _fitted(picture, touches[::-1] if is_turned else touches)

    def _take(self) -> Image:
        if self._command:
            return _decoded(self._adb.output(self._serial, self._command))
        for choice in self._choices():
            # PNG is slower, and is for pixel formats that we do not read.
            for command in (f"screencap{choice}", f"screencap{choice} -p"):
                with suppress(CaptureError):
                    picture = _decoded(self._adb.output(self._serial, command))
                    self._command = command
                    return picture
        raise CaptureError(_OUT_OF_SIGHT if self.number else _NO_PICTURE)

    def _choices(self) -> Iterator[str]:
        """`screencap` knows a display by SurfaceFlinger's number for it; some emulators' by Android's."""
        if not self.number:
            yield ""
            return
        info = re.search(
            rf'DisplayInfo\{{"([^",]*).*?displayId {self.number}\b(.*)',
            self._adb.text(self._serial, "dumpsys display"),
        )
        if info and (physical := re.search(r'uniqueId "local:(\d+)', info[2])):
            yield f" -d {physical[1]}"
        elif info:
            listing = self._adb.text(self._serial, "dumpsys SurfaceFlinger --display-id")
            named = re.findall(rf'Display (\d+) .*displayName="{re.escape(info[1])}"', listing)
            if len(named) == 1:  # Of two with one name, we might watch one and touch the other.
                yield f" -d {named[0]}"
        yield f" -d {self.number}"


def _fitted(picture: Image, size: Size) -> Image:
    """Android centres a display of another shape on its panel, between black bars. This undoes that."""
    height, width = picture.shape[:2]
    scale = min(width / size[0], height / size[1])
    left, top = round((width - size[0] * scale) / 2), round((height - size[1] * scale) / 2)
    inside = picture[top : height - top, left : width - left]
    return np.asarray(cv2.resize(inside, size, interpolation=cv2.INTER_AREA), np.uint8)


def _decoded(data: bytes) -> Image:
    with suppress(CaptureError):
        return decode_screencap(data)
    start = data.find(_PNG)
    picture = (
        cv2.imdecode(np.frombuffer(data, np.uint8, offset=start), cv2.IMREAD_COLOR) if start >= 0 else None
    )
    if picture is None:
        raise CaptureError(_NO_PICTURE)
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA), np.uint8)


def _size_after(label: str, text: str) -> Size | None:
    found = re.search(rf"{label}: ([1-9]\d*)x([1-9]\d*)", text)
    return (int(found[1]), int(found[2])) if found else None
