"""What the user has chosen in the panel. It outlasts the panel's window, and the program."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from capture import Window
from swappilot.errors import BadInputError, SwappilotError
from swappilot.files import read_text, write_atomically
from swappilot.profiles import Keys, Pace, Profile, WindowBinding, store
from swappilot.session import Settings

MOST_ROUNDS = 999
PLAIN_GOALS = ("auto", "pieces")
_Count = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class Choice(BaseModel, frozen=True):
    """None leaves a matter to swappilot."""

    version: Literal[1] = 1
    game: WindowBinding | Literal["practice"] | None = None
    rounds: _Count = 1
    losses: _Count = Settings.losses
    hints_only: bool = False
    profile: str | None = None
    pace: Pace | None = None
    strategy: Literal["lookahead", "greedy", "template"] | None = None
    goal: str | None = None  # A kind is named by its key, since another game has the same letters.
    keys: Keys | None = None
    records: bool = False
    restarts: bool = False
    size: tuple[int, int] | None = None  # Of the panel, at 100% scaling.

    def settings(self, profile: Profile | None, *, is_practice: bool) -> Settings:
        rounds = 1 if self.hints_only else self.rounds
        letters = {kind.key: kind.letter for kind in profile.kinds} if profile else {}
        return Settings(
            pace=self.pace,
            strategy=self.strategy,
            # One round of a real game sets no limit: the user starts each, and we wait in between.
            rounds=rounds if rounds > 1 or is_practice else None,
            goal=self.goal if self.goal in PLAIN_GOALS else letters.get(self.goal or ""),
            losses=self.losses,
            restarts=self.restarts,
        )


class Preferences:
    def __init__(self) -> None:
        self.choice = _load(_path())
        self.window: Window | None = None
        """The game's. None is the practice game."""
        self.is_window_picked = False
        self.on_change: Callable[[], None] = lambda: None

    def choose(self, **changes: object) -> None:
        if self.note(**changes):
            self.on_change()

    def note(self, **changes: object) -> bool:
        """Whether anything has changed."""
        before, self.choice = self.choice, self.choice.model_copy(update=changes)
        if self.choice != before:
            with suppress(SwappilotError):  # It holds for this run, and play warns of such a folder.
                write_atomically(_path(), self.choice.model_dump_json(indent=1))
        return self.choice != before


def _path() -> Path:
    return store.home() / "panel.json"


def _load(path: Path) -> Choice:
    """What cannot be read may have said "Hints only", and the mouse is never taken on a guess."""
    try:
        return Choice.model_validate_json(read_text(path)) if path.exists() else Choice()
    except (BadInputError, ValidationError, OSError):
        return Choice(hints_only=True)
