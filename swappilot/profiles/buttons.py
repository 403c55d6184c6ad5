"""The buttons that the user has taught."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from swappilot.profiles.table import AS_TYPED, Box, Table

PLAY_AGAIN, LONGEST_BUTTON_NAME = "play again", 40


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


class Button(Table):
    name: str = Field(min_length=1, max_length=LONGEST_BUTTON_NAME)
    means: Annotated[Ending, AS_TYPED] | None = Field(
        default=None, description='It shows when a level is "won" or "lost".'
    )
    region: Box = Field(description="Where it was inside the window,")
    window_size: tuple[int, int] = Field(description="when that had this size.")
    picture: str = Field(description="A PNG, in base64.")
