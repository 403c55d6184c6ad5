"""Shares the mouse with the user, who always wins, and works the hand between looks."""

from collections.abc import Callable

from actuator import Gesture, Hand, Outcome, Point, Pointer

from .clock import Clock

# The mouse is free for us once it has been still this long.
STILL_MOUSE_S = 0.5
# Looks, and with them the stop keys, wait for the hand no longer than this.
_LONGEST_BLIND_S = 0.03


class Driver:
    def __init__(self, pointer: Pointer, clock: Clock) -> None:
        self.pointer, self._clock = pointer, clock
        self._hand = Hand(pointer, lambda point: self._allows(point), clock.now)
        self._allows: Callable[[Point], bool] = lambda _: False
        self._on_end: Callable[[Outcome], None] = lambda _: None
        self.holds_mouse = False  # From our first gesture on a board until play pauses or the board goes.

    @property
    def is_busy(self) -> bool:
        return self._hand.is_busy

    def user_took_over(self) -> bool:
        """Call at every look: it also times how long the mouse has been still."""
        return self._hand.notice_user() and self.holds_mouse

    def is_mouse_free(self) -> bool:
        is_still = self._clock.now() - self._hand.user_moved_at >= STILL_MOUSE_S
        return is_still and (self.holds_mouse or not self.pointer.in_fail_safe_corner())

    def begin(
        self,
        gesture: Gesture,
        points: list[Point],
        allows: Callable[[Point], bool],
        on_end: Callable[[Outcome], None],
    ) -> None:
        """`allows` is asked before each press."""
        self._allows, self._on_end = allows, on_end
        self._hand.begin(gesture.steps(*points))

    def let_go(self) -> None:
        if outcome := self._hand.abort():
            self._on_end(outcome)

    def work(self, next_look_at: float, look_s: float) -> None:
        """Returns when the next look is due, or as soon as a gesture ends.

        A step that a look would make late goes first, so that holds do not depend on how slow capture is.
        """
        clock = self._clock
        blind_until = clock.now() + _LONGEST_BLIND_S
        while self._hand.is_busy:
            if outcome := self._hand.advance():
                self._on_end(outcome)
                return
            if self._hand.due_at > min(blind_until, max(next_look_at, clock.now()) + look_s):
                break
            clock.sleep(self._hand.due_at - clock.now())
        clock.sleep(next_look_at - clock.now())
