"""Pixels and windows, on Windows and X11. Every coordinate is a real pixel of the whole desktop.

On Windows, importing this package makes the process DPI-aware: the first such call in a process wins,
and other libraries make a weaker one as they load.
"""

from .android import ScrcpyVideo as ScrcpyVideo  # For our own devices; not public.
from .android import decode_screencap as decode_screencap
from .errors import CaptureError, NoDisplayError
from .frame import Frame
from .rect import Rect
from .screen import FrameSource, Screen, is_black
from .system import become_dpi_aware, dpi_awareness, has_display, open_desktop, stay_awake
from .window import Desktop, Window

__all__ = [
    "CaptureError",
    "Desktop",
    "Frame",
    "FrameSource",
    "NoDisplayError",
    "Rect",
    "Screen",
    "Window",
    "become_dpi_aware",
    "dpi_awareness",
    "has_display",
    "is_black",
    "open_desktop",
    "stay_awake",
]

become_dpi_aware()
