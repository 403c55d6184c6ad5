import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from actuator import InputError, Mouse
from tests.waiting import wait_for
from tests.witness import Witness

CLICK = [("press", 1), ("release", 1)]
HOLDER = """
import actuator, sys, threading, time
actuator.release_on_termination()

def hold():
    with actuator.Mouse() as mouse:
        mouse.move(200, 200)
        mouse.press()
        while True:
            mouse.move(200, 200)

if sys.argv[1] == "main":
    hold()
threading.excepthook = lambda _: None
threading.Thread(target=hold, daemon=True).start()
exec(sys.stdin.readline())
"""


@pytest.fixture
def witness(screen):
    return Witness(screen)


@pytest.fixture
def user_moves(screen):
    """Moves the pointer as a hand would: behind the Mouse's back."""

    def move(x, y):
        if sys.platform == "win32":
            import ctypes

            ctypes.WinDLL("user32").SetCursorPos(x, y)
        else:
            screen.xdotool("mousemove", x, y)

    move(600, 500)
    yield move
    move(600, 500)


def start_holder(screen, witness, thread):
    holder = screen.start(sys.executable, "-c", HOLDER, thread, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    assert witness.buttons(1) == [("press", 1)]
    return holder


def test_a_drag_from_a_worker_thread_reaches_another_program_with_no_pauses(witness, monkeypatch):
    def drag():
        with Mouse() as mouse, monkeypatch.context() as patch:
            patch.setattr(time, "sleep", None)
            mouse.move(150, 180)
            mouse.press()
            mouse.move(250, 220)
            mouse.release()

    with witness.busy(), ThreadPoolExecutor(1) as worker:
        worker.submit(drag).result()
    witness.buttons(2)
    assert witness.events == [("press", 1, 150, 180), ("release", 1, 250, 220)]


@pytest.mark.x11
def test_a_drag_ends_where_it_was_sent_though_a_slow_window_manager_holds_the_pointer(witness):
    from Xlib import X
    from Xlib.display import Display

    manager = Display()
    manager.screen().root.grab_button(
        1, X.AnyModifier, False, X.ButtonPressMask, X.GrabModeSync, X.GrabModeAsync, X.NONE, X.NONE
    )
    manager.sync()
    with Mouse() as mouse:
        mouse.move(150, 180)
        mouse.press()
        mouse.move(250, 220)
        mouse.release()
        assert mouse.position() == (150, 180)
        manager.allow_events(X.ReplayPointer, X.CurrentTime)
        manager.sync()
        witness.buttons(2)
        assert witness.events == [("press", 1, 150, 180), ("release", 1, 250, 220)]
        assert mouse.position() == (250, 220)
    manager.close()


def test_a_press_lands_where_it_was_aimed_though_the_user_pushed_the_pointer(witness, user_moves):
    with witness.busy(), Mouse() as mouse:
        mouse.move(150, 180)
        user_moves(350, 280)
        mouse.press()
    witness.buttons(2)
    assert witness.events[0] == ("press", 1, 150, 180)


def test_in_a_corner_it_will_not_move_or_press_but_does_release(witness, user_moves):
    with Mouse() as mouse:
        mouse.move(200, 200)
        mouse.press()
        witness.buttons(1)
        with witness.busy():
            assert not mouse.in_fail_safe_corner()
            user_moves(0, 0)
            assert mouse.in_fail_safe_corner()
            for act in (lambda: mouse.move(200, 200), mouse.press):
                with pytest.raises(InputError, match="corner"):
                    act()
            mouse.release()
            assert mouse.position() == (0, 0)
        assert witness.buttons(2) == CLICK


def test_an_error_releases_the_button(witness):
    with pytest.raises(ZeroDivisionError), Mouse() as mouse:
        mouse.move(200, 200)
        mouse.press()
        raise ZeroDivisionError
    assert witness.buttons(2) == CLICK


def test_the_program_ending_under_a_dragging_thread_releases_the_button(screen, witness):
    holder = start_holder(screen, witness, "worker")
    holder.communicate("sys.exit(3)\n", timeout=30)
    assert witness.buttons(2) == CLICK


@pytest.mark.x11
@pytest.mark.parametrize("thread", ["main", "worker"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_in_mid_call_releases_the_button(screen, witness, name, thread):
    holder = start_holder(screen, witness, thread)
    holder.send_signal(signal.Signals[name])
    assert holder.wait(30) != 0
    assert witness.buttons(2) == CLICK


@pytest.mark.x11
def test_ctrl_z_releases_the_button_before_stopping(screen, witness):
    holder = start_holder(screen, witness, "main")
    holder.send_signal(signal.SIGTSTP)
    wait_for(lambda: psutil.Process(holder.pid).status() == psutil.STATUS_STOPPED, "it to stop")
    assert witness.buttons(2) == CLICK
    holder.send_signal(signal.SIGCONT)


@pytest.mark.win32
def test_a_closed_console_releases_the_button(screen, witness):
    holder = start_holder(screen, witness, "worker")
    # As the console does it: CtrlRoutine runs the handlers for CTRL_CLOSE_EVENT, then ends the process.
    holder.communicate(
        "import ctypes; ctypes.WinDLL('kernelbase').CtrlRoutine(2); time.sleep(60)\n", timeout=30
    )
    assert witness.buttons(2) == CLICK


@pytest.mark.x11
def test_a_button_that_the_user_holds_is_left_alone(xvfb, witness):
    xvfb.xdotool("mousemove", 200, 200, "mousedown", 1)
    with Mouse() as mouse:
        mouse.release()
    xvfb.xdotool("click", 3)
    assert witness.buttons(3) == [("press", 1), ("press", 3), ("release", 3)]


@pytest.mark.x11
def test_on_a_left_handed_x11_pointer_a_drag_is_still_the_primary_button(xvfb, witness):
    from Xlib.display import Display

    display = Display()
    display.set_pointer_mapping([3, 2, 1, *display.get_pointer_mapping()[3:]])
    display.close()
    xvfb.xdotool("mousemove", 200, 200)
    with Mouse() as mouse:
        mouse.press()
    assert witness.buttons(2) == CLICK


@pytest.mark.win32
def test_with_swapped_buttons_it_releases_the_one_that_it_pressed(witness, monkeypatch):
    from actuator import win32

    # Wine does not swap, so the physical right button arrives as itself.
    with Mouse() as mouse:
        mouse.move(200, 200)
        with monkeypatch.context() as patch:
            patch.setattr(win32.user32, "GetSystemMetrics", lambda index: index == 23)
            mouse.press()
    assert witness.buttons(2) == [("press", 3), ("release", 3)]


@pytest.mark.x11
def test_when_the_display_closes_moving_fails_clearly_and_releasing_is_quiet(xvfb):
    with Mouse() as mouse:
        mouse.press()
        xvfb.__exit__()
        with pytest.raises(InputError):
            mouse.move(200, 200)
        mouse.release()


@pytest.mark.x11
def test_no_display_is_one_clear_error():
    with pytest.raises(InputError, match="DISPLAY"), Mouse():
        pass
