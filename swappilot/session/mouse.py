"""Shares the mouse with the user, who always wins, and works the hand between frames."""

from collections.abc import Callable

from actuator import Gesture, Hand, Outcome, Point
from swappilot.devices import Device
from swappilot.player import SLOW_FRAME_S

# The mouse is free for us once it has been still this long, and the user's once the board has been gone so.
_STILL_MOUSE_S = 0.5
# Frames, and with them the stop keys, wait for the hand no longer than this.
_LONGEST_BLIND_S = 0.03
# A slow frame in the middle of a gesture would stretch it, and tell nothing in time.
_LONGEST_STEPS_S = 0.5


class SharedMouse:
    """On a device with no pointer it is never free."""

    def __init__(self, device: Device) -> None:
        self._pointer, self._clock = device.pointer, device.clock
        self._allows: Callable[[Point], bool] = lambda _: False
        self._on_end: Callable[[Outcome], None] = lambda _: None
        pointer = device.pointer
        self._hand = Hand(pointer, lambda point: self._allows(point), device.clock.now) if pointer else None
        self._is_ours = False  # From our first gesture on a board until play pauses or the board goes.

    @property
    def exists(self) -> bool:
        return self._hand is not None

    @property
    def is_busy(self) -> bool:
        return self._hand is not None and self._hand.is_busy

    @property
    def is_in_corner(self) -> bool:
        return self._pointer is not None and self._pointer.in_fail_safe_corner()

    @property
    def is_free(self) -> bool:
        is_still = self._hand is not None and self._clock.now() - self._hand.user_moved_at >= _STILL_MOUSE_S
        is_ready = self._hand is not None and not self._hand.is_held_back
        return is_still and is_ready and (self._is_ours or not self.is_in_corner)

    def user_took_over(self) -> bool:
        """Call with every frame: it also times how long the mouse has been still."""
        return self._hand is not None and self._hand.notice_user() and self._is_ours

    def note_no_board(self, gone_s: float) -> None:
        """With no board the mouse is the user's, and moving it pauses nothing."""
        self.user_took_over()
        self._is_ours &= gone_s < _STILL_MOUSE_S

    def lend(self) -> None:
        """A dialog lies over the board, and the user may have to close it or to answer for it."""
        self._is_ours &= self.is_busy

    def begin(
        self,
        gesture: Gesture,
        points: list[Point],
        allows: Callable[[Point], bool],
        on_end: Callable[[Outcome], None],
    ) -> None:
        """`allows` is asked before each press."""
        assert self._hand is not None
        self._allows, self._on_end, self._is_ours = allows, on_end, True
        self._hand.begin(gesture.steps(*points))

    def let_go(self) -> None:
        if self._hand and (outcome := self._hand.abort()):
            self._on_end(outcome)

    def hand_back(self) -> None:
        self.let_go()
        self._is_ours = False

    def work(self, next_frame_at: float, frame_s: float) -> None:
        """Returns when the next frame is due, or as soon as a gesture ends.

        A step that a frame would make late goes first, so that holds do not depend on how slow capture is.
        """
        clock, hand = self._clock, self._hand
        blind_until = clock.now() + max(_LONGEST_BLIND_S, _LONGEST_STEPS_S * (frame_s > SLOW_FRAME_S))
        while hand and hand.is_busy:
            if outcome := hand.advance():
                self._on_end(outcome)
                return
            if hand.is_held_back or hand.due_at > min(blind_until, max(next_frame_at, clock.now()) + frame_s):
                break
            clock.sleep(hand.due_at - clock.now())
        clock.sleep(next_frame_at - clock.now())
