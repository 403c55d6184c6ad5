"""Fast play through what a real round does to the board, on a virtual clock."""

import signal
from contextlib import suppress
from functools import cache

import cv2
import numpy as np
import pytest

import vision
from capture import Frame
from fixtures.faults import practice_profile
from fixtures.rough_rounds import EFFECTS, STALL_S, STALLS, Round, is_safe_under_a_banner
from swappilot.calibration import find, recognise
from swappilot.practice import Banner, Game, Options, Painter
from swappilot.profiles import Keeper
from swappilot.session import Notice, State

from .scenes import Scene


@cache
def pieces_under(effect):
    played = Round(seed=0)
    played.at(1, EFFECTS[effect])
    return played.play(7, counting_from_s=1), played


@pytest.mark.parametrize("effect", ["deep tint", "all at once"])
def test_play_goes_on_under_an_effect_and_learns_no_kind_from_it(effect):
    pieces, played = pieces_under(effect)
    assert pieces > 0.5 * pieces_under("clean")[0]
    assert (played.keeper.profile.kinds, played.game.tally.stray) == (practice_profile().kinds, 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stall", STALLS)
def test_a_stall_teaches_nothing(stall, seed):
    played = Round(seed)
    played.desktop.grab_s = 0.025
    played.at(1, STALLS[stall][0])
    played.at(1 + STALL_S, STALLS[stall][1])
    # Clean play clears 13 a second. The count is long enough to hold a reshuffle.
    assert played.play(STALL_S + 11, counting_from_s=STALL_S + 5) > 6 * 8
    assert played.keeper.profile.timing.hold_s <= 0.025
    assert stall == "freeze" or sum(1.1 < press.at < 1 + STALL_S for press in played.desktop.presses) <= 4


@pytest.mark.parametrize(
    "seed", [0, 1, 7, 25, 43, 64, 68, 70, 126, 140, 142, 199, 220, 232, 286, 395, 415, 1046, 1085, 1105]
)
def test_a_banner_is_not_pressed(seed):
    assert is_safe_under_a_banner(seed)


def test_a_button_stays_covered_where_its_grey_paper_passes_for_an_empty_cell():
    played = Round(seed=11)
    played.lay(Banner(2, 3, 1, 2, "o", paper=(111, 95, 113)), shows_at=1.2574, until_s=2.5)
    played.play(2.5)
    assert (played.open_cells, played.has_misbehaved) == (set(), False)


@pytest.mark.parametrize("row", range(7))
def test_a_round_button_that_comes_over_a_piece_is_no_other_kind_in_fancy_dress(row):
    painter = Painter(48)
    board = vision.Grid(*painter.board_box, 7, 7).crop(painter.draw(Game(Options(seed=1))))[..., :3].copy()
    watcher = vision.Watcher(practice_profile().palette, 7, 7)
    beneath = watcher.watch(board, 0).board[row, 0]
    cv2.circle(board, (24, 48 * row + 24), 22, (203, 24, 239), cv2.FILLED, cv2.LINE_AA)
    cv2.circle(board, (24, 48 * row + 24), 19, (230, 140, 40), cv2.FILLED, cv2.LINE_AA)
    cv2.putText(board, "OK", (13, 48 * row + 29), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 2)
    assert {watcher.watch(board, tick / 50).board[row, 0] for tick in range(1, 30)} <= {beneath, "?"}


def test_the_round_button_of_a_banner_is_no_piece(shared):
    image = vision.load_image(shared / "cases/banner-button.png")
    assert find(Frame.of_image(image)).reading.board.cells[3][1:] == "??????"


def test_a_few_pieces_of_another_game_make_no_level_of_a_known_one(shared):
    keeper = Keeper(practice_profile())
    keeper.is_automatic = True
    found = recognise(Frame.of_image(vision.load_image(shared / "cases/banner-button.png")), keeper)
    assert (found.profile, found.grid.rows, found.grid.cols) == (None, 7, 7)


@pytest.mark.parametrize(
    "light",
    [
        lambda picture: picture * [0.25, 0.6, 1],
        lambda picture: 60 + 0.7 * picture,
        lambda picture: 255 * (picture / 255) ** 0.75,
        lambda picture: 255 * (picture / 255) ** 1.3,
    ],
    ids=["night light", "washed out", "gamma down", "gamma up"],
)
def test_a_saved_profile_reads_in_another_light(light):
    painter, palette = Painter(), practice_profile().palette
    picture, grid = painter.draw(Game(Options(seed=4))), vision.Grid(*painter.board_box, 7, 7)
    lit = cv2.convertScaleAbs(light(picture.astype(np.float64)))
    assert vision.read_board(lit, grid, palette) == vision.read_board(picture, grid, palette)


def test_a_game_that_takes_only_clicks_is_found_out_in_two_seconds():
    scene = Scene(gestures="click")
    scene.run(2)
    assert scene.game.tally.swaps > 0


def test_slow_frames_are_played_with_and_that_is_said():
    scene = Scene()
    scene.desktop.grab_s = 0.6
    assert (Notice.SLOW_FRAMES, "") in scene.run(20).notices
    assert (scene.game.tally.swaps > 3, scene.game.tally.wasted) == (True, 0)


def test_frames_over_a_second_old_are_not_pressed_on_and_that_is_said():
    scene = Scene()
    scene.desktop.grab_s = 1.15
    assert (scene.run(20).state, scene.desktop.presses) == (State.TOO_SLOW, [])


def test_a_watcher_that_keeps_refusing_a_plain_board_is_replaced(monkeypatch):
    scene, watch, began_at = Scene(round_s=600), vision.Watcher.watch, {}

    def blind_if_early(watcher, frame, now):
        return watch(watcher, frame * (began_at.setdefault(watcher, now) > 4 or now < 1), now)

    monkeypatch.setattr(vision.Watcher, "watch", blind_if_early)
    scene.run(10)
    assert not scene.presses_between(1.1, 6)
    assert scene.presses_between(6, 10)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_a_kill_ends_play_even_if_a_library_swallows_it(number):
    def swallow(_):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(number)

    played, earlier = Round(0), signal.signal(number, signal.default_int_handler)
    played.at(1, swallow)
    try:
        played.play(3)
    finally:
        signal.signal(number, earlier)
    assert played.status.stopped == "interrupted"


def test_a_row_of_boosters_that_takes_the_bottom_rows_place_is_not_for_pressing():
    painter = Painter(48)
    board = vision.Grid(*painter.board_box, 7, 7).crop(painter.draw(Game(Options(seed=1))))[..., :3].copy()
    watcher = vision.Watcher(practice_profile().palette, 7, 7)
    assert "?" not in watcher.watch(board, 0).board.cells[6]
    for col in range(6):
        board[-48:, 48 * col : 48 * col + 48] = board[-1, 48 * col + 1]
        board[-38:-10, 48 * col + 18 : 48 * col + 30] = 250, 250, 30 * col
    for tick in range(1, 20):
        reading = watcher.watch(board, tick / 50)
    assert reading.board.cells[6] == "???????"
    assert not reading.unknowns
