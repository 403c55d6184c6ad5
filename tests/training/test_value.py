import subprocess
import sys

import numpy as np
import pytest

from solver.value import trained_weights


@pytest.fixture
def train(tmp_path):
    def run(pace, steps, seed):
        flags = ["--steps", str(steps), "--seed", str(seed), "--out", tmp_path / "weights.npz"]
        subprocess.run([sys.executable, "-m", "training.value", pace, *flags], check=True)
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
