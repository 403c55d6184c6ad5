"""Through a real adb server of our own, to stand-ins that show the practice game."""

import dataclasses
import json
import threading
from contextlib import contextmanager

import cv2
import pytest

from actuator import InputError
from fixtures.android import GAME_APP, HOME_APP, REAL_DEVICES, StandInPhone, stand_in_scrcpy
from fixtures.android.shell import MKSH
from fixtures.faults import practice_profile
from swappilot.cli import main
from swappilot.devices import Speed, open_android
from swappilot.devices.android import finding, link
from swappilot.profiles import Keeper, Keys, Pace, store
from swappilot.session import (
    Controls,
    Notice,
    Plan,
    Settings,
    State,
    live_session,
    notice_text,
    restarts,
    status_text,
)
from swappilot.session.status import Stop
from tests.waiting import wait_for

pytestmark = [pytest.mark.linux, pytest.mark.usefixtures("private_adb")]
SMALL = (384, 640)
STORE = "com.android.vending"


@pytest.fixture
def device():
    with StandInPhone(size=SMALL, frame_s=0.1, touch_s=0.05) as stand_in:
        yield stand_in


@contextmanager
def playing(device, settings=None):
    controls, plan = Controls(playing=True), Plan(Keeper(practice_profile()), serial=device.serial)
    with live_session(plan, settings or Settings(), controls) as session:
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


def examined(capsys, device):
    status, answer = run_json(capsys, "doctor", "--device", device.serial)
    return status, {check["check"]: check for check in answer["checks"]}


def change(device, **settings):
    for name, value in settings.items():
        assert hasattr(device, name)
        setattr(device, name, value)


def speeds(session):
    return [detail for notice, detail in session.status.notices if notice is Notice.SPEED]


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
    status, checks = examined(capsys, device)
    assert (status, checks["board"]["ok"], "install scrcpy" in checks["speed"]["fix"]) == (0, True, True)
    assert device.touches == []
    device.game.restart()
    assert run_json(capsys, "play", "--device", device.serial, "--seconds", "0.1")[1]["stopped"]
    assert len(store.saved_names()) == 1


def test_a_profile_made_on_a_window_plays_and_stays_bound_to_it(device):
    with playing(device) as session:
        wait_for_swaps(device)
    assert (Notice.SPEED, Speed.PLAIN) in session.status.notices
    assert "administrator" not in status_text(
        dataclasses.replace(session.status, stopped=Stop.IGNORED), Keys()
    )
    assert session._view.game.profile.window == practice_profile().window


@pytest.mark.parametrize(
    ("app", "settings"),
    [(STORE, {"frozen_app": GAME_APP, "is_miui": True, "lacks": ("dumpsys window ",)}), (None, {})],
)
def test_nothing_is_touched_in_another_app_or_on_the_lock_screen(device, app, settings):
    change(device, **settings)
    with playing(device) as session:
        wait_for_swaps(device, 1)
        game, device.app = device.app, app
        wait_for(lambda: session.status.state is State.DEVICE_AWAY, "the pause")
        device.app = game
        wait_for_swaps(device)
    assert sum(each != game for _, each in device.touches) <= 1


@pytest.mark.parametrize("version", [None, "3.3.4", "5.0.1"])
def test_play_goes_on_after_a_rotation_and_a_dropped_connection(device, version, tmp_path):
    if version:
        stand_in_scrcpy(tmp_path, version)
    device.panel = (480, 800)
    with playing(device) as session:
        for fault in (device.rotate, device.daemon.drop, lambda: None):
            wait_for_swaps(device)
            fault()
    assert (Notice.SPEED, Speed.VIDEO if version else Speed.PLAIN) in session.status.notices


@pytest.mark.parametrize(
    ("version", "fault", "speed"),
    [
        ("5.0.1", {"has_video": False, "panel": (480, 800)}, Speed.TOUCH),
        ("3.3.4", {"has_scrcpy": False}, Speed.PLAIN),
        ("6.0", {"scrcpy_is_alien": True}, Speed.PLAIN),
    ],
)
def test_a_failing_scrcpy_gives_way_to_the_next_speed(device, version, fault, speed, tmp_path):
    stand_in_scrcpy(tmp_path, version)
    change(device, **fault)
    with playing(device) as session:
        wait_for_swaps(device, 1)
    assert speeds(session) == [speed]


def test_a_finger_that_a_dropped_connection_leaves_down_is_lifted(device, tmp_path):
    stand_in_scrcpy(tmp_path, "4.1")
    with open_android(device.serial, with_touch=True) as opened:
        opened.pointer.press()
        wait_for(lambda: device.is_finger_down, "the finger")
        device.daemon.drop()
        wait_for(lambda: not device.is_finger_down, "the finger to lift")


