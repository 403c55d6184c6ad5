import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

import psutil
import pytest

import capture
from capture import Rect
from fixtures.android import StandInPhone, adb_server
from fixtures.virtual_screen import VirtualScreen
from fixtures.window_user import PANEL, User, scaled
from swappilot.gui.panel.place import place_beside
from swappilot.gui.panel.preferences import Preferences
from swappilot.practice import Options, PracticeWindow
from swappilot.profiles import Mark, store
from swappilot.record import Result, log_result
from tests.waiting import wait_for

GAME = "A {game} $x [y]"  # Tcl's special characters


def swaps(user):
    counts = (re.match(r"(\d+) swaps", thing.text) for thing in user.things("TLabel"))
    return next((int(count[1]) for count in counts if count), 0)


def numbers(user):
    return [thing.text for thing in user.things("TSpinbox")]


def choose_game(user):
    user.click("Practice game")
    user.click(GAME, "entry")


def close(user):
    user.screen.close_window("swappilot")
    assert user.result() == 0


def test_one_click_from_the_first_start_to_a_finished_round(xvfb):
    user = User(xvfb, PANEL)
    user.click("Start (F8)")
    user.see("Playing")
    user.see("", "board")
    user.see("Finished", seconds=120)
    assert swaps(user) > 10
    assert store.load(store.default_name()).size == (7, 7)
    children = psutil.Process(user.process.pid).children()
    assert sum("swappilot.practice" in child.cmdline() for child in children) == 1
    close(user)
    assert not any(child.is_running() for child in children)


def test_keys_and_the_mouse_start_pause_and_stop_play(xvfb):
    with PracticeWindow(Options(round_s=600), title=GAME) as game:
        user = User(xvfb, PANEL)
        choose_game(user)
        assert game.tally().gestures == 0
        user.press("F8")
        wait_for(lambda: swaps(user) > 0, "a swap")
        user.press("F8")
        user.see("Paused")
        user.click("Go on")
        user.see("Playing")
        wait_for(lambda: xvfb.xdotool("mousemove", 30, 300) or "You moved" in str(user.things()), "the pause")
        user.press("F9")
        user.see("Stopped")
        tally = game.tally()
        assert (tally.swaps > 0, tally.stray, tally.button_down) == (True, 0, False)


def test_hints_show_an_arrow_and_unknown_cells_and_the_panel_steps_aside(xvfb):
    with PracticeWindow(Options(round_s=600), title=GAME) as game:
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click("Hints only")
        user.click("Start", "TButton")
        user.see("Showing hints")
        user.see("", "move")
        assert user.things("unknown") == []
        game.send("toast on")
        user.see("?", "unknown")
        before = Rect(*user.see("swappilot", "window").box)
        game.send(f"move {before.left - 200} {before.top}")
        wait_for(lambda: before.intersection(Rect(*game.state().board_box)), "the game to move")

        def is_clear():
            return not Rect(*user.see("swappilot", "window").box).intersection(Rect(*game.state().board_box))

        wait_for(is_clear, "the panel to step aside")
        user.see("Showing hints")
        assert game.tally().gestures == 0


def test_one_click_on_a_kinds_picture_makes_it_a_goal_and_another_none(xvfb):
    with PracticeWindow(Options(round_s=600), title=GAME):
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click("Hints only")
        user.click("Start", "TButton")
        user.see("Showing hints")
        for lit in (1, 0):
            user.click_at(*user.see("", "is B").at())
            wait_for(lambda lit=lit: len(user.things("needed")) == lit, "the goals to change")


def test_over_a_game_as_wide_as_the_screen_the_panel_shows_beside_the_board(xvfb):
    with PracticeWindow(title=GAME, position=(0, 60)) as game, capture.open_desktop() as desktop:
        game.send(f"resize {xvfb.size[0]} 600")
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click("Hints only")
        assert Rect(*user.see("swappilot", "window").box).intersection(Rect(*game.state().board_box))
        user.click("Start", "TButton")
        user.see("Showing hints")
        handle = next(window.handle for window in desktop.windows() if window.title == "swappilot")
        wait_for(
            lambda: desktop.window_at(*user.see("swappilot", "window").at()) == handle, "the panel on top"
        )
        wait_for(
            lambda: not desktop.client_rect(handle).intersection(Rect(*game.state().board_box)),
            "a clear board",
        )


