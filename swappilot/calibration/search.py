"""Waiting for a board that is at rest: kinds that are learned from falling pieces are wrong."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from capture import Frame, Window, is_black
from solver import UNKNOWN
from swappilot.calibration.finding import Found
from swappilot.devices import Device
from vision import Image

# Parts a board with a few odd pieces from one that is still filling.
_MOST_UNREAD, _ODD_PIECES = 0.12, 2
# A board takes a moment to finish falling.
_BETWEEN_FRAMES_S, _LONGEST_WAIT_S = 0.15, 3.0
# A frame that is like the last, to this much in a thumbnail, is not searched again.
_THUMBNAIL_PX, _SAME_PICTURE = 48, 6

Find = Callable[[Frame], Found | None]


class BoardSearch:
    """Is shown whole frames, a moment apart. `latest` is what was last found, at rest or not."""

    def __init__(self, find: Find) -> None:
        self._find = find
        self._thumbnail = np.zeros(0, np.uint8)
        self.latest: Found | None = None
        self.has_stalled = False

    @property
    def sees_black(self) -> bool:
        return self._thumbnail.size > 0 and is_black(self._thumbnail)

    def step(self, frame: Frame) -> Found | None:
        """The board, once two frames running have shown it at rest."""
        if self.latest and _is_at_rest(self.latest, frame):
            return self.latest
        before, now = self._thumbnail, _thumbnail(frame.image)
        self.has_stalled = before.shape == now.shape and cv2.absdiff(before, now).max() <= _SAME_PICTURE
        if not self.has_stalled:
            self._thumbnail, self.latest = now, self._find(frame)
        return None


def find_at_rest(device: Device, window: Window | None, find: Find) -> tuple[Frame, Found | None]:
    """Wait a few seconds at most. With no window it searches the whole screen."""
    search, deadline = BoardSearch(find), device.clock.now() + _LONGEST_WAIT_S
    while not (search.step(frame := device.grab_whole(window)) or search.has_stalled or frame.at > deadline):
        device.clock.sleep(_BETWEEN_FRAMES_S)
    return (search.latest.frame if search.latest else frame), search.latest


def _is_at_rest(found: Found, later: Frame) -> bool:
    if later.area != found.frame.area:
        return False
    before, after = found.reading, replace(found, frame=later).reading
    pairs = list(zip("".join(before.board.cells), "".join(after.board.cells), strict=True))
    # Things of one look that stay where they are count as one, however many a level has.
    staying = before.unknowns.keys() & after.unknowns.keys()
    looks = {before.unknowns[cell] for cell in staying}
    unread = len((before.board.unread | after.board.unread) - staying) + len(looks)
    has_moved = any(one != other and UNKNOWN not in (one, other) for one, other in pairs)
    has_moved |= len(before.board.layers.empty ^ after.board.layers.empty) > _ODD_PIECES
    return (
        before.is_board
        and after.is_board
        and not has_moved
        and unread <= _MOST_UNREAD * (found.pieces + unread) + _ODD_PIECES
    )


def _thumbnail(image: Image) -> Image:
    """Its shape follows the window's, so that a resized window never counts as unchanged."""
    height, width = image.shape[:2]
    size = (_THUMBNAIL_PX + width % _THUMBNAIL_PX, _THUMBNAIL_PX + height % _THUMBNAIL_PX)
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
