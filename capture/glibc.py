"""Linux's allocator, which left alone holds on to some 60 MB of a video's freed frames."""

import ctypes
import platform

_ARENA_MAX, _MMAP_THRESHOLD, _TRIM_THRESHOLD = -8, -3, -1
_FRAME_BYTES = 4 << 20


def keep_one_tight_heap() -> None:
    """For all threads that start after this. With another C library it does nothing."""
    if platform.libc_ver()[0] == "glibc":
        settings = {_ARENA_MAX: 1, _MMAP_THRESHOLD: _FRAME_BYTES, _TRIM_THRESHOLD: 2 * _FRAME_BYTES}
        for setting, value in settings.items():
            ctypes.CDLL(None).mallopt(setting, value)
