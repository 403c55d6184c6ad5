"""A desktop in memory that misbehaves on cue, and judges every press by what was really there."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from capture import CaptureError, Rect, Window
from swappilot.clock import VirtualClock
from swappilot.memory_desktop import MemoryDesktop
from swappilot.practice import Game, Painter
from vision import Image

_COVER_HANDLE, _COVER_GREY = 999, 225


class Press(NamedTuple):
    at: float
    point: tuple[int, int]
    is_on_board: bool


class FaultyDesktop(MemoryDesktop):
    """A grab takes `grab_s` and shows the screen as it was when it began."""

    def __init__(self, game: Game, grab_s: float = 0.016, cell_px: int = 48) -> None:
        self._cues: list[tuple[float, int, Callable[[], object]]] = []
        self._cue_numbers = itertools.count()
        super().__init__(game, _CueClock(self._take_cues), cell_px)
        self.grab_s = grab_s
        self.cover: Rect | None = None
        self.is_open, self.is_minimised, self.is_black, self.is_broken = True, False, False, False
        self.hears_presses = self.moves_pointer = True
        self.presses: list[Press] = []
        self.is_button_down = False

    @property
    def board(self) -> Rect:
        left, top, width, height = self.painter.board_box
        return Rect(self.origin[0] + left, self.origin[1] + top, width, height)

    def at(self, when_s: float, cue: Callable[[], object]) -> None:
        heapq.heappush(self._cues, (when_s, next(self._cue_numbers), cue))

    def set_at(self, when_s: float, **values: object) -> None:
        self.at(when_s, lambda: vars(self).update(values))

    def resize(self, cell_px: int) -> None:
        self.painter = Painter(cell_px)
        self.painter.update(self.game)

    def reopen(self, title: str) -> None:
        self.window, self.is_open = replace(self.window, handle=self.window.handle + 1, title=title), True

    def grab(self, rect: Rect) -> Image:
        if self.is_broken:
            raise CaptureError("the capture has broken")
        frame = super().grab(rect)
        if self.is_black or not self.is_showing(self.window.handle):
            frame = np.zeros_like(frame)
        if self.cover and (hidden := self.cover.intersection(rect)):
            x, y = hidden.left - rect.left, hidden.top - rect.top
            frame[y : y + hidden.height, x : x + hidden.width] = _COVER_GREY
        self.clock.sleep(self.grab_s)
        return frame

    def windows(self) -> list[Window]:
        return super().windows() if self.is_open else []

    def client_rect(self, handle: int) -> Rect | None:
        return super().client_rect(handle) if self.is_open else None

    def is_showing(self, handle: int) -> bool:
        return super().is_showing(handle) and self.is_open and not self.is_minimised

    def window_at(self, x: int, y: int) -> int | None:
        if self.cover and self.cover.contains(x, y):
            return _COVER_HANDLE
        return super().window_at(x, y) if self.is_showing(self.window.handle) else None

    def move(self, x: int, y: int) -> None:
        if self.moves_pointer:
            super().move(x, y)

    def press(self) -> None:
        self.is_button_down, strays = True, self.game.tally.stray
        is_ours = self.window_at(*self.pointer_at) == self.window.handle
        if is_ours and self.hears_presses:
            super().press()
        is_on_board = is_ours and self.board.contains(*self.pointer_at) and self.game.tally.stray == strays
        self.presses.append(Press(self.clock.now(), self.pointer_at, is_on_board))

    def release(self) -> None:
        self.is_button_down = False
        super().release()

    def _take_cues(self) -> None:
        while self._cues and self._cues[0][0] <= self.clock.now():
            self.game.advance(self.clock.now())
            heapq.heappop(self._cues)[2]()


class _CueClock(VirtualClock):
    def __init__(self, after_sleep: Callable[[], None]) -> None:
        super().__init__()
        self._after_sleep = after_sleep

    def sleep(self, seconds: float) -> None:
        super().sleep(seconds)
        self._after_sleep()
