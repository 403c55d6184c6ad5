from types import SimpleNamespace

import numpy as np
import pytest

from solver import Cell
from vision.patches import RADIUS, X, Y
from vision.read import grains_of


@pytest.mark.parametrize(
    ("shape", "grain"),
    [
        (np.cos(20 * Y) > 0, "row"),
        (np.cos(20 * X) > 0, "column"),
        ((abs(X) < 0.15) & (abs(Y) < 0.4), "column"),
        ((abs(X) < 0.1) | (abs(Y) < 0.1), None),
        (RADIUS < 0.2, None),
        (0.01 * Y, None),
    ],
    ids=["stripes", "upright stripes", "a rocket", "a cross", "a ball", "a faint shading"],
)
def test_a_picture_runs_along_its_stripes(shape, grain):
    survey = SimpleNamespace(patches=np.float32(np.tile(40 + 180 * shape, (1, 3, 1))), kinds=np.zeros((1, 1)))
    assert grains_of(survey, [Cell(0, 0)]).get((0, 0)) == grain