@pytest.mark.parametrize("version", [None, "4.1"])
@pytest.mark.parametrize("name", ["Android 7 after `wm size`", "MuMu with keep-alive", "应用宝"])
def test_a_device_that_answers_as_real_ones_do_is_played_and_every_touch_is_a_swap(
    device, name, version, tmp_path
):
    if version:
        stand_in_scrcpy(tmp_path, version)
    change(device, **REAL_DEVICES[name])
    with playing(device) as session:
        wait_for_swaps(device, 1)
        assert len(device.touches) - device.game.tally.swaps <= 1  # One may be under way.
    assert {app for _, app in device.touches} == {GAME_APP}
    assert speeds(session) == [Speed.VIDEO if version else Speed.PLAIN]


@pytest.mark.parametrize("display", [0, 2])
def test_it_may_be_started_on_the_home_screen_before_the_game(device, display):
    change(device, app=HOME_APP, home_has_icons=True)
    with playing(device) as session:
        wait_for(lambda: session.status.state is State.DEVICE_AWAY, "the wait")
        change(device, display=display, app=GAME_APP)
        wait_for_swaps(device, 1)
    assert {app for _, app in device.touches} == {GAME_APP}


def test_a_slow_dumpsys_does_not_stop_play(device):
    device.dumpsys_s = 1.5
    with playing(device) as session:
        wait_for_swaps(device, 1)
        wait_for(lambda: session.status.state is State.DEVICE_AWAY or device.game.tally.swaps > 2, "swaps")
        assert session.status.state is not State.DEVICE_AWAY
    assert {each for each in device.commands if "dumpsys" in each} == {"dumpsys window displays"}


@pytest.mark.parametrize(
    "settings",
    [
        {"display": 2, "display_kind": "virtual"},
        {"pixel_format": 43},
        {"lacks": ("dumpsys", "wm", "cmd", "cat", "settings", "getprop")},
        {"panel": (540, 900), "lacks": ("wm",)},
    ],
)
def test_a_screenshot_is_of_the_game_and_in_the_pixels_of_touches(device, settings):
    change(device, **settings)
    with open_android(device.serial) as opened:
        frame = opened.grab_whole(opened.desktop.foreground())
    assert cv2.absdiff(frame.image, device.picture(device.display))[..., :3].mean() < 5


def test_a_display_that_only_scrcpy_reaches_needs_it(device, tmp_path, capsys):
    change(device, display=2, display_kind="hidden")
    assert "Install scrcpy" in run_json(capsys, "calibrate", "--device", device.serial, "--yes")[1]["error"]
    with playing(device) as session:
        assert "Install scrcpy" in notice_text(*wait_for(lambda: session.status.notices, "a warning")[0])
    stand_in_scrcpy(tmp_path, "4.1")
    assert len(run_json(capsys, "calibrate", "--device", device.serial, "--yes")[1]["cells"]) == 7


def test_a_silent_video_is_kept_while_the_screen_is_still_and_given_up_if_it_is_not(
    device, tmp_path, monkeypatch
):
    def count(word):
        return sum(word in each for each in device.commands)

    stand_in_scrcpy(tmp_path, "4.1")
    monkeypatch.setattr(link, "_COMPARE_EVERY_S", 0.2)
    device.app = HOME_APP
    with open_android(device.serial, with_touch=True) as opened:
        wait_for(lambda: count("screencap") > 1, "the silence")
        device.lacks = ("screencap",)
        assert opened.grab(opened.screen.bounds()).image.any()
        assert count("app_process") == 1
        change(device, lacks=(), video_is_stalled=True, app=GAME_APP)
        wait_for(lambda: count("app_process") == 2, "a new server")
        device.video_is_stalled = False


def test_through_a_late_video_one_touch_at_most_lands_on_a_pop_up(device, tmp_path):
    stand_in_scrcpy(tmp_path, "4.1")
    device.video_s = 0.2
    with playing(device, Settings(pace=Pace.FAST)) as session:
        wait_for_swaps(device, 2)
        with device.lock:
            before, device.pop_up_is_due = len(device.touches), True
        wait_for(lambda: not device.pop_up_is_due and session.status.sight is None, "the pop-up")
    assert len(device.touches) - before == 1


def test_after_a_drag_the_finger_waits_for_the_video(device, tmp_path):
    def is_ready_after_a_frame():
        opened.remote.accepts(opened.grab(opened.screen.bounds()))
        return opened.pointer.is_ready

    stand_in_scrcpy(tmp_path, "4.1")
    with open_android(device.serial, with_touch=True) as opened:
        wait_for(is_ready_after_a_frame, "the app to be confirmed")
        device.awake.clear()
        opened.pointer.press()
        opened.pointer.move(9, 9)
        opened.pointer.release()
        assert not is_ready_after_a_frame()
        device.awake.set()
        wait_for(is_ready_after_a_frame, "the video to catch up")


