"""The buttons that the user has taught."""

import itertools
from collections.abc import Collection
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from swappilot.profiles.table import AS_TYPED, Box, Table

PLAY_AGAIN, LONGEST_BUTTON_NAME = "play again", 40


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


class Mark(StrEnum):
    """What the user says of a button's screen."""

    WON = "won"
    LOST = "lost"
    OUT_OF_LIVES = "out of lives"

    @property
    def ending(self) -> Ending | None:
        return None if self is Mark.OUT_OF_LIVES else Ending(self.value)


class Line(NamedTuple):
    """Of text, in the window's pixels."""

    words: str
    left: int
    top: int
    width: int
    height: int
    has_icon: bool


class Button(Table):
    name: str = Field(min_length=1, max_length=LONGEST_BUTTON_NAME)
    means: Annotated[Mark, AS_TYPED] | None = Field(
        default=None, description='Its screen means "won", "lost" or "out of lives".'
    )
    region: Box = Field(description="Where it was inside the window,")
    window_size: tuple[int, int] = Field(description="when that had this size.")
    picture: str = Field(description="A PNG, in base64.")
    thumbnail: str = Field(default="", description="Its screen, for the panel's list: a WebP, in base64.")
    panel: Box | None = Field(default=None, description="The dialog round it.")
    has_small_print: bool = Field(default=False, description="Something beside its words could not be read.")
    screen: tuple[Line, ...] = Field(
        default=(), description="Its screen's words. With none, it is not pressed until you agree."
    )

    def is_same_as(self, other: "Button") -> bool:
        """Whatever each is called."""
        return (self.picture, self.region, self.screen) == (other.picture, other.region, other.screen)


def unused_button_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[: LONGEST_BUTTON_NAME - 4]} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)
