"""A cover shows none of the ground over a cell's width and height, on the grid or off it. A piece does."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from vision.patches import (
    AREA,
    CORNERS,
    SIDE,
    WINDOW,
    Flags,
    Floats,
    floats,
    lengths,
    opponent,
    squared_distances,
)
from vision.read import MATERIAL, OTHER_GROUND, Survey

_SPAN = SIDE - 1  # The pixels that a cover one cell wide hides wholly, wherever it lies.
# A cover that reaches a cell's middle hides one of these, which leave out the pixel that its edge lies in.
_HALVES = np.s_[: SIDE // 2 - 1], np.s_[SIDE // 2 + 1 :]
_QUARTERS = [np.s_[..., down, across] for down in _HALVES for across in _HALVES]
_CORNERS = np.s_[..., :: SIDE - 1, :: SIDE - 1]
_NEVER_SEEN = 1e4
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
    """Remembers each cell as last seen bare, since grid lines have colours of their own."""

    def __init__(self, first: Survey) -> None:
        self._bare = np.full_like(first.patches, _NEVER_SEEN)
        self.remember(first, ~first.unknown)

    def hidden(self, survey: Survey, grounds: Floats) -> Hidden:
        rows, cols = survey.kinds.shape
        pressable = survey.pieces | survey.things
        change = survey.patches.take(CORNERS, axis=2) - self._bare.take(CORNERS, axis=2)
        is_altered = (lengths(opponent(change)) >= _SAME).any(axis=1).reshape(rows, cols)
        # Most things are pieces in flight, which no press is near, and the work below is dear.
        is_altered |= (survey.symbols < 0) & (survey.pieces | (survey.changes < MATERIAL))
        if not np.count_nonzero(pressable & is_altered):
            return Hidden(*np.zeros((2, rows, cols), bool))
        colours = opponent(survey.patches)
        apart = _from_ground(colours, grounds).reshape(rows, cols, SIDE, SIDE)
        unlike = np.minimum(apart, lengths(colours - opponent(self._bare)).reshape(apart.shape))
        showing = floats(apart < _LIKE)
        showing[_CORNERS] = np.where(unlike[_CORNERS] < _SAME, _BY_CHANCE + 1, 2 * (unlike[_CORNERS] < _LIKE))
        cells = _without_ground(showing)
        middles = _middles_in(cells, showing)
        # A special may fill its cell too, but it keeps to that cell, and has no plain paper round it.
        for row, col in np.argwhere(middles & pressable & ~_runs_on(cells)).tolist():
            middles[row, col] = _is_plain(colours[row * cols + col][:, _RIM[cells[row, col].ravel()[_RIM]]])
        is_strange = (survey.symbols < 0) & (survey.unknown | survey.pieces) & ~survey.gaps
        is_new = (unlike >= _LIKE) & is_strange[..., None, None]
        middles |= _bridged(colours.reshape(rows, cols, 3, SIDE, SIDE), is_new)
        corners = cells[_CORNERS]
        return Hidden(middles, np.asarray(corners.any(axis=(2, 3)) & ~corners.all(axis=(2, 3))))

    def remember(self, survey: Survey, bare: Flags) -> None:
        np.copyto(self._bare, survey.patches, where=bare.reshape(-1, 1, 1))


def _from_ground(colours: Floats, grounds: Floats) -> Floats:
    """How far each pixel of a rim is from the nearest. A cell's inside says nothing."""
    distinct = 4 * floats(list(set(map(tuple, np.round(grounds[..., 0] / 4).tolist())))).reshape(-1, 3)
    rims = colours.take(_RIM, axis=2).swapaxes(1, 2).reshape(-1, 3)
    nearest = squared_distances(distinct, rims).min(axis=0, initial=np.inf)
    apart = np.full((len(colours), AREA), np.inf, np.float32)
    apart[:, _RIM] = np.sqrt(nearest).reshape(len(colours), -1)
    return apart


def _bridged(colours: Floats, is_new: Flags) -> Flags:
    """The cells that new colours join to the next. A cover's own border may pass for the ground."""

    def is_joined(pixels: Floats, new: Flags) -> Flags:
        is_alike = lengths(pixels[:-1, ..., -1, :] - pixels[1:, ..., 0, :]) < _LIKE
        return np.asarray((is_alike & new[:-1, :, -1] & new[1:, :, 0]).sum(axis=2) > SIDE // 2)

    return _at_seams(is_joined, colours, is_new)


def _without_ground(showing: Floats) -> Flags:
    """The pixels of every cell-sized square that shows none. Both are shaped (rows, cols, SIDE, SIDE)."""
    rows, cols = showing.shape[:2]
    picture = showing.swapaxes(1, 2).reshape(rows * SIDE, -1)
    sums = cv2.boxFilter(picture, -1, (_SPAN, _SPAN), normalize=False)
    squares = cv2.dilate((sums <= _BY_CHANCE).astype(np.uint8), np.ones((_SPAN, _SPAN), np.uint8))
    return np.asarray(squares.reshape(rows, SIDE, cols, SIDE).swapaxes(1, 2) > 0)


def _middles_in(cells: Flags, showing: Floats) -> Flags:
    middles = np.zeros(cells.shape[:2], bool)
    for quarter in _QUARTERS:
        middles |= cells[quarter].all(axis=(2, 3)) & (showing[quarter].sum(axis=(2, 3)) <= _BY_CHANCE / 2)
    return middles


def _runs_on(cells: Flags) -> Flags:
    """From each cell into the next, by more than its rim."""
    return _at_seams(lambda each: (each[:-1, :, -2:] & each[1:, :, :2]).all(axis=2).any(axis=-1), cells)


def _at_seams(joins_next_row: Callable[..., Flags], *boards: np.ndarray) -> Flags:
    """The cells on both sides of each seam that passes the test, which is put to the columns too."""
    found = np.zeros(boards[0].shape[:2], bool)
    turned = [board.swapaxes(0, 1).swapaxes(-1, -2) for board in boards]
    for ahead, joined in ((found, joins_next_row(*boards)), (found.T, joins_next_row(*turned))):
        ahead[:-1] |= joined
        ahead[1:] |= joined
    return found


def _is_plain(colours: Floats) -> bool:
    alike = lengths(colours - colours.T[..., None]) < _SAME
    return bool(alike.sum(axis=1).max(initial=0) > _PLAIN * len(alike))
