"""The mouse and the global hotkeys, on Windows and X11. Coordinates are real pixels of the whole desktop.

On Windows, importing this package makes the process DPI-aware: the first such call in a process wins,
and pyautogui makes a weaker one as it loads.
"""

from .errors import InputError
from .gestures import Gesture, Point, Style
from .hand import Hand, Outcome
from .hotkeys import Hotkeys
from .keys import check_key
from .mouse import Mouse, release_on_termination
from .pointer import Pointer
from .system import become_dpi_aware, sole_player
from .touch import Finger as Finger  # For our own devices; not public.

__all__ = [
    "Gesture",
    "Hand",
    "Hotkeys",
    "InputError",
    "Mouse",
    "Outcome",
    "Point",
    "Pointer",
    "Style",
    "check_key",
    "release_on_termination",
    "sole_player",
]

become_dpi_aware()
