"""Where things are in the game's picture, in its pixels."""

from typing import NamedTuple

from swappilot.practice.pieces import Spot

Box = tuple[int, int, int, int]  # left, top, width, height

CELL_PX = 64
MARGIN_CELLS = 0.375
HEADER_CELLS = 1.75


def inside(box: Box, x: float, y: float) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height


class Layout(NamedTuple):
    rows: int = 7
    cols: int = 7
    cell_px: int = CELL_PX
    sidebar_px: int = 0

    @property
    def board_box(self) -> Box:
        left, top = self.sidebar_px + round(MARGIN_CELLS * self.cell_px), round(HEADER_CELLS * self.cell_px)
        return left, top, self.cols * self.cell_px, self.rows * self.cell_px

    @property
    def size(self) -> tuple[int, int]:
        """The whole picture's width and height."""
        left, top, width, height = self.board_box
        margin = left - self.sidebar_px
        return left + width + margin, top + height + margin

    @property
    def again_box(self) -> Box:
        """The "play again" button, and the start screen's "start"."""
        return self.part(0.24, 0.56, 0.52, 0.14)

    @property
    def buy_box(self) -> Box:
        """The Buy button of the time-up screen and of the pop-up."""
        return self.part(0.34, 0.74, 0.32, 0.1)

    def part(self, left: float, top: float, width: float, height: float) -> Box:
        """A box given as fractions of the board."""
        x, y, across, down = self.board_box
        return x + round(left * across), y + round(top * down), round(width * across), round(height * down)

    def spot_at(self, x: float, y: float) -> Spot | None:
        if not inside(self.board_box, x, y):
            return None
        left, top, _, _ = self.board_box
        return int((y - top) // self.cell_px), int((x - left) // self.cell_px)

    def centre(self, spot: Spot) -> tuple[int, int]:
        left, top, _, _ = self.board_box
        return left + int((spot[1] + 0.5) * self.cell_px), top + int((spot[0] + 0.5) * self.cell_px)
