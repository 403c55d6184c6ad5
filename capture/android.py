"""An Android device's screen: `screencap`'s raw pictures, and scrcpy's video."""

import socket
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from .errors import CaptureError
from .frame import Pixels
from .rect import Rect

_LONGEST_WARNING = 2000
_RGBA, _RGBX, _RGB, _RGB_565, _BGRA = range(1, 6)  # Android's pixel formats.
_BYTES_A_PIXEL = {_RGBA: 4, _RGBX: 4, _RGB: 3, _RGB_565: 2, _BGRA: 4}
_LARGEST_PACKET, _LONGEST_SIDE_PX = 1 << 25, 1 << 14


def decode_screencap(data: bytes) -> Pixels:
    """A warning may come before the header, which has three numbers, or from Android 8 four."""
    for start in range(min(_LONGEST_WARNING, len(data) - 12)):
        width, height, pixel_format = struct.unpack_from("<3I", data, start)
        size = width * height * _BYTES_A_PIXEL.get(pixel_format, 0)
        if size and len(data) - start - size in (12, 16):
            pixels = np.frombuffer(data, np.uint8, offset=len(data) - size).reshape(height, width, -1)
            return _as_bgra(pixels, pixel_format)
    raise CaptureError("the device gave no picture. Some apps forbid screenshots")


def _as_bgra(pixels: Pixels, pixel_format: int) -> Pixels:
    picture = np.full((*pixels.shape[:2], 4), 255, np.uint8)
    if pixel_format == _RGB_565:
        words = pixels.view("<u2")[..., 0]
        for channel, (shift, most) in enumerate(((0, 31), (5, 63), (11, 31))):
            picture[..., channel] = (words >> shift & most) * 255 // most
    else:
        for channel in range(3):
            picture[..., channel] = pixels[..., channel if pixel_format == _BGRA else 2 - channel]
    return picture


class _Cutter:
    """Converts one part of each frame: a board, in an eighth of the time that the whole takes."""

    def __init__(self, first: Any, part: Rect) -> None:
        from av.filter import Graph

        self.rects = Rect(0, 0, first.width, first.height), part
        self._last: tuple[object, Pixels] | None = None
        # Colour comes in blocks of 2x2 pixels. Cut between those, a part converts four times as fast.
        self._top, self._left = part.top % 2, part.left % 2
        width, height = (side + side % 2 for side in (part.width + self._left, part.height + self._top))
        self._graph = graph = Graph()
        graph.link_nodes(
            graph.add_buffer(
                width=first.width, height=first.height, format=first.format, time_base=Fraction(1)
            ),
            graph.add("crop", f"{width}:{height}:{part.left - self._left}:{part.top - self._top}"),
            graph.add("format", "bgra"),
            graph.add("buffersink"),
        ).configure()

    def cut(self, frame: Any) -> Pixels:
        if self._last is None or self._last[0] is not frame:
            self._graph.vpush(frame)
            blocks, part = np.asarray(self._graph.vpull().to_ndarray(), np.uint8), self.rects[1]
            self._last = frame, blocks[self._top :, self._left :][: part.height, : part.width]
        return self._last[1]


class ScrcpyVideo:
    """Decodes on a thread of its own, from the codec's name on. `on_resize` is called on that thread."""

    def __init__(self, stream: socket.socket, on_resize: Callable[[int, int], None]) -> None:
        self._stream, self._on_resize, self._lock = stream, on_resize, threading.Lock()
        self._newest: Any = None
        self._cutter: _Cutter | None = None
        self.arrived_at, self.has_ended = 0.0, False
        self.is_understood = False  # It opened as a version that we know does.
        self.has_begun = threading.Event()  # Or has ended.
        threading.Thread(target=self._decode, name="scrcpy video", daemon=True).start()

    def picture(self, rect: Rect) -> Pixels:
        """As much as there is of that part of the newest, in BGRA. From any thread."""
        with self._lock:
            return self._picture(rect)

    def _picture(self, rect: Rect) -> Pixels:
        newest, cutter = self._newest, self._cutter
        whole = Rect(0, 0, newest.width, newest.height)
        if (part := whole.intersection(rect)) is None:
            return np.zeros((0, 0, 4), np.uint8)
        if part == whole:
            return np.asarray(newest.to_ndarray(format="bgra"))
        if cutter is None or cutter.rects != (whole, part):
            cutter = self._cutter = _Cutter(newest, part)
        return cutter.cut(newest)

    def _decode(self) -> None:
        import av

        size, decoder = None, av.CodecContext.create("h264", "r")
        decoder.thread_count = 1  # More threads hold frames back.
        with suppress(OSError, struct.error, av.FFmpegError):
            for packet in self._packets():
                for frame in decoder.decode(av.Packet(packet)):
                    if size != (frame.width, frame.height):
                        self._on_resize(*(size := (frame.width, frame.height)))
                    self._newest, self.arrived_at = frame, time.perf_counter()
                    self.has_begun.set()
        self.has_ended = True
        self.has_begun.set()

    def _packets(self) -> Iterator[bytes]:
        """From version 4, each size comes as a header with its top bit set, and the flags are a bit lower."""
        settings = b""
        with self._stream.makefile("rb") as stream:
            codec, first = stream.read(4), stream.read(4)
            is_4 = first >= b"\x80"
            size = struct.unpack(">II", stream.read(8) if is_4 else first + stream.read(4))
            self.is_understood = codec == b"h264" and all(0 < side < _LONGEST_SIDE_PX for side in size)
            while self.is_understood:
                flags, length = struct.unpack(">QI", stream.read(12))
                if is_4 and flags >> 63:
                    continue
                if length > _LARGEST_PACKET or len(packet := stream.read(length)) < length:
                    return
                if flags >> (63 - is_4):
                    settings = packet
                else:
                    yield settings + packet
                    settings = b""
