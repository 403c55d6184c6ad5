"""All that is read as text: a game's score, moves left and goal."""

from swappilot.screens.reader import CounterReader, Snapshot, SwapTally

__all__ = ["CounterReader", "Snapshot", "SwapTally"]
