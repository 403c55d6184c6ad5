"""A desktop that exists only in memory, with the practice game as its one window."""

import math

import cv2
import numpy as np

from capture import Rect, Window
from swappilot.devices.clock import Clock
from swappilot.devices.device import Device
from swappilot.practice import TITLE, Game, Painter
from vision import Image

_SCREEN = Rect(0, 0, 1280, 900)
_FRAMES_PER_S = 60


class MemoryDesktop:
    """The screen, the windows and the mouse in one. The game's time is the clock's since this was made."""

    def __init__(self, game: Game, clock: Clock, cell_px: int = 64) -> None:
        self.game, self.clock, self.painter = game, clock, Painter(cell_px)
        self.window = Window(handle=1, title=TITLE, class_name="", program="", pid=0)
        self.origin = (100, 100)
        self.pointer_at = (_SCREEN.width // 2, _SCREEN.height - 20)
        self._opened_at, self._frame_number = clock.now(), -1
        self._catch_up()

    @property
    def device(self) -> Device:
        return Device(screen=self, desktop=self, pointer=self, clock=self.clock)

    def bounds(self) -> Rect:
        return _SCREEN

    def grab(self, rect: Rect) -> Image:
        self._catch_up()
        frame, client = np.zeros((rect.height, rect.width, 4), np.uint8), self._client()
        if seen := client.intersection(rect):
            x, y = seen.left - client.left, seen.top - client.top
            picture = self.painter.picture[y : y + seen.height, x : x + seen.width]
            x, y = seen.left - rect.left, seen.top - rect.top
            frame[y : y + seen.height, x : x + seen.width] = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
        return frame

    def windows(self) -> list[Window]:
        return [self.window]

    def client_rect(self, handle: int) -> Rect | None:
        return self._client() if handle == self.window.handle else None

    def is_showing(self, handle: int) -> bool:
        return handle == self.window.handle

    def window_at(self, x: int, y: int) -> int | None:
        return self.window.handle if self._client().contains(x, y) else None

    def foreground(self) -> Window | None:
        return self.window

    def bring_to_front(self, handle: int) -> None:
        """The only window is always in front."""

    def outranks_us(self, handle: int) -> bool:
        return False

    def close(self) -> None:
        """Nothing is held open."""

    def position(self) -> tuple[int, int]:
        return self.pointer_at

    def in_fail_safe_corner(self) -> bool:
        return self.pointer_at == (_SCREEN.left, _SCREEN.top)

    def move(self, x: int, y: int) -> None:
        self.pointer_at = (x, y)
        self.game.move(*self._pointer_in_game())

    def press(self) -> None:
        self.game.press(*self._pointer_in_game())

    def release(self) -> None:
        self.game.release(*self._pointer_in_game())

    def _client(self) -> Rect:
        height, width = self.painter.picture.shape[:2]
        return Rect(*self.origin, width, height)

    def _pointer_in_game(self) -> tuple[int, int]:
        self._catch_up()
        return self.pointer_at[0] - self.origin[0], self.pointer_at[1] - self.origin[1]

    def _catch_up(self) -> None:
        """As on a real screen, the picture is that of the last frame, while input counts at once."""
        game_s = self.clock.now() - self._opened_at
        number = math.floor(game_s * _FRAMES_PER_S)
        if number > self._frame_number:
            self._frame_number = number
            self.game.advance(number / _FRAMES_PER_S)
            self.painter.update(self.game)
        self.game.advance(game_s)
