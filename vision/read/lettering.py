"""Where cells have small marks beside their pieces that may be writing. Only OCR can say that they are."""

from collections.abc import Iterator, Set

import cv2
import numpy as np

from solver import Cell
from vision.grid import Grid
from vision.images import Image

# The board is scaled to this cell, and the sizes below are in its pixels.
_CELL_PX, _MARGIN_PX = 64, 12
_STROKE_PX = 6  # Parts a letter's stroke from a piece's body.
_LOWEST_PX, _HIGHEST_PX = 7, 26
_SPACING_PX, _IN_LINE_PX = 5, 4
_FACE_PX = 14  # What lies this near the middle is a piece's own face or letter.
_FAINTEST = 25  # In grey levels, against what is round it.
_OF_THE_STRONGEST = 0.5  # Parts letters from the fainter edges that touch them.
_LEAST_INKED = 0.17  # Of its box. A piece's curved outline has less.


def lettering_in(image: Image, grid: Grid, cells: Set[Cell]) -> Iterator[list[Grid]]:
    """Marks that have one place in their cells, as boxes in the image. The commonest place is first."""
    across, down = grid.width / grid.cols / _CELL_PX, grid.height / grid.rows / _CELL_PX
    size = grid.cols * _CELL_PX + 2 * _MARGIN_PX, grid.rows * _CELL_PX + 2 * _MARGIN_PX
    left, top = round(grid.left - _MARGIN_PX * across), round(grid.top - _MARGIN_PX * down)
    part = Grid(left, top, round(size[0] * across), round(size[1] * down), 1, 1).crop(image)
    way = cv2.INTER_AREA if across > 1 else cv2.INTER_CUBIC
    grey = cv2.resize(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY), size, interpolation=way)
    marks = sorted(_marks(grey, cv2.MORPH_TOPHAT) + _marks(grey, cv2.MORPH_BLACKHAT), reverse=True)
    hats, x, y, width, height = np.array(marks).reshape(-1, 6).T[1:]
    row, in_y = np.divmod(y + height / 2 - _MARGIN_PX, _CELL_PX)
    col, in_x = np.divmod(x + width / 2 - _MARGIN_PX, _CELL_PX)
    # A caption may straddle two rows.
    is_in_line = (in_y[:, None] - in_y + _IN_LINE_PX) % _CELL_PX <= 2 * _IN_LINE_PX
    is_in_line &= hats[:, None] == hats  # The rim of a badge is one mark, and its digit another.
    is_in_line &= abs(height[:, None] - height) <= _IN_LINE_PX
    is_in_line &= abs(in_x[:, None] - in_x) <= np.maximum(width[:, None], width) / 2
    owners = [
        Cell(int(down), int(across)) for down, across in zip(row.clip(0, grid.rows - 1), col, strict=True)
    ]
    is_open = np.maximum(abs(in_x - _CELL_PX / 2), abs(in_y - _CELL_PX / 2)) > _FACE_PX
    is_open &= np.array([owner in cells for owner in owners], bool)
    numbers = np.array([cell.row * grid.cols + cell.col for cell in owners])
    belongs = (numbers[:, None] == np.unique(numbers)).astype(np.float32)
    while is_open.any():
        counts = ((is_in_line & is_open).astype(np.float32) @ belongs > 0).sum(axis=1) * is_open
        alike = np.flatnonzero(is_in_line[counts.argmax()] & is_open)
        is_open[alike] = False
        boldest = alike[np.unique(numbers[alike], return_index=True)[1]]
        boxes = np.c_[x * across + left, y * down + top, width * across, height * down][boldest]
        yield [Grid(*box) for box in np.c_[np.ceil(boxes), np.ones((len(boxes), 2))].astype(int).tolist()]


def _marks(grey: np.ndarray, hat: int) -> list[tuple[float, int, int, int, int, int]]:
    """Runs of thin strokes, all light or all dark: each one's weight of ink, its `hat` and its box."""
    ink = cv2.morphologyEx(grey, hat, np.ones((_STROKE_PX + 1,) * 2, np.uint8))
    strongest = cv2.dilate(ink, np.ones((2 * _STROKE_PX + 1,) * 2, np.uint8))
    strokes = ((ink > _FAINTEST) & (ink > _OF_THE_STRONGEST * strongest)).view(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(strokes)
    is_short = (boxes[:, 3] <= _HIGHEST_PX) & (boxes[:, 2] <= _CELL_PX) & (boxes[:, 3] > 2)
    strokes &= is_short.take(np.asarray(labels, np.intp))
    runs = cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, np.ones((1, _SPACING_PX + 2), np.uint8))
    marks = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(runs)[2][1:].tolist():
        own = np.s_[y : y + height, x : x + width]
        if _LOWEST_PX <= height <= _HIGHEST_PX and width >= 3 and strokes[own].mean() >= _LEAST_INKED:
            marks.append((float(ink[own][strokes[own] > 0].sum()), hat, x, y, width, height))
    return marks
