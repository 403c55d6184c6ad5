"""A cover shows none of the ground over a cell's width and height, on the grid or off it. A piece does."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.patches import AREA, CORNERS, SIDE, WINDOW, Flags, Floats, floats, lengths, opponent
from vision.read import OTHER_GROUND, Survey

_SPAN = SIDE - 1  # The pixels that a cover one cell wide hides wholly, wherever it lies.
# A cover that reaches a cell's middle hides one of these, which leave out the pixel that its edge lies in.
_HALVES = np.s_[: SIDE // 2 - 1], np.s_[SIDE // 2 + 1 :]
_QUARTERS = [np.s_[..., down, across] for down in _HALVES for across in _HALVES]
_RIM = np.flatnonzero(WINDOW.max() > WINDOW)
_BY_CHANCE = 4  # So many of a cover's pixels may be like the ground, in lettering or where two colours meet.
_LIKE, _SAME = OTHER_GROUND / 2, OTHER_GROUND / 4
_PLAIN = 0.55  # Of a rim, in one colour. Parts paper from a glow or a wrapper.


class Hidden(NamedTuple):
    """Shaped like the board."""

    middles: Flags
    in_part: Flags
    """Some of the cell's corners, but not all, as no new ground or tile would."""


class Opaque:
    """Remembers each cell's corners as last seen bare, since grid lines have colours of their own."""

    def __init__(self, first: Survey) -> None:
        self._bare = np.full_like(_corners(first), np.inf)
        self.remember(first, ~first.unknown)

    def hidden(self, survey: Survey, grounds: Floats) -> Hidden:
        rows, cols = survey.kinds.shape
        changes = lengths(_corners(survey) - self._bare)
        if not np.count_nonzero(changes[(survey.pieces | survey.things).ravel()] >= _SAME):
            return Hidden(*np.zeros((2, rows, cols), bool))
        rims = opponent(survey.patches[..., _RIM])
        showing = _ground_showing(rims, grounds, changes).reshape(rows, cols, SIDE, SIDE)
        cells = _without_ground(showing)
        corners = cells.reshape(rows, cols, AREA)[..., CORNERS]
        middles = np.zeros((rows, cols), bool)
        for quarter in _QUARTERS:
            middles |= cells[quarter].all(axis=(2, 3)) & (showing[quarter].sum(axis=(2, 3)) <= _BY_CHANCE / 2)
        # A special may fill its cell too, but it keeps to that cell, and has no plain paper round it.
        for row, col in np.argwhere(middles & ~_runs_on(cells)).tolist():
            middles[row, col] = _is_plain(rims[row * cols + col][:, cells[row, col].ravel()[_RIM]])
        return Hidden(middles, np.asarray(corners.any(axis=2) & ~corners.all(axis=2)))

    def remember(self, survey: Survey, bare: Flags) -> None:
        np.copyto(self._bare, _corners(survey), where=bare.reshape(-1, 1, 1))


def _corners(survey: Survey) -> Floats:
    return opponent(survey.patches.take(CORNERS, axis=2))


def _ground_showing(rims: Floats, grounds: Floats, corners_changed: Floats) -> Floats:
    """How strongly each pixel of each cell says that nothing lies over it."""
    distinct = 4 * floats(list(set(map(tuple, np.round(grounds[..., 0] / 4).tolist()))))
    apart = np.full((len(rims), AREA), np.inf, np.float32)
    apart[:, _RIM] = lengths(rims - distinct.reshape(-1, 1, 3, 1)).min(axis=0, initial=np.inf)
    showing, at_corners = floats(apart < _LIKE), np.minimum(apart[:, CORNERS], corners_changed)
    showing[:, CORNERS] = np.where(at_corners < _SAME, _BY_CHANCE + 1, 2 * (at_corners < _LIKE))
    return showing


def _without_ground(showing: Floats) -> Flags:
    """The pixels of every cell-sized square that shows none. Both are shaped (rows, cols, SIDE, SIDE)."""
    rows, cols = showing.shape[:2]
    picture = showing.swapaxes(1, 2).reshape(rows * SIDE, -1)
    sums = cv2.boxFilter(picture, -1, (_SPAN, _SPAN), normalize=False)
    squares = cv2.dilate((sums <= _BY_CHANCE).astype(np.uint8), np.ones((_SPAN, _SPAN), np.uint8))
    return np.asarray(squares.reshape(rows, SIDE, cols, SIDE).swapaxes(1, 2) > 0)


def _runs_on(cells: Flags) -> Flags:
    """From each cell into the next, by more than its rim."""
    found = np.zeros(cells.shape[:2], bool)
    for ahead, pixels in ((found, cells), (found.T, cells.transpose(1, 0, 3, 2))):
        crosses = np.any((pixels[:-1, :, -2:] & pixels[1:, :, :2]).all(axis=2), axis=-1)
        ahead[:-1] |= crosses
        ahead[1:] |= crosses
    return found


def _is_plain(colours: Floats) -> bool:
    alike = lengths(colours - colours.T[..., None]) < _SAME
    return bool(alike.sum(axis=1).max(initial=0) > _PLAIN * len(alike))
