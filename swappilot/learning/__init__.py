"""From the records of moves to a game's rules, its input, and what its things are. No I/O and no clock."""

from swappilot.learning.advice import Advice
from swappilot.learning.bombs import with_bombs
from swappilot.learning.combos import ComboLearner, Matched
from swappilot.learning.counts import Counts
from swappilot.learning.input_belief import Answer, GestureRecord
from swappilot.learning.input_model import PATIENT_HOLD_S, TIGHTEST, InputModel, Trial
from swappilot.learning.learner import Learner
from swappilot.learning.prices import Pay, PriceLearner

__all__ = [
    "PATIENT_HOLD_S",
    "TIGHTEST",
    "Advice",
    "Answer",
    "ComboLearner",
    "Counts",
    "GestureRecord",
    "InputModel",
    "Learner",
    "Matched",
    "Pay",
    "PriceLearner",
    "Trial",
    "with_bombs",
]
