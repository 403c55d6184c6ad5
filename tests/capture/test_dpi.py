"""The first DPI call in a process wins, so each order of imports needs a process of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.win32

PER_MONITOR = "2"
ASK_PROCESS = (
    "v = ctypes.c_int(); ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(v)); print(v.value)"
)
ASK_THREAD = (
    "u = ctypes.WinDLL('user32'); u.GetThreadDpiAwarenessContext.restype = ctypes.c_void_p;"
    "print(u.GetAwarenessFromDpiAwarenessContext(ctypes.c_void_p(u.GetThreadDpiAwarenessContext())))"
)


def python(*lines):
    code = "\n".join(["import ctypes, threading", *lines])
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stderr == ""
    return result.stdout.strip()


def test_pyautogui_alone_settles_for_less():
    assert python("import pyautogui", ASK_PROCESS) != PER_MONITOR


@pytest.mark.parametrize("first", ["capture", "actuator", "swappilot.cli.commands.play"])
def test_whichever_of_ours_is_imported_first_the_process_is_per_monitor_aware(first):
    assert python(f"import {first}, pyautogui, mss", "mss.MSS()", ASK_PROCESS) == PER_MONITOR


@pytest.mark.parametrize(
    "use",
    [
        "with capture.Screen() as screen: screen.bounds()",
        "with capture.open_desktop() as desktop: desktop.window_at(5, 5)",
        "with actuator.Mouse() as mouse: mouse.position()",
    ],
)
def test_after_pyautoguis_weak_call_each_thread_still_gets_real_pixels(use):
    program = ["import pyautogui, actuator, capture", "def work():", f" {use}", f" {ASK_THREAD}"]
    assert python(*program, "threading.Thread(target=work).start()") == PER_MONITOR
