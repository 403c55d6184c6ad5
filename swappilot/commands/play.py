import json
import sys
from argparse import Namespace

import actuator
import capture

from .. import store
from ..live import Plan, live_session, make_plan
from ..messages import summary
from ..profile import Keys, Pace
from ..session import Controls, Session, Settings
from ..status import Status
from ..status_line import StatusLine
from ..terminal import ask_which_window
from ..window_choice import named_window


def run(arguments: Namespace) -> int:
    plan = _plan(arguments.profile, arguments.window)
    pace = Pace(arguments.pace) if arguments.pace else None
    settings = Settings(pace, arguments.strategy, arguments.seconds, arguments.rounds)
    actuator.release_on_termination()
    controls = Controls(playing=arguments.now)
    with live_session(
        plan, settings, controls, hints_only=arguments.dry_run, record=arguments.record
    ) as session:
        status = run_showing_status(session, plan.keys, shows_board=arguments.dry_run, as_json=arguments.json)
    if arguments.record:
        print(f"The report is {arguments.record / 'report.html'}", file=sys.stderr)
    return conclude(status, arguments.json)


def run_showing_status(session: Session, keys: Keys | None, *, shows_board: bool, as_json: bool) -> Status:
    with StatusLine(lambda: session.status, keys, shows_board=shows_board, on_stderr=as_json):
        return session.run()


def conclude(status: Status, as_json: bool, **more: object) -> int:
    has_failed = status.stopped is not None and status.stopped.is_failure
    print(summary(status), file=sys.stderr if as_json or has_failed else sys.stdout)
    if as_json:
        print(
            json.dumps(
                {"swaps": status.swaps, "confirmed": status.confirmed, "stopped": status.stopped, **more}
            )
        )
    return int(has_failed)


def _plan(name: str | None, title: str | None) -> Plan:
    if name:
        store.load(name)  # A mistake in it is worth more to the user than "no display".
    with capture.open_desktop() as desktop:
        window = named_window(desktop, title, ask_which_window) if title else None
        return make_plan(desktop, name, window, ask_which_window)
