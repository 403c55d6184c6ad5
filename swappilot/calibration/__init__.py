"""From a device or a picture to a profile; once, for every front."""

from swappilot.calibration.calibrating import calibrate, reconsidered
from swappilot.calibration.captions import is_captioned
from swappilot.calibration.finding import Found, find, find_near, palette_for, recognise
from swappilot.calibration.search import BoardSearch, find_at_rest

__all__ = [
    "BoardSearch",
    "Found",
    "calibrate",
    "find",
    "find_at_rest",
    "find_near",
    "is_captioned",
    "palette_for",
    "recognise",
    "reconsidered",
]
