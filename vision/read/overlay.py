"""A reading drawn over its image, for people to check."""

import cv2
import numpy as np

from solver import Cell
from vision.grid import Grid
from vision.images import Image
from vision.read.reading import Reading

_GREEN, _RED, _WHITE, _BLACK = (90, 230, 90), (60, 60, 255), (255, 255, 255), (0, 0, 0)
_GOLD, _CYAN = (40, 200, 255), (255, 230, 60)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw_overlay(image: Image, grid: Grid, reading: Reading) -> Image:
    """A BGR copy with the grid (red where it holds no board) and each cell's label in its corner.

    Targets are framed in gold, and locks in cyan.
    """
    picture = np.array(image[..., :3], order="C")
    cell_px = min(grid.width / grid.cols, grid.height / grid.rows)
    thickness = max(1, round(cell_px / 50))
    xs = [grid.left + round(col * grid.width / grid.cols) for col in range(grid.cols + 1)]
    ys = [grid.top + round(row * grid.height / grid.rows) for row in range(grid.rows + 1)]
    colour = _GREEN if reading.is_board else _RED
    for x in xs:
        cv2.line(picture, (x, ys[0]), (x, ys[-1]), colour, thickness)
    for y in ys:
        cv2.line(picture, (xs[0], y), (xs[-1], y), colour, thickness)
    scale, layers, unread = max(cell_px / 110, 0.3), reading.board.layers, reading.board.unread
    for row, letters in enumerate(reading.board.cells):
        for col, letter in enumerate(letters):
            cell = Cell(row, col)
            text = reading.board.label(cell) + "!" * (letter.isalnum() and cell in reading.board.specials)
            for cells, frame, inset in ((layers.targets, _GOLD, 2), (layers.locked, _CYAN, 4)):
                if cell in cells:
                    corners = (xs[col] + inset, ys[row] + inset), (xs[col + 1] - inset, ys[row + 1] - inset)
                    cv2.rectangle(picture, *corners, frame, thickness + 1)
            (width, height), _ = cv2.getTextSize(text, _FONT, scale, thickness)
            x, y = xs[col] + thickness, ys[row] + thickness
            label = _RED if cell in unread else _BLACK
            cv2.rectangle(picture, (x, y), (x + width + 3, y + height + 4), label, cv2.FILLED)
            cv2.putText(picture, text, (x + 2, y + height + 1), _FONT, scale, _WHITE, thickness, cv2.LINE_AA)
    return picture
