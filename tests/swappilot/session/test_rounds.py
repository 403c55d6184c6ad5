from dataclasses import replace
from functools import cache, partial
from unittest import mock

import cv2
import pytest

from fixtures.dialogs import Dialog
from fixtures.faults import practice_profile
from swappilot.cli import main
from swappilot.cli.status_line import StatusLine
from swappilot.errors import BadInputError
from swappilot.ocr import OcrError
from swappilot.profiles import Keeper, Keys, Mark, store
from swappilot.record import logged_results
from swappilot.screens import candidates_on, read_screen, sight_button, watch, with_button
from swappilot.session import Notice, Plan, State, Status, buttons
from swappilot.session.status import Stop
from tests.swappilot.scenes import Scene
from tests.waiting import wait_for


def time_up_screen():
    desktop = Scene(round_s=0.1).desktop
    desktop.clock.sleep(1)
    return desktop, desktop.device.grab_whole(desktop.window)


def buys_in_view(tally):
    """A swap may begin in the very frame in which the board goes. Nothing else may land beside the button."""
    return max(0, tally.buys - sum(delay_s < 1 / 60 for delay_s in tally.stray_delays_s))


@pytest.fixture(scope="module")
def taught():
    desktop, frame = time_up_screen()
    return with_button(practice_profile(), read_screen(frame.image), desktop.painter.again_box)


def test_three_rounds_take_two_presses(taught):
    scene = Scene(round_s=1.5)
    assert scene.run(30, Plan(Keeper(taught)), rounds=3).stopped is Stop.ROUNDS
    tally = scene.game.tally
    assert (tally.rounds, tally.again, buys_in_view(tally)) == (3, 2, 0)


def test_rounds_that_run_out_with_no_swap_count(taught):
    scene = Scene(round_s=0.3)
    status = scene.run(30, Plan(Keeper(taught)), rounds=3)
    assert (status.stopped, status.confirmed, scene.game.tally.again) == (Stop.ROUNDS, 0, 2)


def test_it_is_not_pressed_unless_asked_for(taught):
    scene = Scene(round_s=1.5)
    scene.run(4, Plan(Keeper(taught)))
    assert scene.game.tally.rounds == 1


def test_play_may_begin_on_a_taught_screen(taught):
    scene = Scene(round_s=1.5)
    scene.desktop.clock.sleep(2)
    assert scene.run(20, Plan(Keeper(taught)), rounds=1).stopped is Stop.ROUNDS
    assert (scene.game.tally.again, buys_in_view(scene.game.tally)) == (1, 0)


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


WON = Dialog("Level won!", ("Score 12,400",), "Continue", style=1)
LOST = Dialog("挑战失败", ("得分 470",), "再试一次", style=1)
OFFER = replace(WON, title="Out of moves!", body=("+5 moves", "900 coins"))


class Ending(Scene):
    """Each round ends in `dialog`, and any press on that begins the next."""

    def __init__(self, dialog, round_s=2):
        super().__init__(round_s=round_s)
        self.dialog, self.pressed_on = dialog, []
        desktop, grab, press = self.desktop, self.desktop.grab, self.desktop.press
        height, width = desktop.painter.picture.shape[:2]
        self.fitted = cache(lambda dialog: cv2.resize(dialog.drawn()[0], (width, height)))

        def grab_dialog(rect):
            frame, was_over = grab(rect), self.game.over
            if was_over:
                left, top = rect.left - desktop.origin[0], rect.top - desktop.origin[1]
                frame[..., :3] = self.fitted(self.dialog)[top : top + rect.height, left : left + rect.width]
            return frame

        def press_dialog():
            if self.game.over and self.session.status.sight is None:
                self.pressed_on.append(self.dialog)
                left, top, _, _ = desktop.painter.again_box
                desktop.pointer_at, held = (
                    (desktop.origin[0] + left + 20, desktop.origin[1] + top + 20),
                    desktop.pointer_at,
                )
                press(), desktop.release()
                desktop.pointer_at = held
            else:
                press()

        desktop.grab, desktop.press = grab_dialog, press_dialog

    def taught(self, dialog, means=None):
        screen = read_screen(self.fitted(dialog))
        return with_button(practice_profile(), screen, candidates_on(screen)[0].box, "", means)


def test_an_offer_with_the_taught_button_is_not_pressed_and_is_no_win():
    scene = Ending(OFFER)
    status = scene.run(12, Plan(Keeper(scene.taught(WON, Mark.WON))), rounds=3)
    assert (scene.pressed_on, [each.outcome for each in status.results]) == ([], ["lost"])
    assert Notice.NOT_PRESSED in dict(status.notices)


@pytest.mark.parametrize("after_s", [0.3, 0.6, 0.9, 1.2])
def test_a_price_that_comes_after_the_screen_was_read_is_not_pressed(after_s):
    scene, priced = Ending(WON), replace(WON, caption="9 gems")
    scene.at(2 + after_s, lambda: setattr(scene, "dialog", priced))
    scene.run(5, Plan(Keeper(scene.taught(WON))), rounds=2)
    assert priced not in scene.pressed_on


def test_a_mascot_that_never_keeps_still_holds_nothing_up():
    scene = Ending(WON)
    for tick in range(100):
        scene.at(
            tick / 7, lambda: setattr(scene, "dialog", replace(WON, is_blinking=not scene.dialog.is_blinking))
        )
    assert scene.run(14, Plan(Keeper(scene.taught(WON))), rounds=2).wins == 2


