"""An Android device as a desktop with one window: the app that play began in."""

import importlib.util
import math
import re
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from functools import partial

import cv2
import numpy as np

from actuator import Finger
from capture import CaptureError, Rect, ScrcpyVideo, Window, decode_screencap
from swappilot.devices.android.adb import Adb
from swappilot.devices.android.finding import Attached, is_address, ready_device
from swappilot.devices.android.scrcpy import Server, installed_scrcpy
from swappilot.devices.clock import RealClock
from swappilot.devices.device import ANDROID, Device
from vision import Image

_ASK_EVERY_S, _ANSWER_HOLDS_S = 0.2, 1.2
_FIRST_PICTURE_S = 4.0
_PERIOD_S = 1 / 40  # The video is late already, and reading all its frames would take most of a core.
# A still screen is repeated every 0.1 s. Longer than this, the video may have stalled.
_SILENT_S = 0.35
_FOCUS = re.compile(rb"mCurrentFocus=(?:Window\{\S+ (?:u\d+ )?([\w.]+)/)?")
_NO_GAME = re.compile(rb"launcher|systemui|\.home$")


class Speed(StrEnum):
    """From the quickest down."""

    VIDEO = "scrcpy"
    TOUCH = "scrcpy's touch, with screenshots"
    PLAIN = "plain ADB"


@contextmanager
def open_android(serial: str, *, with_touch: bool = False) -> Iterator[Device]:
    """Without touch it leaves scrcpy alone, and its pictures are in the device's own pixels."""
    adb = Adb()
    with closing(Phone(adb, ready_device(adb, serial), may_be_quick=with_touch)) as phone:
        finger = phone.finger if with_touch else None
        yield Device(phone, phone, finger, RealClock(), lambda: phone.speed, _PERIOD_S)


class Phone:
    """A thread asks which app is in front, and mends the connection. Meanwhile the window does not show."""

    def __init__(self, adb: Adb, attached: Attached, *, may_be_quick: bool) -> None:
        self._adb, self._serial = adb, attached.serial
        self._window = Window(handle=1, title=attached.name, class_name="", program=ANDROID, pid=0)
        self.finger = Finger(partial(adb.open, attached.serial, "exec:sh"))
        self._scrcpy = installed_scrcpy() if may_be_quick else None
        can_decode = importlib.util.find_spec("av") is not None
        self.speed = self._best = (
            Speed.PLAIN if not self._scrcpy else Speed.VIDEO if can_decode else Speed.TOUCH
        )
        self._server: Server | None = None
        self._video: ScrcpyVideo | None = None
        self._app: bytes | None = None
        self._in_front_at = self._linked_at = -math.inf
        self._size, self._is_linked = (0, 0), False
        self._has_closed = threading.Event()
        try:
            self._tend()
        except BaseException:
            self._stop_scrcpy()
            raise
        self._thread = threading.Thread(target=self._keep_tending, name="android", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._has_closed.set()
        self._thread.join()
        self._stop_scrcpy()
        self.finger.close_shell()

    def bounds(self) -> Rect:
        return Rect(0, 0, *self._size)

    def grab(self, rect: Rect) -> Image:
        video = self._video
        if video and time.perf_counter() - video.arrived_at < _SILENT_S:
            shown = video.picture(rect)
        else:
            shown = self._screenshot()[rect.top :, rect.left :][: rect.height, : rect.width]
        if shown.shape[:2] == (rect.height, rect.width):
            return shown
        part = np.zeros((rect.height, rect.width, 4), np.uint8)
        part[: shown.shape[0], : shown.shape[1]] = shown
        return part

    def windows(self) -> list[Window]:
        return [self._window]

    def client_rect(self, handle: int) -> Rect | None:
        return self.bounds()

    def is_showing(self, handle: int) -> bool:
        return time.perf_counter() - self._in_front_at < _ANSWER_HOLDS_S

    def window_at(self, x: int, y: int) -> int | None:
        return self._window.handle if self.is_showing(1) and self.bounds().contains(x, y) else None

    def foreground(self) -> Window | None:
        return self._window

    def bring_to_front(self, handle: int) -> None:
        """Which app is in front is the user's affair."""

    def outranks_us(self, handle: int) -> bool:
        return False

    def _screenshot(self) -> Image:
        video = self._video
        try:
            picture = decode_screencap(self._adb.output(self._serial, "screencap"))
        except OSError as error:
            raise CaptureError(f"the device does not answer: {error}") from None
        size = picture.shape[1], picture.shape[0]
        if video and math.isclose(size[0] / size[1], self._size[0] / self._size[1], rel_tol=0.03):
            return np.asarray(cv2.resize(picture, self._size, interpolation=cv2.INTER_AREA), np.uint8)
        if video:
            raise CaptureError("the screen has turned, and its video has not")
        if size != self._size:
            self._resize(*size)
        return picture

    def _resize(self, width: int, height: int) -> None:
        self._size = width, height
        self.finger.use(self._server.control if self._server else None, self._size)

    def _keep_tending(self) -> None:
        while not self._has_closed.wait(_ASK_EVERY_S):
            self._tend()

    def _tend(self) -> None:
        try:
            self._ask_which_app()
            if not self._is_linked:
                self._link(self._best)
            elif (self._video and self._video.has_ended) or (self._server and self._server.has_ended):
                self._in_front_at = -math.inf
                self._link(_slower(self.speed) if self._server_was_brief() else self.speed)
        except (OSError, CaptureError):
            self._in_front_at, self._is_linked = -math.inf, False
            with suppress(OSError):
                if is_address(self._serial) and self._adb.listing().get(self._serial, ("",))[0] in (
                    "",
                    "offline",
                ):
                    self._adb.reconnect(self._serial)

    def _ask_which_app(self) -> None:
        """A lock screen, a dialog of the store and the moment between two apps are each not ours."""
        asked_at, focuses = (
            time.perf_counter(),
            _FOCUS.findall(self._adb.output(self._serial, "dumpsys window")),
        )
        self._app = self._app or next((app for app in focuses if app and not _NO_GAME.search(app)), None)
        is_ours = self._app in focuses or not (focuses or self._app)
        self._in_front_at = asked_at if is_ours else -math.inf

    def _server_was_brief(self) -> bool:
        """One that ran for a while was cut off, and may well start again."""
        return time.perf_counter() - self._linked_at < 2 * _FIRST_PICTURE_S

    def _link(self, speed: Speed) -> None:
        self._in_front_at = -math.inf
        self._stop_scrcpy()
        self.finger.close_shell()
        while speed is not Speed.PLAIN and not self._start_scrcpy(with_video=speed is Speed.VIDEO):
            speed = _slower(speed)
        self.grab(self.bounds())  # Without video, this measures the screen.
        self._resize(*self._size)
        self.speed, self._is_linked, self._linked_at = speed, True, time.perf_counter()
        self._ask_which_app()

    def _start_scrcpy(self, *, with_video: bool) -> bool:
        assert self._scrcpy is not None
        with suppress(OSError):
            self._server = server = Server(self._adb, self._serial, self._scrcpy, with_video=with_video)
            if server.video is None:
                return True
            video = ScrcpyVideo(server.video, self._scrcpy.major_version, self._resize)
            if video.has_begun.wait(_FIRST_PICTURE_S) and not video.has_ended:
                self._video = video
                return True
        self._stop_scrcpy()
        return False

    def _stop_scrcpy(self) -> None:
        server, self._server, self._video = self._server, None, None
        if server:
            server.close()
            self._resize(*self._size)


def _slower(speed: Speed) -> Speed:
    return Speed.TOUCH if speed is Speed.VIDEO else Speed.PLAIN
