"""What a session is given: its game, its settings and its controls."""

from dataclasses import dataclass, field

from capture import Window
from swappilot.profiles import Keeper, Pace, PlayChoices
from swappilot.session.status import Stop


@dataclass(frozen=True)
class Settings:
    """`pace` and `strategy` override the profile's."""

    pace: Pace | None = None
    strategy: str | None = None
    seconds: float | None = None
    rounds: int | None = None

    def applied_to(self, choices: PlayChoices) -> PlayChoices:
        return choices.model_copy(
            update={"pace": self.pace or choices.pace, "strategy": self.strategy or choices.strategy}
        )


@dataclass(frozen=True)
class Plan:
    """With neither a window nor a profile that has one, it is the window in front when play starts."""

    keeper: Keeper = field(default_factory=Keeper)
    window: Window | None = None
    learns_new_games: bool = False  # Even though the keeper holds a profile.


class Controls:
    """Start, pause and quit, from any thread."""

    def __init__(self, playing: bool = False) -> None:
        self.playing = playing
        self.stop: Stop | None = None

    def pause(self) -> None:
        self.playing = False

    def toggle(self) -> None:
        self.playing = not self.playing

    def quit(self, why: Stop = Stop.QUIT) -> None:
        self.stop = self.stop or why
