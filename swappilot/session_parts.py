"""What a session is given: its devices, its game, its settings and its controls."""

from dataclasses import dataclass

from actuator import Pointer
from capture import Desktop, FrameSource, Window

from .clock import Clock
from .profile import Pace, PlayChoices, Profile
from .status import Stop


@dataclass(frozen=True)
class Devices:
    screen: FrameSource
    desktop: Desktop
    pointer: Pointer | None  # None gives hints only.
    clock: Clock


@dataclass(frozen=True)
class Settings:
    """`pace` and `strategy` override the profile's."""

    pace: Pace | None = None
    strategy: str | None = None
    seconds: float | None = None
    rounds: int | None = None

    def applied_to(self, choices: PlayChoices) -> PlayChoices:
        return PlayChoices(
            pace=self.pace or choices.pace,
            strategy=self.strategy or choices.strategy,
            specials=choices.specials,
        )


@dataclass(frozen=True)
class Target:
    """With neither a window nor a profile that has one, it is the window in front when play starts."""

    profile: Profile | None = None
    window: Window | None = None
    may_calibrate: bool = False  # Even though there is a profile, should its board not be the one showing.


class Controls:
    """Start, pause and quit, from any thread."""

    def __init__(self, playing: bool = False) -> None:
        self.playing = playing
        self.stop: Stop | None = None

    def toggle(self) -> None:
        self.playing = not self.playing

    def quit(self, why: Stop = Stop.QUIT) -> None:
        self.stop = self.stop or why
