from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

import vision
from fixtures.made_up import lay, plain_game
from swappilot.ocr import Text
from swappilot.screens.icons import Icons, pictured_beside

TOP_PX = 120


class Window:
    """A board under a strip for its goals."""

    def __init__(self, style="shapes"):
        self.game = plain_game(style)
        cells = self.game.deal(Random(0))
        board = self.game.draw(cells)
        self.palette = vision.learn_palette(board, self.game.grid)
        read = vision.read_board(board, self.game.grid, self.palette).board.cells
        self.letters = dict(zip("".join(cells), "".join(read), strict=True))
        self.image = np.vstack([np.full((TOP_PX, *board.shape[1:]), 235, np.uint8), board])

    def icon(self, kind, left, side):
        lay(
            self.image,
            cv2.resize(self.game.sprites[kind], (side, side), interpolation=cv2.INTER_AREA),
            left,
            40,
        )

    def number(self, left):
        height, width = self.image.shape[:2]
        return Text("12", 100 * left / width, 4800 / height, 100 * (left + 26) / width, 6800 / height, 1)

    def pictured(self, *numbers):
        found = pictured_beside(numbers, self.image, self.game.grid.moved(0, TOP_PX), self.palette)
        return [found.get(each) for each in numbers]


@pytest.mark.parametrize("style", ["shapes", "shaded"])
@pytest.mark.parametrize("side", [26, 36, 52])
def test_each_goal_gets_the_icon_before_it_and_a_far_number_none(style, side):
    window = Window(style)
    window.icon("B", 70 - side, side)
    window.icon("D", 170 - side, side)
    numbers = window.number(74), window.number(174), window.number(330)
    assert window.pictured(*numbers) == [window.letters["B"], window.letters["D"], None]


def test_a_number_on_a_round_badge_and_one_on_paper_of_a_pieces_colour_have_no_icon():
    window = Window()
    window.icon("B", 60, 40)
    window.image[:TOP_PX, 220:] = window.palette.kinds[0].colour[::-1]
    assert window.pictured(window.number(67), window.number(320)) == [None, None]


def test_icons_are_sought_as_a_round_begins_and_again_when_a_kind_is_learned():
    window, icons = Window(), Icons()
    fewer = replace(window.palette, kinds=window.palette.kinds[:-1])
    palettes = [fewer] * 5 + [window.palette] * 5
    searches = [icons.search(window.image, window.game.grid, each, at) for at, each in enumerate(palettes)]
    assert [at for at, search in enumerate(searches) if search] == [0, 2, 5, 7]
