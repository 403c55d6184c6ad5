import sys
import threading

import pytest

from actuator import Hotkeys, InputError, Mouse, check_key
from tests.waiting import wait_for
from tests.witness import Witness

VIRTUAL_KEYS = {
    "F8": 0x77,
    "F9": 0x78,
    "ctrl": 0x11,
    "shift": 0x10,
    "p": 0x50,
    "Num_Lock": 0x90,
    "Caps_Lock": 0x14,
}


@pytest.fixture
def tap(screen):
    """Presses real keys, at another program's window."""
    Witness(screen)

    def press_and_release(chord):
        if sys.platform != "win32":
            screen.xdotool("key", chord)
            return
        import ctypes

        codes = [VIRTUAL_KEYS[name] for name in chord.split("+")]
        for code, key_up in [(code, 0) for code in codes] + [(code, 2) for code in reversed(codes)]:
            ctypes.WinDLL("user32").keybd_event(code, 0, key_up, 0)

    return press_and_release


class Listener(Hotkeys):
    """Notes its keys. Tests end on F9, so that whatever came before it has been heard."""

    def __init__(self, *keys):
        self.heard = []
        super().__init__({key: lambda key=key: self.heard.append(key) for key in keys})

    def until_f9(self):
        wait_for(lambda: "F9" in self.heard, f"F9, having heard {self.heard}")
        return self.heard[:-1]


def test_each_press_of_exactly_that_chord_is_heard_once(tap):
    with Listener("F8", "Ctrl + Shift + P", "F9") as keys:
        assert keys.taken == []
        for chord in ("F8", "ctrl+p", "ctrl+shift+p", "shift+F8", "F8", "F9"):
            tap(chord)
        assert keys.until_f9() == ["F8", "Ctrl + Shift + P", "F8"]


def test_keys_are_heard_with_num_lock_and_caps_lock_on(tap):
    with Listener("F8", "F9") as keys:
        for chord in ("Num_Lock", "F8", "Caps_Lock", "F8", "Num_Lock", "F8", "Caps_Lock", "F9"):
            tap(chord)
        assert keys.until_f9() == ["F8"] * 3


def test_keys_are_heard_in_mid_drag(tap):
    with Listener("F8", "F9") as keys, Mouse() as mouse:
        mouse.move(200, 200)
        mouse.press()
        tap("F8")
        tap("F9")
        assert keys.until_f9() == ["F8"]


@pytest.mark.x11
def test_a_held_key_does_not_repeat(xvfb):
    with Listener("F8", "F9") as keys:
        xvfb.xdotool("keydown", "F8", "sleep", 1, "keyup", "F8", "key", "F9")
        assert keys.until_f9() == ["F8"]


def test_a_taken_key_is_reported_the_others_work_and_leaving_frees_it(tap):
    with Listener("F8") as other, Listener("F8", "F9", "f9") as keys:
        assert keys.taken == ["F8", "f9"]
        tap("F8")
        tap("F9")
        assert keys.until_f9() == []
        wait_for(lambda: other.heard, "the other program to keep its key")
    with Listener("F8", "F9") as keys:
        assert keys.taken == []


def test_a_failing_callback_is_reported_and_the_stop_key_still_works(tap, monkeypatch):
    reported, stopped = [], threading.Event()
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    with Hotkeys({"F8": lambda: 1 / 0, "F9": stopped.set}):
        tap("F8")
        tap("F9")
        wait_for(stopped.is_set, "F9")
    assert reported == [ZeroDivisionError]


@pytest.mark.x11
def test_a_key_that_the_keyboard_lacks_is_reported(xvfb):
    with Listener("F24") as keys:
        assert keys.taken == ["F24"]


@pytest.mark.x11
def test_no_display_is_one_clear_error():
    with pytest.raises(InputError, match="DISPLAY"), Listener("F8"):
        pass


@pytest.mark.parametrize("text", ["", "F25", "ctrl", "ctrl+", "hyper+F8", "F8+F9", "暂停"])
def test_what_is_no_hotkey_is_quoted_with_an_example(text):
    with pytest.raises(ValueError, match="like F8") as refusal:
        check_key(text)
    assert repr(text) in str(refusal.value)
