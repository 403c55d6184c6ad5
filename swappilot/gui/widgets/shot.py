"""A frozen screenshot on a canvas: shrunk to fit, zoomed by the wheel, with a magnifier."""

import tkinter as tk

import cv2
import numpy as np

import vision
from swappilot.gui.widgets import theme
from swappilot.gui.widgets.photo import to_photo

Box = tuple[int, int, int, int]  # left, top, width, height, in the screenshot's pixels

MAX_SCALE = 4.0
WHEEL_STEP = 1.3
LENS_REACH_PX = 12  # how much of the screenshot the magnifier shows on each side of its point
LENS_POWER = 6


class Shot(tk.Canvas):
    """Sends <<Redrawn>> whenever the picture's place on the canvas has changed."""

    def __init__(self, parent: tk.Misc, image: vision.Image) -> None:
        super().__init__(parent, background=theme.WELL, highlightthickness=0, cursor="crosshair", takefocus=1)
        self.image = image
        self.whole: Box = (0, 0, image.shape[1], image.shape[0])
        self._wanted: tuple[float, float, float, float] = self.whole
        self._shown = self._drawn = self.whole  # a part of the screenshot, and where that is on the canvas
        self._photos: dict[str, tk.PhotoImage] = {}
        self.bind("<Configure>", lambda _: self._redraw())
        self.bind("<MouseWheel>", lambda event: self._zoom(event.x, event.y, event.delta > 0))
        self.bind("<Button-4>", lambda event: self._zoom(event.x, event.y, True))
        self.bind("<Button-5>", lambda event: self._zoom(event.x, event.y, False))

    @property
    def magnification(self) -> float:
        return self._drawn[2] / self._shown[2]

    def show(self, part: tuple[float, float, float, float]) -> None:
        """Fill the canvas with this part of the screenshot, and what lies round it."""
        self._wanted = part
        self._redraw()

    def to_canvas(self, x: float, y: float) -> tuple[float, float]:
        return _between(self._shown, self._drawn, x, y)

    def to_image(self, x: float, y: float) -> tuple[float, float]:
        return _between(self._drawn, self._shown, x, y)

    def magnify(self, x: int, y: int, box: Box | None) -> None:
        """Show the screenshot's own pixels round a point, with the box's edges among them."""
        reach, power = LENS_REACH_PX, theme.px(self, LENS_POWER)
        side = 2 * reach * power
        shift = np.array([[1, 0, reach - x], [0, 1, reach - y]], np.float32)
        patch = cv2.warpAffine(self.image, shift, (2 * reach, 2 * reach), flags=cv2.INTER_NEAREST)
        lens = np.asarray(patch, np.uint8).repeat(power, 0).repeat(power, 1)
        if box is not None:
            left, top = (box[0] - x + reach) * power, (box[1] - y + reach) * power
            cv2.rectangle(lens, (left, top), (left + box[2] * power, top + box[3] * power), (153, 211, 53), 2)
        at_x, at_y = self.to_canvas(x, y)
        away = side / 2 + theme.px(self, 20)
        at_x += away if at_x + away + side / 2 < self.winfo_width() else -away
        at_y -= away if at_y - away - side / 2 > 0 else -away
        self.delete("lens")
        self._photos["lens"] = to_photo(self, lens, side, side)
        self.create_image(at_x, at_y, image=self._photos["lens"], tags="lens")
        corners = at_x - side / 2, at_y - side / 2, at_x + side / 2, at_y + side / 2
        self.create_rectangle(corners, outline=theme.TEXT, width=theme.px(self, 2), tags="lens")

    def _zoom(self, x: int, y: int, closer: bool) -> None:
        if closer and self.magnification >= MAX_SCALE:
            return
        scale = self.magnification * (WHEEL_STEP if closer else 1 / WHEEL_STEP)
        image_x, image_y = self.to_image(x, y)
        width, height = self.winfo_width() / scale, self.winfo_height() / scale
        self.show((image_x - x / scale, image_y - y / scale, width, height))

    def _redraw(self) -> None:
        room_x, room_y, margin = self.winfo_width(), self.winfo_height(), theme.px(self, 16)
        if min(room_x, room_y) <= 2 * margin:
            return
        (left, top, width, height), (_, _, full_x, full_y) = self._wanted, self.whole
        fitting = min((room_x - margin) / full_x, (room_y - margin) / full_y)
        scale = max(fitting, min(MAX_SCALE, room_x / width, room_y / height))
        across, down = min(full_x, round(room_x / scale)), min(full_y, round(room_y / scale))
        left = min(max(0, round(left + (width - across) / 2)), full_x - across)
        top = min(max(0, round(top + (height - down) / 2)), full_y - down)
        size = max(1, round(across * scale)), max(1, round(down * scale))
        self._shown = left, top, across, down
        self._drawn = (room_x - size[0]) // 2, (room_y - size[1]) // 2, *size
        self._photos["shot"] = to_photo(self, self.image[top : top + down, left : left + across], *size)
        self.delete("shot", "lens")
        self.tag_lower(
            self.create_image(self._drawn[:2], anchor="nw", image=self._photos["shot"], tags="shot")
        )
        self.event_generate("<<Redrawn>>")


def _between(source: Box, target: Box, x: float, y: float) -> tuple[float, float]:
    return (
        target[0] + (x - source[0]) * target[2] / source[2],
        target[1] + (y - source[1]) * target[3] / source[3],
    )
