import importlib.util
import random
import sys
from argparse import Namespace

import actuator
import capture
from swappilot.cli.commands.play import conclude, run_showing_status
from swappilot.devices import MemoryDesktop, RealClock, VirtualClock, open_desktop, practice_window
from swappilot.practice import Game, Options, PracticeWindow, Tally
from swappilot.profiles import Keys
from swappilot.session import Controls, Plan, Session, Settings, Status, live_session
from swappilot.words import tr

_ROUND_S = 60.0
# The session's time also covers finding the board and noticing that the round is over.
_SPARE_S = 1.0


def run(arguments: Namespace) -> int:
    seed = random.randrange(1_000_000) if arguments.seed is None else arguments.seed
    seconds = arguments.seconds or _ROUND_S + _SPARE_S
    options = Options(seed=seed, round_s=_ROUND_S, specials=True, auto_restart_s=2 * _SPARE_S)
    lacking = _what_is_lacking()
    if lacking:
        print(f"There is no {lacking}, so the practice game is played in memory.", file=sys.stderr)
    play = _play_in_memory if lacking else _play_on_screen
    status, tally = play(options, Settings(seconds=seconds), arguments.json)
    print(f"The game counted {tally.pieces} pieces and {tally.score} points.", file=sys.stderr)
    result = conclude(status, arguments.json, screen="memory" if lacking else "real", pieces=tally.pieces)
    if result == 0:
        advice = tr(
            "Next, open your own game and run `swappilot`. In the panel that opens, choose the game's window "
            "and press Start. `swappilot doctor` checks this computer."
        )
        print(advice, file=sys.stderr if arguments.json else sys.stdout)
    return result


def _what_is_lacking() -> str | None:
    if not capture.has_display():
        return "display"
    return None if importlib.util.find_spec("_tkinter") else "Tk in this Python"


def _play_on_screen(options: Options, settings: Settings, as_json: bool) -> tuple[Status, Tally]:
    actuator.release_on_termination()
    with PracticeWindow(options) as game:
        with open_desktop() as device:
            plan = Plan(window=practice_window(device.desktop, game))
        with live_session(plan, settings, Controls(playing=True)) as session:
            return run_showing_status(session, Keys(), shows_board=False, as_json=as_json), game.tally()


def _play_in_memory(options: Options, settings: Settings, as_json: bool) -> tuple[Status, Tally]:
    # Only someone who is watching needs it to take its time.
    is_watched = sys.stdout.isatty() and not as_json
    desktop = MemoryDesktop(Game(options), RealClock() if is_watched else VirtualClock())
    session = Session(desktop.device, Plan(window=desktop.window), settings, Controls(playing=True))
    return run_showing_status(session, Keys(), shows_board=True, as_json=as_json), desktop.game.tally
