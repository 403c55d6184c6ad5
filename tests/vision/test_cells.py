"""What a cell turns into, with the model's guesses given."""

from dataclasses import replace

import numpy as np
import pytest

from solver import Cell
from vision.kinds import Content, layers_of
from vision.read import reading
from vision.track import watcher

from .scenes import with_cells
from .test_watcher import Film


@pytest.fixture
def misled(monkeypatch):
    """Gives a film of those cells, in which the model takes every F for that content."""

    def film_of(content, places):
        film = Film()
        film.cells = with_cells(film.learned.cells, "F", *places)

        def guess(frame, rows, cols):
            true, is_odd = layers_of(frame, rows, cols), np.array([[*row] for row in film.cells]) == "F"
            return replace(
                true, chances=np.where(is_odd[..., None], np.eye(len(Content))[content], true.chances)
            )

        for module in (watcher, reading):
            monkeypatch.setattr(module, "layers_of", guess)
        film.watcher = watcher.Watcher(film.learned.palette, 8, 8)
        return film, film.show(film.frame(film.cells), 1)

    return film_of


SCATTERED = (0, 1), (2, 6), (4, 3), (6, 0), (7, 5), (3, 1), (5, 7)


@pytest.mark.parametrize(("place", "kinds"), [((1, 3), 6), ((0, 2), 5)], ids=["fallen", "spread"])
def test_what_passes_for_a_blocker_is_a_kind_once_one_has_fallen(misled, place, kinds):
    film, first = misled(Content.BLOCKER, SCATTERED)
    assert first.board.layers.blockers == set(SCATTERED)
    film.cells = with_cells(film.cells, "F", place)
    later = film.show(film.frame(film.cells), 3)
    assert (len(film.watcher.palette.letters), place in later.board.layers.blockers) == (kinds, kinds == 5)


def test_a_cell_that_never_gets_a_piece_though_those_over_it_come_and_go_is_a_hole(misled):
    film, first = misled(Content.COVERED, [(3, 3)])
    film.cells = with_cells(film.cells, "AB"[film.cells[2][3] == "A"], (2, 3))
    assert (first.board[3, 3], film.show(film.frame(film.cells), 1).board[Cell(3, 3)]) == ("?", "#")


def test_blockers_that_fall_stay_blockers_and_never_become_a_kind(misled):
    film, _ = misled(Content.BLOCKER, SCATTERED)
    fallen = [(min(row + 1, 7), col) for row, col in SCATTERED]
    film.cells = with_cells(film.learned.cells, "F", *fallen)
    later = film.show(film.frame(film.cells), 3)
    assert (len(film.watcher.palette.letters), later.board.layers.blockers) == (5, set(fallen))


def test_a_thing_that_passes_for_a_lock_is_none_where_a_free_piece_has_been(misled):
    film, _ = misled(Content.LOCKED, [(0, 0)])
    film.cells = with_cells(film.learned.cells, "F", (4, 4))
    later = film.show(film.frame(film.cells), 1)
    assert (later.board.layers.locked, set(later.unknowns)) == (set(), {(4, 4)})


def test_a_thing_that_rests_three_in_a_line_never_becomes_a_kind(misled):
    film, _ = misled(Content.PIECE, [*SCATTERED, (4, 4), (4, 5)])
    film.show(film.frame(film.cells), 3)
    assert len(film.watcher.palette.letters) == 5
