"""Takes sights of the board where it was last, and has it found again when it is lost."""

import math
import statistics
from collections import deque
from contextlib import suppress

from capture import CaptureError, Frame, Rect, Window, is_black
from solver import HOLE, Cell
from swappilot.calibration import Found
from swappilot.devices import Device, GameWindow, Remote, Sight
from swappilot.session.controls import Plan
from swappilot.session.game import KnownGame
from swappilot.session.status import Notice, Progress, State
from vision import Grid, Surroundings, pieces_beyond

_SEARCH_EVERY_S = 0.2
_GROWTH_EVERY_S, _GROWTH_EVERY_FRAMES = 1.5, 30
_CHEAP_FRAME_S = 0.03  # A slower device's frame is kept whole, as a second would cost as much again.


class BoardView:
    def __init__(self, device: Device, plan: Plan, progress: Progress) -> None:
        self._device, self._progress = device, progress
        profile = plan.keeper.profile
        self.game = KnownGame(plan, progress)
        window = device.desktop.foreground() if device.is_remote else plan.window
        self.window = GameWindow(device.desktop, window, profile.window if profile else None)
        self.sight: Sight | None = None
        self.is_remote = device.is_remote
        progress.show(is_remote=device.is_remote)
        self._takes_front_window = window is None and not (profile and profile.window)
        self._grid: Grid | None = None  # In the window's pixels,
        self._window_size = (0, 0)  # and right only while the window has this size.
        self._searched_at, self._has_a_lead = -math.inf, False
        self._last_whole: Frame | None = None
        self._grabs_s = deque[float](maxlen=5)
        self._measured_at, self._is_newly_shown = -math.inf, True
        self._beyond: frozenset[Cell] = (
            frozenset()
        )  # Pieces beside the board that proved to be no part of it.
        self._surroundings: Surroundings | None = None
        if profile and profile.window:
            self._grid, self._window_size = profile.grid, profile.window.size
        self._warn_of_rank()

    @property
    def grid(self) -> Grid | None:
        """In the window's pixels."""
        return self._grid

    @property
    def frame_s(self) -> float:
        """How long the device takes to give a frame, of late."""
        return statistics.median_low(self._grabs_s or [0])

    def on_screen(self) -> Grid | State:
        """Where the board should be now, or why it can't be anywhere."""
        area = self.window.area()
        if area is None and self._device.is_remote:
            return State.DEVICE_AWAY
        if area is None:
            return State.MINIMISED if self.window.is_open else State.NO_WINDOW
        if self._grid is None or (area.width, area.height) != self._window_size:
            return State.BLACK if self.game.search.sees_black else State.NO_BOARD
        return self._grid.moved(area.left, area.top)

    def see(self) -> Sight | State:
        """A new sight of the board, or what is in the way."""
        sight, remote = self._see(), self._device.remote
        if remote and not self._tell(remote, sight):
            self.sight = None
            return State.DEVICE_AWAY
        return sight

    def _tell(self, remote: Remote, sight: Sight | State) -> bool:
        """False if the board is not the game's."""
        if self._progress.status.confirmed:
            remote.note_swap_taken()
        if remote.trouble:
            self._progress.notify(Notice.NO_PICTURE, remote.trouble)
        return remote.accepts(sight.frame if isinstance(sight, Sight) else None)

    def _see(self) -> Sight | State:
        self.sight, grid = None, self.on_screen()
        if isinstance(grid, State):
            return grid
        try:
            frame = self._grab(grid)
        except CaptureError:
            return State.CAPTURE_FAILED
        self._grabs_s.append(self._device.clock.now() - frame.at)
        assert self._grid is not None
        sight = Sight(frame, grid, self.game.read(frame, self._grid))
        if not self.game.admits(sight):
            return State.BLACK if is_black(frame.image) else State.NO_BOARD
        self.window.note_board_seen()
        self.sight, self._takes_front_window = sight, False
        return self.sight

    def _grab(self, grid: Grid) -> Frame:
        if self._device.remote:
            self._progress.notify(Notice.SPEED, self._device.remote.speed)
        if not self._device.is_remote or (self._grabs_s and self.frame_s < _CHEAP_FRAME_S):
            self._last_whole = None
            return self._device.grab(Rect(*grid.box))
        self._last_whole = whole = self._device.grab(Rect(0, 0, *self._window_size), self.window.window)
        return Frame(grid.crop(whole.image), Rect(*grid.box), whole.at)

    def keep_up_with_level(self, sight: Sight) -> None:
        """Now and then, see whether the level has grown or is another. The next sight has its grid.

        Once it is under way, it grows only where pieces have fallen.
        """
        now, grid = self._device.clock.now(), self._grid
        every_s = max(_GROWTH_EVERY_S, _GROWTH_EVERY_FRAMES * self.frame_s)
        is_due = now - self._measured_at >= every_s or self._is_newly_shown
        if not (is_due and grid and (profile := self.game.profile)):
            return
        may_differ = self._is_newly_shown and any(HOLE in row for row in sight.reading.board.cells)
        self._measured_at, self._is_newly_shown = now, False
        if (frame := self.whole_window(may_be_last=True)) is None:
            return
        around, is_under_way = self._surroundings, self.game.probation.is_proved
        if around and around.grid == grid and not is_under_way:  # A shuffle makes a board unproved too.
            is_under_way = around.still_show(frame.image, profile.palette)
        if around is None or around.grid != grid or not is_under_way:
            self._surroundings = around = Surroundings(grid)
        open_sides = around.open_sides
        around.look(frame.image, profile.palette)
        beyond = pieces_beyond(frame.image, grid, profile.palette)
        has_more = may_differ or not beyond <= self._beyond
        if around.open_sides != open_sides or (has_more and (any(open_sides) or not is_under_way)):
            whole = self.game.whole_level(frame, grid) or grid
            self._grid = around.limited(whole) if is_under_way else whole
            self._beyond = self._beyond | beyond if self._grid == grid else frozenset()

    def whole_window(self, *, may_be_last: bool = False) -> Frame | None:
        if may_be_last and self._last_whole:
            return self._last_whole
        with suppress(CaptureError):  # `see` reports it, and the next grab starts afresh.
            if area := self.window.area():
                return self._device.grab(area, self.window.window)
        return None

    def start(self) -> None:
        """The user has just asked for play. With no window named or bound, it is the one in front."""
        self.game.start()
        if self._takes_front_window and (
            window := self._window_at_saved_place() or self._device.desktop.foreground()
        ):
            self.window.settle_on(window)
        self._warn_of_rank()

    def _warn_of_rank(self) -> None:
        """As soon as the window is known, before a round has cost a life."""
        if self.window.outranks_us:
            self._progress.notify(Notice.OUTRANKED)

    def search(self) -> bool:
        """Search for the window and its board, which can take a second. True if there is one to play soon."""
        if self._device.clock.now() - self._searched_at >= _SEARCH_EVERY_S:
            self.window.search()
            self._warn_of_rank()
            self._progress.show(window_title=self.window.window.title if self.window.window else "")
            self._has_a_lead, self._is_newly_shown, self._beyond = False, True, frozenset()
            if frame := self.whole_window():
                self._search_in(frame)
            if self._device.remote:
                self._device.remote.note_search(has_a_lead=self._has_a_lead)
            self._searched_at = self._device.clock.now()
        return self._has_a_lead

    def _search_in(self, frame: Frame) -> None:
        size = frame.area.width, frame.area.height
        if grid := self.game.board_in(frame, self._grid if size == self._window_size else None):
            self._grid, self._window_size = grid, size
        self._has_a_lead = bool(grid or (self.game.search.latest and not self.game.search.has_stalled))

    def _window_at_saved_place(self) -> Window | None:
        """A profile made from a screenshot of the desktop knows the board's place, but not its window."""
        profile = self.game.profile
        with suppress(CaptureError):
            if profile and profile.grid:
                frame = self._device.grab_whole(None)
                grid = profile.grid.moved(-frame.area.left, -frame.area.top)
                if Found(frame, grid, profile.palette).fit:
                    frame, self._grid = self._device.narrowed(frame, grid)
                    self._window_size = (frame.area.width, frame.area.height)
                    return frame.window
        return None
