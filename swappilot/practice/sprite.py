"""Small pictures with soft edges, and laying them over another."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]  # BGR
Mask = NDArray[np.float32]  # coverage from 0 to 1
Colour = tuple[int, int, int]  # blue, green, red


class Sprite(NamedTuple):
    paint: Picture  # already multiplied by its coverage
    clearness: Picture  # 255 where the background shows fully

    @property
    def size(self) -> tuple[int, int]:
        return self.paint.shape[1], self.paint.shape[0]

    def resized(self, side_px: int) -> "Sprite":
        paint, clearness = (cv2.resize(a, (side_px, side_px), interpolation=cv2.INTER_AREA) for a in self)
        return Sprite(np.asarray(paint, np.uint8), np.asarray(clearness, np.uint8))

    def lay(self, picture: Picture, x: int, y: int) -> None:
        """Lay the sprite on the picture with its corner at x, y, clipped to the picture."""
        width, height = self.size
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, picture.shape[1]), min(y + height, picture.shape[0])
        if left < right and top < bottom:
            part = np.s_[top - y : bottom - y, left - x : right - x]
            under = picture[top:bottom, left:right]
            under[:] = cv2.add(cv2.multiply(under, self.clearness[part], scale=1 / 255), self.paint[part])

    def lay_centred(self, picture: Picture, x: int, y: int) -> None:
        self.lay(picture, x - self.size[0] // 2, y - self.size[1] // 2)


def stack(*layers: tuple[Mask, Colour | Mask]) -> Sprite:
    """A sprite of layers, the lowest first, each a mask and a colour or a picture to fill it with."""
    paint = np.zeros((*layers[0][0].shape, 3), np.float32)
    clearness = np.full_like(paint, 255)
    for mask, fill in layers:
        cover = cv2.merge([mask] * 3)
        paint += (np.asarray(fill, np.float32) - paint) * cover
        clearness *= 1 - cover
    return Sprite(paint.round().clip(0, 255).astype(np.uint8), clearness.round().astype(np.uint8))


def rounded(width: int, height: int, radius: float) -> Mask:
    """A rectangle with round corners."""
    x = np.maximum(np.abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius), 0)
    y = np.maximum(np.abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius), 0)
    return np.asarray(np.clip(radius + 0.5 - np.hypot(x, y[:, None]), 0, 1), np.float32)
