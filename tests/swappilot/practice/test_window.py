import json
import subprocess
import sys

import psutil
import pytest

import capture
import solver
from swappilot.practice import Game, Options, Painter, PracticeError, PracticeWindow
from swappilot.practice.flags import Request, parse_flags, to_flags
from tests.swappilot.practice.playing import middle
from tests.waiting import wait_for

PRACTICE = (sys.executable, "-m", "swappilot.practice")


def centre(state, cell):
    left, top, width, height = state.board_box
    return left + (2 * cell[1] + 1) * width // 14, top + (2 * cell[0] + 1) * height // 14


def swap_by_mouse(xvfb, window):
    swaps = window.tally().swaps
    state = wait_for(lambda: "?" not in "".join((now := window.state()).resting) and now, "a still board")
    first, second = (centre(state, cell) for cell in solver.legal_swaps(solver.Board(state.resting))[0])
    xvfb.xdotool("mousemove", *first, "mousedown", 1, "mousemove", *second, "mouseup", 1)
    wait_for(lambda: window.tally().swaps == swaps + 1, "the swap to be accepted")


def test_flags_carry_every_option():
    options = Options(5, 6, 4, -3, 9.5, specials=True, auto_restart_s=0.0, overlap="queue", lag_s=0.05)
    request = Request(options, "-天天 a", 40, (-1500, -200), child=True)
    assert parse_flags(to_flags(request)) == request


def test_a_bad_flag_gets_one_message(capsys):
    with pytest.raises(SystemExit, match="2"):
        parse_flags(["--rows", "99"])
    assert "rows is 99, but must be from 4 to 16" in capsys.readouterr().err


@pytest.mark.x11
def test_with_no_display_the_reason_is_given():
    with pytest.raises(PracticeError, match="needs a desktop"), PracticeWindow():
        pass


def test_the_window_shows_the_painters_picture_and_obeys_commands(screen):
    game, painter = Game(Options()), Painter(48)
    left, top, width, height = painter.board_box
    board = painter.draw(game)[top : top + height, left : left + width]
    with PracticeWindow(cell_px=48) as window, capture.Screen() as pixels, capture.open_desktop() as desktop:

        def shows():
            return (pixels.grab(capture.Rect(*window.state().board_box))[..., :3] == board).all()

        wait_for(shows, "the board")
        for hide, show in [(f"{n} on", f"{n} off") for n in ("popup", "dim", "toast", "cover")]:
            window.send(hide)
            wait_for(lambda: not shows(), hide)
            window.send(show)
            wait_for(shows, show)
        window.send("title 天天 爱消除")
        (found,) = wait_for(lambda: [w for w in desktop.windows() if w.title == window.title], "the title")
        window.send("minimise")
        wait_for(lambda: not desktop.is_showing(found.handle), "the window to go")
        window.send("restore")
        wait_for(shows, "the window to come back")
        for bad in ("dance", "move 1", "freeze nan", "resize 0 0"):
            with pytest.raises(PracticeError, match="cannot do"):
                window.send(bad)
        window.send("restart")
        window.send("close")
        assert (window.is_open, window.tally().rounds) == (False, 2)
        with pytest.raises(PracticeError, match="has closed"):
            window.send("restart")


def test_the_mouse_plays_after_a_move_a_resize_and_a_side_bar(xvfb):
    with PracticeWindow(Options(round_s=600)) as window:
        swap_by_mouse(xvfb, window)
        for command in ("move 30 40", "resize 700 760", "sidebar 40"):
            before = window.state().board_box
            window.send(command)
            wait_for(lambda: window.state().board_box != before, command)  # noqa: B023
            swap_by_mouse(xvfb, window)
        assert window.state().board_box[2] > 7 * 64
        assert (window.tally().wasted, window.tally().stray) == (0, 0)


def test_the_cover_counts_presses_and_the_tally_knows_the_button(xvfb):
    with PracticeWindow() as window, capture.open_desktop() as desktop:
        point = middle(window.state().board_box)
        game = desktop.window_at(*point)
        window.send("cover on")
        wait_for(lambda: desktop.window_at(*point) != game, "the cover")
        xvfb.xdotool("mousemove", *point, "mousedown", 1)
        wait_for(lambda: window.tally().button_down, "the press")
        xvfb.xdotool("mouseup", 1)
        wait_for(lambda: not window.tally().button_down, "the release")
        assert (window.tally().covered, window.tally().stray, window.tally().gestures) == (1, 1, 0)


def test_a_child_exits_when_its_parent_is_killed(screen):
    script = "import swappilot.practice as p\nwith p.PracticeWindow() as w: print(w.pid, flush=True); input()"
    parent = screen.start(sys.executable, "-c", script, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    child = psutil.Process(int(parent.stdout.readline()))
    parent.kill()

    def gone():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(gone, "the game to exit")


def test_a_persons_game_outlives_its_input_and_prints_its_tally(xvfb):
    game = xvfb.start(*PRACTICE, "--lobby", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    game.stdin.write("state\n")
    game.stdin.close()
    button = middle(json.loads(game.stdout.readline())["again_box"])
    xvfb.xdotool("mousemove", *button, "click", 1)
    xvfb.close_window(":ACTIVE:")
    assert json.loads(game.stdout.readline())["rounds"] == 1
    assert game.wait(30) == 0
