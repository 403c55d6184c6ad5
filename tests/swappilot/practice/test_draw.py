from itertools import combinations

import numpy as np
import pytest

from swappilot.practice import Game, Options, Painter
from tests.swappilot.practice.playing import click, make_a_move


def colour(picture, layout, spot):
    x, y = layout.centre(spot)
    return np.median(picture[y - 14 : y + 14, x - 14 : x + 14], axis=(0, 1))


@pytest.mark.parametrize(("cell_px", "rows", "cols"), [(64, 7, 7), (33, 5, 9)])
def test_redrawing_what_changed_gives_the_whole_picture(cell_px, rows, cols):
    game, painter = Game(Options(rows, cols, specials=True, round_s=5)), Painter(cell_px)
    shown = painter.draw(game)
    for frame in range(150):
        game.advance(frame * 0.037)
        if frame % 4 == 0 and not game.over:
            make_a_move(game)
        if frame % 25 == 1:
            click(game, (0, 0))
        game.toast(40 < frame < 50)
        game.popup(60 < frame < 65)
        for left, top, width, height in painter.update(game):
            part = np.s_[top : top + height, left : left + width]
            shown[part] = painter.picture[part]
        assert np.array_equal(shown, Painter(cell_px).draw(game))
    assert game.over


def test_a_still_board_is_not_redrawn():
    game, painter = Game(Options()), Painter()
    painter.update(game)
    game.advance(0.001)
    assert painter.update(game) == []


def test_kinds_differ_clearly_and_each_looks_the_same_everywhere():
    game = Game(Options())
    picture, letters = Painter().draw(game), game.resting()
    colours = {spot: colour(picture, game.layout, spot) for spot in np.ndindex(7, 7)}
    for first, second in combinations(colours, 2):
        distance = np.linalg.norm(colours[first] - colours[second])
        assert distance < 3 if letters[first[0]][first[1]] == letters[second[0]][second[1]] else distance > 70


def test_late_frames_are_the_timely_ones_delayed():
    timely, late = Game(Options()), Game(Options(lag_s=0.25))
    for game in (timely, late):
        game.advance(1)
        make_a_move(game)
    for now in (1.0625, 1.25, 1.375, 2):
        timely.advance(now)
        late.advance(now + 0.25)
        assert np.array_equal(Painter().draw(timely), Painter().draw(late))


def test_presses_land_on_the_picture_that_was_drawn():
    game, painter = Game(Options(rows=5, cols=9)), Painter(100)
    painter.draw(game)
    left, top, width, height = painter.board_box
    game.press(left + width - 1, top + height - 1)
    game.release(left + width - 1, top + height - 1)
    assert (width, height, game.scene().selected) == (900, 500, (4, 8))


def test_the_teaching_picture_has_every_special_and_a_blast_keeps_its_colour():
    painter, game = Painter(), Game(Options())
    picture, examples = painter.specials_picture()
    plain, letters = painter.draw(game), "".join(game.resting())
    assert {example.power for example in examples} == {"blast", "cross", "shifter"}
    for example in examples:
        if example.power == "blast":
            usual = colour(plain, game.layout, divmod(letters.index(example.letter), 7))
            assert np.linalg.norm(colour(picture, game.layout, example.spot) - usual) < 10
