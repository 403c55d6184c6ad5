"""What is known of one game: where its board is, how its pieces look, and how to play it."""

from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    field_validator,
    model_validator,
)

import solver
import vision
from actuator import Style, check_key
from swappilot.profiles.buttons import PLAY_AGAIN, Button
from swappilot.profiles.rules import WordedRules
from swappilot.profiles.table import AS_TYPED, Box, Table

FORMAT_VERSION = 3
TIANTIAN = "tiantian"


def _known_strategy(name: str) -> str:
    if name not in solver.STRATEGIES:
        raise ValueError(f"choose one of {', '.join(solver.STRATEGIES)}")
    return name


def _known_key(text: str) -> str:
    check_key(text)
    return text


_Side = Annotated[int, Field(ge=solver.MIN_SIDE, le=solver.MAX_SIDE)]
_Level = Annotated[int, Field(ge=0, le=255)]
_Percent = Annotated[float, Field(ge=0, le=100)]
_Key = Annotated[str, AfterValidator(_known_key)]


class Pace(StrEnum):
    CAREFUL = "careful"
    FAST = "fast"


class WindowBinding(Table):
    title: str = Field(description="Tells the game's window from others of its program. It may change.")
    class_name: str = ""
    program: str = ""
    size: tuple[int, int] = Field(description="Its inside when calibrated: width, height.")


class BoardPlace(Table):
    rows: _Side
    cols: _Side
    region: Box | None = Field(
        default=None,
        description="Left, top, width, height: inside the window, or on the screen if there is none.",
    )


class PlayChoices(Table):
    pace: Annotated[Pace, AS_TYPED] = Field(
        default=Pace.CAREFUL, description='"careful" waits for a still board; "fast" swaps while pieces fall.'
    )
    strategy: Annotated[str, AS_TYPED, AfterValidator(_known_strategy)] = Field(
        default=solver.DEFAULT_STRATEGY, description='"lookahead", "greedy" or "template".'
    )
    goal: str = Field(
        default="auto", description='"auto" wears away targets, locks and blockers; or "pieces", or a kind.'
    )
    specials: bool = Field(
        default=False,
        description="Four in a line leave a blasting piece, five one to tap, and a new one may fall in.",
    )

    def rules_with(self, learned: solver.Rules) -> solver.Rules:
        return solver.TARGET_RULES if self.specials else learned


class Timing(Table):
    gesture: Annotated[Style, AS_TYPED] = Field(default=Style.DRAG, description='"drag" or "clicks".')
    hold_s: float = Field(default=0.12, gt=0, le=1, description="How long a gesture takes.")
    rest_s: float = Field(
        default=0.1, ge=0, le=2, description="How long pieces rest before the game listens again."
    )


class Keys(Table):
    start_pause: _Key = Field(default="F8", description='A key such as "F8" or "ctrl+shift+p".')
    quit: _Key = "F9"

    @model_validator(mode="after")
    def _differ(self) -> Self:
        if self.start_pause.casefold() == self.quit.casefold():
            raise ValueError("start_pause and quit must be different keys")
        return self


class Ground(Table):
    targets: tuple[tuple[_Level, _Level, _Level], ...] = Field(
        default=(), description="The red, green and blue of each ground that matches were seen to wear away."
    )


class CounterPlaces(Table):
    score: tuple[_Percent, _Percent] | None = Field(default=None, description="Across and down, in percent.")
    moves_left: tuple[_Percent, _Percent] | None = Field(default=None, description="Likewise.")


class _AgainButton(Table):
    """Format 1's only button, which was placed by the board."""

    region: Box
    board_region: Box
    picture: str

    def as_button(self, board: BoardPlace, window: WindowBinding | None) -> dict[str, object]:
        then, now = self.board_region, board.region if window and board.region else self.board_region
        scale, (left, top, width, height) = now[2] / then[2], self.region
        place = now[0] + (left - then[0]) * scale, now[1] + (top - then[1]) * scale
        region = [*map(round, place), *(max(1, round(side * scale)) for side in (width, height))]
        return {
            "name": PLAY_AGAIN,
            "region": region,
            "window_size": window.size if window else (0, 0),
            "picture": self.picture,
        }


