"""Whole sessions, from pixels to presses, on a virtual clock with a grab every 16 ms."""

from dataclasses import replace

import pytest

from capture import Rect
from fixtures.faults import FAULTS, practice_profile, run_fault
from swappilot.profiles import Keeper, Keys
from swappilot.session import Plan, Session, Settings
from swappilot.session.status import Notice, State, Stop
from swappilot.session.wording import status_text

from .scenes import Scene


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_stops_presses_and_play_resumes_after_it(fault):
    run = run_fault(fault, seed=100)
    assert run.is_sound, run


def test_nothing_is_pressed_before_the_start_key_nor_while_paused():
    scene = Scene(playing=False)
    for when_s in (1, 2.5, 3.5):
        scene.at(when_s, scene.controls.toggle)
    scene.at(5, scene.controls.quit)
    assert scene.run(60).stopped is Stop.QUIT
    assert not scene.presses_between(0, 1) + scene.presses_between(2.5, 3.5) + scene.presses_between(5, 60)
    assert scene.presses_between(1, 2.5)
    assert scene.presses_between(3.5, 5)


def test_moving_the_mouse_pauses_until_the_start_key():
    scene = Scene()
    scene.desktop.set_at(1.5, pointer_at=(900, 700))
    scene.note_state_at(3)
    scene.at(3.5, scene.controls.toggle)
    scene.run(5)
    assert scene.states[3] is State.PAUSED_BY_MOUSE
    assert not scene.presses_between(1.5, 3.5)
    assert scene.presses_between(3.5, 5)


def test_the_fail_safe_corner_stops_play():
    scene = Scene()
    scene.desktop.set_at(1.5, pointer_at=(0, 0))
    assert scene.run(5).stopped is Stop.FAIL_SAFE
    assert not scene.presses_between(1.5, 5)


def test_ctrl_c_in_mid_drag_releases_the_button():
    scene = Scene()

    def interrupt_if_down():
        if scene.desktop.is_button_down:
            raise KeyboardInterrupt

    for step in range(200):
        scene.at(0.5 + step / 100, interrupt_if_down)
    assert scene.run(5).stopped is Stop.INTERRUPTED


def test_the_mouse_is_the_users_until_the_round_begins_and_it_has_been_still():
    scene = Scene(lobby=True)
    scene.at(1, scene.game.restart)
    for step in range(16):
        scene.desktop.set_at(step / 10, pointer_at=(700 + 10 * step, 700))
    scene.run(3)
    assert not scene.presses_between(0, 2)
    assert scene.presses_between(2, 2.2)


def test_with_no_profile_it_waits_for_a_board_calibrates_and_plays():
    scene = Scene(lobby=True)
    scene.at(2, scene.game.restart)
    status = scene.run(5, Plan())
    assert scene.presses_between(2, 3)
    assert status.confirmed >= 3
    assert scene.game.tally.stray == 0
    assert scene.plan.keeper.profile.board.region == pytest.approx(scene.desktop.painter.board_box, abs=2)


def test_no_board_is_waited_for_and_then_reported():
    scene = Scene(lobby=True)
    status = scene.run(4)
    assert (status.state, status.stopped) == (State.NO_BOARD, Stop.NO_BOARD)
    assert scene.desktop.presses == []


@pytest.mark.parametrize("fault", ["hears_presses", "moves_pointer"])
def test_a_window_that_hears_nothing_stops_play_and_names_administrator_rights(fault):
    scene = Scene()
    scene.desktop.grab_s = 0.04
    setattr(scene.desktop, fault, False)
    status = scene.run(60)
    assert status.stopped is Stop.IGNORED
    assert scene.desktop.clock.now() < 20
    assert "administrator" in status_text(status, Keys())
    assert all(press.is_on_board for press in scene.desktop.presses)


def test_a_game_with_higher_rights_gets_a_warning():
    scene = Scene()
    scene.desktop.outranks_us = lambda _: True
    assert (Notice.OUTRANKED, "") in scene.run(0.2).notices


def test_a_black_capture_has_its_own_state():
    scene = Scene()
    scene.desktop.set_at(1, is_black=True)
    assert scene.run(2).state is State.BLACK


def test_a_freeze_sends_no_swap_twice():
    scene = Scene()
    for when_s in (1.0, 2.7, 4.3):
        scene.at(when_s, lambda: scene.game.freeze(0.5))
    status = scene.run(6.5)
    assert scene.game.tally.rejected == 0
    assert scene.game.tally.swaps >= 6
    assert (Notice.FELL_BACK, "") not in status.notices


def test_a_window_on_a_monitor_to_the_left_is_played():
    scene = Scene()
    scene.desktop.origin = (-1500, -200)
    assert scene.run(2).confirmed >= 2
    assert all(press.is_on_board and press.point[0] < 0 for press in scene.desktop.presses)


def test_a_window_that_cannot_be_seen_but_takes_clicks_is_not_pressed():
    scene = Scene()
    board, real = scene.desktop.board, scene.desktop.window_at
    glass = Rect(board.left, board.top, board.width // 2, board.height)
    scene.desktop.window_at = lambda x, y: 77 if glass.contains(x, y) else real(x, y)
    scene.run(3)
    assert scene.desktop.presses
    assert not any(glass.contains(*press.point) for press in scene.desktop.presses)


def test_an_offer_that_appears_on_a_cell_is_not_pressed_and_play_goes_on():
    scene = Scene(specials=True)
    scene.at(1, scene.game.toast)
    scene.run(6)
    assert all(delay_s <= 0.1 for delay_s in scene.game.tally.stray_delays_s)
    assert scene.presses_between(1.5, 6)


def test_hints_need_no_mouse():
    scene = Scene()
    device = replace(scene.desktop.device, pointer=None)
    status = Session(device, Plan(Keeper(practice_profile())), Settings(seconds=1), scene.controls).run()
    assert (status.state, status.swaps) == (State.HINTING, 0)
    assert status.next_move is not None


def test_what_worked_is_remembered():
    scene = Scene(gestures="click")
    scene.desktop.grab_s = 0.03
    scene.run(11)
    assert scene.plan.keeper.profile.timing.gesture == "clicks"


def test_a_falling_piece_is_not_taken_for_a_blast():
    scene, specials = Scene(fall_cells_per_s=5), []
    for tick in range(50, 400):
        scene.at(tick / 100, lambda: specials.extend(scene.session.status.sight.reading.board.specials))
    assert scene.run(4).confirmed > 3
    assert specials == []
