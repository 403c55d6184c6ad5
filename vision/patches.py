"""Cells as patches: SIDE x SIDE mean colours, the same at every window size.

A batch of patches is shaped (cells, 3, AREA), in reading order, with colours as BGR from 0 to 255.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.images import Image

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

SIDE = 10
AREA = SIDE * SIDE
_SAMPLES = 4  # Along one side of a patch's pixel. A fixed number, so a large board costs no more.

_ACROSS = ((np.arange(SIDE) + 0.5) / SIDE - 0.5).astype(np.float32)
X, Y = np.tile(_ACROSS, SIDE), np.repeat(_ACROSS, SIDE)
"""Each pixel's place, in cells from the middle."""
RADIUS = np.hypot(X, Y)
CORNERS = np.array([0, SIDE - 1, AREA - SIDE, AREA - 1])
_BETWEEN_CORNERS = np.array([(0.5 + y * Y / 0.9) * (0.5 + x * X / 0.9) for y in (-1, 1) for x in (-1, 1)])
_ODD_CORNER = 20
_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.uint8)
RING = np.isclose(np.maximum(abs(X), abs(Y)), 0.35)
"""The pixels just inside the rim."""
MIDDLE = RADIUS < 0.3
CORE = RADIUS < 0.22
"""An emblem fills these pixels, and neither a glow nor the colour of a tile reaches them."""

WINDOW = np.where(np.maximum(abs(X), abs(Y)) > 0.4, 0.25, 1).astype(np.float32)
"""Each pixel's weight. The rim counts for little: selection frames and neighbours reach into it."""
WINDOW /= WINDOW.sum()

# Brightness, red against green, yellow against blue. Glints and shadows change the first, kinds the others.
_OPPONENT = np.array([[0.25, 0.3, 0.3], [0, -0.8, 0.8], [-0.7, 0.35, 0.35]], np.float32)


def floats(values: object) -> Floats:
    return np.asarray(values, np.float32)


def cut_patches(frame: Image, rows: int, cols: int) -> Floats:
    """The patches of a frame that is exactly the board."""
    # In a large cell half a pixel does not matter, and picking pixels is three times as fast as blending.
    method = cv2.INTER_NEAREST_EXACT if frame.shape[1] >= 56 * cols else cv2.INTER_LINEAR
    small = cv2.resize(frame, (cols * SIDE * _SAMPLES, rows * SIDE * _SAMPLES), interpolation=method)
    for _ in range(2):  # OpenCV halves much faster than it quarters.
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    cells = small[..., :3].reshape(rows, SIDE, cols, SIDE, 3).transpose(0, 2, 4, 1, 3)
    return cells.astype(np.float32, order="C").reshape(rows * cols, 3, AREA)


def centre_lines(frame: Image, rows: int, cols: int) -> bytes:
    """The pixels across and down the middle of every cell. A piece that moves either way changes them."""
    height, width = frame.shape[:2]
    across = frame.take([height * (2 * row + 1) // (2 * rows) for row in range(rows)], axis=0)
    down = frame.take([width * (2 * col + 1) // (2 * cols) for col in range(cols)], axis=1)
    return across.tobytes() + down.tobytes()


def opponent(colours: Floats) -> Floats:
    """BGR, shaped (..., 3, n), in the space where every distance in this package is measured."""
    return _OPPONENT @ colours


def from_opponent(colours: Floats) -> Floats:
    return floats(np.linalg.solve(_OPPONENT, colours))


def dots(first: Floats, second: Floats) -> Floats:
    """The product of each pair of colours of (..., 3, n). Between grabs, einsum's code has left the cache."""
    products = first * second
    return floats(products[..., 0, :] + products[..., 1, :] + products[..., 2, :])


def lengths(colours: Floats) -> Floats:
    return floats(np.sqrt(dots(colours, colours)))


def sizes(changes: Floats) -> Floats:
    """The root mean square of each patch, or of some of its pixels."""
    rows = changes.reshape(-1, 3 * changes.shape[-1])
    return floats(np.sqrt(np.vecdot(rows, rows) / rows.shape[1]))


def inner(first: Floats, second: Floats) -> Floats:
    """The mean product of patches, pair by pair, under WINDOW."""
    return floats(dots(first, second) @ WINDOW)


def squared_distances(first: Floats, second: Floats) -> Floats:
    """From each row of `first` to each row of `second`."""
    own, other = np.vecdot(first, first), np.vecdot(second, second)
    return floats(np.maximum(own[:, None] + other - 2 * first @ second.T, 0))


def weighted_distances(first: Floats, its_weights: Floats, second: Floats, weights: Floats) -> Floats:
    """From each patch of `first` to each of `second`, over the pixels that have weight in both."""
    one, other = opponent(first), opponent(second)
    squares = (dots(one, one) * its_weights) @ weights.T + its_weights @ (dots(other, other) * weights).T
    rows = [(each * by[:, None]).reshape(len(by), -1) for each, by in ((one, its_weights), (other, weights))]
    return floats(np.sqrt((squares - 2 * rows[0] @ rows[1].T).clip(0) / (its_weights @ weights.T + 1e-3)))


def middle_value(values: Floats) -> Floats:
    """The median along the last axis, at a fifth of the cost of numpy's on small arrays."""
    return np.sort(values)[..., values.shape[-1] // 2]


def backdrop_of(patches: Floats) -> Floats:
    """The colour behind the pieces, shaped (3, 1), from the cells' corners."""
    corners = np.sort(patches[:, :, CORNERS].transpose(1, 0, 2).reshape(3, -1))
    quarter = corners.shape[1] // 4
    return floats(corners[:, quarter:-quarter].mean(axis=1, keepdims=True))


def own_backdrops(patches: Floats) -> Floats:
    """What would show of each cell without its piece: its corners' colours, blended."""
    corners = patches[:, :, CORNERS]
    usual = floats(np.median(corners, axis=2, keepdims=True))
    # An ear or a badge in one corner is no backdrop, though a shadow along one side is.
    is_odd = lengths(opponent(corners - usual)) > _ODD_CORNER
    is_odd &= is_odd.sum(axis=1, keepdims=True) == 1
    return floats(np.where(is_odd[:, None], usual, corners) @ _BETWEEN_CORNERS)


def warp(scale: float = 1, dx: float = 0, dy: float = 0) -> Floats:
    """The matrix by which `patch @ matrix` is scaled about its middle, then moved by a part of a cell."""

    def overlaps(shift: float) -> Floats:
        edges = np.linspace(-0.5, 0.5, SIDE + 1)
        moved = (edges * scale + shift)[:, None]
        return floats(np.maximum(np.minimum(moved[1:], edges[1:]) - np.maximum(moved[:-1], edges[:-1]), 0))

    return floats(np.kron(overlaps(dy), overlaps(dx)) * AREA)


def beside(cells: Flags) -> Flags:
    """The cells that share a side with one of these."""
    return np.asarray(cv2.dilate(cells.astype(np.uint8), _SIDES)).view(np.bool_)


def in_threes(kinds: Indices, anchors: Flags) -> Flags:
    """The cells in a line of three of one kind that has an anchor in it. The last two axes are the board."""
    found = np.zeros_like(anchors)
    for axis in (-2, -1):
        cells, holds, marks = (each.swapaxes(0, axis) for each in (kinds, anchors, found))
        starts = (
            (cells[:-2] == cells[1:-1]) & (cells[:-2] == cells[2:]) & (holds[:-2] | holds[1:-1] | holds[2:])
        )
        for step in range(3):
            marks[step : step + len(starts)] |= starts
    return found
