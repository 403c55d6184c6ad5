"""A game's score, moves left and goal, read from its window and told apart by how they change."""

from swappilot.counters.ocr import is_ocr_installed
from swappilot.counters.reader import CounterReader, Snapshot, SwapTally

__all__ = ["CounterReader", "Snapshot", "SwapTally", "is_ocr_installed"]
