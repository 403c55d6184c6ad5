"""Grounds over time, as colours in a board's cells."""

from types import SimpleNamespace

import numpy as np

from solver import Cell
from vision import Palette
from vision.kinds import Light
from vision.patches import floats, opponent
from vision.track.wear import Wear

SIDE, DARK, GREEN = 6, (10, 10, 10), (40, 200, 140)


class Level:
    def __init__(self):
        self.wear, self.palette, self.now = Wear(SIDE, SIDE), Palette(()), 0.0
        self.kinds = np.arange(SIDE * SIDE).reshape(SIDE, SIDE) % 5
        self.grounds = np.full((SIDE, SIDE, 3), DARK)
        self.show()

    def show(self):
        none, grounds = self.kinds < 0, opponent(floats(self.grounds.reshape(-1, 3, 1)))
        survey = SimpleNamespace(
            pieces=~none, locked=none, specials=none, kinds=self.kinds, grounds=grounds, light=Light()
        )
        for _ in range(3):
            self.now += 0.6
            self.palette = self.wear.follow(survey, self.palette, self.now)

    def refill(self, row, ground=DARK, kind=None):
        self.kinds[row], self.grounds[row] = (self.kinds[row] + 1) % 5 if kind is None else kind, ground
        self.show()

    def match(self, row, ground=DARK):
        self.wear.note_match(Cell(row, col) for col in range(SIDE))
        self.refill(row, ground)


def test_ground_that_matches_change_is_a_target():
    level = Level()
    for row in range(3):
        level.match(row, GREEN)
    assert level.palette.targets == (DARK,)


def test_ground_that_a_large_piece_colours_is_no_target():
    level = Level()
    for row in range(3):
        level.refill(row, GREEN, kind=5)
    assert level.palette.targets == ()


def test_ground_that_has_outlasted_matches_is_no_target_though_the_backdrop_changes_later():
    level = Level()
    for row in range(2):
        level.match(row)
    for row in range(SIDE):
        level.refill(row, GREEN)
    assert level.palette.targets == ()


def test_only_the_target_that_outlasts_matches_is_forgotten():
    level = Level()
    level.palette = Palette((), (DARK, GREEN))
    level.match(0)
    assert level.palette.targets == (DARK, GREEN)
    level.match(1)
    assert level.palette.targets == (GREEN,)
