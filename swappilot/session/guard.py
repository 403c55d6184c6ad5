"""The one check that every press must pass."""

from collections.abc import Callable

from actuator import Point
from capture import Rect
from solver import HOLE, UNKNOWN, Cell
from swappilot.devices import Clock, Sight
from swappilot.session.controls import Controls
from swappilot.session.status import State
from swappilot.session.view import BoardView
from vision import Grid

# A frame that came longer ago than this is taken again.
_RETAKE_AFTER_S = 0.02
# How old a frame may be is the device's to say, between these two.
_NEVER_STALE_S, ALWAYS_STALE_S = 0.09, 1.0


class Guard:
    def __init__(self, view: BoardView, clock: Clock, controls: Controls) -> None:
        self._view, self._clock, self._controls = view, clock, controls

    def allows_on_board(self, point: Point, grid: Grid) -> bool:
        """`grid` is where the board was when the point was chosen."""
        sight: Sight | State | None = self._view.sight
        if (
            not isinstance(sight, Sight)
            or self._clock.now() - sight.frame.at > _RETAKE_AFTER_S + 1.3 * self._delay_s
        ):
            sight = self._view.see()
        return (
            isinstance(sight, Sight)
            and is_on_a_piece(sight, point)
            and self._view.on_screen() == sight.grid == grid
            and self._is_fresh_and_ours(point, sight.frame.at)
        )

    def allows_on_button(self, point: Point, find_button: Callable[[], Rect | None]) -> bool:
        """For a taught button, the one press off the board. `find_button` grabs the screen anew."""
        grabbed_at = self._clock.now()
        button = find_button()
        return button is not None and button.contains(*point) and self._is_fresh_and_ours(point, grabbed_at)

    @property
    def _delay_s(self) -> float:
        """A slow device's; a quick one is allowed none."""
        return self._view.frame_s if self._view.frame_s > _NEVER_STALE_S / 2 else 0

    def _is_fresh_and_ours(self, point: Point, seen_at: float) -> bool:
        most_s = min(_NEVER_STALE_S + 1.5 * self._delay_s, ALWAYS_STALE_S + _RETAKE_AFTER_S)
        is_playing = self._controls.playing and not self._controls.stop
        return self._view.window.owns(*point) and is_playing and self._clock.now() - seen_at <= most_s


def is_on_a_piece(sight: Sight, point: Point) -> bool:
    grid, (x, y) = sight.grid, point
    if not Rect(*grid.box).contains(x, y):
        return False
    cell = Cell((y - grid.top) * grid.rows // grid.height, (x - grid.left) * grid.cols // grid.width)
    reading = sight.reading
    return reading.board[cell] not in (UNKNOWN, HOLE) or cell in reading.unknowns.keys() - reading.veiled
