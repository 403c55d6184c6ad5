"""A picture of CELLS x CELLS cells, and ways to lay sprites and words on it. Places are in cells."""

import string
from collections.abc import Sequence

import cv2
import numpy as np

from training.layers.brushes import PX, Array, Dice

CELLS = 10
_LETTERS = [*string.ascii_letters, *string.digits * 5, *" " * 8, *"+!:/x"]
_FONT = cv2.FontFace("sans")


def ready(sprite: Array, side_px: int) -> Array:
    """At that size, with its colours multiplied by its opacity."""
    painted = sprite.astype(np.float32)
    painted[..., :3] *= painted[..., 3:]
    return cv2.resize(
        painted, (side_px,) * 2, interpolation=cv2.INTER_AREA if side_px < PX else cv2.INTER_LINEAR
    )


class Canvas:
    """`picture` has a fourth channel, which is never shown."""

    def __init__(self, dice: Dice, cell_px: int) -> None:
        self.dice, self.cell_px, self.side = dice, cell_px, cell_px * CELLS
        self.picture: Array = np.zeros((self.side, self.side, 4), np.float32)

    def sheet(self, sprites: Sequence[Array], which: Array) -> Array:
        """A layer with one of those ready sprites in each cell, and none where `which` is -1."""
        tiles = np.stack([*sprites, np.zeros_like(sprites[0])])[which]
        return tiles.swapaxes(1, 2).reshape(self.side, self.side, 4)

    def lay(self, layer: Array, row: float = 0, col: float = 0) -> None:
        top, left = round(row * self.cell_px), round(col * self.cell_px)
        under = self.picture[
            max(top, 0) : max(top + len(layer), 0), max(left, 0) : max(left + layer.shape[1], 0)
        ]
        part = layer[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        if under.size:
            under *= cv2.cvtColor(1 - part[..., 3], cv2.COLOR_GRAY2BGRA)
            under += part

    def paint(self, mask: Array, shade: Array, row: float = 0, col: float = 0) -> None:
        self.lay(cv2.merge([mask * float(each) for each in (*shade, 1)]), row, col)

    def any_text(self, letters: int) -> str:
        return "".join(self.dice.choice(_LETTERS, letters))

    def words(
        self, row: float, col: float, cells: float, shade: Array, edge: Array | None = None, text: str = ""
    ) -> Array:
        """The text, or a few letters, so many cells high. It gives how much of each cell they hide."""
        text = text or self.any_text(int(self.dice.integers(2, 11)))
        size = round(cells * self.cell_px)
        ink = np.zeros((size * 3 // 2 + 4, size * len(text) + 4, 3), np.uint8)
        cv2.putText(ink, text, (2, size + 2), (255, 255, 255), _FONT, size, int(self.dice.choice([400, 800])))
        mask: Array = ink[..., 0] / np.float32(255)
        if edge is not None:
            mask = cv2.dilate(mask, np.ones((1 + size // 12,) * 2, np.uint8))
            self.paint(cv2.dilate(mask, np.ones((3, 3), np.uint8)), edge, row, col)
        self.paint(mask, shade, row, col)
        return self.shares(mask, row, col)

    def shares(self, mask: Array, row: float, col: float) -> Array:
        """How much of each cell a mask hides, with its corner there."""
        matrix = np.array([[1, 0, col * self.cell_px], [0, 1, row * self.cell_px]])
        placed = cv2.warpAffine(mask, matrix, (self.side,) * 2, flags=cv2.INTER_NEAREST)
        return cv2.resize(placed, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
