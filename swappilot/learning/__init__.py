"""From the records of moves to a game's rules, and to what its things are. No I/O and no clock."""

from swappilot.learning.counts import Counts, Pay
from swappilot.learning.learner import Learner

__all__ = ["Counts", "Learner", "Pay"]
