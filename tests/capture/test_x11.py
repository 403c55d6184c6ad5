import json
import os
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from capture import CaptureError, NoDisplayError, Rect, Screen, has_display, open_desktop, stay_awake
from fixtures.virtual_screen import VirtualScreen
from tests.waiting import wait_for
from tests.witness import Witness

pytestmark = pytest.mark.x11


@pytest.fixture
def display(xvfb):
    from Xlib.display import Display

    with closing(Display()) as connection:
        yield connection


@pytest.mark.parametrize("name", [None, "", "nonsense"])
def test_no_display_is_one_clear_error(name, monkeypatch):
    if name is not None:
        monkeypatch.setenv("DISPLAY", name)
    assert not has_display()
    for opening in (Screen, open_desktop, stay_awake):
        with pytest.raises(NoDisplayError, match="DISPLAY"), opening():
            pass


def test_a_display_that_closes_gives_a_capture_error(monkeypatch):
    with VirtualScreen(window_manager=False) as virtual:
        monkeypatch.setenv("DISPLAY", virtual.env["DISPLAY"])
        monkeypatch.setenv("XAUTHORITY", virtual.env["XAUTHORITY"])
        with Screen() as source, open_desktop() as desktop, stay_awake():
            source.grab(Rect(0, 0, 10, 10))
            virtual.__exit__()
            with pytest.raises(CaptureError):
                source.grab(Rect(0, 0, 10, 10))
            for _ in range(2):
                with pytest.raises(CaptureError, match="display"):
                    desktop.windows()


@pytest.mark.parametrize(
    "use", ["capture.open_desktop()", "actuator.Mouse()", "actuator.Hotkeys({'F8': id})"]
)
def test_neither_an_authority_file_nor_tkinter_is_needed_and_nothing_is_printed(xvfb, tmp_path, use):
    environment = {name: value for name, value in xvfb.env.items() if name != "XAUTHORITY"}
    code = f"import sys; sys.modules['tkinter'] = None; import actuator, capture\nwith {use}: print('{{}}')"
    result = xvfb.run(sys.executable, "-c", code, env=environment | {"HOME": str(tmp_path)})
    assert (json.loads(result.stdout), result.stderr) == ({}, "")


def test_a_window_names_its_class_and_program_and_an_old_style_title_is_read(xvfb, display):
    from Xlib import Xatom

    window = display.screen().root.create_window(0, 0, 90, 90, 0, 0)
    window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, "Café".encode("latin-1"))
    window.change_property(Xatom.WM_CLASS, Xatom.STRING, 8, b"phone\0scrcpy\0")
    window.change_property(display.get_atom("_NET_WM_PID"), Xatom.CARDINAL, 32, [os.getpid()])
    window.map()
    display.sync()
    with open_desktop() as desktop:
        [found] = wait_for(desktop.windows, "the window")
    assert (found.title, found.emulator, found.pid) == ("Café", "scrcpy", os.getpid())
    assert found.program == Path(sys.executable).resolve().name


def test_a_window_on_another_workspace_is_not_showing(xvfb):
    Witness(xvfb)
    with open_desktop() as desktop:
        [window] = wait_for(desktop.windows, "the window")
        xvfb.xdotool("set_desktop", 1)
        wait_for(lambda: not desktop.is_showing(window.handle), "the workspace to change")
        assert desktop.windows() == [window]


def test_an_invisible_window_that_takes_clicks_covers_the_game(xvfb, display):
    from Xlib import X

    Witness(xvfb)
    with open_desktop() as desktop:
        [window] = wait_for(desktop.windows, "the window")
        shield = display.screen().root.create_window(
            0, 0, 500, 500, 0, 0, X.InputOnly, override_redirect=True
        )
        shield.map()
        display.sync()
        assert desktop.window_at(200, 200) == shield.id
        assert desktop.windows() == [window]


def test_a_click_through_overlay_does_not_cover_the_game(xvfb, display):
    from Xlib.protocol import rq

    class SetInputShapeToNothing(rq.Request):  # The two Xlib distributions spell this request differently.
        _request = rq.Struct(
            rq.Card8("opcode"), rq.Opcode(1), rq.RequestLength(), rq.Pad(1), rq.Card8("kind"), rq.Pad(2),
            rq.Window("window"), rq.Pad(4),
        )  # fmt: skip

    Witness(xvfb)
    with open_desktop() as desktop:
        [window] = wait_for(desktop.windows, "the window")
        overlay = display.screen().root.create_window(0, 0, 500, 500, 0, 0, override_redirect=True)
        overlay.map()
        display.sync()
        assert desktop.window_at(200, 200) == overlay.id
        opcode = display.query_extension("SHAPE").major_opcode
        SetInputShapeToNothing(display=display.display, opcode=opcode, kind=2, window=overlay)
        display.sync()
        assert desktop.window_at(200, 200) == window.handle


def test_the_desktop_still_answers_after_ctrl_c_in_mid_request(xvfb, monkeypatch):
    Witness(xvfb)
    with open_desktop() as desktop:
        [window] = wait_for(desktop.windows, "the window")
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr("select.select", lambda *_: signal.default_int_handler(signal.SIGINT, None))
            desktop.client_rect(window.handle)
        assert desktop.is_showing(window.handle)


def test_the_screen_saver_is_held_off_and_then_let_be(xvfb, display):
    from Xlib import X

    def saver_is_on():
        return not (source.grab(witness.rect)[..., 0] == 255).all()

    witness, idle_s = Witness(xvfb, colour="white"), 2
    with Screen() as source:
        wait_for(lambda: not saver_is_on(), "the window to be drawn")
        display.set_screen_saver(idle_s, 0, X.DontPreferBlanking, X.AllowExposures)
        display.sync()
        with stay_awake():
            time.sleep(idle_s + 0.5)  # That nothing happens can only be seen by waiting.
            assert not saver_is_on()
        wait_for(saver_is_on, "the screen saver")
