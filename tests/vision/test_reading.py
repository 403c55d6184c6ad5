from random import Random

import cv2
import numpy as np
import pytest

from fixtures.made_up import STYLES, Pose, as_jpeg
from solver import Cell
from vision import Grid, draw_overlay, learn_palette, load_image, read_board, tiantian_palette

from .scenes import Learned, with_cells


@pytest.fixture(scope="module")
def learned():
    return Learned()


@pytest.mark.parametrize("style", STYLES)
def test_the_kinds_and_their_number_are_learned_from_one_board(style):
    learned = Learned(style)
    later = learned.game.deal(Random(1))
    assert len(learned.palette.letters) == len(set(learned.letters.values())) == 6
    assert learned.read(learned.game.draw(later)).board.cells == learned.expected(later)


def test_kinds_are_named_after_their_colours(learned):
    assert {"green", "blue"} <= {kind.name for kind in learned.palette.kinds}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: as_jpeg(image, 50),
        lambda image: (image * 0.8).astype(np.uint8),
        lambda image: (image * (0.72, 0.9, 1)).astype(np.uint8),
    ],
    ids=["JPEG", "dimmer", "warmer"],
)
def test_a_spoiled_picture_reads_the_same(learned, spoil):
    reading = learned.read(spoil(learned.image))
    assert reading.is_board
    assert reading.board.cells == learned.expected(learned.cells)


@pytest.mark.parametrize("side_px", [200, 1500])
def test_another_window_size_reads_the_same(learned, side_px):
    frame = cv2.resize(learned.grid.crop(learned.image), (side_px, side_px), interpolation=cv2.INTER_AREA)
    reading = read_board(frame, Grid(0, 0, side_px, side_px, 8, 8), learned.palette)
    assert reading.board.cells == learned.expected(learned.cells)


@pytest.mark.parametrize("pose", [Pose(dy=-0.3), Pose(dx=0.3), Pose(scale=0.6), Pose(opacity=0.4)])
def test_a_piece_that_is_not_at_rest_is_unknown(learned, pose):
    assert learned.read(learned.game.draw(learned.cells, {(3, 3): pose})).board[3, 3] == "?"


def test_an_empty_cell_is_a_gap(learned):
    reading = learned.read(learned.game.draw(with_cells(learned.cells, " ", (2, 5))))
    assert reading.is_board
    assert reading.gaps == {Cell(2, 5)}


def test_a_veiled_board_is_no_board(learned):
    assert not learned.read(learned.image // 2).is_board


def test_a_board_under_a_dialog_of_a_pieces_colour_is_no_board(learned):
    image = learned.image.copy()
    image[126:270, 126:318] = learned.palette.kinds[0].colour[::-1]
    cv2.putText(image, "Paused", (150, 190), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (255, 255, 255), 3)
    reading = learned.read(image)
    assert not reading.is_board
    assert not any(symbol.isalpha() for row in reading.board.cells[2:5] for symbol in row[2:6])


def test_nothing_is_learned_where_there_is_no_board(learned):
    noise = np.random.default_rng(0).integers(0, 256, learned.image.shape, np.uint8)
    assert learn_palette(noise, learned.grid).kinds == ()


def test_the_overlay_is_drawn_on_a_copy(learned):
    before = learned.image.copy()
    overlay = draw_overlay(learned.image, learned.grid, learned.read(learned.image))
    assert (learned.image == before).all()
    assert (overlay[learned.grid.top, 200] != before[learned.grid.top, 200]).any()


def test_no_cell_under_the_target_games_dialog_is_given_a_kind(shared):
    image = load_image(shared / "screenshots/ttaxc-2.png")
    reading = read_board(image, Grid(13, -4, 371, 371, 7, 7), tiantian_palette())
    assert not reading.is_board
    assert {row[1:6] for row in reading.board.cells[1:6]} == {"?????"}
