"""Top-level windows, and what can be asked about them on any platform."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from .rect import Rect

# How each emulator's program or window class begins, in lower case. Titles are no guide: users rename
# their instances, and a browser tab may name an emulator.
EMULATORS = {
    "LDPlayer": ("dnplayer", "ldplayer"),
    "MuMu": ("mumuplayer", "mumunxdevice", "nemuplayer"),
    "BlueStacks": ("hd-player", "bluestacks.exe", "bluestacksapp"),
    "Nox": ("nox.exe", "noxplayer"),
    "MEmu": ("memu.exe",),
    "GameLoop": ("androidemulator",),
    "Google Play Games": ("crosvm",),
    "Tencent": ("androws",),
    "scrcpy": ("scrcpy", "qtscrcpy"),
}

# Google Play Games' own window is a wrapper round a child that crosvm draws in.
PLAYER_CHILDREN = ("CROSVM_1",)

# Of an overlay that lies within its host, and of the host that it spans. Bars and a shadow make up the rest.
_OVERLAY_WITHIN, _HOST_SPANNED = 0.9, 0.6


@dataclass(frozen=True)
class Window:
    """A top-level window. `program` is its executable's file name; it is empty, and `pid` 0, if not known."""

    handle: int
    title: str
    class_name: str
    program: str
    pid: int

    @property
    def emulator(self) -> str | None:
        """The name of the Android emulator that this window belongs to, if it is a known one."""
        for name, beginnings in EMULATORS.items():
            if self.program.lower().startswith(beginnings) or self.class_name.lower().startswith(beginnings):
                return name
        return None


class Desktop(Protocol):
    """The windows on the screen. A window may close at any moment, and that is never an error."""

    def windows(self) -> list[Window]:
        """Top-level windows, minimised ones too: known emulators first, then from front to back."""

    def client_rect(self, handle: int) -> Rect | None:
        """Where the window's contents are on the screen, without its frame. None once it has closed."""

    def is_showing(self, handle: int) -> bool:
        """False while the window is minimised, hidden or on another workspace, and once it has closed."""

    def window_at(self, x: int, y: int) -> int | None:
        """The top-level window that a click there would reach, be it a menu or a tooltip.

        A program's see-through overlay over its own window, such as a key map, counts as that window.
        """

    def foreground(self) -> Window | None:
        """The window that has the keyboard."""

    def bring_to_front(self, handle: int) -> None:
        """Ask for the window to be restored and raised. It happens a moment later."""

    def outranks_us(self, handle: int) -> bool:
        """Whether the window runs as administrator and we don't, so that it cannot hear our mouse."""

    def close(self) -> None: ...


def spans(overlay: Rect | None, host: Rect | None) -> bool:
    """Whether a window lies over another as a key map does, and a menu or a message does not."""
    if not (overlay and host and (common := overlay.intersection(host))):
        return False
    area, own, hosts = (rect.width * rect.height for rect in (common, overlay, host))
    return area >= _OVERLAY_WITHIN * own and area >= _HOST_SPANNED * hosts


def emulators_first(windows: Iterable[Window]) -> list[Window]:
    return sorted(windows, key=lambda window: window.emulator is None)
