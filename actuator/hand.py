"""Makes a gesture a step at a time, so that its caller goes on watching the screen in between."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from enum import StrEnum

from .gestures import Act, Point, Step
from .pointer import Pointer, StrokePointer

# Parts a nudged desk, or a scaled screen's rounding, from a hand on the mouse.
_JITTER_PX = 3
# How long the pointer may take to arrive before it is taken to be held back by the system.
_ARRIVAL_S = 0.1
_ARRIVAL_POLL_S = 0.002


class Outcome(StrEnum):
    DONE = "done"
    NOT_BEGUN = "not begun"  # Nothing was pressed.
    CUT_SHORT = "cut short"  # Something was pressed, so a piece may be left selected.
    STUCK = "stuck"  # The pointer did not go where it was sent.


class Hand:
    """Asks `may_press` before every press, and lets go as soon as someone else moves the pointer."""

    def __init__(
        self, pointer: Pointer, may_press: Callable[[Point], bool], now: Callable[[], float]
    ) -> None:
        self._pointer, self._may_press, self._now = pointer, may_press, now
        self._strokes = pointer if isinstance(pointer, StrokePointer) else None
        self._steps: deque[Step] = deque()
        self._is_down = self._has_pressed = self._user_has_moved = False
        self._aimed_at = pointer.position()
        self._coming_from: list[Point] = []
        self._aimed_when = self.due_at = self.user_moved_at = now()

    @property
    def is_busy(self) -> bool:
        return bool(self._steps)

    @property
    def is_held_back(self) -> bool:
        """The next press has to wait for a later frame."""
        is_press_next = not self._steps or self._steps[0].act is Act.PRESS
        return is_press_next and self._strokes is not None and not self._strokes.is_ready

    def begin(self, steps: Iterable[Step]) -> None:
        self._steps = deque(steps)
        self._has_pressed = False

    def advance(self) -> Outcome | None:
        """Take the steps that are due. Returns the outcome when the gesture ends."""
        while self._steps and self._now() >= self.due_at:
            if self._see_who_moved():
                return self.abort()
            step = self._steps[0]
            if step.act is Act.PRESS:
                if self._coming_from:
                    return self._await_arrival()
                if self.is_held_back:
                    return None
                if not self._may_press(step.point):
                    return self.abort()
            self._take(self._steps.popleft())
            if not self._steps:
                return Outcome.DONE
        return None

    def abort(self) -> Outcome | None:
        """Let go now. Returns the outcome of the gesture that this ends, if one was under way."""
        if self._is_down:
            self._pointer.release()
            self._is_down = False
        if not self._steps:
            return None
        self._steps.clear()
        return Outcome.CUT_SHORT if self._has_pressed else Outcome.NOT_BEGUN

    def notice_user(self) -> bool:
        """Whether the pointer has gone somewhere that we did not send it, since this was last asked."""
        self._see_who_moved()
        has_moved, self._user_has_moved = self._user_has_moved, False
        return has_moved

    def _see_who_moved(self) -> bool:
        position = self._pointer.position()
        if _is_near(position, self._aimed_at):
            self._coming_from.clear()
            return False
        if any(_is_near(position, earlier) for earlier in self._coming_from):
            return False
        self._aimed_at, self.user_moved_at, self._user_has_moved = position, self._now(), True
        self._coming_from.clear()
        return True

    def _await_arrival(self) -> Outcome | None:
        if self._now() - self._aimed_when < _ARRIVAL_S:
            self.due_at = self._now() + _ARRIVAL_POLL_S
            return None
        self.abort()
        self._aimed_at = self._pointer.position()
        self._coming_from.clear()
        return Outcome.STUCK

    def _take(self, step: Step) -> None:
        if step.act is Act.MOVE:
            self._coming_from.append(self._aimed_at)
            self._aimed_at, self._aimed_when = step.point, self._now()
            self._pointer.move(*step.point)
        elif step.act is Act.PRESS and self._strokes and self._strokes.takes_strokes:
            step = self._stroke(self._strokes, step)
        elif step.act is Act.PRESS:
            self._is_down = self._has_pressed = True
            self._pointer.press()
        else:
            self._pointer.release()
            self._is_down = False
        self.due_at = self._now() + step.then_wait_s

    def _stroke(self, pointer: StrokePointer, press: Step) -> Step:
        """Takes every step up to the release at once, and returns that."""
        step, seconds = press, 0.0
        while step.act is not Act.RELEASE:
            seconds, step = seconds + step.then_wait_s, self._steps.popleft()
        self._has_pressed, self._aimed_at = True, step.point
        pointer.stroke(press.point, step.point, seconds)
        return step


def _is_near(one: Point, other: Point) -> bool:
    return math.dist(one, other) <= _JITTER_PX
