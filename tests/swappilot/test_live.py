"""The program as a user runs it, with the real mouse: on Xvfb on Linux, on the desktop on Windows."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from fixtures.virtual_screen import SWAPPILOT
from swappilot.practice import Options, PracticeWindow
from swappilot.profiles import store
from tests.waiting import wait_for

# Long enough for several swaps, had any been allowed.
QUIET_S = 1.0


class Table:
    def __init__(self, screen, game, folder):
        self.screen, self.game, self.said_path = screen, game, folder / "said.txt"

    def play(self, *flags):
        with self.said_path.open("w") as said:
            self.player = self.screen.start(
                *SWAPPILOT, "play", "--json", *flags, stdout=subprocess.PIPE, stderr=said
            )

    def wait_until_said(self, words, times=1):
        wait_for(lambda: self.said_path.read_text(errors="replace").count(words) >= times, words)

    def wait_for_swaps(self):
        before = self.game.tally().swaps
        wait_for(lambda: self.game.tally().swaps >= before + 2, "more swaps")

    def assert_hands_off(self):
        before = self.game.tally()
        time.sleep(QUIET_S)
        after = self.game.tally()
        assert (after.gestures, after.stray) == (before.gestures, before.stray)
        # Under X11, a window that is minimised in mid-drag never hears of the release.
        assert not (after.button_down if sys.platform == "win32" else self.screen.is_button_down())

    def result(self):
        output, _ = self.player.communicate(timeout=30)
        return self.player.returncode, json.loads(output)


@pytest.fixture
def table(screen, tmp_path):
    with PracticeWindow(Options(seed=2, round_s=600), position=(60, 60), env=screen.env) as game:
        calibrated = screen.run(*SWAPPILOT, "calibrate", "--window", "practice", "--yes")
        assert calibrated.returncode == 0, calibrated.stderr
        yield Table(screen, game, tmp_path)


def test_the_demo_plays_on_the_real_screen(screen):
    run = screen.run(*SWAPPILOT, "demo", "--seconds", 10, "--seed", 1, "--json")
    answer = json.loads(run.stdout)
    assert (run.returncode, answer["screen"]) == (0, "real")
    assert answer["pieces"] >= 3 * answer["confirmed"] > 0


def test_a_recorded_game_follows_its_window_and_replays_alike(table, tmp_path):
    table.game.send("title 雷电模拟器")
    table.game.send("move 300 120")
    table.play("--now", "--seconds", 8, "--record", tmp_path / "记录")
    status, played = table.result()
    assert (status, table.game.tally().stray) == (0, 0)
    assert played["confirmed"] > 0
    replayed = table.screen.run(*SWAPPILOT, "replay", tmp_path / "记录", "--json")
    assert json.loads(replayed.stdout) == {"swaps": played["swaps"], "differences": 0}


def test_the_doctor_reads_the_board_and_misses_a_closed_window(table):
    def checks():
        return {
            each["check"]: each
            for each in json.loads(table.screen.run(*SWAPPILOT, "doctor", "--json").stdout)["checks"]
        }

    assert all(check["ok"] for check in checks().values())
    table.game.close()
    assert checks()["window"]["fix"] == "Start the game."


def test_windows_are_listed(table):
    assert table.game.title in table.screen.run(*SWAPPILOT, "windows").stdout


def test_a_second_copy_refuses_to_play(table):
    table.play()
    table.wait_until_said("Press F8")
    second = table.screen.run(*SWAPPILOT, "play", "--now", "--seconds", 5)
    assert (second.returncode, table.game.tally().gestures) == (1, 0)
    assert "another" in second.stderr.lower()


def test_a_dry_run_hints_and_leaves_the_mouse_alone(table):
    table.play("--now", "--dry-run")
    table.wait_until_said("Best swap: (")
    table.assert_hands_off()
    assert table.game.tally().gestures == 0


@pytest.mark.x11
def test_real_keys_start_pause_resume_and_quit(table):
    table.play()
    table.wait_until_said("Press F8")
    table.assert_hands_off()
    assert table.game.tally().gestures == 0
    for pauses in (1, 2):
        table.screen.xdotool("key", "F8")
        table.wait_for_swaps()
        table.screen.xdotool("key", "F8")
        table.wait_until_said("Paused.", pauses)
        table.assert_hands_off()
    table.screen.xdotool("key", "F8")
    table.wait_for_swaps()
    table.screen.xdotool("key", "F9")
    status, played = table.result()
    assert (status, played["stopped"]) == (0, "quit")
    table.assert_hands_off()


@pytest.mark.x11
def test_with_no_profile_f8_plays_the_window_in_front(xvfb, tmp_path):
    with PracticeWindow(Options(lobby=True), env=xvfb.env) as game:
        table = Table(xvfb, game, tmp_path)
        table.play()
        table.wait_until_said("Press F8")
        xvfb.xdotool("key", "F8")
        table.wait_until_said(f'No board in "{game.title}"')
        game.send("restart")
        table.wait_for_swaps()
        xvfb.xdotool("key", "F9")
        assert (table.result()[0], game.tally().stray) == (0, 0)
    assert store.load(store.default_name()).window.title == game.title


@pytest.mark.x11
def test_a_hand_on_the_mouse_pauses(table):
    table.play("--now")
    table.wait_for_swaps()
    # A hand sends a stream of moves; a single one could fall between our frame and our own move.
    table.screen.xdotool(
        *[
            "mousemove",
            "900",
            "700",
            "sleep",
            "0.02",
            "mousemove",
            "920",
            "720",
            "sleep",
            "0.02",
            "mousemove",
            "940",
            "740",
        ]
    )
    table.wait_until_said("You moved the mouse")
    table.assert_hands_off()


@pytest.mark.x11
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_in_mid_drag_leaves_the_button_up(table, name):
    profile = store.load(store.default_name())
    store.save(store.default_name(), profile.changed(timing=profile.timing.model_copy(update={"hold_s": 1})))
    table.play("--now")
    wait_for(lambda: table.game.tally().button_down, "a drag")
    table.player.send_signal(signal.Signals[name])
    table.player.wait(30)
    wait_for(lambda: not table.game.tally().button_down, "the button to be up")
    assert "Traceback" not in table.said_path.read_text()


@pytest.mark.x11
def test_a_frozen_console_does_not_hold_play_up(table):
    import termios

    terminal, console = os.openpty()
    termios.tcflow(console, termios.TCOOFF)
    table.screen.start(
        *SWAPPILOT, "play", "--now", stdout=console, stderr=console, env=table.screen.env | {"TERM": "xterm"}
    )
    table.wait_for_swaps()
    table.wait_for_swaps()
    assert table.game.tally().stray == 0
    os.close(console)
    os.close(terminal)


@pytest.mark.x11
def test_each_fault_stops_presses_and_play_goes_on_by_itself(table):
    table.play("--now")
    for fault, mend in [("popup on", "popup off"), ("cover on", "cover off"), ("minimise", "restore")]:
        table.wait_for_swaps()
        table.game.send(fault)
        time.sleep(QUIET_S)
        table.assert_hands_off()
        table.game.send(mend)
    for change in ("move 100 60", "resize 400 470", "sidebar 40"):
        table.wait_for_swaps()
        table.game.send(change)
    table.wait_for_swaps()
    table.game.close()
    table.wait_until_said("Waiting for the game's window")
    with PracticeWindow(
        Options(), title="restarted", position=(500, 100), env=table.screen.env
    ) as table.game:
        table.wait_for_swaps()
        assert table.game.tally().stray == 0
