"""Every call to pyautogui. Its private names are used here alone; pyproject.toml bounds its version."""

import sys
from typing import Any

from .errors import InputError
from .system import native

# pyautogui loads these if it can. We use none: they are slow, and mouseinfo exits where tkinter is missing.
UNUSED_EXTRAS = ("mouseinfo", "pymsgbox", "pyscreeze")


class Backend:
    """The public `moveTo`, `mouseDown` and `mouseUp` don't serve: each raises if the pointer touches a corner
    between its checks, even with the button down, and the last two take no X11 button by its number.
    """

    def __init__(self) -> None:
        connection = native.connect_pointer()  # First: pyautogui connects on import, with less care.
        self._gui = _import_pyautogui()
        self._private = self._gui.platformModule
        self._private._display = connection

    def reconnect(self) -> None:
        """The old connection closes when no interrupted call refers to it."""
        self._private._display = native.connect_pointer()

    def position(self) -> tuple[int, int]:
        x, y = self._gui.position()
        return x, y

    def size(self) -> tuple[int, int]:
        width, height = self._gui.size()
        return width, height

    def primary_button(self) -> str | int:
        return native.primary_button(self._private._display)

    def move(self, x: int, y: int) -> None:
        self._private._moveTo(x, y)
        # Onto a monitor with other scaling, Windows may land a first move wrong, and lands a second right.
        if sys.platform == "win32" and self.position() != (x, y):
            self._private._moveTo(x, y)

    def press(self, point: tuple[int, int], button: str | int) -> None:
        self.move(*point)  # On Windows the press ignores the point that it is given.
        self._private._mouseDown(*point, button)

    def release(self, button: str | int) -> None:
        if sys.platform == "win32":
            self._private._mouseUp(*self.position(), button)
        else:
            native.release(self._private._display, button)


def _import_pyautogui() -> Any:
    hidden = [name for name in UNUSED_EXTRAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden, None))  # type: ignore[arg-type]  # None fails the import.
    try:
        import pyautogui
    except Exception as error:
        raise InputError(f"could not load pyautogui: {error}") from error
    finally:
        for name in hidden:
            del sys.modules[name]
    return pyautogui
