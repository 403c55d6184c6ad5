"""An Android device's screen: `screencap`'s raw pictures, and scrcpy's video."""

import socket
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from .errors import CaptureError
from .frame import Pixels
from .glibc import keep_one_tight_heap

_LONGEST_WARNING = 2000
_RED_AT = {1: 0, 2: 0, 5: 2}  # By Android's pixel format: RGBA, RGBX and BGRA.
_LARGEST_PACKET = 1 << 25


def decode_screencap(data: bytes) -> Pixels:
    """A warning may come before the header, which has three numbers, or from Android 8 four."""
    for start in range(min(_LONGEST_WARNING, len(data) - 12)):
        width, height, pixel_format = struct.unpack_from("<3I", data, start)
        size = 4 * width * height
        if size and pixel_format in _RED_AT and len(data) - start - size in (12, 16):
            pixels = np.frombuffer(data, np.uint8, offset=len(data) - size).reshape(height, width, 4)
            picture, red_at = pixels.copy(), _RED_AT[pixel_format]
            picture[..., 0], picture[..., 2] = pixels[..., 2 - red_at], pixels[..., red_at]
            return picture
    raise CaptureError("the device gave no picture. Some apps forbid screenshots")


class ScrcpyVideo:
    """Decodes on a thread of its own, from the codec's name on. `on_resize` is called on that thread."""

    def __init__(
        self, stream: socket.socket, major_version: int, on_resize: Callable[[int, int], None]
    ) -> None:
        self._stream, self._major_version, self._on_resize = stream, major_version, on_resize
        self._newest: Any = None
        self._converted: tuple[object, Pixels] | None = None
        self.arrived_at, self.has_ended = 0.0, False
        self.has_begun = threading.Event()  # Or has ended.
        keep_one_tight_heap()
        threading.Thread(target=self._decode, name="scrcpy video", daemon=True).start()

    def picture(self) -> Pixels:
        """The newest, in BGRA."""
        newest = self._newest
        if self._converted is None or self._converted[0] is not newest:
            # FFmpeg's aligned blocks break up the heap if they are kept, by some 30 MB.
            self._converted = newest, newest.to_ndarray(format="bgra").copy()
        return self._converted[1]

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
        """Version 4 sends each size as a header with its top bit set, and so has its flags a bit lower."""
        is_4, settings = self._major_version >= 4, b""
        with self._stream.makefile("rb") as stream:
            if stream.read(4 if is_4 else 12)[:4] != b"h264":
                return
            while True:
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
