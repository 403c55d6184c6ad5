import numpy as np
import pytest

from solver.batch import UNREAD
from solver.value import WEIGHT_COUNT, features


def test_a_window_has_one_weight_for_each_pattern_of_alike_and_unknown():
    every_window = UNREAD + np.indices((7,) * 6, np.uint8).reshape(2, 3, -1)
    assert len(np.unique(features(every_window))) == 877  # the partitions of seven things


@pytest.mark.parametrize("shape", [(4, 4), (4, 16), (7, 7), (16, 16)])
def test_every_size_finds_its_weights(shape):
    batch = np.random.default_rng(0).integers(0, 16, (*shape, 100), dtype=np.uint8)
    assert features(batch).max() < WEIGHT_COUNT
