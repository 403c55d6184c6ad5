"""Sign-in sheets, shops and inventories are no boards."""

from dataclasses import replace
from random import Random

import cv2
import pytest

from capture import Frame
from fixtures.made_up import plain_game
from fixtures.sheets import TUNED_STYLES, random_sheet
from swappilot.calibration import Found, find, palette_for
from swappilot.cli import main
from swappilot.profiles import store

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
