"""A screen without our own windows, whose words and figures would be read as the game's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from capture import FrameSource, Rect
from vision import Image


@dataclass(frozen=True)
class MaskedScreen:
    screen: FrameSource
    own_windows: Callable[[], Sequence[Rect]]

    def bounds(self) -> Rect:
        return self.screen.bounds()

    def grab(self, rect: Rect) -> Image:
        image = self.screen.grab(rect)
        for hidden in filter(None, map(rect.intersection, self.own_windows())):
            image, left, top = image.copy(), hidden.left - rect.left, hidden.top - rect.top
            image[top : top + hidden.height, left : left + hidden.width] = 0
        return image
