from dataclasses import replace
from random import Random

import pytest

from fixtures.made_up import plain_game
from solver import Cell, Special
from vision import Palette, PaletteError, learn_palette, read_board

from .scenes import Learned, with_cells


@pytest.fixture(scope="module")
def learned():
    return Learned(kinds=7, letters="ABCDE")


@pytest.mark.parametrize(("role", "symbol"), [("tap", "*"), ("blocker", "#")])
def test_one_example_teaches_every_cell_like_it(learned, role, symbol):
    image = learned.game.draw(with_cells(learned.cells, "G", (1, 1), (6, 4)))
    assert learned.read(image).board[6, 4] == "?"
    board = learned.read(image, learned.palette.taught(image, learned.grid, (1, 1), role)).board
    assert board[6, 4] == symbol
    assert (Cell(6, 4) in board.specials) == (role == "tap")


def test_a_taught_blast_matches_as_its_kind(learned):
    image, letter = learned.game.draw(with_cells(learned.cells, "G", (1, 1))), learned.letters["A"]
    board = learned.read(image, learned.palette.taught(image, learned.grid, (1, 1), "blast", letter)).board
    assert (board[1, 1], board.specials) == (letter, {Cell(1, 1): Special.BLAST})


def test_a_hole_is_taught_by_example(learned):
    image = learned.game.draw(with_cells(learned.cells, "#", (0, 0), (4, 4)))
    assert learned.read(image, learned.palette.taught(image, learned.grid, (0, 0), "hole")).board[4, 4] == "#"


def test_merging_and_splitting_undo_each_other(learned):
    def kinds_read(palette):
        return len(set("".join(learned.read(learned.image, palette).board.cells)))

    merged = learned.palette.merged(0, 1)
    assert (kinds_read(merged), kinds_read(merged.split(0, learned.image, learned.grid))) == (4, 5)


def test_pieces_that_all_look_alike_cannot_be_split(learned):
    with pytest.raises(PaletteError, match="all look alike"):
        learned.palette.split(0, learned.image, learned.grid)


@pytest.mark.parametrize(("look", "cause"), [("1:AAAA", "damaged"), ("2:AAAA:AAAA", "newer")])
def test_a_look_that_cannot_be_used_is_refused(learned, look, cause):
    with pytest.raises(PaletteError, match=cause):
        replace(learned.palette.kinds[0], looks=(look,))


def test_a_thirteenth_kind_is_refused(learned):
    with pytest.raises(PaletteError, match="the most is 12"):
        Palette(tuple(replace(learned.palette.kinds[0], letter=letter) for letter in "ABCDEFGHIJKLM"))


def test_a_blast_that_is_all_but_its_piece_leaves_that_kind_in_the_palette(learned):
    image, letter = learned.game.draw(with_cells(learned.cells, "A", (1, 1))), learned.letters["A"]
    assert (
        learned.palette.taught(image, learned.grid, (1, 1), "blast", letter).letters
        == learned.palette.letters
    )


def test_a_lone_thing_is_no_kind_though_scarce_kinds_lie_beside_it():
    game = plain_game(kinds=9, rows=9, cols=9)
    cells = with_cells(game.deal(Random(0), "ABCDEF"), "I", (3, 8))
    cells = with_cells(cells, "G", (0, 0), (2, 3), (5, 1), (7, 6), (8, 2))
    image = game.draw(with_cells(cells, "H", (1, 5), (3, 1), (4, 6), (6, 4), (8, 8)))
    assert read_board(image, game.grid, learn_palette(image, game.grid)).board.unread == {(3, 8)}


@pytest.mark.parametrize(
    "places",
    [[(0, col) for col in (0, 1, 3, 4, 6, 7)], [(0, 1), (0, 6), (2, 0), (2, 7), (5, 2), (5, 5)]],
    ids=["in one row", "mirrored"],
)
def test_things_that_were_placed_by_design_are_no_kind(places):
    game = plain_game(kinds=6)
    image = game.draw(with_cells(game.deal(Random(0), "ABCDE"), "F", *places))
    assert read_board(image, game.grid, learn_palette(image, game.grid)).board.unread == set(places)


def test_a_board_that_is_mirrored_whole_keeps_its_kinds():
    game = plain_game(kinds=6)
    halves = ["ABCD", "CDEF", "EFAB", "BADC", "DCFE", "FEBA", "ACED", "CEAF"]
    assert len(learn_palette(game.draw([half + half[::-1] for half in halves]), game.grid).letters) == 6
