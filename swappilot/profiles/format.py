"""What is known of one game: where its board is, how its pieces look, and how to play it."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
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
from swappilot.profiles.rules import TIANTIAN_RULES, UNSEEN, WordedRules
from swappilot.profiles.table import AS_TYPED, Box, Table

FORMAT_VERSION = 5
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
    AUTO = "auto"
    CAREFUL = "careful"
    FAST = "fast"


class Overlap(StrEnum):
    """What a game makes of swaps while pieces fall. A refusal may be only a busy moment's."""

    UNKNOWN = "unknown"
    TAKEN = "taken"
    IN_TURN = "in turn"  # Taken while pieces fall, but a swap undoes one whose line has yet to clear.
    REFUSED = "refused"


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
        default=Pace.AUTO,
        description='"careful" waits for a still board; "fast" swaps while pieces fall; "auto" finds out.',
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

    def rules_with(self, rules: WordedRules) -> WordedRules:
        """With `specials`, what is unknown is taken to be as in 天天爱消除."""
        known = {key: words for key, words in rules if words != UNSEEN}
        return TIANTIAN_RULES.model_copy(update=known) if self.specials else rules


class Timing(Table):
    gesture: Annotated[Style, AS_TYPED] = Field(default=Style.DRAG, description='"drag" or "clicks".')
    hold_s: float = Field(default=0.12, gt=0, le=1, description="How long a gesture takes.")
    rest_s: float = Field(
        default=0.1, ge=0, le=2, description="How long pieces rest before the game listens again."
    )
    overlap: Annotated[Overlap, AS_TYPED] = Field(
        default=Overlap.UNKNOWN, description='Swaps while pieces fall are "taken", "in turn" or "refused".'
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

    @property
    def key(self) -> str:
        """A kind is told by its first look, since its letter and its name may be edited."""
        return f"kinds.{zlib.crc32(self.looks[0].encode()):08x}"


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
        default=WordedRules(),
        description='Learned during play. With specials on, "unknown" is as in 天天爱消除.',
    )
    counters: CounterPlaces = Field(
        default=CounterPlaces(), description="Where the window shows its score and moves_left; found in play."
    )
    buttons: tuple[Button, ...] = Field(default=(), description="Those that you taught, for --rounds.")
    kinds: tuple[KindEntry, ...] = Field(
        min_length=1,
        description="The pieces. Mean HSV and looks are measured: change them by calibrating.",
    )
    chosen: frozenset[str] = frozenset()
    """The keys of `learnable` that the user has set. The file has marks on the others instead."""

    @field_validator("kinds")
    @classmethod
    def _form_a_palette(cls, kinds: tuple[KindEntry, ...]) -> tuple[KindEntry, ...]:
        """Each mean HSV is measured anew from the looks; format 1 had none."""
        return kind_entries(palette_of(kinds))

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
        return replace(palette_of(self.kinds), targets=self.ground.targets)

    def with_palette(self, palette: vision.Palette) -> "Profile":
        return self.changed(kinds=kind_entries(palette), ground=Ground(targets=palette.targets))

    @property
    def learnable(self) -> dict[str, object]:
        """By key, each value that either swappilot or the user may have set."""
        tables = {name: getattr(self, name) for name in ("timing", "ground", "rules", "counters")}
        values = {f"{name}.{key}": value for name, table in tables.items() for key, value in table}
        kinds = {kind.key: (kind.letter, kind.name, kind.role, kind.looks) for kind in self.kinds}
        return {"play.pace": self.play.pace} | {
            key: value for key, value in (values | kinds).items() if value not in (None, UNSEEN)
        }

    @property
    def doubted_blockers(self) -> frozenset[str]:
        """The letters of those that play may have saved: until format 3 it did, after a single level."""
        return frozenset(
            kind.letter
            for kind in self.kinds
            if kind.role == "blocker" and kind.letter.isalnum() and kind.key not in self.chosen
        )

    def palette_with_pieces(self, letters: frozenset[str]) -> vision.Palette:
        """With those of the doubted blockers as ordinary pieces, as far as there is room for more kinds."""
        palette, letters = self.palette, letters & self.doubted_blockers
        for index, kind in enumerate(self.kinds):
            if kind.role == "blocker" and kind.letter in letters and kind.key not in self.chosen:
                with suppress(vision.PaletteError):
                    palette = palette.marked(index, "piece")
        return palette

    def having_learned(self, **tables: Table) -> "Profile":
        """With play's values in these tables, except where the user has set one."""
        changes = {
            name: getattr(self, name).model_copy(
                update={key: value for key, value in table if f"{name}.{key}" not in self.chosen}
            )
            for name, table in tables.items()
        }
        return self.changed(**changes)

    def having_seen(self, palette: vision.Palette) -> "Profile":
        """With the new kinds and the targets of a palette that play has added to."""
        known = {kind.looks[0] for kind in self.kinds}
        new = (kind for kind in kind_entries(palette) if kind.looks[0] not in known)
        return self.changed(kinds=(*self.kinds, *new)).having_learned(ground=Ground(targets=palette.targets))

    def having_proved(self, is_piece: Mapping[str, bool]) -> "Profile":
        """By letter. A blocker that is swapped is a piece, and a kind that never matches is forgotten."""
        pieces = frozenset(letter for letter, verdict in is_piece.items() if verdict)
        kinds = kind_entries(self.palette_with_pieces(pieces))
        false = is_piece.keys() - pieces - {kind.letter for kind in kinds if kind.key in self.chosen}
        if self.play.goal not in ("auto", "pieces"):  # It may name that kind.
            false = set()
        kept = tuple(kind for kind in kinds if kind.role == "blocker" or kind.letter not in false)
        return self.changed(kinds=kept or kinds)

    def having_chosen(
        self, rules: Mapping[str, str], palette: vision.Palette, offered: vision.Palette
    ) -> "Profile":
        """As the user left the calibration window, which had `offered`. An unknown rule is play's again."""
        taught = (kind.key for kind in kind_entries(palette) if kind not in kind_entries(offered))
        return self.having_learned(ground=Ground(targets=palette.targets)).changed(
            kinds=kind_entries(palette),
            rules=self.rules.model_copy(update=rules),
            chosen=self.chosen.union(taught, (f"rules.{key}" for key in rules)),
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.board.rows, self.board.cols

    @property
    def grid(self) -> vision.Grid | None:
        return vision.Grid(*self.board.region, *self.size) if self.board.region else None

    def changed(self, **tables: object) -> "Profile":
        profile = self.model_copy(update=tables)
        if profile.chosen:
            return profile.model_copy(update={"chosen": profile.chosen.intersection(profile.learnable)})
        return profile


@lru_cache(maxsize=8)
def kind_entries(palette: vision.Palette) -> tuple[KindEntry, ...]:
    return tuple(
        KindEntry(letter=kind.letter, name=kind.name, role=kind.role, hsv=kind.hsv, looks=kind.looks)
        for kind in palette.kinds
    )


def palette_of(kinds: tuple[KindEntry, ...]) -> vision.Palette:
    return vision.Palette(tuple(vision.Kind(kind.letter, kind.name, kind.role, kind.looks) for kind in kinds))


TIANTIAN_TIMING = Timing(hold_s=0.05, rest_s=0.025)


def tiantian_profile() -> Profile:
    """天天爱消除. Its public bots swipe with holds of 20 to 50 ms, and while pieces fall."""
    return Profile(
        board=BoardPlace(rows=7, cols=7),
        play=PlayChoices(specials=True),
        timing=TIANTIAN_TIMING.model_copy(update={"overlap": Overlap.TAKEN}),
        kinds=kind_entries(vision.tiantian_palette()),
    )
