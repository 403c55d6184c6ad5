"""A picture, with where and when it was taken."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .rect import Rect
from .window import Window

Pixels = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Frame:
    """`area` is on the screen, `at` is when the grab began, and `window` is the one shown whole, if any."""

    image: Pixels
    area: Rect
    at: float = 0.0
    window: Window | None = None

    @classmethod
    def of_image(cls, image: Pixels) -> "Frame":
        return cls(image, Rect(0, 0, image.shape[1], image.shape[0]))
