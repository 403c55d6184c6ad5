"""What the panel says of a session, in plain words."""

from swappilot.gui import theme
from swappilot.gui.language import tr
from swappilot.profile import Keys
from swappilot.status import Notice, State, Status, Stop
from swappilot.window_choice import printable

__all__ = ["notice_words", "short", "status_words"]

_WELL = (State.PLAYING, State.HINTING)
_AMISS = (State.CAPTURE_FAILED, State.BLACK, State.COVERED)
_WARNINGS = (Notice.OUTRANKED, Notice.HOTKEY_TAKEN, Notice.NOT_SAVED)


def short(title: str, most: int) -> str:
    text = printable(title)
    return text if len(text) <= most else text[: most - 1] + "…"


def status_words(status: Status, keys: Keys) -> tuple[str, str, str]:
    """A headline, what to do about it, and the headline's colour."""
    if status.stopped:
        headline, advice = _stop_words(status.stopped)
        colour = theme.ALERT if status.stopped.is_failure else theme.TEXT
    else:
        headline, advice = _state_words(status.state)
        colour = (
            theme.ACCENT if status.state in _WELL else theme.ALERT if status.state in _AMISS else theme.GOLD
        )
    return headline, advice.format(key=keys.start_pause), colour


def notice_words(status: Status) -> str:
    """The latest warning, or else the latest news."""
    if not status.notices:
        return ""
    notice, detail = max(reversed(status.notices), key=lambda each: each[0] in _WARNINGS)
    return {
        Notice.CALIBRATED: tr("Calibrated by itself on a {} board."),
        Notice.LEARNED_KIND: tr("Learned a new kind of piece."),
        Notice.FELL_BACK: tr("This game needs a still board, so the pace is now careful."),
        Notice.OUTRANKED: tr("The game runs as administrator. Start swappilot so too."),
        Notice.HOTKEY_TAKEN: tr("Another program holds {}. Use the buttons here."),
        Notice.PRESSED_AGAIN: tr("Pressed “play again”."),
        Notice.RECORD_FULL: tr("The record is full."),
        Notice.NOT_SAVED: tr("What was learned could not be saved: {}"),
    }[notice].format(short(detail, 60))


def _state_words(state: State) -> tuple[str, str]:
    return {
        State.WAITING_FOR_START: (tr("Starting…"), ""),
        State.PAUSED: (tr("Paused"), tr("Press {key} to go on.")),
        State.PAUSED_BY_MOUSE: (tr("Paused"), tr("You moved the mouse. Press {key} to go on.")),
        State.NO_WINDOW: (tr("Waiting for the game"), tr("Its window has closed. Open it again.")),
        State.MINIMISED: (tr("Waiting for the game"), tr("Its window is minimised.")),
        State.CAPTURE_FAILED: (tr("Cannot see the screen"), tr("The capture failed. Trying again.")),
        State.BLACK: (
            tr("The game looks black"),
            tr("Leave full screen, or change the emulator's renderer."),
        ),
        State.NO_BOARD: (tr("Waiting for a board"), tr("Start a round in the game. The mouse is yours.")),
        State.COVERED: (tr("The board is covered"), tr("Move the window that is over it.")),
        State.MOUSE_IN_USE: (tr("Board found"), tr("Let go of the mouse, away from the screen's corners.")),
        State.NO_MOVES: (tr("No moves"), tr("Waiting for the game to shuffle.")),
        State.HINTING: (tr("Showing hints"), tr("The arrow is the best swap. The mouse is yours.")),
        State.PLAYING: (tr("Playing"), tr("Move the mouse or press {key} to pause.")),
    }[state]


def _stop_words(stop: Stop) -> tuple[str, str]:
    again = tr("Press {key} to play again.")
    return {
        Stop.ROUNDS: (tr("Finished"), again),
        Stop.FAIL_SAFE: (tr("Stopped"), tr("The mouse went to a corner of the screen.")),
        Stop.IGNORED: (
            tr("The game ignores the mouse"),
            tr("If the emulator runs as administrator, start swappilot so too."),
        ),
    }.get(stop, (tr("Stopped"), again))
