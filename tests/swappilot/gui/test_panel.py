import psutil
import pytest

import capture
from capture import Rect
from fixtures.android import StandInPhone, adb_server
from swappilot.gui.panel.place import place_beside
from swappilot.practice import Options, PracticeWindow
from swappilot.profiles import store
from tests.swappilot.gui.user import User
from tests.waiting import wait_for

PANEL = "from swappilot.cli import main\nresult = main([])"
SCALED = """
import tkinter as tk
def make_scaled(root, make=tk.Tk.__init__, **options):
    make(root, **options)
    root.tk.call("tk", "scaling", {})
tk.Tk.__init__ = make_scaled
"""
GAME = "A {game} $x [y]"  # Tcl's special characters


def swaps(user):
    labels = [thing.text for thing in user.things("TLabel")]
    return int(labels[labels.index("swaps") - 1])


def choose_game(user):
    user.click("Practice game")
    user.click(GAME, "entry")


def close(user):
    user.click("Game", "TLabel")
    user.press("alt+F4")
    assert user.result() == 0


def test_one_click_from_the_first_start_to_a_finished_round(xvfb):
    user = User(xvfb, PANEL)
    user.click("Start (F8)")
    user.see("Playing")
    user.see("", "board")
    user.see("Finished", seconds=120)
    assert swaps(user) > 10
    assert store.load(store.default_name()).size == (7, 7)
    games = psutil.Process(user.process.pid).children()
    close(user)
    assert len(games) == 1
    assert not games[0].is_running()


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
    user.press("alt+F4")
    user.see("Stopped")


def test_calibrating_teaching_the_button_and_playing_two_rounds(xvfb):
    with PracticeWindow(Options(round_s=10, lobby=True), title=GAME) as game:
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click_at(*user.see("1", "TSpinbox").at(0.85, 0.25))
        game.send("restart")
        user.click("Calibrate", "TButton")
        user.see("Every cell is read")
        user.press("Return")
        user.see("Saved as the profile “a-game-x-y”")
        wait_for(lambda: game.state().over, "the round to end")
        user.click("Teach", "TButton")
        with capture.open_desktop() as desktop:
            client = desktop.client_rect(next(w.handle for w in desktop.windows() if w.title == GAME))
        shot, (left, top, width, height) = user.see("", "shot"), game.state().again_box
        corners = (left, top), (left + width, top + height)
        user.drag(
            *(shot.at((x - client.left) / client.width, (y - client.top) / client.height) for x, y in corners)
        )
        user.click("Accept")
        user.see("Button learned")
        user.click("Start", "TButton")
        user.see("Waiting for a board")
        game.send("restart")
        user.see("Finished", seconds=60)
        assert (game.tally().again, game.tally().buys) == (1, 0)


def test_a_closed_window_and_a_damaged_profile_are_explained(xvfb):
    store.path_of("broken").parent.mkdir(parents=True)
    store.path_of("broken").write_text("version = [")
    with PracticeWindow(title=GAME):
        user = User(xvfb, PANEL)
        choose_game(user)
        user.click("Automatic", "TMenubutton")
        user.click("broken", "entry")
        user.click("Start", "TButton")
        user.see("That did not work")
        user.see("broken.toml")
    user.click("Start", "TButton")
    user.see("That window has closed")
    close(user)


def test_at_150_percent_it_is_larger_and_no_text_is_cut_off_in_either_language(xvfb):
    widths = []
    for language, start, dpi in (("en", "Start", 96), ("en", "Start", 144), ("zh_CN", "开始", 144)):
        user = User(xvfb, SCALED.format(dpi / 72) + PANEL, language)
        user.see(start, "TButton")
        assert [thing.text for thing in user.things() if thing.clipped] == []
        widths.append(user.see("swappilot", "window").box[2])
        user.process.kill()
    assert widths[1] == pytest.approx(1.5 * widths[0], rel=0.05)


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


def test_the_language_is_switched_and_remembered(xvfb):
    user = User(xvfb, PANEL)
    user.click("中文", "TButton")
    user.see("开始", "TButton")
    assert store.recall("language") == "zh_CN"


def test_two_devices_are_played_at_once_and_one_that_fails_leaves_the_other(xvfb, tmp_path):
    with (
        adb_server(tmp_path) as variables,
        StandInPhone(size=(384, 640)) as one,
        StandInPhone(size=(384, 640)) as other,
    ):
        ports = {one.daemon.port: "First", other.daemon.port: "Second"}
        only_ours = (
            f"from swappilot.devices.android import finding\nfinding.emulator_ports = lambda: {ports}\n"
        )
        user = User(xvfb, only_ours + PANEL, **variables)
        user.click("Android", "TButton")
        user.see("Second")
        for _ in ports:
            user.click_at(*next(each for each in user.things("TButton") if each.text == "Start").at())
            wait_for(lambda: "Pause" in [each.text for each in user.things("TButton")], "play")
        wait_for(lambda: min(one.game.tally.swaps, other.game.tally.swaps) > 1, "swaps on both", 60)
        one.daemon.close()
        user.see("Waiting for the device")
        swaps_before = other.game.tally.swaps
        wait_for(lambda: other.game.tally.swaps > swaps_before + 1, "more swaps")
        assert len(store.saved_names()) == 1
        user.process.kill()
