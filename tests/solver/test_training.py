import subprocess
import sys

import numpy as np
import pytest

from solver.value import WEIGHT_COUNT, features, trained_weights


@pytest.fixture
def train(tmp_path):
    def run(pace, steps, seed):
        flags = ["--steps", str(steps), "--seed", str(seed), "--out", tmp_path / "weights.npz"]
        subprocess.run([sys.executable, "-m", "benchmarks.train", pace, *flags], check=True)
        with np.load(tmp_path / "weights.npz") as stored:
            return stored["weights"]

    return run


@pytest.mark.parametrize("pace", ["careful", "fast"])
def test_training_heads_towards_the_shipped_weights(train, pace):
    weights = train(pace, 80, seed=0)
    # Unrelated tables of this size correlate by about 0.004.
    assert np.corrcoef(weights, trained_weights(pace))[0, 1] > 0.04


def test_training_is_decided_by_its_seed(train):
    first, again, other = (train("careful", 3, seed) for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_window_has_one_weight_for_each_pattern_of_alike_and_unknown():
    every_window = np.indices((7,) * 6, np.uint8).reshape(2, 3, -1)
    assert len(np.unique(features(every_window))) == 877  # the partitions of seven things


@pytest.mark.parametrize("shape", [(4, 4), (4, 16), (7, 7), (16, 16)])
def test_every_size_finds_its_weights(shape):
    batch = np.random.default_rng(0).integers(0, 13, (*shape, 100), dtype=np.uint8)
    assert features(batch).max() < WEIGHT_COUNT
