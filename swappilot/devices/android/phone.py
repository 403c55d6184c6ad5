"""An Android device as a desktop with one window: the game's app, on whichever display that is."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import numpy as np

from actuator import Finger
from capture import CaptureError, Frame, Rect, Window
from swappilot.devices.android.adb import Adb
from swappilot.devices.android.display import Display, Size
from swappilot.devices.android.finding import Attached, is_address, ready_device
from swappilot.devices.android.focus import Focus, home_package
from swappilot.devices.android.game_app import GameApp
from swappilot.devices.android.identity import sole_player
from swappilot.devices.android.lag import Lag
from swappilot.devices.android.launch import force_stop, launch
from swappilot.devices.android.link import Link, Speed, best_speed
from swappilot.devices.android.scrcpy import Scrcpy, installed_scrcpy
from swappilot.devices.clock import RealClock
from swappilot.devices.device import ANDROID, Device
from vision import Image

_PERIOD_S = 1 / 40  # The video is late already, and reading all its frames would take most of a core.
_ASK_EVERY_S = 0.5  # Or as long as an answer takes, so that a slow device rests half of the time.
_LATE_ANSWER_S = 2.5  # A device that is usually quick may take over a second.
_TEND_EVERY_S, _RETRY_S = 0.1, 1.0
_MEASURE_EVERY_S = 10.0  # Where the answers do not give the display's size.
_BRIEF_S, _MOST_BRIEF_LINKS = 8.0, 2  # A link that ran for a while was cut off, and may well start again.


@contextmanager
def open_android(serial: str, *, with_touch: bool = False) -> Iterator[Device]:
    """Only one program at a time gets a device's touch."""
    adb = Adb()
    attached, identity = ready_device(adb, serial)
    with ExitStack() as stack:
        if with_touch:
            stack.enter_context(sole_player(adb, identity))
        phone = stack.enter_context(closing(Phone(adb, attached, installed_scrcpy(), is_played=with_touch)))
        if with_touch and phone.says_touch_is_off():
            phone.finger.test()  # Before a round has cost a life.
        yield phone.device


