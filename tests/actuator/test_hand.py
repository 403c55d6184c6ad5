import pytest

from actuator import Gesture, Hand, Outcome, Style
from swappilot.devices.clock import VirtualClock

START, END = (-1400, -100), (-1340, -100)


class Desk:
    def __init__(self):
        self.clock, self.at, self.is_held_back, self.events = VirtualClock(), (5, 5), False, []

    def position(self):
        return self.at

    def move(self, x, y):
        self.at = self.at if self.is_held_back else (x, y)

    def press(self):
        self.events.append(("press", self.at, self.clock.now()))

    def release(self):
        self.events.append(("release", self.at, self.clock.now()))

    def make(self, style, may_press=lambda _: True, meanwhile=lambda: None):
        hand = Hand(self, may_press, self.clock.now)
        hand.begin(Gesture(style, 0.12).steps(START, END))
        while not (outcome := hand.advance()):
            meanwhile()
            self.clock.sleep(hand.due_at - self.clock.now())
        return outcome

    @property
    def acts(self):
        return [event[:2] for event in self.events]


def test_a_drag_holds_the_button_from_one_centre_to_the_other():
    desk = Desk()
    assert desk.make(Style.DRAG) is Outcome.DONE
    assert desk.acts == [("press", START), ("release", END)]
    assert desk.events[1][2] - desk.events[0][2] == pytest.approx(0.12, abs=1e-4)


def test_two_clicks_begin_a_hold_apart():
    desk = Desk()
    assert desk.make(Style.CLICKS) is Outcome.DONE
    assert desk.acts == [("press", START), ("release", START), ("press", END), ("release", END)]
    assert desk.events[2][2] - desk.events[0][2] == pytest.approx(0.12, abs=1e-4)


def test_every_press_is_asked_for():
    desk = Desk()
    assert desk.make(Style.CLICKS, may_press=lambda _: False) is Outcome.NOT_BEGUN
    assert desk.make(Style.CLICKS, may_press=lambda point: point == START) is Outcome.CUT_SHORT
    assert desk.acts == [("press", START), ("release", START)]


def test_a_hand_on_the_mouse_ends_a_drag_with_the_button_up():
    desk = Desk()
    assert desk.make(Style.DRAG, meanwhile=lambda: setattr(desk, "at", (300, 300))) is Outcome.CUT_SHORT
    assert desk.acts == [("press", START), ("release", (300, 300))]


def test_nothing_is_pressed_where_the_pointer_was_not_sent():
    desk = Desk()
    desk.is_held_back = True
    assert desk.make(Style.DRAG) is Outcome.STUCK
    assert desk.events == []
