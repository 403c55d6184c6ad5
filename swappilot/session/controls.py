"""What a session is given: its game, its settings and its controls."""

import signal
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial

from capture import Window
from swappilot.errors import BadInputError
from swappilot.profiles import Keeper, Pace, PlayChoices, Profile
from swappilot.screens import Candidate
from swappilot.session.status import Question, Stop
from swappilot.words import kind_name, printable

USUAL_LOSSES = 3
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


@dataclass(frozen=True)
class Settings:
    """`pace`, `strategy` and `goal` override the profile's."""

    pace: Pace | None = None
    strategy: str | None = None
    seconds: float | None = None
    rounds: int | None = None
    goal: str | None = None
    losses: int = USUAL_LOSSES
    restarts: bool = False  # Of an Android game that has crashed or hung.

    def choices_for(self, profile: Profile) -> PlayChoices:
        """With a goal that names a kind as its letter."""
        play = profile.play
        goal = _goal_in(profile, self.goal or play.goal)
        return play.model_copy(
            update={"pace": self.pace or play.pace, "strategy": self.strategy or play.strategy, "goal": goal}
        )


def _goal_in(profile: Profile, goal: str) -> str:
    pieces = [kind for kind in profile.kinds if kind.role == "piece"]
    goals = {
        word.casefold(): kind.letter
        for kind in pieces
        for word in (kind.letter, kind.name, kind_name(kind.name))
    }
    goals |= {kind.letter: kind.letter for kind in pieces} | {"auto": "auto", "pieces": "pieces"}
    word = unicodedata.normalize("NFKC", goal).strip()
    if found := goals.get(word) or goals.get(word.casefold()):
        return found
    names = ", ".join(f"{kind.letter} ({kind.name})" for kind in pieces)
    raise BadInputError(
        printable(f'the goal "{goal}" is no kind of this game. Choose auto, pieces, or one of {names}.')
    )


@dataclass(frozen=True)
class Plan:
    """With neither a window nor a profile that has one, it is the window in front when play starts."""

    keeper: Keeper = field(default_factory=Keeper)
    window: Window | None = None
    learns_new_games: bool = False  # Even though the keeper holds a profile.
    serial: str | None = None  # An Android device's, in place of a window.


class Controls:
    """Start, pause and quit, from any thread."""

    def __init__(self, playing: bool = False) -> None:
        self.playing = playing
        self.stop: Stop | None = None
        self.answers = deque[tuple[Question, Candidate]]()
        """The button that the user chose for each."""
        self.goal_kinds: Mapping[str, bool] = {}
        """By letter, what the user has said is or is not to be collected in this round."""

    def pause(self) -> None:
        self.playing = False

    def toggle(self) -> None:
        self.playing = not self.playing

    def quit(self, why: Stop = Stop.QUIT) -> None:
        self.stop = self.stop or why

    @contextmanager
    def heeding_ctrl_c(self) -> Iterator[None]:
        """And a kill. A finaliser or a bare `except` may swallow what a handler raises; play ends even so."""

        def interrupt(handler: Callable[..., object], *arguments: object) -> None:
            self.quit(Stop.INTERRUPTED)
            handler(*arguments)

        is_ours = threading.current_thread() is threading.main_thread()
        with ExitStack() as stack:
            for number in signal.Signals if is_ours else ():
                if number.name in _ENDING_SIGNALS and callable(handler := signal.getsignal(number)):
                    stack.callback(signal.signal, number, signal.signal(number, partial(interrupt, handler)))
            yield
