"""Keeps a reading of the window up to date between rounds. Reading is slow, so it also tells if one holds."""

import math
from concurrent.futures import Executor, Future, wait

import cv2
import numpy as np

from capture import Frame, Rect
from swappilot.ocr import OcrError
from swappilot.screens.screen import Screen, part_of, read_screen
from vision import Image

_TILE_PX = 4  # Frames are compared by the means of such squares, which a video's noise hardly moves,
_CHANGE = 20  # and the smallest print moves by more than this.
_SETTLING_S, _RESTLESS_S = 0.15, 0.8  # A screen is read once it stands still, or has not for this long.
_IDLE_SHARE, _LONGEST_IDLE_S = 0.1, 10.0  # An animated menu is read ever less often.
_RETRY_S = 5.0


class ScreenWatch:
    def __init__(self, background: Executor | None, *, is_on: bool = True) -> None:
        """With no `background`, `look` waits for each reading."""
        self._background, self._is_on = background, is_on
        self.reset()

    def reset(self) -> None:
        self.screen: Screen | None = None
        self.error: str | None = None
        self.read_at = -math.inf
        """When the picture of `screen` was taken."""
        self._job: tuple[Future[Screen], float] | None = None
        nothing: Image = np.zeros(0, np.uint8)
        self._read = self._before = self._last = self._animated = nothing
        self._began_at, self._changed_at, self._stale_since = math.inf, -math.inf, math.inf

    def look(self, frame: Frame) -> bool:
        """True when `screen` has just been replaced."""
        tiles, now = _tiles(frame.image), frame.at
        self._began_at = min(self._began_at, now)
        if _changes(self._last, tiles).any():
            self._last, self._changed_at = tiles, now
        is_stale = self.screen is None or _changes(self._read, tiles).any()
        self._stale_since = min(self._stale_since, now) if is_stale and not self._job else math.inf
        idle_s = _RETRY_S if self.error else min(_LONGEST_IDLE_S, _IDLE_SHARE * (now - self._began_at))
        is_ripe = now - self._changed_at >= _SETTLING_S or now - self._stale_since >= _RESTLESS_S
        if self._stale_since <= now and is_ripe and now - self.read_at >= idle_s:
            self._begin(frame)
        return self._collect()

    def look_last(self, frame: Frame, longest_s: float) -> bool:
        """Waits for a reading of this very frame."""
        if self.screen and not _changes(self._read, _tiles(frame.image)).any():
            return False
        self._begin(frame)
        wait([self._job[0]] if self._job else [], longest_s)
        return self._collect()

    def allow_for_animation(self) -> None:
        """The last two readings were of one screen, so what differed between them is its decoration."""
        moved = np.asarray(
            cv2.dilate(_changes(self._before, self._read), np.ones((5, 5), np.uint8)), np.uint8
        )
        self._animated = moved | self._animated if moved.shape == self._animated.shape else moved

    def forget_animation(self) -> None:
        self._animated = np.zeros(0, np.uint8)

    def holds(self, frame: Frame, area: Rect | None = None) -> bool:
        """Whether a frame shows, in that part of the window, just what was read."""
        changes = _changes(self._read, _tiles(frame.image))
        if changes.shape == self._animated.shape and changes.shape == self._read.shape[:2]:
            changes &= ~self._animated
        return not (part_of(changes, Rect(*(side // _TILE_PX for side in area))) if area else changes).any()

    def _begin(self, frame: Frame) -> None:
        if not self._is_on:
            return
        picture = frame.image.copy()  # The screen may reuse its buffer.
        if self._background:
            self._job = self._background.submit(read_screen, picture), frame.at
            return
        self._job = Future(), frame.at
        try:
            self._job[0].set_result(read_screen(picture))
        except OcrError as error:
            self._job[0].set_exception(error)

    def _collect(self) -> bool:
        if not (self._job and self._job[0].done()):
            return False
        (future, self.read_at), self._job = self._job, None
        try:
            self.screen, self.error = future.result(), None
        except OcrError as error:
            self.screen, self.error = None, str(error)
            return False
        self._before, self._read = self._read, _tiles(self.screen.image)
        return True


def _tiles(image: Image) -> Image:
    height, width = (max(1, side // _TILE_PX) for side in image.shape[:2])
    whole = image[: height * _TILE_PX, : width * _TILE_PX]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)[..., :3], np.uint8)


def _changes(before: Image, now: Image) -> Image:
    """1 for each tile that differs."""
    if before.shape != now.shape:
        return np.ones(now.shape[:2], np.uint8)
    return np.asarray(cv2.absdiff(before, now).max(axis=2) > _CHANGE, np.uint8)