def test_closing_the_practice_game_ends_play(xvfb):
    user = User(xvfb, PANEL)
    user.click("Hints only")
    user.click("Start", "TButton")
    user.see("Showing hints")
    xvfb.close_window(":ACTIVE:")
    user.see("Stopped")


def test_a_button_is_chosen_by_one_click_another_is_taught_and_the_run_goes_on(xvfb):
    def play_out(number):
        user.see(f"Round {number} of 3", seconds=60)
        wait_for(lambda: game.tally().again == number - 1, "the round to begin")
        swaps = game.tally().swaps
        wait_for(lambda: game.tally().swaps > swaps + 1, "two swaps")
        game.send("end")

    with PracticeWindow(Options(round_s=600, lobby=True), title=GAME) as game:
        user = User(xvfb, PANEL)
        choose_game(user)
        user.type_into(user.see("1", "TSpinbox"), "3")
        game.send("restart")
        user.click("More")
        user.click("Calibrate", "TButton")
        user.see("Every cell is read")
        user.press("Return")
        user.see("Saved as the profile “a-game-x-y”")
        user.click("Start", "TButton")
        play_out(1)
        user.see("Play again", "TButton")
        assert "Buy" not in str(user.things())
        assert not Rect(*user.see("swappilot", "window").box).intersection(Rect(*game.state().board_box))
        user.click("More")
        user.click("Teach", "TButton")
        user.see("Drag a box")
        user.press("Escape")
        user.see("Play again", "TButton")
        assert game.tally().again == 0
        user.click_at(*user.see("", "candidate").at())
        play_out(2)
        play_out(3)
        user.see("Finished", seconds=60)
        assert (game.tally().again, game.tally().buys) == (2, 0)

    user.click("Screens", "TButton")
    user.see("Play again", "row")
    user.click("Its words tell", "TMenubutton")
    user.click("Out of lives", "entry")
    user.click_at(*user.see("Play again", "TEntry").at(0.9))
    xvfb.xdotool("type", " now")
    user.press("Return")
    user.see("Play again now", "row")
    [button] = store.load("a-game-x-y").buttons
    assert (button.name, button.means) == ("Play again now", Mark.OUT_OF_LIVES)
    assert 1000 < len(button.thumbnail) < 10_000
    user.click("Delete", "TButton")
    user.click("Really delete")
    user.see("None yet")
    assert store.load("a-game-x-y").buttons == ()


def test_a_closed_window_and_a_damaged_profile_are_explained(xvfb):
    store.path_of("broken").parent.mkdir(parents=True)
    store.path_of("broken").write_text("version = [")
    with PracticeWindow(title=GAME):
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click("More")
        user.click_at(*user.things("TMenubutton")[2].at())
        user.click("broken", "entry")
        user.click("Start", "TButton")
        user.see("That did not work")
        user.see("broken.toml")
    user.click("Start", "TButton")
    user.see("That window has closed")
    close(user)


@pytest.mark.parametrize(
    ("language", "more", "percent", "room_px"),
    [("en", "More", 100, 768 - 80), ("en", "More", 150, 1080 - 120), ("zh_CN", "更多", 150, 1080 - 120)],
)
@pytest.mark.x11
def test_it_fits_between_a_title_and_a_taskbar_with_no_text_cut_off(language, more, percent, room_px):
    with VirtualScreen((1920, 1080)) as screen:
        user = User(screen, scaled(PANEL, percent), language)
        user.see(more)
        assert [thing.text for thing in user.things() if thing.clipped] == []
        user.click(more)
        user.see("…", "TButton")
        assert [thing.text for thing in user.things() if thing.clipped and thing.kind != "TMenubutton"] == []
        _, _, width, height = user.see("swappilot", "window").box
        assert width == pytest.approx(3.7 * percent, rel=0.05)
        assert height <= room_px


