"""Where gestures go: the real mouse, a game in memory, or a phone."""

from typing import Protocol, runtime_checkable


class Pointer(Protocol):
    def position(self) -> tuple[int, int]: ...

    def move(self, x: int, y: int) -> None: ...

    def press(self) -> None: ...

    def release(self) -> None: ...

    def in_fail_safe_corner(self) -> bool: ...


@runtime_checkable
class StrokePointer(Protocol):
    """A pointer that, while it `takes_strokes`, can be sent a press only together with its release."""

    @property
    def is_ready(self) -> bool:
        """False while a press must wait for a later frame."""

    @property
    def takes_strokes(self) -> bool: ...

    def stroke(self, start: tuple[int, int], end: tuple[int, int], seconds: float) -> None: ...
