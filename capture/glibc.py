"""Linux's allocator, which left alone holds on to some 60 MB of a video's freed frames."""

import ctypes
import platform

_ARENA_MAX, _MMAP_THRESHOLD, _TRIM_THRESHOLD = -8, -3, -1
# A whole frame is given back at once. With less room to spare, the heap shrinks and grows at every frame.
_LEAST_FRAME_BYTES, _SPARE_BYTES = 1 << 20, 6 << 20


def keep_one_tight_heap() -> None:
    """For all threads that start after this. With another C library it does nothing."""
    if platform.libc_ver()[0] == "glibc":
        settings = {_ARENA_MAX: 1, _MMAP_THRESHOLD: _LEAST_FRAME_BYTES, _TRIM_THRESHOLD: _SPARE_BYTES}
        for setting, value in settings.items():
            ctypes.CDLL(None).mallopt(setting, value)
