import json
import sys
from argparse import Namespace

from rich.cells import set_cell_size

from swappilot.cli.bug_report import write_bug_report
from swappilot.cli.checks import Finding, examine
from swappilot.cli.device_checks import examine_android
from swappilot.cli.terminal import console
from swappilot.profiles import store
from swappilot.words import Phrase, tr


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
            _print(finding)
    if arguments.report:
        listing = write_bug_report(arguments.report, findings, arguments.profile, arguments.device)
        print(tr("Wrote {}, which holds:").format(arguments.report), *listing, sep="\n  ", file=sys.stderr)
    return int(any(finding.ok is False for finding in findings))


def _print(finding: Finding) -> None:
    mark, style = {True: ("ok", "green"), False: ("FAIL", "red"), None: ("--", "yellow")}[finding.ok]
    found, fix = (text.translated if isinstance(text, Phrase) else tr(text) for text in finding[2:])
    console().print(set_cell_size(tr(mark), 4), style=style, end=" ")
    console().print(f"{set_cell_size(tr(finding.check), 8)} {found}")
    if fix:
        console().print(f"{'':14}{fix}")
