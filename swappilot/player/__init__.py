"""The player: a state machine from readings to gestures, with no I/O and no clock of its own."""

from swappilot.learning import Counts, Pay
from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.pace import is_a_level
from swappilot.player.player import SLOW_FRAME_S, Order, Player
from swappilot.player.watchdog import Activity

__all__ = ["SLOW_FRAME_S", "Activity", "Attempt", "Counts", "Order", "Pay", "Player", "Verdict", "is_a_level"]
