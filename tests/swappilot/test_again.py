import cv2
import pytest

from fixtures.faults import practice_profile
from swappilot.calibration import ButtonFinder, with_button
from swappilot.errors import BadInputError
from swappilot.profiles import Keeper
from swappilot.session import Plan
from swappilot.session.status import Stop

from .scenes import Scene


def time_up_screen():
    desktop = Scene(round_s=0.1).desktop
    desktop.clock.sleep(1)
    return desktop, desktop.device.grab_whole(desktop.window)


@pytest.fixture(scope="module")
def taught():
    desktop, frame = time_up_screen()
    return with_button(practice_profile(), frame, desktop.painter.again_box)


def test_three_rounds_take_two_presses(taught):
    scene = Scene(round_s=1.5)
    assert scene.run(30, Plan(Keeper(taught)), rounds=3).stopped is Stop.ROUNDS
    assert (scene.game.tally.rounds, scene.game.tally.again, scene.game.tally.buys) == (3, 2, 0)


def test_it_is_not_pressed_unless_asked_for(taught):
    scene = Scene(round_s=1.5)
    scene.run(4, Plan(Keeper(taught)))
    assert scene.game.tally.rounds == 1


def test_it_is_not_pressed_before_a_round_has_been_played(taught):
    scene = Scene(round_s=0.1)
    scene.run(3, Plan(Keeper(taught)), rounds=3)
    assert scene.desktop.presses == []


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
    assert ButtonFinder(taught.buttons[0]).find(desktop.device.grab_whole(desktop.window))


def test_a_button_of_the_same_shape_with_other_words_is_not_it(taught):
    desktop = Scene(lobby=True).desktop
    assert ButtonFinder(taught.buttons[0]).find(desktop.device.grab_whole(desktop.window)) is None


def test_more_rounds_need_a_taught_button():
    with pytest.raises(BadInputError, match="--again-button"):
        Scene().run(1, rounds=2)


def test_a_plain_patch_cannot_be_taught():
    with pytest.raises(BadInputError, match="too plain"):
        with_button(practice_profile(), time_up_screen()[1], (0, 0, 14, 14))
