"""What the terminal says of a session."""

from .profile import Keys
from .status import Notice, State, Status, Stop
from .window_choice import printable

BLACK_CAPTURE = (
    "The capture is black. Take the game out of exclusive full screen and keep it on the screen, "
    "or change the emulator's renderer."
)
_AS_ADMINISTRATOR = "The likely cause is an emulator that runs as administrator: start swappilot so too."

_STATES = {
    State.WAITING_FOR_START: "Press {start} to start, {quit} to quit.",
    State.PAUSED: "Paused. Press {start} to go on, {quit} to quit.",
    State.PAUSED_BY_MOUSE: "Paused, because you moved the mouse. Press {start} to go on, {quit} to quit.",
    State.NO_WINDOW: "Waiting for the game's window. Open it, or name it with --window.",
    State.MINIMISED: "The game's window is minimised. Waiting for it.",
    State.CAPTURE_FAILED: "The screen could not be captured. Trying again.",
    State.BLACK: BLACK_CAPTURE,
    State.NO_BOARD: "No board{where}. Waiting for one; the mouse is yours.",
    State.COVERED: "Another window is over the board. Move it aside.",
    State.MOUSE_IN_USE: "Board found. Let go of the mouse, away from the screen's corners.",
    State.NO_MOVES: "No moves on this board. Waiting for the game to shuffle.",
    State.HINTING: "Hints only.",
    State.PLAYING: "Playing.",
}
_NOTICES = {
    Notice.CALIBRATED: "Calibrated: the board is {}.",
    Notice.LEARNED_KIND: "Learned a new kind of piece; there are {} now.",
    Notice.FELL_BACK: "The game drops or queues swaps while pieces move: falling back to careful pace.",
    Notice.OUTRANKED: "Warning: the game runs as administrator and will not hear us. Start swappilot so too.",
    Notice.HOTKEY_TAKEN: (
        "Warning: another program holds {}. Choose another key in the profile's [hotkeys]. "
        "Moving the mouse still pauses, and --now starts."
    ),
    Notice.PRESSED_AGAIN: 'Pressed "play again".',
    Notice.RECORD_FULL: "The record has reached its size cap, or the disk is full. Play goes on.",
    Notice.NOT_SAVED: "Warning: what was learned could not be saved: {}",
}
_STOPS = {
    Stop.TIME: "Time is up.",
    Stop.QUIT: "Quit.",
    Stop.INTERRUPTED: "Interrupted.",
    Stop.FAIL_SAFE: "Stopped: the mouse went to a corner of the screen.",
    Stop.ROUNDS: "The last round has ended.",
    Stop.NO_BOARD: "No board showed. Start a round, or run `swappilot doctor` while one shows.",
    Stop.IGNORED: f"Input ignored: the game took no swap, by drag or by click. {_AS_ADMINISTRATOR}",
}


def state_text(status: Status, keys: Keys) -> str:
    where = f' in "{printable(status.window_title)}"' if status.window_title else ""
    return _STATES[status.state].format(start=keys.start_pause, quit=keys.quit, where=where)


def notice_text(notice: Notice, detail: str) -> str:
    return _NOTICES[notice].format(printable(detail))


def tally_text(status: Status) -> str:
    return f"{status.swaps} swaps, {status.confirmed} confirmed, {status.swaps_per_minute:.0f} a minute."


def summary(status: Status) -> str:
    return f"{_STOPS[status.stopped or Stop.QUIT]} {tally_text(status)}"
