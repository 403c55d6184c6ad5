"""What play is done on, and the frames that it gives."""

from dataclasses import dataclass
from typing import Protocol

from actuator import Pointer
from capture import Desktop, Frame, FrameSource, Rect, Window
from swappilot.devices.clock import Clock
from swappilot.errors import SwappilotError
from vision import Grid, Reading

ANDROID = "android device"
"""The `program` of a device's one window."""
_RAISE_S = 0.4  # A window takes a moment to come to the front, and the panel to get out of its way.


@dataclass(frozen=True)
class Sight:
    """A frame of just the board, and its reading. `grid` is in the screen's pixels."""

    frame: Frame
    grid: Grid
    reading: Reading


class Remote(Protocol):
    """An Android device. It learns from play which of its apps is the game, and how late its frames are."""

    @property
    def speed(self) -> str:
        """The way by which it is being reached."""

    @property
    def trouble(self) -> str:
        """Why it gives no picture, with the fix; empty if it does."""

    @property
    def has_lost_game(self) -> bool:
        """The home screen, or the system's dialog of a crash or a hang, has taken the game's place."""

    def restart_game(self) -> bool:
        """False if the game is not known yet, the user is in another app, or the device does not answer."""

    def accepts(self, board: Frame | None) -> bool:
        """Call with each sight's frame, or None where no board showed. False if it is another app's."""

    def note_search(self, *, has_a_lead: bool) -> None: ...

    def note_swap_taken(self) -> None: ...


@dataclass(frozen=True)
class Device:
    screen: FrameSource
    desktop: Desktop
    pointer: Pointer | None  # None gives hints only.
    clock: Clock
    remote: Remote | None = None
    period_s: float = 0.008
    """Between frames in play. Twice a game's frame rate, so that one is seen at most half of one late."""

    @property
    def is_remote(self) -> bool:
        """Its one window fills its screen, and a part of that may cost as much to grab as the whole."""
        return self.remote is not None

    def grab(self, area: Rect, window: Window | None = None) -> Frame:
        at = self.clock.now()
        return Frame(self.screen.grab(area), area, at, window)

    def grab_whole(self, window: Window | None) -> Frame:
        """The window's inside; with none, the whole screen."""
        if window is None:
            return self.grab(self.screen.bounds())
        area = self.desktop.client_rect(window.handle)
        if area is None or not self.desktop.is_showing(window.handle):
            if self.remote:
                away = "the device is locked, or shows no app. Open the game, and try again."
                raise SwappilotError(self.remote.trouble or away)
            raise SwappilotError("the game's window is closed or minimised. Show it, and try again.")
        return self.grab(area, window)

    def raise_window(self, window: Window) -> None:
        self.desktop.bring_to_front(window.handle)
        self.clock.sleep(_RAISE_S)

    def narrowed(self, frame: Frame, grid: Grid) -> tuple[Frame, Grid]:
        """The part of a frame that is the window under the board, and the grid in that part's pixels."""
        x, y = frame.area.left + grid.left + grid.width // 2, frame.area.top + grid.top + grid.height // 2
        handle = self.desktop.window_at(x, y)
        window = next((window for window in self.desktop.windows() if window.handle == handle), None)
        client = self.desktop.client_rect(window.handle) if window else None
        if client is None:
            return frame, grid
        left, top = client.left - frame.area.left, client.top - frame.area.top
        image = Grid(left, top, client.width, client.height, grid.rows, grid.cols).crop(frame.image)
        return Frame(image, client, frame.at, window), grid.moved(-left, -top)
