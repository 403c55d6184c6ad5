"""Holds each touch back until the video has caught up with the last. No I/O, no clock."""

import math
import statistics
from collections import deque

import cv2

from actuator import Point
from capture import Frame
from vision import Image

_LEAST_S = 0.05  # No video is quicker, so an earlier change is not the touch's doing.
_UNMEASURED_S = 0.15
_LONGEST_S = 0.6  # A drag that shows nothing for this long was ignored.
_TAP_LAGS = 1.5  # A tap often shows nothing, and waits this many times the usual lag.
_PATCH_SHARE = 1 / 28  # Of the board's width, each way: well inside one cell.
_CHANGED_LEVELS, _CHANGED_SHARE = 40, 0.1  # Far above what compression does.


class Lag:
    """A frame that shows what a touch did was taken after it, and so shows any pop-up that it landed on."""

    def __init__(self) -> None:
        self._lags_s = deque[float](maxlen=9)
        self._last: Frame | None = None
        self._before: Image | None = None
        self._pressed_at = self._answered = -math.inf

    def see(self, board: Frame, pressed: tuple[float, Point] | None) -> None:
        """Call with each frame of the board, and the latest press."""
        last, self._last = self._last, board
        if pressed is None or (at := pressed[0]) == self._answered:
            return
        if at != self._pressed_at:
            self._pressed_at, self._before = at, _patch(last or board, pressed[1])
        before, now = self._before, _patch(board, pressed[1])
        if before is None or before.shape != now.shape or not now.size or board.at - at < _LEAST_S:
            return
        if (cv2.absdiff(before, now).max(axis=2) > _CHANGED_LEVELS).mean() > _CHANGED_SHARE:
            self._answered = at
            if board.at - at < _LONGEST_S:
                self._lags_s.append(board.at - at)

    def has_caught_up(self, pressed_at: float, live_at: float, *, has_dragged: bool) -> bool:
        """`live_at` is when the video was last known to be following the screen."""
        usual_s = statistics.median(self._lags_s or [_UNMEASURED_S])
        wait_s = max(_TAP_LAGS * usual_s, _LONGEST_S * has_dragged)
        return pressed_at == self._answered or live_at - pressed_at > wait_s


def _patch(board: Frame, point: Point) -> Image:
    reach = round(board.area.width * _PATCH_SHARE)
    x, y = max(0, point[0] - board.area.left - reach), max(0, point[1] - board.area.top - reach)
    return board.image[y : y + 2 * reach, x : x + 2 * reach]
