import json
from argparse import Namespace
from contextlib import suppress
from typing import Any

from swappilot.errors import SwappilotError
from swappilot.record import REPORT_FILE, replay, write_report

_MOST_LISTED = 20


def run(arguments: Namespace) -> int:
    swaps, differences = replay(arguments.folder)
    if not (arguments.folder / REPORT_FILE).exists():  # Play was killed before it could write one.
        with suppress(SwappilotError):
            write_report(arguments.folder)
    if arguments.json:
        print(json.dumps({"swaps": swaps, "differences": len(differences)}))
        return 0
    for at_s, recorded, replayed in differences[:_MOST_LISTED]:
        print(f"{at_s:7.2f} s  recorded: {_describe(recorded)}; now: {_describe(replayed)}")
    print(f"{swaps} swaps replayed, {len(differences)} decisions differ.")
    return 0


def _describe(order: dict[str, Any] | None) -> str:
    if order is None:
        return "nothing"
    cells = "-".join(f"({row + 1},{col + 1})" for row, col in order["cells"])
    return f"{cells} by {order['style']} in {order['hold_s']} s"
