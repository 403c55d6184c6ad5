"""The practice game: a match-3 game of our own, to play on and to measure with."""

from swappilot.practice.draw import Painter
from swappilot.practice.flags import TITLE
from swappilot.practice.launch import PracticeError, PracticeWindow
from swappilot.practice.rules import Game, Options, Tally

__all__ = ["TITLE", "Game", "Options", "Painter", "PracticeError", "PracticeWindow", "Tally"]
