"""Profiles: the format, its migrations, and the one owner of choosing, naming and saving."""

from swappilot.profiles import store
from swappilot.profiles.buttons import (
    LONGEST_BUTTON_NAME,
    PLAY_AGAIN,
    Button,
    Ending,
    Line,
    Mark,
    unused_button_name,
)
from swappilot.profiles.format import (
    TIANTIAN,
    TIANTIAN_TIMING,
    BoardPlace,
    CounterPlaces,
    Keys,
    Overlap,
    Pace,
    PlayChoices,
    Profile,
    Timing,
    WindowBinding,
    kind_entries,
    tiantian_profile,
)
from swappilot.profiles.keeper import Keeper, Known
from swappilot.profiles.rules import NOTHING, UNSEEN, WordedRules
from swappilot.profiles.table import Box, Table
from swappilot.profiles.text import format_profile

__all__ = [
    "LONGEST_BUTTON_NAME",
    "NOTHING",
    "PLAY_AGAIN",
    "TIANTIAN",
    "TIANTIAN_TIMING",
    "UNSEEN",
    "BoardPlace",
    "Box",
    "Button",
    "CounterPlaces",
    "Ending",
    "Keeper",
    "Keys",
    "Known",
    "Line",
    "Mark",
    "Overlap",
    "Pace",
    "PlayChoices",
    "Profile",
    "Table",
    "Timing",
    "WindowBinding",
    "WordedRules",
    "format_profile",
    "kind_entries",
    "store",
    "tiantian_profile",
    "unused_button_name",
]
