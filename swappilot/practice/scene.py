"""Everything that is to be seen of a game."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from swappilot.practice.pieces import Piece, Spot

Phase = Literal["lobby", "round", "over"]


class Obstacles(NamedTuple):
    """What has been put in the player's way."""

    popup: bool = False
    dim: bool = False
    toast: Spot | None = None
    sidebar_px: int = 0


class Scene(NamedTuple):
    """Pieces carry their motions, so a scene can be drawn for any `now` until the game's next event."""

    now: float
    phase: Phase
    pieces: Mapping[Spot, Piece]
    selected: Spot | None
    starts_s: float  # when the countdown ends and the round's clock starts
    score: int
    combo: int
    combo_ends_s: float
    obstacles: Obstacles
