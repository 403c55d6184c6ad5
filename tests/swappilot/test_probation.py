"""A real board proves itself within its few presses, and what lies beside it is no part of it."""

import pytest

import vision
from capture import Frame
from fixtures.boosters import Bar, BoosterDesktop
from fixtures.faults import practice_profile
from swappilot.calibration import find
from swappilot.practice import Game, Options
from swappilot.profiles import Keeper, Timing
from swappilot.session import Plan

from .scenes import Scene


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({"gestures": "click"}, 3),
        ({"gestures": "click", "countdown_s": 3}, 6),
        ({"gestures": "click", "min_hold_s": 0.2}, 3),
        ({"gestures": "drag", "countdown_s": 5}, 8),
        ({"gestures": "drag", "min_hold_s": 0.4}, 8),
        ({"min_hold_s": 0.4}, 6),
    ],
    ids=str,
)
def test_a_game_that_ignores_its_first_gesture_is_played(options, seconds):
    scene = Scene(**options)
    scene.desktop.grab_s = 0.04
    assert scene.run(seconds, Plan(Keeper(practice_profile().changed(timing=Timing())))).confirmed > 0


def with_a_bar(bar):
    scene = Scene()
    scene.desktop = BoosterDesktop(scene.game, bar)
    scene.desktop.grab_s = 0.04
    return scene


def test_a_bar_of_boosters_is_not_read_as_a_row(shared):
    assert find(Frame.of_image(vision.load_image(shared / "cases/booster-bar.png"))).grid.rows == 7


@pytest.mark.parametrize(
    "bar", [Bar(), Bar(gap_px=0), Bar(gap_px=48), Bar(gap_px=2, has_tiles=False), Bar("GPOWRBY")], ids=str
)
def test_a_bar_is_never_among_the_pieces_in_play(bar):
    scene = with_a_bar(bar)
    status = scene.run(2.5, Plan(window=scene.desktop.window))
    assert (status.confirmed > 0, scene.desktop.presses_under_the_board) == (True, 0)
    assert set("".join(status.sight.reading.board.cells[7:])) <= {"#"}


def test_a_short_row_joins_in_once_a_piece_has_fallen_into_it():
    desktop = BoosterDesktop(Game(Options()), Bar(gap_px=0))
    found, rows, now = find(desktop.device.grab_whole(desktop.window)), [], 0
    watcher = vision.Watcher(found.palette, 8, 7)
    for desktop.bar in (Bar(gap_px=0), Bar("GPBWR", gap_px=0)):
        picture = found.grid.crop(desktop.device.grab_whole(desktop.window).image)
        rows.append([watcher.watch(picture, now := now + 0.05) for _ in range(20)][-1].board.cells[7])
    assert rows == ["#######", "#GPBWR#"]


@pytest.mark.parametrize(("later", "rows"), [("GPOWRBY", 7), ("OPGWRBY", 8)])
def test_a_board_grows_in_mid_level_only_where_a_piece_has_come_in_anothers_place(later, rows):
    scene = with_a_bar(None)
    scene.desktop.set_at(1.5, bar=Bar("GPOWRBY", gap_px=0))
    scene.desktop.set_at(5.5, bar=Bar(later, gap_px=0))
    assert scene.run(10).sight.grid.rows == rows


def test_a_shuffle_does_not_let_the_board_grow_over_a_bar():
    scene = with_a_bar(None)
    scene.desktop.set_at(1.5, bar=Bar("GPOWRBY", gap_px=0))
    scene.desktop.at(6, lambda: scene.game._field._shuffle(6))
    assert (scene.run(11).sight.grid.rows, scene.game.tally.shuffles > 0) == (7, True)
