"""Going from round to round by the "play again" button, and counting the lives that it costs."""

from dataclasses import dataclass
from functools import partial

from actuator import Gesture, Outcome, Style
from capture import Rect
from swappilot.calibration import ButtonFinder
from swappilot.devices import Device
from swappilot.errors import BadInputError
from swappilot.session.guard import Guard
from swappilot.session.mouse import SharedMouse
from swappilot.session.status import Notice, Progress
from swappilot.session.view import BoardView
from vision import Grid

# It must have stayed in one place this long, so that it isn't pressed as it slides in.
_STEADY_S = 0.4
# Without a taught button, a board that has been gone this long has ended its round.
_ROUND_OVER_S = 3.0
# Slow enough for any game's buttons.
_CLICK = Gesture(Style.CLICKS, 0.2)


@dataclass
class Rounds:
    """Makes one press after each round that was played, and one fewer in all than there are rounds."""

    wanted: int
    device: Device
    view: BoardView
    guard: Guard
    mouse: SharedMouse
    progress: Progress

    def __post_init__(self) -> None:
        if self._finder() is None and self.wanted > 1:
            raise BadInputError(
                'more than one round needs the "play again" button. When a round has ended, '
                "teach it in the panel or with `swappilot calibrate --again-button`."
            )
        self._presses = self._swaps_before = 0
        self._button: Rect | None = None
        self._button_since = 0.0

    def go_on(self, gone_s: float) -> bool:
        """Call while no board shows. False once the last round has ended."""
        if self.progress.status.confirmed == self._swaps_before:
            return True
        if (finder := self._finder()) is None:
            return gone_s <= _ROUND_OVER_S
        button, now = self._find_button(finder), self.device.clock.now()
        if button is None or self._button is None or not _share_a_place(button, self._button):
            self._button, self._button_since = button, now
        if button is None or min(gone_s, now - self._button_since) < _STEADY_S:
            return True
        if self._presses == self.wanted - 1:
            return False
        point = button.left + button.width // 2, button.top + button.height // 2
        if self.mouse.is_free and self.view.window.owns(*point):
            allows = partial(self.guard.allows_on_button, find_button=partial(self._find_button, finder))
            self.mouse.begin(_CLICK, [point], allows, self._count_press)
        return True

    def _finder(self) -> ButtonFinder | None:
        profile = self.view.game.profile
        return (
            ButtonFinder(profile.again_button, self.device.screen)
            if profile and profile.again_button
            else None
        )

    def _find_button(self, finder: ButtonFinder) -> Rect | None:
        place = self.view.on_screen()
        return finder.find(place) if isinstance(place, Grid) else None

    def _count_press(self, outcome: Outcome) -> None:
        if outcome in (Outcome.DONE, Outcome.CUT_SHORT):
            self._presses, self._swaps_before, self._button = (
                self._presses + 1,
                self.progress.status.confirmed,
                None,
            )
            self.progress.notify(Notice.PRESSED_AGAIN)


def _share_a_place(one: Rect, other: Rect) -> bool:
    return abs(one.left - other.left) + abs(one.top - other.top) <= one.height // 8
