"""The quickest way that works to one display's pictures and touch."""

import importlib.util
import math
import time
from contextlib import suppress
from enum import StrEnum

import cv2
import numpy as np

from actuator import Finger
from capture import CaptureError, Rect, ScrcpyVideo, is_black
from swappilot.devices.android.adb import Adb
from swappilot.devices.android.display import Display
from swappilot.devices.android.scrcpy import Scrcpy, Server
from vision import Image

_FIRST_PICTURE_S = 4.0
# A still screen is repeated every 0.1 s, ten times, and then its video is as silent as one that has stalled.
_SILENT_S, _COMPARE_EVERY_S = 0.35, 5.0
_THUMBNAIL, _OTHER_LEVELS = (64, 64), 60  # More than compression and a video's range of colours explain.


class Speed(StrEnum):
    """From the quickest down."""

    VIDEO = "scrcpy"
    TOUCH = "scrcpy's touch, with screenshots"
    PLAIN = "plain ADB"

    @property
    def slower(self) -> "Speed":
        return Speed.TOUCH if self is Speed.VIDEO else Speed.PLAIN


def best_speed(scrcpy: Scrcpy | None) -> Speed:
    return Speed.PLAIN if not scrcpy else Speed.VIDEO if importlib.util.find_spec("av") else Speed.TOUCH


class Link:
    """`open` it, and `close` it whether that worked or not."""

    def __init__(self, adb: Adb, serial: str, display: Display, finger: Finger) -> None:
        self._adb, self._serial, self.display, self._finger = adb, serial, display, finger
        self._server: Server | None = None
        self._video: ScrcpyVideo | None = None
        self._compared_at = self._matched_at = -math.inf
        self.speed, self.size = Speed.PLAIN, (0, 0)

    def open(self, scrcpy: Scrcpy | None, speed: Speed) -> None:
        """At that speed or a slower one. Raises OSError or CaptureError if none gives a picture."""
        while scrcpy and speed is not Speed.PLAIN and (instead := self._start(scrcpy, speed)):
            speed = instead
        self.speed = speed
        if self._video is None:
            self._screenshot()
        self._resize(*self.size)

    def close(self) -> None:
        server, self._server, self._video = self._server, None, None
        if server:
            server.close()
            self._resize(*self.size)

    @property
    def live_at(self) -> float:
        """When the video was last known to be following the screen."""
        video = self._video
        return max(video.arrived_at, self._matched_at) if video else -math.inf

    def picture(self, rect: Rect) -> Image:
        """As much as there is of that part."""
        if video := self._video:
            if video.has_ended:
                raise CaptureError("the video has ended")
            return video.picture(rect)
        return self._screenshot()[rect.top :, rect.left :][: rect.height, : rect.width]

    def has_failed(self, *, is_awaited: bool) -> bool:
        """May take a second. `is_awaited` says that a touch is waiting for the video to catch up."""
        server, video = self._server, self._video
        if server is None:
            return False
        has_ended = server.has_ended
        self._finger.hear(server.log)
        return has_ended or (video is not None and (video.has_ended or self._has_stalled(video, is_awaited)))

    def _has_stalled(self, video: ScrcpyVideo, is_awaited: bool) -> bool:
        """A video that is silent or black is compared with a screenshot, if one can be had."""
        now, arrived_at, whole = time.perf_counter(), video.arrived_at, Rect(0, 0, *self.size)
        is_silent, is_due = now - arrived_at > _SILENT_S, now - self._compared_at > _COMPARE_EVERY_S
        if not (is_due or (is_silent and (is_awaited or self._compared_at < arrived_at))):
            return False
        self._compared_at, shown = now, video.picture(whole)
        if not (is_silent or is_black(shown)):
            return False
        with suppress(CaptureError):
            screenshot = self.display.screenshot()
            if not is_black(screenshot) and _differ(screenshot, shown):
                time.sleep(_SILENT_S)  # The change may be on its way.
                return video.arrived_at == arrived_at or (is_black(shown) and is_black(video.picture(whole)))
        self._matched_at = now
        return False

    def _screenshot(self) -> Image:
        picture = self.display.screenshot()
        if (size := (picture.shape[1], picture.shape[0])) != self.size:
            self._resize(*size)
        return picture

    def _resize(self, width: int, height: int) -> None:
        self.size = width, height
        self._finger.use(self._server.control if self._server else None, self.size, self.display.number)

    def _start(self, scrcpy: Scrcpy, speed: Speed) -> Speed | None:
        """Returns the speed to try instead, if this one fails."""
        is_understood = False
        with suppress(OSError):
            with_video = speed is Speed.VIDEO
            server = Server(self._adb, self._serial, scrcpy, self.display.number, with_video=with_video)
            self._server = server
            if server.video is None:
                return None
            video = ScrcpyVideo(server.video, self._resize)
            if video.has_begun.wait(_FIRST_PICTURE_S) and not video.has_ended:
                self._video = video
                return None
            is_understood = video.is_understood
        self.close()
        # A version whose video we cannot follow might take our touches for other commands.
        return Speed.PLAIN if scrcpy.is_newer_than_known and not is_understood else speed.slower


def _differ(one: Image, other: Image) -> bool:
    first, second = (cv2.resize(each, _THUMBNAIL, interpolation=cv2.INTER_AREA) for each in (one, other))
    return bool(np.max(cv2.absdiff(first, second)[..., :3]) > _OTHER_LEVELS)
