"""The player: a state machine from readings to gestures, with no I/O and no clock of its own."""

from .attempt import Attempt, Verdict
from .player import Activity, Order, Player

__all__ = ["Activity", "Attempt", "Order", "Player", "Verdict"]
