"""From presses, moves and releases on the board to swaps and taps."""

import math
from collections import deque
from dataclasses import dataclass

from swappilot.practice.field import Field
from swappilot.practice.options import Options
from swappilot.practice.pieces import Spot
from swappilot.practice.powers import way_of
from swappilot.practice.tally import Tally

DRAG_CELLS = 0.4  # parts a drag from a click by an unsteady hand


@dataclass
class _Hold:
    spot: Spot
    ripe_s: float  # when it has lasted long enough to count
    ripe: bool = False
    toward: Spot | None = None  # the neighbour that the pointer has been dragged to


class Touch:
    """One round's input. `listens_s` is when the countdown ends."""

    def __init__(self, options: Options, field: Field, tally: Tally, listens_s: float) -> None:
        self._options, self._field, self._tally, self._listens_s = options, field, tally, listens_s
        self._hold: _Hold | None = None
        self._queue: deque[tuple[Spot, Spot]] = deque()
        self._clicked = False  # the selection is a click-click's first half, not a failed drag's leftover
        self.selected: Spot | None = None

    @property
    def next_event_s(self) -> float:
        return self._hold.ripe_s if self._hold and not self._hold.ripe else math.inf

    def press(self, spot: Spot, now: float) -> None:
        if not (self._clicked and self._completes(spot)):
            self._tally.gestures += 1
        if self._options.gestures == "none" or now < self._listens_s or not self._can_take(spot):
            self._ignore()
            return
        self._hold = _Hold(spot, now + self._options.min_hold_s)
        self.update(now)

    def drag(self, down_cells: float, right_cells: float, now: float) -> None:
        """The pointer is this far from where it was pressed."""
        if self._hold is None or max(abs(down_cells), abs(right_cells)) < DRAG_CELLS:
            return
        row, col = self._hold.spot
        if abs(down_cells) > abs(right_cells):
            self._hold.toward = row + (1 if down_cells > 0 else -1), col
        else:
            self._hold.toward = row, col + (1 if right_cells > 0 else -1)
        self.update(now)

    def release(self, now: float) -> None:
        hold, self._hold = self._hold, None
        if hold is None:
            return
        piece = self._field.pieces.get(hold.spot)
        clicks = self._options.gestures != "drag"
        if hold.toward is not None:
            self._ignore()
            self.selected, self._clicked = hold.spot if clicks else None, False
        elif not hold.ripe:
            self._ignore()
        elif piece is not None and way_of(piece.power) == "tapped":
            self._ask(hold.spot, hold.spot, now)
        elif clicks:
            only_ends = self.selected is not None and self._options.far_click == "deselects"
            self.selected, self._clicked = (
                None if only_ends or self.selected == hold.spot else hold.spot,
                True,
            )
        else:
            self._ignore()

    def cancel(self) -> None:
        """The board has gone from under the gesture."""
        if self._hold is not None:
            self._ignore()

    def update(self, now: float) -> None:
        """Act on whatever the time, the pointer or the field now allows."""
        while self._queue and self._field.still:
            self._make(*self._queue.popleft(), now)
        if self.selected is not None and not self._can_take(self.selected):
            self.selected = None
        hold = self._hold
        if hold is None:
            return
        hold.ripe = now >= hold.ripe_s
        if not self._can_take(hold.spot):
            self._ignore()
        elif hold.ripe and self.selected is not None and self._completes(hold.spot):
            self._ask(self.selected, hold.spot, now)
        elif hold.ripe and hold.toward is not None and self._options.gestures != "click":
            self._ask(hold.spot, hold.toward, now)

    def _completes(self, spot: Spot) -> bool:
        return self.selected is not None and math.dist(self.selected, spot) == 1

    def _can_take(self, spot: Spot) -> bool:
        return self._options.overlap == "queue" or self._field.can_move(spot)

    def _ignore(self) -> None:
        self._hold, self._clicked = None, False
        self._tally.ignored += 1

    def _ask(self, first: Spot, second: Spot, now: float) -> None:
        """Ask for a swap, or for a tap where both spots are the same."""
        self._hold = self.selected = None
        if now < self._field.clear_ended_s + self._options.deaf_after_clear_s:
            self._ignore()
        elif self._field.still or self._options.overlap == "take":
            self._make(first, second, now)
        elif self._options.overlap == "queue":
            self._queue.append((first, second))
        else:
            self._ignore()

    def _make(self, first: Spot, second: Spot, now: float) -> None:
        field = self._field
        if first != second and field.can_move(first) and field.can_move(second):
            field.swap(first, second, now)
        elif first == second and field.rests(first) and way_of(field.pieces[first].power) == "tapped":
            field.tap(first, now)
        else:
            self._tally.ignored += 1
