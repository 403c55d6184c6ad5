"""Everything that is to be seen of a game."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from swappilot.practice.levels import Level
from swappilot.practice.pieces import Piece, Spot

Phase = Literal["lobby", "round", "over"]


class Banner(NamedTuple):
    """An offer over the board, placed in cells. Its button is the piece of that letter.

    With a small letter, it is a round OK in that piece's colour.
    """

    row: float = 3
    col: float = 1
    rows: float = 1
    cols: float = 6
    button: str = "B"
    blocks: bool = False
    paper: tuple[int, int, int] | None = None


class Obstacles(NamedTuple):
    """What has been put in the player's way."""

    popup: bool = False
    dim: bool = False
    toast: Spot | None = None
    sidebar_px: int = 0
    banner: Banner | None = None
    veil: float = 0
    tint: float = 0
    flash: bool = False
    shake_px: int = 0
    particles: bool = False

    @property
    def has_effects(self) -> bool:
        return any((self.banner, self.veil, self.tint, self.flash, self.shake_px, self.particles))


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
    level: Level = Level()
    is_won: bool = False
