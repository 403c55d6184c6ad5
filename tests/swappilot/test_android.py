"""Through a real adb server of our own, to stand-ins that show the practice game."""

import json
import os
import struct
import threading
from contextlib import contextmanager

import pytest

from capture import CaptureError, decode_screencap
from fixtures.android import StandInPhone, adb_server, stand_in_scrcpy
from fixtures.faults import practice_profile
from swappilot.cli import main
from swappilot.devices import Speed
from swappilot.devices.android import finding, phone
from swappilot.profiles import Keeper, store
from swappilot.session import Controls, Notice, Plan, Settings, State, live, live_session
from tests.waiting import wait_for

pytestmark = pytest.mark.linux
SMALL = (384, 640)


@pytest.fixture(autouse=True)
def private_adb(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "emulator_ports", dict)
    monkeypatch.setattr(live, "is_ocr_installed", lambda: False)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.defpath}")
    with adb_server(tmp_path) as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield


@pytest.fixture
def device():
    with StandInPhone(size=SMALL, frame_s=0.1, touch_s=0.05) as stand_in:
        yield stand_in


@contextmanager
def playing(device):
    controls, plan = Controls(playing=True), Plan(Keeper(practice_profile()), serial=device.serial)
    with live_session(plan, Settings(), controls) as session:
        thread = threading.Thread(target=session.run)
        thread.start()
        try:
            yield session
        finally:
            controls.quit()
            thread.join()
    wait_for(lambda: not device.is_finger_down, "the finger to lift")
    assert device.files == {}


def wait_for_swaps(device, more=2):
    wanted = device.game.tally.swaps + more
    wait_for(lambda: device.game.tally.swaps >= wanted, "swaps")


def run_json(capsys, *words):
    status = main([*words, "--json"])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "header", [struct.pack("<3I", 2, 1, 1), b"a warning\n" + struct.pack("<4I", 2, 1, 2, 0)]
)
def test_a_screenshot_is_read_with_either_header_and_after_a_warning(header):
    assert decode_screencap(header + bytes(range(8))).tolist() == [[[2, 1, 0, 3], [6, 5, 4, 7]]]
    with pytest.raises(CaptureError):
        decode_screencap(header + bytes(5))


def test_an_emulator_is_found_and_named_with_no_port_typed(device, monkeypatch, capsys):
    monkeypatch.setattr(finding, "emulator_ports", lambda: {device.daemon.port: "MuMu 1"})
    [listed] = run_json(capsys, "devices")[1]["devices"]
    assert (listed["serial"], listed["name"]) == (device.serial, "MuMu 1 (Stand in)")


def test_bluestacks_ports_come_from_its_file(tmp_path, monkeypatch):
    (tmp_path / "BlueStacks_nxt").mkdir()
    lines = 'bst.instance.Pie64.display_name="小号"\r\nbst.instance.Pie64.status.adb_port="51234"\r\n'
    (tmp_path / "BlueStacks_nxt/bluestacks.conf").write_bytes(lines.encode("utf-8-sig"))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    assert finding._bluestacks_ports() == {51234: "BlueStacks: 小号"}


def test_a_device_that_is_unknown_or_unauthorised_gets_its_fix(device, capsys):
    status, answer = run_json(capsys, "play", "--device", "a; reboot $(b)")
    assert (status, "USB debugging" in answer["error"]) == (2, True)
    device.daemon.is_authorised = False
    status, answer = run_json(capsys, "play", "--device", device.serial)
    assert (status, "tap Allow" in answer["error"]) == (1, True)


def test_it_calibrates_examines_and_plays_with_no_display(device, capsys):
    assert len(run_json(capsys, "calibrate", "--device", device.serial, "--yes")[1]["cells"]) == 7
    status, answer = run_json(capsys, "doctor", "--device", device.serial)
    checks = {check["check"]: check for check in answer["checks"]}
    assert (status, checks["board"]["ok"], "install scrcpy" in checks["speed"]["fix"]) == (0, True, True)
    assert device.touches == []
    device.game.restart()
    assert run_json(capsys, "play", "--device", device.serial, "--seconds", "0.1")[1]["stopped"]
    assert len(store.saved_names()) == 1


def test_a_profile_made_on_a_window_plays_and_stays_bound_to_it(device):
    with playing(device) as session:
        wait_for_swaps(device)
    assert (Notice.SPEED, Speed.PLAIN) in session.status.notices
    assert session._view.game.profile.window == practice_profile().window


@pytest.mark.parametrize("app", ["com.android.vending", None])
def test_nothing_is_touched_in_another_app_or_on_the_lock_screen(device, app):
    with playing(device) as session:
        wait_for_swaps(device, 1)
        game, device.app = device.app, app
        wait_for(lambda: session.status.state is State.DEVICE_AWAY, "the pause")
        device.app = game
        wait_for_swaps(device)
    assert sum(each != game for _, each in device.touches) <= 1


@pytest.mark.parametrize("version", [None, "3.3.4", "4.1"])
def test_play_goes_on_after_a_rotation_and_a_dropped_connection(device, version, tmp_path):
    if version:
        stand_in_scrcpy(tmp_path, version)
    with playing(device) as session:
        for fault in (device.rotate, device.daemon.drop, lambda: None):
            wait_for_swaps(device)
            fault()
    assert (Notice.SPEED, Speed.VIDEO if version else Speed.PLAIN) in session.status.notices


@pytest.mark.parametrize(("broken", "speed"), [("has_video", Speed.TOUCH), ("has_scrcpy", Speed.PLAIN)])
def test_a_failing_scrcpy_gives_way_to_the_next_speed(device, broken, speed, tmp_path):
    stand_in_scrcpy(tmp_path, "3.3.4")
    setattr(device, broken, False)
    with playing(device) as session:
        wait_for_swaps(device)
    assert [detail for notice, detail in session.status.notices if notice is Notice.SPEED] == [speed]


def test_a_finger_that_a_dropped_connection_leaves_down_is_lifted(device, tmp_path):
    stand_in_scrcpy(tmp_path, "4.1")
    with phone.open_android(device.serial, with_touch=True) as opened:
        opened.pointer.press()
        wait_for(lambda: device.is_finger_down, "the finger")
        device.daemon.drop()
        wait_for(lambda: not device.is_finger_down, "the finger to lift")