def test_one_device_under_two_serials_is_listed_and_played_once_but_a_clone_is_another(
    device, monkeypatch, capsys
):
    with StandInPhone(size=SMALL) as clone:
        clone.android_id = device.android_id
        serials = [device.serial, device.another_serial(), clone.serial]
        ports = {int(serial.partition(":")[2]): "MuMu" for serial in serials}
        monkeypatch.setattr(finding, "emulator_ports", lambda: ports)
        listed = {each["serial"] for each in run_json(capsys, "devices")[1]["devices"]}
        assert (len(listed), clone.serial in listed) == (2, True)
        with open_android(serials[0], with_touch=True), open_android(clone.serial, with_touch=True):
            status, answer = run_json(capsys, "play", "--device", serials[1], "--seconds", "1")
            assert (status, "already playing" in answer["error"]) == (1, True)
        with open_android(serials[1], with_touch=True) as opened:
            assert opened.pointer


def test_an_emulator_with_adb_off_is_said_to_have_it_off(device, monkeypatch, capsys):
    device.is_adb_on = False
    monkeypatch.setattr(finding, "emulator_ports", lambda: {device.daemon.port: "BlueStacks"})
    assert "ADB is off" in run_json(capsys, "devices")[1]["devices"][0]["fix"]
    assert "ADB is off" in run_json(capsys, "play", "--device", device.serial)[1]["error"]
    assert "ADB is off" in examined(capsys, device)[1]["device"]["fix"]


@pytest.mark.parametrize(("version", "is_miui"), [(None, True), (None, False), ("4.1", False)])
def test_refused_touches_end_play_with_the_switch_to_turn(device, version, is_miui, tmp_path, capsys):
    if version:
        stand_in_scrcpy(tmp_path, version)
    change(device, refuses_touch=True, is_miui=is_miui)
    status, answer = run_json(capsys, "play", "--device", device.serial, "--now", "--seconds", "30")
    assert (status, "USB debugging (Security settings)" in answer["error"]) == (1, True)


def test_other_errors_of_input_are_quoted_if_they_last(device):
    device.lacks = ("input",)
    with open_android(device.serial, with_touch=True) as opened:
        opened.pointer.stroke((9, 9), (9, 9), 0)
        opened.pointer.stroke((9, 9), (9, 9), 0)
        with pytest.raises(InputError, match="input: inaccessible or not found"):
            opened.pointer.stroke((9, 9), (9, 9), 0)


@pytest.mark.parametrize(
    ("fault", "check", "fix"),
    [
        ({"refuses_touch": True}, "touch", "Security settings"),
        ({"is_black": True}, "frame", "renderer"),
        ({"app": None}, "app", "Unlock"),
        ({"has_scrcpy": False}, "speed", "renderer"),
    ],
)
def test_each_of_doctors_checks_can_fail(device, fault, check, fix, tmp_path, capsys):
    stand_in_scrcpy(tmp_path, "4.1")
    change(device, touch_s=0, frame_s=0, **fault)
    status, checks = examined(capsys, device)
    assert (status, [name for name in checks if checks[name]["ok"] is False]) == (1, [check])
    assert fix in checks[check]["fix"]


@pytest.mark.skipif(MKSH is None, reason="needs mksh")
def test_a_touch_is_waited_for_though_the_shell_echoes_its_command(device):
    with open_android(device.serial, with_touch=True) as opened:
        for count in (1, 2):
            opened.pointer.stroke((100, 300), (150, 300), 0.1)
            assert (len(device.touches), device.is_finger_down) == (count, False)


def test_over_adb_a_crash_and_a_hang_are_mended_and_another_app_is_left_alone(device, monkeypatch):
    for name in ("_GONE_S", "_LOADING_S"):
        monkeypatch.setattr(restarts, name, 0.7)
    with playing(device, Settings(restarts=True)) as session:

        def play_on():
            confirmed = session.status.confirmed
            wait_for(lambda: session.status.confirmed > confirmed + 1, "swaps", 60)
            return [command.split()[1] for command in device.commands if command.startswith("am ")]

        play_on()
        device.app = STORE
        wait_for(lambda: session.status.state is State.DEVICE_AWAY, "the other app")
        asked = len(device.commands)
        wait_for(lambda: len(device.commands) > asked + 4, "longer than it waits for a crash")
        assert device.app == STORE
        device.app = HOME_APP
        assert set(play_on()) == {"start"}
        device.is_hung, device.system_dialog = True, f"Application Not Responding: {GAME_APP}"
        assert "force-stop" in play_on()
        assert (Notice.RESTARTED, "2") in session.status.notices
