"""Sign-in sheets, shops and inventories are no boards."""

from dataclasses import replace
from random import Random

import cv2
import pytest

from capture import Frame
from fixtures.made_up import plain_game
from fixtures.sheets import REACTIONS, TUNED_STYLES, Sheet, ShownSheet, random_sheet, turned
from swappilot.calibration import Found, find, palette_for
from swappilot.cli import main
from swappilot.practice import TITLE, Game, Options, Painter
from swappilot.profiles import Keeper, store
from swappilot.session import Plan
from swappilot.session.status import State, Stop
from vision import Grid

from .scenes import Scene

pytestmark = pytest.mark.linux  # For the fonts.


@pytest.mark.parametrize("name", ["calendar", "shop"])
def test_read_and_calibrate_see_no_board_in_a_sheet_with_captions(name, shared, capsys):
    path = str(shared / f"cases/{name}.png")
    for command in (["read", path], ["calibrate", "--image", path, "--yes"]):
        assert main(command) == 1
        assert "no board" in capsys.readouterr().err
    assert store.saved_names() == []


@pytest.mark.parametrize("style", [*TUNED_STYLES, None])
@pytest.mark.parametrize("is_chinese", [False, True])
def test_captions_are_seen_where_there_are_any(style, is_chinese):
    sheet = random_sheet(Random(f"{style}{is_chinese}"), style, is_chinese=is_chinese)
    found = Found(Frame.of_image(sheet.picture), sheet.grid, palette_for(sheet.picture, sheet.grid))
    assert found.is_captioned == (style is not None)


def test_lettered_pieces_and_a_few_numbered_ones_make_a_board():
    game = replace(plain_game("glyphs"), cell_width=60, cell_height=60)
    picture = game.draw(game.deal(Random(1)))
    for number in range(0, 64, 5):
        x, y = game.grid.centre(divmod(number, 8))
        cv2.putText(picture, str(10 + number), (x + 6, y + 26), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0), 1)
    assert find(Frame.of_image(picture)).grid.rows == 8


def sheet_in(scene, style, reaction="none", seed=0, **choices):
    pages = [random_sheet(Random(seed), style, **choices)]
    pages += [turned(pages[0], Random(number)) for number in range(4)]
    return ShownSheet(scene.desktop, pages, reaction)


def slow_scene(**options):
    scene = Scene(**options)
    scene.desktop.grab_s = 0.06
    return scene


def play(scene, seconds):
    return scene.run(seconds, Plan(Keeper.open(None, TITLE), scene.desktop.window, learns_new_games=True))


def test_a_sheet_with_captions_gets_no_press():
    (sheet := sheet_in(scene := slow_scene(), "below")).show()
    assert (play(scene, 3).stopped, sheet.presses, store.saved_names()) == (Stop.NO_BOARD, 0, [])


@pytest.mark.parametrize("reaction", REACTIONS)
def test_a_sheet_without_them_gets_four_at_most_and_is_not_saved_however_it_reacts(reaction):
    (sheet := sheet_in(scene := slow_scene(), None, reaction)).show()
    status = play(scene, 20)
    assert 0 < sheet.presses <= 4
    assert (status.confirmed, status.stopped, store.saved_names()) == (0, Stop.IGNORED, [])


def test_the_game_that_follows_a_sheet_is_played_and_saved_alone():
    (sheet := sheet_in(scene := slow_scene(), None)).show()
    scene.note_state_at(10.5)
    scene.at(11, sheet.hide)
    assert play(scene, 14).confirmed > 0
    assert scene.states[10.5] is State.UNPROVED
    assert [store.load(name).size for name in store.saved_names()] == [(7, 7)]


@pytest.mark.parametrize(
    ("style", "has_practice_pieces", "most"), [("below", True, 0), (None, True, 4), (None, False, 0)]
)
def test_a_shop_after_a_round_leaves_the_profile_as_it_was(style, has_practice_pieces, most):
    sheet, saved = sheet_in(scene := slow_scene(), style, has_practice_pieces=has_practice_pieces), []
    scene.at(2, scene.game.popup)
    scene.at(2.6, sheet.show)
    scene.at(2.6, lambda: saved.append(store.load(store.default_name())))
    play(scene, 14)
    assert sheet.presses <= most
    assert [store.load(name) for name in store.saved_names()] == saved


def test_prices_on_the_very_board_that_was_played_end_the_presses():
    scene = slow_scene()
    picture, grid = (
        Painter(48).draw(Game(Options(seed=9))).copy(),
        Grid(*scene.desktop.painter.board_box, 7, 7),
    )
    for number in range(49):
        x, y = grid.centre(divmod(number, 7))
        cv2.putText(picture, str(10 + number), (x + 6, y + 22), cv2.FONT_HERSHEY_SIMPLEX, 0.35, (255,) * 3)
    scene.at(2, (sheet := ShownSheet(scene.desktop, [Sheet(picture, grid)])).show)
    assert play(scene, 5).confirmed > 0
    assert sheet.presses == 0