def test_it_stops_after_three_losses_with_no_mark():
    scene = Ending(LOST)
    status = scene.run(40, Plan(Keeper(scene.taught(LOST))), rounds=9)
    assert (status.stopped, len(scene.pressed_on)) == (Stop.LOSSES, 2)
    assert [(each.outcome, each.score) for each in status.results] == [("lost", 470)] * 3


def test_rounds_that_are_lost_with_no_swap_count_too():
    scene = Ending(LOST, round_s=0.3)
    status = scene.run(20, Plan(Keeper(scene.taught(LOST))), rounds=9, losses=2)
    assert (status.stopped, status.confirmed) == (Stop.LOSSES, 0)


def test_the_users_mark_overrules_the_words():
    scene = Ending(LOST)
    assert scene.run(9, Plan(Keeper(scene.taught(LOST, Mark.WON))), rounds=1).results[0].outcome == "won"


def test_a_round_is_logged_as_it_ends_with_no_button_taught():
    scene, logged = Ending(WON), []
    scene.at(5, lambda: logged.extend(logged_results()))
    scene.run(5.5, Plan(Keeper(practice_profile(), saves=True)), rounds=2)
    assert [(each.outcome, each.score) for each in logged] == [("won", 12_400)]


def test_a_score_that_is_counted_up_is_logged_whole():
    scene = Ending(WON)
    for step in range(5):
        scene.at(
            2 + 0.4 * step, partial(setattr, scene, "dialog", replace(WON, body=(f"Score {2000 * step}",)))
        )
    assert scene.run(9, Plan(Keeper(scene.taught(WON))), rounds=1).results[0].score == 8000


def answer_at(scene, when_s):
    def answer():
        question = scene.session.status.question
        scene.controls.answers.append((question, question.candidates[0]))

    scene.at(when_s, answer)


def test_a_button_that_is_chosen_before_the_game_has_a_profile_is_pressed_and_kept():
    scene = Ending(WON)
    scene.desktop.clock.sleep(3)
    answer_at(scene, 8)
    assert scene.run(20, Plan(Keeper.open(None), scene.desktop.window), rounds=1).wins == 1
    assert [each.name for each in store.load(*store.saved_names()).buttons] == ["Continue"]


def test_a_level_that_ends_before_its_only_swap_is_seen_to_be_taken_is_a_win():
    scene = Ending(WON, round_s=60)
    press = scene.desktop.press
    scene.desktop.press = lambda: (press(), setattr(type(scene.game), "over", True))
    with mock.patch.object(type(scene.game), "over", False):
        status = scene.run(8, rounds=1)
    assert (status.confirmed, status.wins, [each.score for each in status.results]) == (0, 1, [12_400])


def test_a_button_that_is_chosen_in_play_is_pressed_and_kept():
    store.save("game", practice_profile())
    scene = Ending(WON)
    answer_at(scene, 6)
    assert scene.run(20, Plan(Keeper.open("game")), rounds=3).wins == 3
    assert [each.name for each in store.load("game").buttons] == ["Continue"]


def test_a_button_from_an_earlier_release_waits_for_the_user_once():
    scene = Ending(WON)
    old = (
        scene.taught(WON, Mark.WON)
        .buttons[0]
        .model_copy(update={"name": "mine", "screen": (), "panel": None})
    )
    store.save("game", practice_profile().changed(buttons=(old,)))
    scene.note_state_at(7)
    scene.at(7, lambda: scene.states.update(presses=len(scene.pressed_on)))
    answer_at(scene, 7.1)
    assert scene.run(20, Plan(Keeper.open("game")), rounds=3).wins == 3
    assert scene.states == {7: State.UNAGREED, "presses": 0}
    assert [(each.name, each.means, bool(each.screen)) for each in store.load("game").buttons] == [
        ("mine", "won", True)
    ]


def test_where_text_cannot_be_read_nothing_is_pressed_and_it_says_why(monkeypatch):
    def fail(_):
        raise OcrError("the cause")

    scene = Ending(WON)
    profile = scene.taught(WON)
    monkeypatch.setattr(watch, "read_screen", fail)
    status = scene.run(8, Plan(Keeper(profile)), rounds=2)
    assert (scene.pressed_on, status.state) == ([], State.NO_TEXT)
    assert dict(status.notices)[Notice.NO_TEXT] == "the cause"


def test_out_of_lives_it_waits_and_then_tries_again(monkeypatch):
    monkeypatch.setattr(buttons, "_LIFE_S", 8)
    scene = Ending(Dialog("No lives left", ("Come back later",), "OK", style=1))
    scene.note_state_at(9)
    scene.run(12, Plan(Keeper(scene.taught(scene.dialog, Mark.OUT_OF_LIVES))), rounds=3)
    assert (scene.states, len(scene.pressed_on)) == ({9: State.OUT_OF_LIVES}, 1)


def test_a_board_that_comes_back_as_it_was_is_the_same_round():
    scene = Scene()
    scene.at(1.5, lambda: scene.game.freeze(6))
    scene.at(3.5, scene.game.dim)
    scene.at(7.3, lambda: scene.game.dim(False))
    status = scene.run(10)
    assert (len(status.results), bool(scene.presses_between(7.5, 10))) == (1, True)
