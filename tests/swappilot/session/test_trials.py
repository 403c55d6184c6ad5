"""What counts as a trial of an unproved board, and what as its proof."""

import numpy as np
import pytest

from actuator import Gesture, Style
from capture import Frame
from solver import Board, Cell, Swap
from swappilot.devices import Sight
from swappilot.player import Attempt
from swappilot.session.probation import MOST_PRESSES, Probation
from vision import Grid, Reading

REST = ("BWYPBW", "WYPBWY", "YPBWYP", "PBWYPB")
DEALT, SWAPPED, REFILLED = ("RGRPYB", "BRWYGP"), ("RRRPYB", "BGWYGP"), ("YPGPYB", "BGWYGP")
MARKED = ("R?RPYB", "B?WYGP")


def sight(rows, at, covered=frozenset()):
    reading = Reading(Board(rows), is_board=True, covered=covered)
    return Sight(Frame(np.zeros(0), None, at), Grid(0, 0, 60, 60, 6, 6), reading)


def tried(probation, *tops, covered=frozenset()):
    """One swap, after which the board's top rows show as given, a second each."""
    probation.note_board(sight(DEALT + REST, 0, covered))
    assert probation.spend(1, 0)
    swap = Swap(Cell(0, 1), Cell(1, 1))
    attempt = Attempt(swap, Board(DEALT + REST), Gesture(Style.DRAG, 0.1), 0, 0, False, 0, sent_at=0)
    for at, top in enumerate(tops, 1):
        seen = sight(top + REST, at, covered)
        probation.note_board(seen)
        attempt.observe(seen.reading.board, at / 2, is_settled=True)
    probation.vouch_for([attempt], seen)


def test_a_cover_far_from_the_swap_hides_no_proof():
    tried(probation := Probation(), SWAPPED, REFILLED, covered=frozenset({Cell(5, 5)}))
    assert probation.is_proved


def test_swaps_that_go_back_spend_no_trials_and_highlights_do():
    refusing, marking = Probation(), Probation()
    for _ in range(MOST_PRESSES):
        tried(refusing, SWAPPED, DEALT)
        tried(marking, MARKED, DEALT)
    assert (refusing.is_spent, marking.is_spent, refusing.is_proved) == (False, True, False)


def test_what_seems_a_cover_keeps_the_last_trials_back_only_for_a_while():
    probation = Probation()
    for _ in range(MOST_PRESSES - 1):
        tried(probation, MARKED, DEALT, covered=frozenset({Cell(5, 4), Cell(5, 5)}))
    assert [probation.is_due(now, knows_the_gesture=True) for now in (10, 30)] == [False, True]


@pytest.mark.parametrize("is_its_own", [True, False])
def test_a_board_that_falls_whole_into_a_blast_stays_proved_and_another_in_its_place_does_not(is_its_own):
    tried(probation := Probation(), SWAPPED, REFILLED)
    kept = (*REFILLED, "BBWYPW", "WYPPGY", "YGBWWR")
    other = ("RWBYGR", "PGRBYW", "GRYWBP", "WPGRRB", "BYWGPG")
    for at, rows in enumerate([(*kept[:3], *REST[1:]), (*kept, REST[3]), (*kept, "??????")]):
        probation.note_board(sight(rows, 3 + at))
    probation.note_board(sight(("GPRBRW", *(kept if is_its_own else other)), 5.1))
    assert probation.is_proved == is_its_own