class KindEntry(Table):
    letter: str
    name: str
    role: vision.Role = "piece"
    hsv: tuple[int, int, int] | None = None
    looks: tuple[str, ...]


class Profile(Table):
    version: int = Field(
        default=FORMAT_VERSION, ge=1, description="The format of this file. Leave it as it is."
    )
    window: WindowBinding | None = Field(default=None, description="The game's window.")
    board: BoardPlace = Field(description="Where the board is.")
    play: PlayChoices = Field(default=PlayChoices(), description="How to play.")
    timing: Timing = Field(default=Timing(), description="Learned during play.")
    hotkeys: Keys = Field(default=Keys(), description="They work whichever window is in front.")
    ground: Ground = Field(default=Ground(), description="Learned during play.")
    rules: WordedRules = Field(
        default=WordedRules(), description="Learned during play, unless specials is on."
    )
    counters: CounterPlaces = Field(
        default=CounterPlaces(), description="Where the window shows its score and moves_left; found in play."
    )
    buttons: tuple[Button, ...] = Field(default=(), description="Those that you taught, for --rounds.")
    kinds: tuple[KindEntry, ...] = Field(
        min_length=1,
        description="The pieces. Mean HSV and looks are measured: change them by calibrating.",
    )

    @field_validator("kinds")
    @classmethod
    def _form_a_palette(cls, kinds: tuple[KindEntry, ...]) -> tuple[KindEntry, ...]:
        """Each mean HSV is measured anew from the looks; format 1 had none."""
        return kind_entries(_palette_of(kinds))

    @field_validator("version")
    @classmethod
    def _is_migrated(cls, _: int) -> int:
        return FORMAT_VERSION

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, data: Any) -> Any:
        if not isinstance(data, dict) or "again_button" not in data:
            return data
        board, window = BoardPlace.model_validate(data.get("board")), data.get("window")
        old = _AgainButton.model_validate(data["again_button"])
        button = old.as_button(board, WindowBinding.model_validate(window) if window else None)
        return {key: value for key, value in data.items() if key != "again_button"} | {"buttons": [button]}

    @property
    def palette(self) -> vision.Palette:
        return replace(_palette_of(self.kinds), targets=self.ground.targets)

    def with_palette(self, palette: vision.Palette) -> "Profile":
        return self.changed(kinds=kind_entries(palette), ground=Ground(targets=palette.targets))

    @property
    def size(self) -> tuple[int, int]:
        return self.board.rows, self.board.cols

    @property
    def grid(self) -> vision.Grid | None:
        return vision.Grid(*self.board.region, *self.size) if self.board.region else None

    def changed(self, **tables: object) -> "Profile":
        return self.model_copy(update=tables)


@lru_cache(maxsize=8)
def kind_entries(palette: vision.Palette) -> tuple[KindEntry, ...]:
    return tuple(
        KindEntry(letter=kind.letter, name=kind.name, role=kind.role, hsv=kind.hsv, looks=kind.looks)
        for kind in palette.kinds
    )


def _palette_of(kinds: tuple[KindEntry, ...]) -> vision.Palette:
    return vision.Palette(tuple(vision.Kind(kind.letter, kind.name, kind.role, kind.looks) for kind in kinds))


def tiantian_profile() -> Profile:
    """The target game. Its public bots swipe with holds of 20 to 50 ms, and while pieces fall."""
    return Profile(
        board=BoardPlace(rows=7, cols=7),
        play=PlayChoices(pace=Pace.FAST, specials=True),
        timing=Timing(hold_s=0.05, rest_s=0.025),
        kinds=kind_entries(vision.tiantian_palette()),
    )
