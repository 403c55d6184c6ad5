"""Looks at the board, and finds it again whenever it is lost."""

import math

import cv2
import numpy as np

import vision
from capture import CaptureError, Rect, Window, is_black
from vision import Grid, Image

from .calibration import Snapshot, is_at_rest, make_profile, palette_for
from .follower import Follower
from .profile import Profile, kind_entries
from .session_parts import Devices, Target
from .status import Sight, State

_SEARCH_EVERY_S = 0.2
# A window that looks as it did at the last search, to this much in a thumbnail, is not searched again.
_THUMBNAIL_PX, _SAME_PICTURE = 48, 6
# A board at the old one's place, darker than this share of it, is the old one dimmed and not a new game.
_DIMMED = 0.85


class Tracker:
    """With no profile, or while `may_calibrate` stays set, it calibrates on the board that comes to rest."""

    def __init__(self, devices: Devices, target: Target) -> None:
        self._screen, self._desktop, self._clock = devices.screen, devices.desktop, devices.clock
        profile, window = target.profile, target.window
        binding = profile.window if profile else None
        self.follower = Follower(self._desktop, window, None if window else binding)
        self._takes_front_window = window is None and binding is None
        self.may_calibrate = target.may_calibrate or profile is None
        self.calibrations = 0
        self.sight: Sight | None = None
        self._profile: Profile | None = None
        self._watcher: vision.Watcher | None = None
        self._grid: Grid | None = None  # In the window's pixels,
        self._window_size = (0, 0)  # and right only while the window has this size.
        self._candidate: tuple[Snapshot, Grid, vision.Palette] | None = None
        self._searched_at, self._searched = -math.inf, np.zeros(0, np.uint8)
        if profile:
            self._adopt(profile)

    @property
    def profile(self) -> Profile | None:
        """With the kinds that have been learned in play."""
        if self._profile is None or self._watcher is None:
            return None
        return self._profile.changed(kinds=kind_entries(self._watcher.palette))

    @property
    def kind_count(self) -> int:
        return len(self._watcher.palette.kinds) if self._watcher else 0

    def on_screen(self) -> Grid | State:
        """Where the board should be now, or why it can't be anywhere."""
        client = self.follower.client()
        if isinstance(client, State):
            return client
        if self._grid is None or (client.width, client.height) != self._window_size:
            return State.NO_BOARD
        return self._grid.moved(client.left, client.top)

    def look(self) -> State | None:
        """Refresh `sight`. Returns what is in the way, or None when the board is recognised."""
        self.sight, at, grid = None, self._clock.now(), self.on_screen()
        if isinstance(grid, State):
            return State.BLACK if grid is State.NO_BOARD and self._searched_black() else grid
        assert self._watcher is not None  # There is no grid without a profile.
        try:
            frame = self._screen.grab(Rect(*grid.box))
        except CaptureError:
            return State.CAPTURE_FAILED
        self.sight = Sight(at, grid, frame, self._watcher.watch(frame, at))
        if not self.sight.reading.is_board:
            return State.BLACK if is_black(frame) else State.NO_BOARD
        self.follower.note_board_seen()
        self._takes_front_window = False
        return None

    def start(self) -> None:
        """The user has just asked for play. With no window named or bound, it is the one in front."""
        if self._takes_front_window and (
            window := self._window_at_saved_place() or self._desktop.foreground()
        ):
            self.follower.settle_on(window)

    def search(self) -> None:
        """Look for the window, and for the board in it. This can take a second."""
        if self._clock.now() - self._searched_at < _SEARCH_EVERY_S:
            return
        self.follower.look_for_window()
        client = self.follower.client()
        try:
            if isinstance(client, Rect):
                self._search_in(Snapshot(self._screen.grab(client), client, self.follower.window))
        except CaptureError:
            pass  # `look` reports it, and the next grab starts afresh.
        self._searched_at = self._clock.now()

    def _search_in(self, snapshot: Snapshot) -> None:
        if self._confirm_candidate(snapshot) or not self._has_changed(snapshot):
            return
        if self._find_known_board(snapshot) or not self.may_calibrate:
            return
        if grid := vision.find_board(snapshot.image):
            palette = palette_for(snapshot.image, grid)
            if not self._is_old_board_dimmed(grid, palette):
                self._candidate = snapshot, grid, palette

    def _find_known_board(self, snapshot: Snapshot) -> bool:
        if self._profile is None or self._watcher is None:
            return False
        image, palette = snapshot.image, self._watcher.palette
        size = (snapshot.area.width, snapshot.area.height)
        if (
            self._grid
            and size == self._window_size
            and vision.read_board(image, self._grid, palette).is_board
        ):
            return True
        grid = vision.find_board(image, self._profile.size, palette)
        if grid is None or not vision.read_board(image, grid, palette).is_board:
            return False
        self._grid, self._window_size = grid, size
        return True

    def _confirm_candidate(self, snapshot: Snapshot) -> bool:
        candidate, self._candidate = self._candidate, None
        if candidate is None:
            return False
        earlier, grid, palette = candidate
        if earlier.area != snapshot.area or not is_at_rest(earlier.image, snapshot.image, grid, palette):
            return False
        self._adopt(make_profile(earlier, grid, palette, earlier=self._profile))
        self.calibrations += 1
        return True

    def _adopt(self, profile: Profile) -> None:
        self._profile, self._watcher = profile, vision.Watcher(profile.palette, *profile.size)
        if profile.window:
            self._grid, self._window_size = profile.grid, profile.window.size

    def _window_at_saved_place(self) -> Window | None:
        """A profile made from a screenshot of the desktop knows the board's place, but not its window."""
        if self._profile is None or self._profile.grid is None:
            return None
        try:
            snapshot = Snapshot.of_screen(self._screen)
        except CaptureError:
            return None
        grid = self._profile.grid.moved(-snapshot.area.left, -snapshot.area.top)
        if not vision.read_board(snapshot.image, grid, self._profile.palette).is_board:
            return None
        snapshot, self._grid = snapshot.narrowed_to(grid, self._desktop)
        self._window_size = (snapshot.area.width, snapshot.area.height)
        return snapshot.window

    def _has_changed(self, snapshot: Snapshot) -> bool:
        thumbnail = _thumbnail(snapshot.image)
        if (
            thumbnail.shape == self._searched.shape
            and cv2.absdiff(thumbnail, self._searched).max() <= _SAME_PICTURE
        ):
            return False
        self._searched = thumbnail
        return True

    def _searched_black(self) -> bool:
        return self._searched.size > 0 and is_black(self._searched)

    def _is_old_board_dimmed(self, grid: Grid, palette: vision.Palette) -> bool:
        if self._profile is None or self._profile.size != (grid.rows, grid.cols):
            return False
        return _brightness(palette) < _DIMMED * _brightness(self._profile.palette)


def _thumbnail(image: Image) -> Image:
    """Its shape follows the window's, so that a resized window never counts as unchanged."""
    height, width = image.shape[:2]
    size = (_THUMBNAIL_PX + width % _THUMBNAIL_PX, _THUMBNAIL_PX + height % _THUMBNAIL_PX)
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


def _brightness(palette: vision.Palette) -> float:
    return float(np.median([max(kind.colour) for kind in palette.kinds]))
