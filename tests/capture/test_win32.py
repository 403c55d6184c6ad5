"""Windows alone. Wine has no cloaking and no elevation, so there Windows' answers are stood in for."""

import os

import pytest

from capture import open_desktop, stay_awake
from tests.capture.test_desktop import INSIDE, find, lay_over
from tests.waiting import wait_for
from tests.witness import Witness

pytestmark = pytest.mark.win32


@pytest.fixture
def win32():
    from capture import win32

    return win32


@pytest.fixture
def desktop(screen):
    with open_desktop() as opened:
        yield opened


@pytest.fixture
def game(screen, desktop):
    Witness(screen, "game")
    return find(desktop, "game")


def test_a_click_through_overlay_is_not_listed_and_covers_nothing(screen, desktop, game, win32):
    Witness(screen, "overlay", "500x400+50+50", setup="wm attributes . -alpha 0.3 -topmost 1")
    overlay = find(desktop, "overlay")
    wait_for(lambda: desktop.window_at(*INSIDE) == overlay.handle, "the overlay")
    style = win32.user32.GetWindowLongW(overlay.handle, win32.GWL_EXSTYLE)
    win32.user32.SetWindowLongW(overlay.handle, win32.GWL_EXSTYLE, style | win32.WS_EX_TRANSPARENT)
    wait_for(lambda: desktop.window_at(*INSIDE) == game.handle, "clicks to pass through")
    assert overlay not in desktop.windows()


def test_a_cloaked_window_is_neither_listed_nor_showing(desktop, game, win32, monkeypatch):
    def cloak_game(handle, attribute, answer, _size):
        answer._obj.value = handle == game.handle and attribute == 14

    monkeypatch.setattr(win32.dwmapi, "DwmGetWindowAttribute", cloak_game)
    assert not desktop.is_showing(game.handle)
    assert game not in desktop.windows()


@pytest.mark.parametrize(
    ("game_is", "we_are", "outranked"),
    [
        ("elevated", "plain", True),
        ("closed to us", "plain", True),
        ("elevated", "elevated", False),
        ("closed to us", "elevated", False),
        ("plain", "plain", False),
    ],
)
def test_only_an_elevated_window_outranks_a_plain_us(
    desktop, game, win32, monkeypatch, game_is, we_are, outranked
):
    rights, asked = {game.pid: game_is, os.getpid(): we_are}, []
    open_token = win32.advapi32.OpenProcessToken

    def open_unless_closed(process, access, token):
        asked.append(rights[win32.kernel32.GetProcessId(process)])
        if asked[-1] == "closed to us":
            win32.ctypes.set_last_error(5)
            return False
        return open_token(process, access, token)

    def tell_elevation(_token, _question, answer, *_):
        answer._obj.value = asked[-1] == "elevated"

    monkeypatch.setattr(win32.advapi32, "OpenProcessToken", open_unless_closed)
    monkeypatch.setattr(win32.advapi32, "GetTokenInformation", tell_elevation)
    assert desktop.outranks_us(game.handle) == outranked


def test_asking_about_windows_leaks_no_handle(desktop, game, win32, monkeypatch):
    opened, closed = [], []
    open_process, close = win32.kernel32.OpenProcess, win32.kernel32.CloseHandle
    monkeypatch.setattr(
        win32.kernel32, "OpenProcess", lambda *a: opened.append(open_process(*a)) or opened[-1]
    )
    monkeypatch.setattr(win32.kernel32, "CloseHandle", lambda handle: closed.append(handle) or close(handle))
    desktop.windows()
    assert closed == [handle for handle in opened if handle] != []


def test_the_display_and_the_system_are_kept_awake_only_meanwhile(win32):
    def state():
        before = win32.kernel32.SetThreadExecutionState(0x80000000)
        win32.kernel32.SetThreadExecutionState(before)
        return before & 0x3

    win32.kernel32.SetThreadExecutionState(0x80000000)
    with stay_awake():
        assert state() == 0x3
    assert state() == 0


def test_a_see_through_dialog_that_disables_the_game_covers_it(screen, desktop):
    witness = Witness(screen, "game")
    game = find(desktop, "game")
    lay_over(witness, desktop, game, alpha=0.5, shrink_px=0)
    wait_for(lambda: desktop.window_at(*INSIDE) == game.handle, "the overlay to be passed over")
    witness.tcl("wm attributes . -disabled 1")
    assert desktop.window_at(*INSIDE) not in (game.handle, None)
