import json
import sys
from argparse import Namespace

from swappilot.cli.bug_report import write_bug_report
from swappilot.cli.checks import examine
from swappilot.cli.device_checks import examine_android
from swappilot.cli.terminal import console
from swappilot.profiles import store
from swappilot.words import as_typed


def run(arguments: Namespace) -> int:
    if arguments.profile:
        store.load(arguments.profile)  # A profile that was asked for by name and is wrong is bad input.
    findings = list(
        examine(arguments.profile)
        if arguments.device is None
        else examine_android(arguments.profile, arguments.device)
    )
    if arguments.json:
        print(json.dumps({"checks": [finding._asdict() for finding in findings]}))
    else:
        for finding in findings:
            mark, style = {True: ("ok  ", "green"), False: ("FAIL", "red"), None: ("--  ", "yellow")}[
                finding.ok
            ]
            console().print(mark, style=style, end=" ")
            console().print(f"{finding.check:8} {finding.found}")
            if finding.fix:
                console().print(f"{'':14}{as_typed(finding.fix)}")
    if arguments.report:
        listing = write_bug_report(arguments.report, findings, arguments.profile, arguments.device)
        print(f"Wrote {arguments.report}, which holds:", *listing, sep="\n  ", file=sys.stderr)
    return int(any(finding.ok is False for finding in findings))
