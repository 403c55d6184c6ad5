"""A box on a screenshot: dragged anew, pulled by its handles, or nudged by the arrow keys."""

import math
import tkinter as tk
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from swappilot.gui.widgets import theme
from swappilot.gui.widgets.shot import Box, Shot

MIN_BOX_PX = 8
DRAG_PX = 5  # at 100% scaling; parts a drag from a click by an unsteady hand
HANDLE_PX = 5
GRIP_PX = 10

# A handle is its place along the box's width and height: 0, a half or 1.
Handle = tuple[float, float]
_CURSORS: dict[Handle, str] = {
    (0, 0): "top_left_corner",
    (0.5, 0): "top_side",
    (1, 0): "top_right_corner",
    (0, 0.5): "left_side",
    (1, 0.5): "right_side",
    (0, 1): "bottom_left_corner",
    (0.5, 1): "bottom_side",
    (1, 1): "bottom_right_corner",
}
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Change(Enum):
    DRAWN = auto()
    PULLED = auto()
    NUDGED = auto()


class BoxEditor:
    """`on_click` gets the screenshot's x and y of a click that was no drag."""

    def __init__(
        self,
        shot: Shot,
        on_change: Callable[[Box, Change], None],
        on_click: Callable[[float, float], None] | None = None,
    ) -> None:
        self._shot, self._on_change, self._on_click = shot, on_change, on_click
        self.box: Box | None = None
        self._before: Box | None = None
        self._pressed_at: tuple[int, int] | None = None
        self._handle: Handle | None = None
        self._dragging = False
        shot.bind("<ButtonPress-1>", self._press)
        shot.bind("<B1-Motion>", self._drag)
        shot.bind("<ButtonRelease-1>", self._release)
        shot.bind("<Motion>", self._hover)
        shot.bind("<Leave>", lambda _: shot.delete("lens"))
        shot.bind("<<Redrawn>>", lambda _: self.show(self.box), add=True)
        for key, step in _ARROWS.items():
            shot.bind(f"<{key}>", partial(self._nudge, step, False))
            shot.bind(f"<Shift-{key}>", partial(self._nudge, step, True))

    def show(self, box: Box | None) -> None:
        shot, self.box = self._shot, box
        shot.delete("box")
        if box is None:
            return
        corners = *shot.to_canvas(*_point(box, (0, 0))), *shot.to_canvas(*_point(box, (1, 1)))
        shot.create_rectangle(corners, outline=theme.ACCENT, width=theme.px(shot, 2), tags=("box", "outline"))
        reach = theme.px(shot, HANDLE_PX)
        for handle in _CURSORS:
            x, y = shot.to_canvas(*_point(box, handle))
            square = x - reach, y - reach, x + reach, y + reach
            shot.create_rectangle(square, fill=theme.TEXT, outline=theme.WELL, tags="box")
        shot.tag_raise("lens")

    def _handle_at(self, x: int, y: int) -> Handle | None:
        if self.box is None:
            return None
        away = {h: math.dist(self._shot.to_canvas(*_point(self.box, h)), (x, y)) for h in _CURSORS}
        nearest = min(away, key=away.__getitem__)
        return nearest if away[nearest] <= theme.px(self._shot, GRIP_PX) else None

    def _hover(self, event: "tk.Event[Shot]") -> None:
        handle = self._handle_at(event.x, event.y)
        self._shot.configure(cursor=_CURSORS[handle] if handle else "crosshair")
        if handle and self.box:
            self._shot.magnify(*_point(self.box, handle), self.box)
        else:
            self._shot.delete("lens")

    def _press(self, event: "tk.Event[Shot]") -> None:
        self._shot.focus_set()
        self._pressed_at, self._before, self._dragging = (event.x, event.y), self.box, False
        self._handle = self._handle_at(event.x, event.y)

    def _drag(self, event: "tk.Event[Shot]") -> None:
        if self._pressed_at is None:
            return
        slack = 0 if self._handle else theme.px(self._shot, DRAG_PX)
        self._dragging |= math.dist(self._pressed_at, (event.x, event.y)) > slack
        if not self._dragging:
            return
        (from_x, from_y), (x, y) = (
            self._shot.to_image(*self._pressed_at),
            self._shot.to_image(event.x, event.y),
        )
        if self._handle and self._before:
            box = self._within(*_pulled(self._before, self._handle, x - from_x, y - from_y))
            x, y = _point(box, self._handle)
        else:
            box = self._within(from_x, from_y, x, y)
        self.show(box)
        self._shot.magnify(round(x), round(y), box)

    def _release(self, event: "tk.Event[Shot]") -> None:
        if self._pressed_at is None:  # the press was another widget's, such as a menu that has closed
            return
        self._drag(event)
        self._pressed_at = None
        self._shot.delete("lens")
        if not self._dragging:
            if self._on_click and not self._handle:
                self._on_click(*self._shot.to_image(event.x, event.y))
        elif self.box and min(self.box[2:]) >= MIN_BOX_PX:
            self._on_change(self.box, Change.PULLED if self._handle else Change.DRAWN)
        else:
            self.show(self._before)

    def _nudge(self, step: tuple[int, int], resize: bool, _event: object) -> None:
        if self.box is None:
            return
        (left, top, width, height), (dx, dy) = self.box, step
        box = (left, top, width + dx, height + dy) if resize else (left + dx, top + dy, width, height)
        x, y = _point(box, (1, 1))
        leaves = _overhang(box, self._shot.whole) > _overhang(self.box, self._shot.whole)
        if min(box[2:]) >= MIN_BOX_PX and not leaves:
            self.show(box)
            self._on_change(box, Change.NUDGED)
            self._shot.magnify(*((x, y) if resize else box[:2]), box)

    def _within(self, x1: float, y1: float, x2: float, y2: float) -> Box:
        """The box between two corners, as far as it is on the screenshot."""
        _, _, width, height = self._shot.whole
        left, right = sorted(min(max(0, round(x)), width) for x in (x1, x2))
        top, bottom = sorted(min(max(0, round(y)), height) for y in (y1, y2))
        return left, top, right - left, bottom - top


def _point(box: Box, handle: Handle) -> tuple[int, int]:
    return box[0] + round(box[2] * handle[0]), box[1] + round(box[3] * handle[1])


def _pulled(box: Box, handle: Handle, dx: float, dy: float) -> tuple[float, float, float, float]:
    (left, top), (right, bottom), (across, down) = _point(box, (0, 0)), _point(box, (1, 1)), handle
    return (
        left + dx * (across == 0),
        top + dy * (down == 0),
        right + dx * (across == 1),
        bottom + dy * (down == 1),
    )


def _overhang(box: Box, whole: Box) -> int:
    right, bottom = _point(box, (1, 1))
    return sum(max(0, over) for over in (-box[0], -box[1], right - whole[2], bottom - whole[3]))
