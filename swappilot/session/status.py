"""What a session tells the terminal and the panel."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from solver import Move
from swappilot.devices import Sight
from swappilot.player import Counts
from swappilot.record import Result, swaps_per_minute
from swappilot.screens import Candidate, Screen


class State(StrEnum):
    WAITING_FOR_START = "waiting for start"
    STARTING = "starting"
    PAUSED = "paused"
    PAUSED_BY_MOUSE = "paused by mouse"
    NO_WINDOW = "no window"
    MINIMISED = "minimised"
    DEVICE_AWAY = "device away"
    CAPTURE_FAILED = "capture failed"
    BLACK = "black capture"
    NO_BOARD = "no board"
    COVERED = "covered"
    MOUSE_IN_USE = "mouse in use"
    NO_MOVES = "no moves"
    UNREADABLE = "unreadable"
    BLOCKED = "blocked"
    DIMMED = "dimmed"
    UNPROVED = "unproved"
    TOO_SLOW = "too slow"
    RESTLESS = "restless"
    UNKNOWN_SCREEN = "unknown screen"
    UNAGREED = "unagreed button"
    NO_TEXT = "no text"
    OUT_OF_LIVES = "out of lives"
    HINTING = "hinting"
    TOUCHING = "touching"
    PLAYING = "playing"

    @property
    def needs_the_user(self) -> bool:
        return self in (State.UNKNOWN_SCREEN, State.UNAGREED, State.NO_TEXT)


class Notice(StrEnum):
    """Said once, beside the state."""

    CALIBRATED = "calibrated"
    LEARNED_KIND = "learned kind"
    FELL_BACK = "fell back"
    OUTRANKED = "outranked"
    HOTKEY_TAKEN = "hotkey taken"
    SLOW_FRAMES = "slow frames"
    SPEED = "speed"
    PRESSED = "pressed"
    NOT_PRESSED = "not pressed"
    NO_TEXT = "no text"
    WON = "won"
    LOST = "lost"
    RECORD_FULL = "record full"
    NOT_SAVED = "not saved"
    NO_PICTURE = "no picture"
    RESTARTED = "restarted"
    NOT_SENT = "not sent"

    @property
    def is_warning(self) -> bool:
        return self in (
            Notice.OUTRANKED,
            Notice.HOTKEY_TAKEN,
            Notice.NOT_SAVED,
            Notice.NO_TEXT,
            Notice.NO_PICTURE,
            Notice.NOT_SENT,
        )


class Stop(StrEnum):
    TIME = "time"
    QUIT = "quit"
    INTERRUPTED = "interrupted"
    FAIL_SAFE = "fail-safe corner"
    ROUNDS = "rounds"
    LOSSES = "losses"
    NO_BOARD = "no board"
    IGNORED = "input ignored"

    @property
    def is_failure(self) -> bool:
        return self in (Stop.NO_BOARD, Stop.IGNORED)


@dataclass(frozen=True, eq=False)
class Question:
    """Which button to press on a screen that is not known. The likeliest is the first."""

    screen: Screen
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Status:
    state: State = State.WAITING_FOR_START
    window_title: str = ""
    is_remote: bool = False  # On an Android device.
    sight: Sight | None = None
    next_move: Move | None = None
    swaps: int = 0
    confirmed: int = 0
    played_s: float = 0.0  # Time with a board showing.
    notices: tuple[tuple[Notice, str], ...] = ()  # All so far, each with its detail.
    stopped: Stop | None = None
    counts: Counts = field(default_factory=Counts)
    results: tuple[Result, ...] = ()  # Of the latest rounds.
    question: Question | None = None
    rounds: int = 0  # That have ended.
    wins: int = 0
    losses: int = 0

    @property
    def swaps_per_minute(self) -> float:
        return swaps_per_minute(self.confirmed, self.played_s)


class Progress:
    """Owns the status. Each change makes a new one, so any thread may read it."""

    def __init__(self, state: State = State.STARTING) -> None:
        self.status = Status(state)

    def show(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def add(self, figure: str, amount: float = 1) -> None:
        self.show(**{figure: getattr(self.status, figure) + amount})

    def notify(self, notice: Notice, detail: str = "") -> None:
        if (notice, detail) not in self.status.notices:
            self.show(notices=(*self.status.notices, (notice, detail)))
