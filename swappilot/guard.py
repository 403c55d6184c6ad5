"""The one check that every press must pass."""

from collections.abc import Callable

from actuator import Point
from capture import Rect
from solver import HOLE, UNKNOWN, Cell
from vision import Grid

from .clock import Clock
from .status import Sight
from .tracker import Tracker

# A frame older than this is taken again. One that took longer than the second to get is no proof of anything.
_RETAKE_AFTER_S = 0.02
_STALE_S = 0.09


class Guard:
    def __init__(self, tracker: Tracker, clock: Clock, is_playing: Callable[[], bool]) -> None:
        self._tracker, self._clock, self._is_playing = tracker, clock, is_playing

    def allows_on_board(self, point: Point, grid: Grid) -> bool:
        """`grid` is where the board was when the point was chosen."""
        sight = self._tracker.sight
        if sight is None or self._clock.now() - sight.at > _RETAKE_AFTER_S:
            self._tracker.look()
            sight = self._tracker.sight
        return (
            sight is not None
            and sight.reading.is_board
            and _is_on_a_piece(sight, point)
            and self._tracker.on_screen() == sight.grid == grid
            and self._is_fresh_and_ours(point, sight.at)
        )

    def allows_on_button(self, point: Point, find_button: Callable[[], Rect | None]) -> bool:
        """For "play again", the one press off the board. `find_button` looks at the screen anew."""
        looked_at = self._clock.now()
        button = find_button()
        return button is not None and button.contains(*point) and self._is_fresh_and_ours(point, looked_at)

    def _is_fresh_and_ours(self, point: Point, seen_at: float) -> bool:
        is_ours = self._tracker.follower.owns(*point)
        return is_ours and self._is_playing() and self._clock.now() - seen_at <= _STALE_S


def _is_on_a_piece(sight: Sight, point: Point) -> bool:
    grid, (x, y) = sight.grid, point
    if not Rect(*grid.box).contains(x, y):
        return False
    cell = Cell((y - grid.top) * grid.rows // grid.height, (x - grid.left) * grid.cols // grid.width)
    return sight.reading.board[cell] not in (UNKNOWN, HOLE) or cell in sight.reading.strangers
