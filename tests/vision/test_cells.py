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

    def film_of(content, places, but=None, target_chance=0):
        film = Film()
        film.cells = with_cells(film.learned.cells, "F", *places)

        def guess(frame, rows, cols):
            true, is_odd = layers_of(frame, rows, cols), np.array([[*row] for row in film.cells]) == "F"
            chances = np.where(is_odd[..., None], np.eye(len(Content))[content], true.chances)
            targets = true.target_chances.copy()
            for place, other in (but or {}).items():
                chances[place], targets[place] = np.eye(len(Content))[other], target_chance
            return replace(true, chances=chances, target_chances=targets)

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


@pytest.mark.parametrize(
    "places", [[(4, col) for col in range(5)], [*SCATTERED, (4, 6)]], ids=["in a line", "many"]
)
def test_locks_that_are_too_alike_to_hold_pieces_are_blockers_if_any_passes_for_one(misled, places):
    _, first = misled(Content.LOCKED, places, but={places[0]: Content.BLOCKER})
    assert (first.board.layers.blockers, first.board.layers.locked) == (set(places), set())


def test_a_lock_on_the_ground_of_free_pieces_is_on_no_target_though_the_model_says_so(misled):
    film, _ = misled(Content.PIECE, [], but={(4, 4): Content.LOCKED}, target_chance=0.99)
    frame = film.frame(film.cells)
    side = len(frame) // 8
    frame[4 * side + side // 3 : 5 * side - side // 3, 4 * side : 5 * side] = 128  # A bar.
    film.watcher = watcher.Watcher(film.learned.palette, 8, 8)
    first = film.show(frame, 1)
    assert (first.board.layers.locked, first.board.layers.targets) == ({(4, 4)}, set())


def test_a_lock_on_a_ground_of_its_own_is_on_a_target_though_the_model_doubts_it(misled):
    film, _ = misled(Content.PIECE, [], but={(4, 4): Content.LOCKED}, target_chance=0.3)
    frame = film.frame(film.cells)
    side = len(frame) // 8
    cell = frame[4 * side : 5 * side, 4 * side : 5 * side]
    cell[abs(cell.astype(int) - cell[1, 1]).max(axis=2) < 20] = (60, 110, 160)
    cell[side // 3 : -side // 3] = 128  # A bar.
    film.watcher = watcher.Watcher(film.learned.palette, 8, 8)
    layers = film.show(frame, 1).board.layers
    assert (layers.locked, layers.targets) == ({(4, 4)}, {(4, 4)})


@pytest.mark.parametrize("is_a_gap_first", [False, True], ids=["cracked", "replaced"])
def test_a_blocker_may_change_its_look_but_what_comes_after_its_gap_is_no_blocker(misled, is_a_gap_first):
    film, _ = misled(Content.BLOCKER, [(4, 4)])
    frame = film.frame(film.cells)
    side = len(frame) // 8
    place = np.s_[4 * side : 5 * side, 4 * side : 5 * side]
    if is_a_gap_first:
        gap = frame.copy()
        gap[place] = frame[place][0, 0]
        film.show(gap, 0.05)
    frame[place] = np.where(frame[place] == frame[place][0, 0], frame[place], 255 - frame[place])
    assert ((4, 4) in film.show(frame, 1).board.layers.blockers) is not is_a_gap_first


def test_a_locked_piece_is_named_anew_when_its_kind_is_learned(misled):
    film, _ = misled(Content.PIECE, [(0, 0), *SCATTERED[1:], (5, 0), (1, 4)], but={(0, 0): Content.LOCKED})
    frame = film.frame(film.cells).copy()
    side = len(frame) // 8
    for at in range(side // 6, side, side // 4):
        frame[:side, at : at + side // 8] = frame[at : at + side // 8, :side] = 90
    film.watcher = watcher.Watcher(film.learned.palette, 8, 8)
    first, later = film.show(frame, 0.5).board, film.show(frame, 4).board
    assert (0, 0) in later.layers.locked
    assert first[0, 0] != later[0, 0] == later[2, 6]
