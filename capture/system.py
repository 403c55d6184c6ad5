"""The calls that differ between platforms, each sent to this platform's file."""

import sys
from contextlib import AbstractContextManager, closing

from .errors import NoDisplayError
from .window import Desktop

if sys.platform == "win32":
    from . import win32 as native
elif sys.platform == "linux":
    from . import x11 as native


def require_display() -> None:
    """Raise NoDisplayError, with the reason, if there is no screen."""
    if sys.platform not in ("win32", "linux"):
        raise NoDisplayError("playing on the screen needs Windows, or Linux with X11")
    native.require_display()


def has_display() -> bool:
    try:
        require_display()
    except NoDisplayError:
        return False
    return True


def become_dpi_aware() -> None:
    """Ask Windows for real pixels on every monitor. X11 has no other kind."""
    if sys.platform == "win32":
        native.become_dpi_aware()


def dpi_awareness() -> str:
    """`per-monitor` where coordinates are real pixels on every monitor; else `system` or `unaware`."""
    if sys.platform == "win32":
        return native.dpi_awareness()
    return "per-monitor"


def open_desktop() -> AbstractContextManager[Desktop]:
    require_display()
    return closing(native.NativeDesktop())


def stay_awake() -> AbstractContextManager[None]:
    """Hold off sleep and the screen saver. No setting is changed, so a kill leaves nothing behind."""
    require_display()
    return native.stay_awake()
