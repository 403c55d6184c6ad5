"""This platform's file, and the calls that go straight to it."""

import sys
from contextlib import AbstractContextManager

from .errors import InputError

if sys.platform == "win32":
    from . import win32 as native
elif sys.platform == "linux":
    from . import x11 as native
else:
    native = None

__all__ = ["become_dpi_aware", "native", "require_platform", "sole_player"]


def require_platform() -> None:
    if native is None:
        raise InputError("the mouse and the hotkeys need Windows, or Linux with X11")


def become_dpi_aware() -> None:
    if sys.platform == "win32":
        native.become_dpi_aware()


def sole_player() -> AbstractContextManager[None]:
    """Be the one copy that plays on this desktop, or raise InputError. A kill frees the place too."""
    require_platform()
    return native.claim_desktop(
        InputError("another swappilot is already playing on this desktop. Quit that one first")
    )
