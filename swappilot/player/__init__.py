"""The player: a state machine from readings to gestures, with no I/O and no clock of its own."""

from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.player import Activity, Order, Player

__all__ = ["Activity", "Attempt", "Order", "Player", "Verdict"]