@pytest.mark.parametrize(
    ("obstacle", "corner"),
    [
        (Rect(600, 0, 400, 800), (100, 100)),
        (Rect(300, 0, 400, 800), (0, 100)),
        (Rect(-1900, 0, 2100, 800), (200, 100)),
        (Rect(-1920, 0, 3840, 300), (100, 300)),
        (Rect(-1900, 0, 3800, 1000), None),
    ],
)
def test_the_panel_takes_the_nearest_free_place(obstacle, corner):
    place = place_beside(Rect(100, 100, 300, 600), obstacle, Rect(-1920, 0, 3840, 1080))
    assert (place and place[:2]) == corner


def test_every_choice_outlasts_a_change_of_language_and_a_restart(xvfb):
    with PracticeWindow(Options(round_s=600), title=GAME) as game:
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click("Hints only")
        user.type_into(user.see("1", "TSpinbox"), "12x")
        user.click("More")
        user.click_at(*user.things("TMenubutton")[3].at())
        user.click("Careful", "entry")
        user.click("中文", "TButton")
        for is_restarted in (False, True):
            if is_restarted:
                user.process.kill()
                user = User(xvfb, PANEL)
            user.click("更多")
            user.see("稳妥", "TMenubutton")
            user.see(GAME, "TMenubutton")
            assert numbers(user) == ["12", "3"]
            user.click("开始", "TButton")
            user.see("正在提示")
        assert game.tally().gestures == 0


def test_results_have_totals_and_a_plot(xvfb):
    for day, game, outcome, score in (
        (1, "Sheep", "won", 900),
        (2, "Gems", None, None),
        (2, "Sheep", "lost", 400),
    ):
        at = datetime(2026, 3, day, 12)
        log_result(
            Result(at=at, game=game, outcome=outcome, score=score, moves_left=None, swaps=14, seconds=30)
        )
    user = User(xvfb, PANEL)
    user.click("Results", "TButton")
    user.see("03-02 12:00 Sheep Lost 400 – 0:30 28", "row")
    assert len(user.things("bar")) == 2
    user.click("By day")
    user.see("2026-03-02 2 0 1 400 1:00 28", "row")
    user.click("By game")
    user.see("Sheep 2 1 1 900 1:00 28", "row")


@contextmanager
def at_two_devices(screen, folder, script=PANEL, language="en"):
    with (
        adb_server(folder) as variables,
        StandInPhone(size=(384, 640)) as one,
        StandInPhone(size=(384, 640)) as other,
    ):
        ports = {one.daemon.port: "First", other.daemon.port: "Second"}
        only_ours = (
            f"from swappilot.devices.android import finding\nfinding.emulator_ports = lambda: {ports}\n"
        )
        user = User(screen, only_ours + script, language, **variables)
        yield user, one, other
        user.process.kill()


def test_two_devices_play_at_once_and_one_that_fails_leaves_the_other_to_ask_and_go_on(xvfb, tmp_path):
    Preferences().choose(rounds=2)
    with at_two_devices(xvfb, tmp_path) as (user, one, other):
        user.click("Android", "TButton")
        user.see("Second")
        for started in (1, 2):
            user.click_at(*next(each for each in user.things("TButton") if each.text == "Start").at())
            wait_for(
                lambda n=started: [each.text for each in user.things("TButton")].count("Pause") == n, "play"
            )
        wait_for(lambda: min(one.game.tally.swaps, other.game.tally.swaps) > 1, "swaps on both", 60)
        one.daemon.close()
        user.see("Waiting for the device")
        swaps_before = other.game.tally.swaps
        wait_for(lambda: other.game.tally.swaps > swaps_before + 1, "more swaps")
        assert len(store.saved_names()) == 1
        with other.lock:
            usual, other.game.options = other.game.options, replace(other.game.options, round_s=0.1)
            other.game.restart()
            other.game.options = usual
        user.click("Another button", "TButton")
        user.see("Drag a box")
        user.press("Escape")
        user.click("Play again", "TButton")
        user.see("Round 2 of 2")
        assert other.game.tally.again == 1
