"""Times are in seconds. An answer's is when it was asked for."""

import pytest

from swappilot.devices.android.focus import UNKNOWN_APP, App, Front
from swappilot.devices.android.game_app import GameApp

GAME, HOME, STORE = (Front(App(name)) for name in ("a.launcher.game", "app.lawnchair", "com.android.vending"))


@pytest.fixture
def game():
    """Of a device that does not say which app is its home screen."""
    return GameApp(None, is_played=True)


def show_board(game, fronts, at):
    game.hear(fronts, at)
    game.note_sight(at + 0.1, shows_board=True)
    game.hear(fronts, at + 0.2)


def search_in_vain(game, *times):
    for at in times:
        game.note_sight(at, shows_board=False)
        game.note_search(at, has_a_lead=False)


def may_be_touched(game):
    return game.may_be_in_front and not (game.is_unconfirmed or game.is_behind_another)


def test_a_board_is_not_given_to_the_app_of_an_older_answer(game):
    game.hear({0: HOME}, 0)
    game.note_sight(2, shows_board=True)
    game.hear({0: HOME}, 1)
    assert not may_be_touched(game)
    show_board(game, {0: GAME}, 3)
    assert may_be_touched(game)


def test_a_board_that_comes_back_waits_for_a_new_answer(game):
    show_board(game, {0: GAME}, 0)
    game.note_swap_taken()
    search_in_vain(game, 1)
    game.note_sight(2, shows_board=True)
    assert not may_be_touched(game)
    game.hear({0: GAME}, 2.1)
    assert may_be_touched(game)


def test_a_grid_of_icons_gives_way_to_the_game(game):
    show_board(game, {0: HOME}, 0)
    game.hear({0: GAME}, 1)
    search_in_vain(game, 1.1)
    show_board(game, {0: GAME}, 2)
    assert may_be_touched(game)


def test_an_app_that_lies_over_the_board_is_not_the_game_even_before_the_first_swap(game):
    show_board(game, {0: GAME}, 0)
    show_board(game, {0: STORE}, 1)
    game.note_search(1.3, has_a_lead=True)
    show_board(game, {0: STORE}, 2)
    assert not may_be_touched(game)


def test_once_a_swap_is_taken_no_other_app_is_played_and_the_game_is_followed_to_a_new_display(game):
    show_board(game, {0: GAME}, 0)
    game.note_swap_taken()
    search_in_vain(game, 1, 9)
    for other in (STORE, Front(App(GAME.app.package, user=999))):
        show_board(game, {0: other}, 10)
        assert not may_be_touched(game)
    show_board(game, {0: HOME, 3: GAME, 4: STORE}, 11)
    assert (game.display, may_be_touched(game)) == (3, True)


def test_displays_are_searched_in_turn_but_not_a_home_screen_that_is_known():
    game, fronts, searched = GameApp(HOME.app.package, is_played=True), {0: HOME, 2: GAME, 4: STORE}, []
    for at in (0, 10, 20):
        game.hear(fronts, at)
        searched.append(game.display)
        search_in_vain(game, at + 1, at + 4)
    assert searched == [4, 2, 4]


@pytest.mark.parametrize(("is_played", "display"), [(True, 0), (False, 2)])
def test_a_board_that_takes_no_swap_keeps_only_hints_from_the_next_display(is_played, display):
    game = GameApp(None, is_played=is_played)
    for at in (0, 10):
        show_board(game, {0: GAME, 2: HOME}, at)
    assert game.display == display


def test_a_device_that_begins_to_name_its_apps_is_played_on(game):
    show_board(game, {0: Front(UNKNOWN_APP)}, 0)
    game.note_swap_taken()
    assert may_be_touched(game)
    show_board(game, {0: GAME}, 1)
    assert may_be_touched(game)
