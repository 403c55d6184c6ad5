from dataclasses import replace

import pytest

from capture import Rect, Window
from swappilot.devices.game_window import GameWindow
from swappilot.devices.window_choice import binding_for, bound_windows, chosen_window, describe
from swappilot.errors import BadInputError

GAME = Window(1, "雷电模拟器", "LDPlayerMainFrame", "dnplayer.exe", 10)
SECOND = replace(GAME, handle=2, title="雷电模拟器-1")
BROWSER = Window(3, "雷电模拟器 - Chrome", "Chrome_WidgetWin_1", "chrome.exe", 30)
TERMINAL = Window(4, "swappilot play --window 雷电", "ConsoleWindowClass", "cmd.exe", 40)


class Desktop:
    def __init__(self, *windows):
        self.open = list(windows)

    def windows(self):
        return self.open

    def client_rect(self, handle):
        return Rect(handle, 0, 9, 9) if any(window.handle == handle for window in self.open) else None

    def is_showing(self, handle):
        return True


def test_a_whole_title_wins_over_a_part():
    assert chosen_window(Desktop(BROWSER, SECOND, GAME), "雷电模拟器") == GAME


def test_the_terminal_that_shows_the_command_is_not_the_game():
    assert chosen_window(Desktop(TERMINAL, GAME), "雷电") == GAME


def test_several_matches_are_asked_about_or_listed():
    assert chosen_window(Desktop(GAME, SECOND), "雷电", ask=lambda windows: windows[1]) == SECOND
    with pytest.raises(BadInputError, match=r"(?s)2 windows match.*模拟器-1"):
        chosen_window(Desktop(GAME, SECOND), "雷电")


@pytest.mark.parametrize(
    "change", [{"title": "天天爱消除"}, {"class_name": "New"}, {"title": "x", "class_name": "y"}]
)
def test_an_emulator_is_known_again_after_a_change(change):
    changed = replace(GAME, handle=9, **change)
    assert bound_windows(binding_for(GAME), [BROWSER, changed]) == [changed]


def test_another_instance_does_not_take_the_place_of_a_closed_one():
    desktop = Desktop(GAME, SECOND)
    game = GameWindow(desktop, GAME, None)
    desktop.open = [SECOND]
    game.search()
    assert not game.is_open
    desktop.open = [SECOND, replace(GAME, handle=5)]
    game.search()
    assert game.window.handle == 5


def test_a_title_cannot_steer_the_terminal():
    assert "\x1b" not in describe(replace(GAME, title="\x1b[2J"))
