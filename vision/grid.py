"""Where a board's cells lie in an image."""

from dataclasses import dataclass, replace

import numpy as np

from vision.images import Image

Box = tuple[int, int, int, int]
"""Left, top, width and height in pixels."""


@dataclass(frozen=True)
class Grid:
    """A box of equal cells. It may overhang its image."""

    left: int
    top: int
    width: int
    height: int
    rows: int
    cols: int

    @property
    def box(self) -> Box:
        return self.left, self.top, self.width, self.height

    def centre(self, cell: tuple[int, int]) -> tuple[int, int]:
        """The x and y of the middle of a cell."""
        row, col = cell
        return (
            self.left + int((col + 0.5) * self.width / self.cols),
            self.top + int((row + 0.5) * self.height / self.rows),
        )

    def moved(self, dx: int, dy: int) -> "Grid":
        return replace(self, left=self.left + dx, top=self.top + dy)

    def crop(self, image: Image) -> Image:
        """The board's pixels. Where it overhangs, the image's edge is repeated."""
        right, bottom = self.left + self.width, self.top + self.height
        if min(self.left, self.top) >= 0 and right <= image.shape[1] and bottom <= image.shape[0]:
            return image[self.top : bottom, self.left : right]
        rows = image.take(np.arange(self.top, bottom), axis=0, mode="clip")
        return rows.take(np.arange(self.left, right), axis=1, mode="clip")
