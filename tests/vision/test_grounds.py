from types import SimpleNamespace

import numpy as np
import pytest

from solver import Cell
from vision import tiantian_palette
from vision.kinds import Content
from vision.track.grounds import Grounds

ONE = np.ones((1, 1), bool)
SURVEY = SimpleNamespace(targets=~ONE, patches=np.zeros((1, 3, 100)), grounds=np.zeros((1, 3, 1)))


def is_a_target_after(*chances):
    """None stands for a match in the cell."""
    grounds = Grounds(SURVEY)
    for chance in chances:
        if chance is None:
            grounds.note_match([Cell(0, 0)])
        else:
            guess = SimpleNamespace(contents=ONE * Content.PIECE, target_chances=ONE * chance)
            grounds.observe(guess, SURVEY, ONE, tiantian_palette())
    return grounds.targets[0, 0]


@pytest.mark.parametrize(
    ("chances", "is_a_target"),
    [
        ((0.9, 0.9, 0.2), True),
        ((0.9, 0.9, None, 0.2), False),
        ((0.9, 0.9, None, 0.9), True),
        ((0.05, 0.05, 0.9), False),
        ((0.1, 0.95, 0.95, 0.95), True),
    ],
    ids=["a piece hides it", "a match wears it", "it has layers", "a glint", "it was missed at first"],
)
def test_a_ground_is_known_by_all_that_has_shown_of_it(chances, is_a_target):
    assert is_a_target_after(*chances) == is_a_target
