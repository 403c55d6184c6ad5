"""Gestures as timed steps. No gesture works in every game, so the style and the speed are data."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

Point = tuple[int, int]

# Games that follow the pointer need about one position a frame; more only costs time.
_DRAG_STEP_S = 0.016
_MOST_DRAG_STEPS = 6
# Of the way. Some games hear a drag only on the piece that was pressed, so it must move while on that.
_INSIDE_SHARE = 0.3


class Style(StrEnum):
    DRAG = "drag"
    CLICKS = "clicks"


class Act(Enum):
    MOVE = auto()
    PRESS = auto()
    RELEASE = auto()


class Step(NamedTuple):
    """One act at a screen point, and the least time before the next."""

    act: Act
    point: Point
    then_wait_s: float


@dataclass(frozen=True)
class Gesture:
    """`hold_s` is how long a drag keeps the button down, or how far apart two clicks begin."""

    style: Style
    hold_s: float

    def steps(self, start: Point, end: Point | None = None) -> list[Step]:
        """Swap `start` with `end`, or click `start` alone."""
        if end is None:
            return self._click(start)
        if self.style is Style.CLICKS:
            return self._click(start) + self._click(end)
        return self._drag(start, end)

    def _click(self, point: Point) -> list[Step]:
        return [
            Step(Act.MOVE, point, self.hold_s / 8),
            Step(Act.PRESS, point, self.hold_s / 2),
            Step(Act.RELEASE, point, self.hold_s * 3 / 8),
        ]

    def _drag(self, start: Point, end: Point) -> list[Step]:
        # A game that looks once a frame must see the press on the first cell and the pointer at the end,
        # so each gets a third of the hold, and the travel has the rest.
        third_s = self.hold_s / 3
        count = max(2, min(_MOST_DRAG_STEPS, round(third_s / _DRAG_STEP_S)))
        shares = [index / count for index in range(1, count) if index / count > _INSIDE_SHARE]
        travel = [Step(Act.MOVE, _between(start, end, share), third_s / len(shares)) for share in shares]
        return [
            Step(Act.MOVE, start, 0.0),
            Step(Act.PRESS, start, third_s / 2),
            Step(Act.MOVE, _between(start, end, _INSIDE_SHARE), third_s / 2),
            *travel,
            Step(Act.MOVE, end, third_s),
            Step(Act.RELEASE, end, third_s),
        ]


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)
