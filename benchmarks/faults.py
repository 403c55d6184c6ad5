"""Seeded runs on a virtual clock, each with one fault at a random moment of fast play."""

import argparse
import sys

from rich.console import Console
from rich.progress import track
from rich.table import Table

from fixtures.faults import FAULTS, run_fault


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21, help="of each fault")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a run is unsound")
    arguments = parser.parse_args()
    table = Table(
        "fault", "runs", "latest stray press", "slowest to resume", "button left down", "unsound seeds"
    )
    has_failed = False
    for name in track(FAULTS, "Injecting"):
        runs = [run_fault(name, seed) for seed in range(arguments.runs)]
        unsound = [str(seed) for seed, run in enumerate(runs) if not run.is_sound]
        has_failed |= bool(unsound)
        late_s, resumed_s = max(run.late_s for run in runs), max(run.resumed_s for run in runs)
        late, down = f"{1000 * late_s:.0f} ms" if late_s else "none", sum(run.is_button_down for run in runs)
        table.add_row(name, str(len(runs)), late, f"{resumed_s:.2f} s", str(down), " ".join(unsound))
    Console(width=110).print(table)
    return int(arguments.check and has_failed)


if __name__ == "__main__":
    sys.exit(main())
