"""What a session tells the terminal and the panel."""

from dataclasses import dataclass
from enum import StrEnum

from solver import Move
from vision import Grid, Image, Reading


class State(StrEnum):
    WAITING_FOR_START = "waiting for start"
    PAUSED = "paused"
    PAUSED_BY_MOUSE = "paused by mouse"
    NO_WINDOW = "no window"
    MINIMISED = "minimised"
    CAPTURE_FAILED = "capture failed"
    BLACK = "black capture"
    NO_BOARD = "no board"
    COVERED = "covered"
    MOUSE_IN_USE = "mouse in use"
    NO_MOVES = "no moves"
    HINTING = "hinting"
    PLAYING = "playing"


class Notice(StrEnum):
    """Said once, beside the state."""

    CALIBRATED = "calibrated"
    LEARNED_KIND = "learned kind"
    FELL_BACK = "fell back"
    OUTRANKED = "outranked"
    HOTKEY_TAKEN = "hotkey taken"
    PRESSED_AGAIN = "pressed again"
    RECORD_FULL = "record full"
    NOT_SAVED = "not saved"


class Stop(StrEnum):
    TIME = "time"
    QUIT = "quit"
    INTERRUPTED = "interrupted"
    FAIL_SAFE = "fail-safe corner"
    ROUNDS = "rounds"
    NO_BOARD = "no board"
    IGNORED = "input ignored"

    @property
    def is_failure(self) -> bool:
        return self in (Stop.NO_BOARD, Stop.IGNORED)


@dataclass(frozen=True)
class Sight:
    """One look at the board's place. `grid` is in screen pixels, and `frame` holds just those."""

    at: float
    grid: Grid
    frame: Image
    reading: Reading


@dataclass(frozen=True)
class Status:
    state: State = State.WAITING_FOR_START
    window_title: str = ""
    sight: Sight | None = None
    next_move: Move | None = None
    swaps: int = 0
    confirmed: int = 0
    played_s: float = 0.0  # Time with a board showing.
    notices: tuple[tuple[Notice, str], ...] = ()  # All so far, each with its detail.
    stopped: Stop | None = None

    @property
    def swaps_per_minute(self) -> float:
        return 60 * self.confirmed / max(1.0, self.played_s)
