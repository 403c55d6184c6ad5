"""All that is read as text: counters, outcomes, prices, and the screens between rounds with their buttons."""

from swappilot.screens.buttons import Sighting, sight_button
from swappilot.screens.endings import RoundEnd, round_end
from swappilot.screens.reader import CounterReader, Snapshot, SwapTally
from swappilot.screens.screen import Screen, read_screen
from swappilot.screens.teaching import Candidate, and_button, candidates_on, price_on, with_button
from swappilot.screens.watch import ScreenWatch

__all__ = [
    "Candidate",
    "CounterReader",
    "RoundEnd",
    "Screen",
    "ScreenWatch",
    "Sighting",
    "Snapshot",
    "SwapTally",
    "and_button",
    "candidates_on",
    "price_on",
    "read_screen",
    "round_end",
    "sight_button",
    "with_button",
]
