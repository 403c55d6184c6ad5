"""Targets that only their counter shows."""

import pytest

from solver import Cell
from swappilot.learning.hidden import HiddenTargets

CLEARS = [(6, 0, 0), (6, 0, 3), (6, 3, 6), (5, 0, 3), (7, 0, 4), (7, 4, 8), (7, 0, 0)]  # Part of a row each.


@pytest.mark.parametrize(
    ("counts", "left"),
    [
        ((16, 16, 16, 16, 16, 12, 8), {Cell(7, col) for col in range(8)}),
        ((16, 16, 13, 10, 10, 6, 2), {Cell(6, 6), Cell(6, 7)}),
    ],
    ids=["one row of two layers", "two rows of one"],
)
def test_a_counter_that_is_read_a_move_late_tells_how_deep_and_how_high_they_lie(counts, left):
    hidden, clears = HiddenTargets(), {Cell(row, col): 0 for row in range(8) for col in range(8)}
    for count, (row, first, last) in zip(counts, CLEARS, strict=True):
        for col in range(first, last):
            clears[Cell(row, col)] += 1
        likeliest = hidden.likeliest(count, clears, 8)
    assert likeliest == left
