import random

import pytest

from swappilot.practice.field import Field
from swappilot.practice.pieces import Piece, has_swap, lines
from swappilot.practice.rules import Options, Tally


def make(picture, powers=None, **options):
    rows, tally = picture.split(), Tally()
    field = Field(Options(rows=len(rows), cols=len(rows[0]), **options), random.Random(1), tally)
    field.pieces = {
        (row, col): Piece(letter, (powers or {}).get((row, col)))
        for row, letters in enumerate(rows)
        for col, letter in enumerate(letters)
    }
    return field, tally


def run(field, until_s):
    while field.next_event_s <= until_s:
        field.step()


def doing(field, motion):
    return {spot for spot, piece in field.pieces.items() if piece.motion == motion}


def test_a_swap_clears_and_the_pieces_above_fall_at_the_stated_speed():
    field, tally = make("PYOW YOWP GRGB RBRW")
    field.swap((2, 1), (3, 1), 0)
    run(field, 0.139)
    assert tally.pieces == 0
    run(field, 0.141)
    assert doing(field, "clear") == {(3, 0), (3, 1), (3, 2)}
    run(field, 0.341)
    assert doing(field, "fall") == {(row, col) for row in range(4) for col in range(3)}
    assert field.pieces[3, 0].letter == "G"
    assert field.pieces[3, 0].position((3, 0), 0.39) == pytest.approx((2.5, 0))
    assert field.pieces[0, 0].position((0, 0), 0.39) == pytest.approx((-0.5, 0))
    assert field.next_event_s == pytest.approx(0.44)
    assert (tally.swaps, tally.pieces) == (1, 3)


def test_a_swap_that_makes_no_line_goes_back():
    field, tally = make("PYOW YOWP GRGB RBRW")
    before = dict(field.pieces)
    field.swap((0, 0), (0, 1), 0)
    run(field, 0.27)
    assert not field.still
    run(field, 0.29)
    assert field.pieces == before
    assert (tally.swaps, tally.rejected) == (0, 1)


def test_a_piece_in_mid_swap_holds_up_those_above_it():
    field, _ = make("WPGB PYOW YOWP GRGB RBRW")
    field.swap((3, 1), (4, 1), 0)
    run(field, 0.3)
    field.swap((1, 2), (1, 3), 0.3)
    run(field, 0.5)
    assert field.rests((0, 2))
    assert (2, 2) not in field.pieces
    run(field, 0.59)
    assert (field.pieces[2, 2].letter, field.pieces[2, 2].motion) == ("O", "fall")


def test_both_lines_of_one_swap_clear_together():
    field, tally = make("PYOW YOWP GRGB RGRW")
    field.swap((2, 1), (3, 1), 0)
    run(field, 0.15)
    assert (tally.swaps, tally.pieces, field.combo) == (1, 6, 1)


def test_a_cascade_takes_all_that_land_in_line_at_one_instant():
    field, tally = make("PYOWB YOWPY OGGYP BYBGG RBRWO")
    field.swap((3, 1), (4, 1), 0)
    run(field, 0.45)
    assert {(3, 1), (3, 2), (3, 3), (3, 4)} <= doing(field, "clear")
    assert (tally.swaps, field.combo) == (1, 2)


@pytest.mark.parametrize(
    ("picture", "left"),
    [
        ("PYOWP YOWPY GBRBG RRBRW", Piece("R", "blast")),
        ("PYOWP YOWPY GBRBG RRBRR", Piece("*", "cross")),
    ],
)
def test_a_long_line_leaves_a_special_where_the_swap_ended(picture, left):
    field, _ = make(picture, specials=True)
    field.swap((2, 2), (3, 2), 0)
    run(field, 0.35)
    assert field.pieces[3, 2] == left


def test_without_specials_a_long_line_leaves_nothing():
    field, _ = make("PYOWP YOWPY GBRBG RRBRR")
    field.swap((2, 2), (3, 2), 0)
    run(field, 0.35)
    assert not any(piece.power for piece in field.pieces.values())


def test_a_blast_clears_its_neighbours_and_sets_off_another():
    field, _ = make("PYOW YOWP GRGB RBRW", {(3, 0): "blast", (2, 0): "blast"})
    field.swap((2, 1), (3, 1), 0)
    run(field, 0.15)
    assert doing(field, "clear") == {(3, 2)} | {(row, col) for row in (1, 2, 3) for col in (0, 1)}


def test_a_pig_clears_its_row_and_column():
    field, tally = make("PYOW Y*WP GRGB RBRW", {(1, 1): "cross"})
    field.tap((1, 1), 0)
    assert doing(field, "clear") == {spot for spot in field.pieces if 1 in spot}
    assert (tally.taps, tally.pieces) == (1, 7)


@pytest.mark.parametrize(("now", "cleared"), [(0.1, {(2, 1), (3, 0), (3, 2)}), (0.6, {(2, 3), (3, 1)})])
def test_a_shifting_piece_clears_the_kind_that_it_shows(now, cleared):
    field, _ = make("PYOW Y*WP GRGB RBRW", {(1, 1): "shifter"})
    field.tap((1, 1), now)
    assert doing(field, "clear") == cleared | {(1, 1)}


@pytest.mark.parametrize("picture", ["RBGY GYRB RBGY GYRB", "RBGY POWR BGYP OWRB"])
def test_a_dead_board_is_reshuffled_into_a_live_one(picture):
    field, tally = make(picture)
    field.swap((0, 0), (0, 1), 0)
    run(field, 1.0)
    assert len(doing(field, "shuffle")) == 16
    run(field, 1.1)
    letters = {spot: piece.letter for spot, piece in field.pieces.items()}
    assert field.still
    assert has_swap(letters)
    assert not any(lines(letters, 4, 4))
    assert tally.shuffles == 1
