"""The practice game: a match-3 game of our own, to play on and to measure with."""

from swappilot.practice.art import icon_png as icon_png  # For our own windows; not public.
from swappilot.practice.draw import Painter
from swappilot.practice.flags import TITLE
from swappilot.practice.launch import PracticeError, PracticeWindow
from swappilot.practice.options import Options
from swappilot.practice.rules import Game
from swappilot.practice.scene import Banner
from swappilot.practice.tally import Tally

__all__ = ["TITLE", "Banner", "Game", "Options", "Painter", "PracticeError", "PracticeWindow", "Tally"]


def run_window(flags: list[str]) -> int:
    """`swappilot practice`. Tk is loaded only now."""
    from swappilot.practice.window import main

    return main(flags)
