import numpy as np

from capture import Frame, Rect
from swappilot.devices.android.lag import Lag

BOARD, POINT = Rect(100, 200, 280, 280), (120, 220)


def frame(at, changed_cell=None):
    image = np.zeros((280, 280, 4), np.uint8)
    if changed_cell is not None:
        image[:40, 40 * changed_cell :][:, :40] = 200
    return Frame(image, BOARD, at)


def has_caught_up(lag, pressed_at, shown, *, has_dragged=True):
    lag.see(shown, (pressed_at, POINT))
    return lag.has_caught_up(pressed_at, shown.at, has_dragged=has_dragged)


def test_a_drag_is_waited_for_until_its_own_cell_changes():
    lag = Lag()
    lag.see(frame(0), None)
    frames = [frame(0.1), frame(0.2, changed_cell=1), frame(0.3, changed_cell=0)]
    assert [has_caught_up(lag, 0.01, each) for each in frames] == [False, False, True]


def test_a_drag_that_shows_nothing_is_not_waited_for_for_ever():
    lag = Lag()
    assert [has_caught_up(lag, 0, frame(at)) for at in (0.1, 0.5, 0.7)] == [False, False, True]


def test_a_tap_waits_as_long_as_this_video_has_been_seen_to_lag():
    lag = Lag()
    lag.see(frame(0), None)
    assert has_caught_up(lag, 0, frame(0.3, changed_cell=0))
    lag.see(frame(1), (0, POINT))
    assert [has_caught_up(lag, 1, frame(at), has_dragged=False) for at in (1.3, 1.5)] == [False, True]
