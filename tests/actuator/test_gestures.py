import pytest

from actuator import Gesture, Style
from actuator.gestures import Act


@pytest.mark.parametrize("hold_s", [0.004, 0.05, 0.12, 0.27, 0.5])
def test_a_drag_moves_inside_its_first_cell_before_it_leaves_and_never_turns_back(hold_s):
    steps = Gesture(Style.DRAG, hold_s).steps((0, 0), (50, 0))
    held = steps[[step.act for step in steps].index(Act.PRESS) : -1]
    across = [step.point[0] for step in held]
    assert 10 < across[1] < 20
    assert across == sorted(set(across))
    assert sum(step.then_wait_s for step in held) == pytest.approx(hold_s)
