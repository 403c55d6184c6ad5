import json
import sys
from argparse import Namespace
from contextlib import suppress

import actuator
import capture
from swappilot.cli.questions import Questions, can_ask
from swappilot.cli.status_line import StatusLine
from swappilot.cli.terminal import ask_which_window
from swappilot.devices import chosen_window, open_desktop
from swappilot.errors import BadInputError, SwappilotError
from swappilot.profiles import Keeper, Keys, Pace, store
from swappilot.session import (
    Controls,
    Plan,
    Session,
    Settings,
    Status,
    live_session,
    saved_address,
    status_text,
    tally_text,
)
from swappilot.words import as_typed


def run(arguments: Namespace) -> int:
    if arguments.restart and arguments.device is None:
        raise BadInputError(
            "--restart needs --device: only a game on an Android device can be started again."
        )
    plan = _plan(arguments.profile, arguments.window, arguments.device)
    pace = Pace(arguments.pace) if arguments.pace else None
    settings = Settings(
        pace,
        arguments.strategy,
        arguments.seconds,
        arguments.rounds,
        arguments.goal,
        arguments.losses or Settings.losses,
        arguments.restart,
    )
    if plan.keeper.profile and not plan.learns_new_games:
        settings.choices_for(plan.keeper.profile)  # A mistaken goal is refused before play.
    if (settings.rounds or 1) > 1 and not (
        can_ask() or (plan.keeper.profile and plan.keeper.profile.buttons)
    ):
        raise BadInputError(
            "more than one round needs the buttons that lead to the next. Play in a terminal or the panel, "
            "which ask for each, or teach them with `swappilot calibrate --again-button` or `--button NAME`."
        )
    actuator.release_on_termination()
    controls = Controls(playing=arguments.now or not capture.has_display())  # There F8 cannot be pressed.
    with live_session(
        plan,
        settings,
        controls,
        hints_only=arguments.dry_run,
        record=arguments.record,
        message_address=saved_address(),
    ) as session:
        status = run_showing_status(
            session, plan.keeper.keys, shows_board=arguments.dry_run, as_json=arguments.json
        )
    if arguments.record:
        report = arguments.record / "report.html"
        none = f"No report was written. Make room on the disk, and run `swappilot replay {arguments.record}`."
        print(f"The report is {report}" if report.exists() else as_typed(none), file=sys.stderr)
        with suppress(SwappilotError):
            store.note_record(arguments.record)
    return conclude(status, arguments.json, score=status.counts.score, moves_left=status.counts.moves_left)


def run_showing_status(session: Session, keys: Keys, *, shows_board: bool, as_json: bool) -> Status:
    questions = Questions(session.controls)
    with StatusLine(
        lambda: session.status, keys, shows_board=shows_board, on_stderr=as_json, questions=questions
    ):
        return session.run()


def conclude(status: Status, as_json: bool, **more: object) -> int:
    has_failed = status.stopped is not None and status.stopped.is_failure
    print(
        status_text(status, Keys()),
        tally_text(status),
        file=sys.stderr if as_json or has_failed else sys.stdout,
    )
    if as_json:
        print(
            json.dumps(
                {"swaps": status.swaps, "confirmed": status.confirmed, "stopped": status.stopped, **more}
            )
        )
    return int(has_failed)


def _plan(name: str | None, title: str | None, serial: str | None) -> Plan:
    if serial is not None:
        return Plan(
            Keeper.open(name) if name else Keeper.open(None, ""), learns_new_games=not name, serial=serial
        )
    # First, as a mistake in the profile is worth more to the user than "no display".
    keeper = Keeper.open(name) if name or not title else None
    binding = keeper.profile.window if keeper and keeper.profile else None
    with open_desktop() as device:
        window = chosen_window(device.desktop, title, binding, ask_which_window)
    if keeper:
        return Plan(keeper, window)
    return Plan(Keeper.open(None, window.title if window else None), window, learns_new_games=True)
