from hypothesis import given, settings
from hypothesis import strategies as st

from capture import Rect

rects = st.builds(Rect, st.integers(-6, 6), st.integers(-6, 6), st.integers(0, 6), st.integers(0, 6))


def pixels(rect):
    return {(x, y) for x in range(-7, 13) for y in range(-7, 13) if rect.contains(x, y)}


def test_a_rect_on_a_monitor_to_the_left_holds_its_first_pixel_and_not_the_one_past_its_last():
    rect = Rect(-1500, -200, 640, 640)
    assert rect.contains(-1500, -200)
    assert rect.contains(-861, 439)
    assert not rect.contains(-860, 0)
    assert not rect.contains(-1000, 440)


@settings(derandomize=True, deadline=None)
@given(rects, rects)
def test_an_intersection_is_the_pixels_in_both(one, other):
    both = one.intersection(other)
    assert (pixels(both) if both else None) == (pixels(one) & pixels(other) or None)
