"""Each status in words, for the terminal and the panel alike."""

from swappilot.profiles import Keys
from swappilot.session.status import Notice, State, Status, Stop
from swappilot.words import printable, short, tr

_LONGEST_TITLE = 40

# A headline, and what to do about it.
_STATES = {
    State.WAITING_FOR_START: ("Ready", "Press {start} to start, {quit} to quit."),
    State.STARTING: ("Starting", "Finding the board."),
    State.PAUSED: ("Paused", "Press {start} to go on, {quit} to quit."),
    State.PAUSED_BY_MOUSE: ("Paused", "You moved the mouse. Press {start} to go on."),
    State.NO_WINDOW: ("Waiting for the game's window", "Open the game."),
    State.MINIMISED: ("Waiting for the game's window", "It is minimised."),
    State.DEVICE_AWAY: (
        "Waiting for the device",
        "It is locked or disconnected, or another app is in front.",
    ),
    State.CAPTURE_FAILED: ("Cannot see the screen", "The capture failed. Trying again."),
    State.BLACK: (
        "The capture is black",
        "Leave full screen, keep the game on the screen, or change the emulator's renderer.",
    ),
    State.NO_BOARD: ("Waiting for a board", 'No board in "{window}". Start a round; the mouse is yours.'),
    State.COVERED: ("The board is covered", "Move the window that is over it."),
    State.MOUSE_IN_USE: ("Board found", "Let go of the mouse, away from the screen's corners."),
    State.NO_MOVES: ("No moves", "Waiting for the game to shuffle."),
    State.UNREADABLE: ("No moves", "It cannot read the cells at {unread}. Make a move, or teach them."),
    State.BLOCKED: ("Waiting", "Something lies over the board, and the game takes no swap. Close it."),
    State.DIMMED: ("Waiting", "The board is dimmed, and takes no swap."),
    State.UNPROVED: (
        "This may be no board",
        "It is left alone until it changes. If it is one, make a swap by hand.",
    ),
    State.TOO_SLOW: (
        "Cannot play",
        "A capture takes over a second. Close other programs, or shrink the game.",
    ),
    State.RESTLESS: ("Waiting", "The pieces do not come to rest where a swap is."),
    State.UNKNOWN_SCREEN: (
        "A screen that it does not know",
        "Teach it the button to press here, or go on by hand.",
    ),
    State.UNAGREED: (
        "May it press this button?",
        "“{button}” was taught before screens were kept. Agree to it once, if it is free here.",
    ),
    State.NO_TEXT: ("Cannot read the screen", "No button is pressed where words cannot be read."),
    State.OUT_OF_LIVES: ("Out of lives", "It will try again in a few minutes."),
    State.HINTING: ("Showing hints", "The mouse is yours."),
    State.TOUCHING: ("Playing", "The mouse is yours."),
    State.PLAYING: ("Playing", "Move the mouse or press {start} to pause."),
}
_STOPS = {
    Stop.TIME: ("Finished", "Time is up."),
    Stop.QUIT: ("Stopped", "You ended play."),
    Stop.INTERRUPTED: ("Stopped", "Play was interrupted."),
    Stop.FAIL_SAFE: ("Stopped", "The mouse went to a corner of the screen."),
    Stop.ROUNDS: ("Finished", "The last round has ended."),
    Stop.LOSSES: ("Stopped", "It has lost as many rounds as you allowed."),
    Stop.NO_BOARD: ("No board showed", "Start a round, and keep the game's window in view."),
    Stop.IGNORED: (
        "Input ignored",
        "The game took no swap. If the emulator runs as administrator, start swappilot so too.",
    ),
}
# What to do on an Android device, where the desktop's advice would mislead.
_ON_A_DEVICE = {
    State.BLACK: "Unlock the device, or change the emulator's renderer. Some apps forbid screenshots.",
    State.COVERED: "Another app is in front of the game.",
    State.TOO_SLOW: "A screenshot takes over a second. Install scrcpy, or lower the device's resolution.",
    Stop.IGNORED: "The game took no swap. A setting of the device may block touches over ADB.",
}
_NOTICES = {
    Notice.CALIBRATED: "Calibrated: the board is {}.",
    Notice.LEARNED_KIND: "Learned a new kind of piece; there are {} now.",
    Notice.FELL_BACK: "This game needs a still board: falling back to careful pace.",
    Notice.OUTRANKED: "Warning: the game runs as administrator. Start swappilot so too.",
    Notice.HOTKEY_TAKEN: "Warning: another program holds {}. Choose other keys in the panel or the profile.",
    Notice.SLOW_FRAMES: "Capture is slow here: playing at careful pace.",
    Notice.SPEED: "Playing through {}.",
    Notice.PRESSED: 'Pressed "{}".',
    Notice.NOT_PRESSED: "Not pressed: a taught button shows on another screen, which differs by “{}”.",
    Notice.NO_TEXT: "Warning: text cannot be read, so no button is pressed: {}",
    Notice.WON: "Round {} was won.",
    Notice.LOST: "Round {} was lost.",
    Notice.RECORD_FULL: "The record or the disk is full. Play goes on.",
    Notice.NOT_SAVED: "Warning: what was learned could not be saved: {}",
    Notice.NO_PICTURE: "Warning: {}",
    Notice.RESTARTED: "The game had crashed or hung, and was started again ({}).",
    Notice.NOT_SENT: "Warning: a message could not be delivered.",
}


def status_words(status: Status, keys: Keys) -> tuple[str, str]:
    headline, advice = _STOPS[status.stopped] if status.stopped else _STATES[status.state]
    if status.is_remote:
        advice = _ON_A_DEVICE.get(status.stopped or status.state, advice)
    window = short(status.window_title, _LONGEST_TITLE)
    cells = sorted(status.sight.reading.board.unread) if status.sight else []
    unread = short(" ".join(f"({row + 1},{col + 1})" for row, col in cells), _LONGEST_TITLE)
    choices = status.question.candidates if status.question else ()
    button = short(choices[0].name, _LONGEST_TITLE) if choices else ""
    return tr(headline), tr(advice).format(
        start=keys.start_pause, quit=keys.quit, window=window, unread=unread, button=button
    )


def status_text(status: Status, keys: Keys) -> str:
    return tr("{}. {}").format(*status_words(status, keys))


def notice_text(notice: Notice, detail: str) -> str:
    is_our_own = notice in (Notice.SPEED, Notice.NO_PICTURE)
    return tr(_NOTICES[notice]).format(tr(detail) if is_our_own else printable(detail))


def tally_text(status: Status) -> str:
    return tr("{} swaps, {} confirmed, {:.0f} a minute.").format(
        status.swaps, status.confirmed, status.swaps_per_minute
    )