class Phone:
    """One thread asks which apps are in front, and one keeps a link to the game's display."""

    def __init__(self, adb: Adb, attached: Attached, scrcpy: Scrcpy | None, *, is_played: bool) -> None:
        self._adb, self._serial, self._scrcpy, self._is_played = adb, attached.serial, scrcpy, is_played
        self._window = Window(handle=1, title=attached.name, class_name="", program=ANDROID, pid=0)
        self._focus, self._lag = Focus(adb, attached.serial), Lag()
        self._link: Link | None = None
        self._answer_holds_until = self._linked_at = self._measured_at = self._live_at = -math.inf
        self._measured: Size | None = None
        self._pause_s, self._brief_links = _ASK_EVERY_S, 0
        self._has_closed, self._ask_now, self._was_cut = (threading.Event() for _ in range(3))
        self.finger = Finger(partial(adb.open, attached.serial, "exec:sh"), self._may_touch)
        self.speed, self.trouble, home = Speed.PLAIN, "", None
        with suppress(OSError):
            home = home_package(adb, attached.serial)
        self.game = GameApp(home, is_played=is_played)
        self._ask()
        threading.Thread(target=self._keep_asking, name="android focus", daemon=True).start()
        self._thread = threading.Thread(target=self._keep_tending, name="android link", daemon=True)
        try:
            self._tend()
            self._thread.start()
        except BaseException:
            self.close()
            raise

    @property
    def device(self) -> Device:
        return Device(self, self, self.finger if self._is_played else None, RealClock(), self, _PERIOD_S)

    def close(self) -> None:
        self._has_closed.set()
        if self._thread.is_alive():
            self._thread.join()
        self._unlink()

    def says_touch_is_off(self) -> bool:
        """Xiaomi's switch."""
        with suppress(OSError):
            return self._adb.text(self._serial, "getprop persist.security.adbinput").strip() == "0"
        return False

    def bounds(self) -> Rect:
        link = self._link
        return Rect(0, 0, *link.size) if link else Rect(0, 0, 0, 0)

    def grab(self, rect: Rect) -> Image:
        if (link := self._link) is None:
            raise CaptureError(self.trouble or "the device does not answer")
        try:
            self._live_at, shown = link.live_at, link.picture(rect)
        except OSError as error:
            raise CaptureError(f"the device does not answer: {error}") from None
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
        return (
            self._is_linked and self.game.may_be_in_front and time.perf_counter() < self._answer_holds_until
        )

    def window_at(self, x: int, y: int) -> int | None:
        is_ours = self.is_showing(1) and not self.game.is_behind_another
        return self._window.handle if is_ours and self.bounds().contains(x, y) else None

    def foreground(self) -> Window | None:
        return self._window

    def bring_to_front(self, handle: int) -> None:
        """Which app is in front is the user's affair."""

    def outranks_us(self, handle: int) -> bool:
        return False

    @property
    def has_lost_game(self) -> bool:
        return self.game.proved is not None and (self.game.has_failed or self.game.is_at_home)

    def restart_game(self) -> bool:
        app = self.game.proved
        if app is None or not (self.has_lost_game or self.game.front.app == app):
            return False
        try:
            if self.game.has_failed or not self.game.is_at_home:  # The user may only have pressed Home.
                force_stop(self._adb, self._serial, app)
            launch(self._adb, self._serial, app)
        except OSError:
            return False
        return True

    def accepts(self, board: Frame | None) -> bool:
        was_unconfirmed = self.game.is_unconfirmed
        self.game.note_sight(time.perf_counter(), shows_board=board is not None)
        if self.game.is_unconfirmed and not was_unconfirmed:
            self._ask_now.set()
        if board and self.speed is Speed.VIDEO:
            self._lag.see(board, self.finger.pressed)
        return not self.game.is_behind_another

    def note_search(self, *, has_a_lead: bool) -> None:
        if self._is_linked or self.trouble:
            self.game.note_search(time.perf_counter(), has_a_lead=has_a_lead)

    def note_swap_taken(self) -> None:
        self.game.note_swap_taken()

    @property
    def _is_linked(self) -> bool:
        link = self._link
        return link is not None and link.display.number == self.game.display and not self._was_cut.is_set()

    def _may_touch(self) -> bool:
        return not self.game.is_unconfirmed and self._has_caught_up(self._live_at)

    def _has_caught_up(self, live_at: float) -> bool:
        if (pressed := self.finger.pressed) is None or self.speed is not Speed.VIDEO:
            return True
        return self._lag.has_caught_up(pressed[0], live_at, has_dragged=self.finger.has_dragged)

    def _keep_asking(self) -> None:
        while True:
            self._ask_now.wait(self._pause_s)
            self._ask_now.clear()
            if self._has_closed.is_set():
                return
            self._ask()

    def _ask(self) -> None:
        asked_at = time.perf_counter()
        try:
            self.game.hear(self._focus.ask(), asked_at)
        except OSError:
            self._answer_holds_until, self._pause_s = -math.inf, _ASK_EVERY_S
            self._was_cut.set()
            self._reconnect()
            return
        took_s = time.perf_counter() - asked_at
        self._pause_s = max(_ASK_EVERY_S, took_s)
        self._answer_holds_until = asked_at + 2 * took_s + self._pause_s + _LATE_ANSWER_S

    def _reconnect(self) -> None:
        with suppress(OSError):
            state = self._adb.listing().get(self._serial, ("offline",))[0]
            if is_address(self._serial) and state == "offline":
                self._adb.reconnect(self._serial)

    def _keep_tending(self) -> None:
        while not self._has_closed.wait(_RETRY_S if self.trouble else _TEND_EVERY_S):
            self._tend()

    def _tend(self) -> None:
        if self._answer_holds_until == -math.inf:  # The other thread is mending the connection.
            return
        try:
            if (link := self._link) is None or not self._is_linked:
                self._brief_links = 0
                self._relink(best_speed(self._scrcpy))
            elif link.has_failed(is_awaited=not self._has_caught_up(link.live_at)):
                is_brief = time.perf_counter() - self._linked_at < _BRIEF_S
                self._brief_links = (self._brief_links + 1) * is_brief
                self._relink(self.speed.slower if self._brief_links >= _MOST_BRIEF_LINKS else self.speed)
            elif (size := self.game.front.size) != self._measured or (
                size is None and time.perf_counter() - self._measured_at > _MEASURE_EVERY_S
            ):
                self._measure(link.display)
        except (OSError, CaptureError) as error:
            self._unlink()
            self.trouble = str(error) if isinstance(error, CaptureError) else ""

    def _measure(self, display: Display) -> None:
        self._measured, self._measured_at = self.game.front.size, time.perf_counter()
        display.measure(self._measured)

    def _relink(self, speed: Speed) -> None:
        self._unlink()
        self._was_cut.clear()
        display = Display(self._adb, self._serial, self.game.display)
        self._measure(display)
        link = Link(self._adb, self._serial, display, self.finger)
        # Pictures that are not for play are in the device's own pixels, unless only scrcpy may get them.
        is_quick = self._is_played or display.number != 0
        try:
            link.open(self._scrcpy, speed if is_quick else Speed.PLAIN)
        except BaseException:
            link.close()
            raise
        self.speed, self.trouble, self._linked_at, self._link = link.speed, "", time.perf_counter(), link

    def _unlink(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()
        self.finger.close_shell()
