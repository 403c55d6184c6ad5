from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from fixtures.desktops import cluttered_desktop, paste
from fixtures.made_up import STYLES, plain_game
from fixtures.scoring import EDGE_TOLERANCE, edge_error
from vision import find_board, learn_palette, snap_grid


def dealt(game, seed=0):
    return game.draw(game.deal(Random(seed)))


@pytest.mark.parametrize("style", STYLES)
def test_a_board_is_found_in_any_style(style):
    game = plain_game(style)
    assert edge_error(find_board(dealt(game)), game.grid) <= EDGE_TOLERANCE


@pytest.mark.parametrize(("rows", "cols", "kinds"), [(4, 4, 4), (5, 9, 5), (16, 16, 7)])
def test_rows_and_columns_are_counted_where_cells_are_oblong(rows, cols, kinds):
    game = replace(plain_game("shapes", kinds, rows, cols), cell_height=40, chequer=20)
    assert edge_error(find_board(dealt(game)), game.grid) <= EDGE_TOLERANCE


@pytest.mark.parametrize("scale", [0.5, 2])
def test_a_board_is_found_among_icons_and_tables(scale):
    game, random = plain_game(), Random(1)
    desktop = cluttered_desktop(random, 1600, 900)
    assert find_board(desktop) is None
    true = paste(random, desktop, dealt(game), game.grid, scale)
    assert edge_error(find_board(desktop), true) <= EDGE_TOLERANCE


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (400, 400)])
def test_a_blank_picture_of_any_size_has_no_board(shape):
    assert find_board(np.zeros((*shape, 3), np.uint8)) is None


@pytest.mark.parametrize("style", ["shapes", "tiles", "shaded"])
def test_the_game_is_taken_before_a_thumbnail_of_it_or_a_table_of_digits(style):
    game = plain_game(style, rows=7, cols=7)
    picture = dealt(game)
    beside = np.zeros((picture.shape[0], 560, 3), np.uint8)
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    beside[: small.shape[0], : small.shape[1]] = small[..., :3]
    for (row, col), digit in np.ndenumerate(np.random.default_rng(0).integers(6, size=(11, 11))):
        cv2.putText(beside, str(digit), (280 + 22 * col, 40 + 22 * row), 0, 0.55, (220, 220, 220))
    found = find_board(np.hstack([beside, picture[..., :3]]))
    assert edge_error(found, game.grid.moved(560, 0)) <= EDGE_TOLERANCE


def test_of_two_boards_a_palette_picks_its_own():
    games = [plain_game("shapes"), plain_game("tiles")]
    both = np.hstack([dealt(game) for game in games])
    for game, left in zip(games, (0, both.shape[1] // 2), strict=True):
        found = find_board(both, palette=learn_palette(dealt(game, seed=1), game.grid))
        assert edge_error(found, game.grid.moved(left, 0)) <= EDGE_TOLERANCE


@pytest.mark.parametrize("size", [None, (8, 8)])
@pytest.mark.parametrize("errors_px", [(-20, 20, 40, -40), (22, 22, 0, 0), (15, -15, -35, 10)])
def test_a_rough_box_snaps_to_the_grid(errors_px, size):
    game = plain_game()
    box = tuple(edge + error for edge, error in zip(game.grid.box, errors_px, strict=True))
    assert edge_error(snap_grid(dealt(game), box, size), game.grid) <= EDGE_TOLERANCE


def test_an_exact_box_stays_where_it_is():
    game = plain_game()
    assert snap_grid(dealt(game), game.grid.box, (8, 8)) == game.grid
