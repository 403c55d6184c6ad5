import cv2
import pytest

from fixtures.faults import practice_profile
from swappilot.cli import main
from swappilot.cli.status_line import StatusLine
from swappilot.errors import BadInputError
from swappilot.profiles import Keeper, Keys
from swappilot.screens import read_screen, sight_button, with_button
from swappilot.session import Plan, State, Status
from swappilot.session.status import Stop
from tests.waiting import wait_for

from .scenes import Scene


def time_up_screen():
    desktop = Scene(round_s=0.1).desktop
    desktop.clock.sleep(1)
    return desktop, desktop.device.grab_whole(desktop.window)


@pytest.fixture(scope="module")
def taught():
    desktop, frame = time_up_screen()
    return with_button(practice_profile(), read_screen(frame.image), desktop.painter.again_box)


def test_three_rounds_take_two_presses(taught):
    scene = Scene(round_s=1.5)
    assert scene.run(30, Plan(Keeper(taught)), rounds=3).stopped is Stop.ROUNDS
    tally = scene.game.tally
    assert (tally.rounds, tally.again) == (3, 2)
    # A swap may begin in the very frame in which the board goes, and nothing else may land beside the button.
    assert tally.buys <= sum(delay_s < 1 / 60 for delay_s in tally.stray_delays_s)


def test_it_is_not_pressed_unless_asked_for(taught):
    scene = Scene(round_s=1.5)
    scene.run(4, Plan(Keeper(taught)))
    assert scene.game.tally.rounds == 1


def test_play_may_begin_on_a_taught_screen(taught):
    scene = Scene(round_s=1.5)
    scene.desktop.clock.sleep(2)
    assert scene.run(20, Plan(Keeper(taught)), rounds=1).stopped is Stop.ROUNDS
    assert (scene.game.tally.again, scene.game.tally.buys) == (1, 0)


def test_on_a_screen_with_no_taught_button_it_presses_nothing_and_says_so():
    desktop, frame = time_up_screen()
    left, top, width, height = box = desktop.painter.again_box
    frame.image[top : top + height, left : left + width] //= 2
    scene = Scene(round_s=1.5)
    scene.note_state_at(10)
    scene.note_state_at(19)
    scene.run(19.5, Plan(Keeper(with_button(practice_profile(), read_screen(frame.image), box))), rounds=2)
    assert scene.states == {10: State.NO_BOARD, 19: State.UNKNOWN_SCREEN}
    assert not scene.presses_between(1.6, 20)


def test_the_terminal_rings_once_for_an_unknown_screen(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    states = [State.UNKNOWN_SCREEN, State.UNKNOWN_SCREEN, State.NO_BOARD]

    def status():
        return Status(states.pop() if states else State.UNKNOWN_SCREEN)

    with StatusLine(status, Keys(), shows_board=False, on_stderr=False):
        wait_for(lambda: not states, "each state to be shown")
    assert capsys.readouterr().out.count("\a") == 1


def test_it_is_not_pressed_through_another_window(taught):
    scene = Scene(round_s=1.5)
    scene.at(1.5, lambda: setattr(scene.desktop, "window_at", lambda x, y: 77))
    scene.run(4, Plan(Keeper(taught)), rounds=2)
    assert not scene.presses_between(1.5, 4)


@pytest.mark.parametrize("scale", [0.8, 1.5])
def test_it_is_found_in_a_resized_window(taught, scale):
    desktop, _ = time_up_screen()
    desktop.painter.picture = cv2.resize(
        desktop.painter.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
    )
    assert sight_button(taught.buttons[0], read_screen(desktop.painter.picture)).may_be_pressed


def test_a_button_of_the_same_shape_with_other_words_is_not_it(taught):
    desktop = Scene(lobby=True).desktop
    assert sight_button(taught.buttons[0], read_screen(desktop.painter.picture)) is None


def test_more_rounds_need_a_taught_button_where_nobody_can_be_asked(capsys):
    assert main(["play", "--device", "any", "--rounds", "2"]) == 2
    assert "--again-button" in capsys.readouterr().err


def test_a_plain_patch_cannot_be_taught():
    with pytest.raises(BadInputError, match="too plain"):
        with_button(practice_profile(), read_screen(time_up_screen()[1].image), (0, 0, 14, 14))
