import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import mss
import numpy as np
import pytest

import capture.screen
from capture import CaptureError, Rect, Screen, is_black
from tests.waiting import wait_for
from tests.witness import Witness

BLUE = [0xC0, 0x60, 0x20]
BOARD = Rect(-1500, -200, 640, 640)


@pytest.fixture
def monitors(monkeypatch):
    """An mss with monitors that Xvfb and Wine cannot have. A pixel's blue is its x, its green its y."""
    state = SimpleNamespace(bounds=Rect(-1920, -300, 3840, 1380), made=[], breaks_at=None)

    class FakeMss:
        def __init__(self):
            self.monitors, self.thread = [state.bounds._asdict()], threading.current_thread()
            self.grabs, self.closed = 0, False
            state.made.append(self)

        def grab(self, area):
            self.grabs += 1
            if state.breaks_at and self.grabs >= state.breaks_at:
                raise AttributeError("srcdc")
            assert self.thread is threading.current_thread()
            assert state.bounds.intersection(Rect(**area)) == Rect(**area)
            y, x = np.indices((area["height"], area["width"]))
            frame = np.dstack([x + area["left"], y + area["top"], np.full_like(x, 255), np.full_like(x, 255)])
            return SimpleNamespace(raw=bytearray(frame.astype(np.uint8).tobytes()))

        def close(self):
            self.closed = True

    monkeypatch.setattr(mss, "MSS", FakeMss)
    monkeypatch.setattr(capture.screen, "require_display", lambda: None)
    return state


def test_a_grab_shows_the_window_to_its_very_edges_from_any_thread(screen):
    witness = Witness(screen)

    def shows_window():
        return (source.grab(witness.rect)[..., :3] == BLUE).all()

    with Screen() as source:
        wait_for(shows_window, "the window to be drawn")
        for _start_by_hotkey in range(3):
            with ThreadPoolExecutor(1) as worker:
                assert worker.submit(shows_window).result()
        assert shows_window()


def test_a_frame_is_not_overwritten_by_the_next(screen):
    witness = Witness(screen)
    with Screen() as source:
        wait_for(lambda: (source.grab(witness.rect)[..., :3] == BLUE).all(), "blue")
        frame = source.grab(witness.rect)
        witness.tcl(". configure -background white")
        wait_for(lambda: (source.grab(witness.rect)[..., :3] == 255).all(), "white")
    assert (frame[..., :3] == BLUE).all()


def test_what_is_off_the_real_screen_is_black(screen):
    with Screen() as source:
        left, top, _, _ = source.bounds()
        frame = source.grab(Rect(left - 30, top - 20, 100, 50))
        assert frame.shape == (50, 100, 4)
        assert not frame[:20].any()
        assert not frame[:, :30].any()
        assert is_black(source.grab(Rect(left - 500, top, 100, 100)))


def test_a_monitor_at_negative_coordinates_is_captured(monitors):
    with Screen() as source:
        assert source.bounds() == monitors.bounds
        assert list(source.grab(BOARD)[0, 0, :2]) == [-1500 % 256, -200 % 256]
        overhanging = source.grab(Rect(-1930, -305, 20, 20))
    assert not overhanging[4, 10].any()
    assert list(overhanging[5, 10, :2]) == [-1920 % 256, -300 % 256]


def test_a_monitor_plugged_in_later_is_noticed(monitors, monkeypatch):
    beyond = Rect(2000, 0, 10, 10)
    with Screen() as source:
        assert is_black(source.grab(beyond))
        monitors.bounds = monitors.bounds._replace(width=5760)
        monkeypatch.setattr(capture.screen, "LAYOUT_LIFETIME_S", -1)
        assert not is_black(source.grab(beyond))


def test_an_mss_that_breaks_at_its_50th_grab_is_replaced(monitors):
    monitors.breaks_at, area = 50, Rect(0, 0, 8, 8)
    with Screen() as source:
        for _ in range(49):
            source.grab(area)
        with pytest.raises(CaptureError, match="could not capture"):
            source.grab(area)
        assert not is_black(source.grab(area))
        assert [made.closed for made in monitors.made] == [True, False]


def test_threads_that_have_ended_leave_no_mss_open(monitors):
    with Screen() as source:
        for _ in range(5):
            with ThreadPoolExecutor(1) as worker:
                worker.submit(source.grab, BOARD).result()
        assert [made.closed for made in monitors.made] == [True] * 4 + [False]
    assert monitors.made[-1].closed


def test_an_empty_area_is_refused(monitors):
    with Screen() as source, pytest.raises(CaptureError, match="0x10"):
        source.grab(Rect(0, 0, 0, 10))


def test_black_ignores_alpha_and_misses_no_pixel():
    frame = np.zeros((100, 100, 4), np.uint8)
    frame[..., 3] = 255
    assert is_black(frame)
    frame[37, 53, 1] = 40
    assert not is_black(frame)
