"""Sets each score and count of moves that play reports beside the game's own, in Gweled and 羊村消消乐."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.arena.tools import harness
from swappilot.record.events import read_events

_COUNTERS = ("score", "moves_left")
_LATE_S, _EARLY_S = 6.0, 0.5  # Reading takes seconds, and the game's own word comes five times a second.
_POLL_S = 0.02

Truths = list[tuple[float, dict[str, int]]]


def play(level: int | None, seconds: float, home: Path) -> Truths:
    """Gweled, or that level. The times are the record's, as processes share `perf_counter` on Linux."""
    with harness().Desktop() as desktop:
        game = harness().Yangcun(desktop, level) if level else harness().Gweled(desktop)
        flags = ["--window", "羊村" if level else "Gweled", "--now", "--seconds", str(seconds)]
        command = [sys.executable, "-m", "swappilot", "play", *flags, "--record", str(home / "record")]
        environment, truths = desktop.env | {"SWAPPILOT_HOME": str(home)}, []
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as player:
            while player.poll() is None and not game.watch():
                truths.append((time.perf_counter(), game.verdict()))
                time.sleep(_POLL_S)
            truths.append((time.perf_counter(), game.verdict()))
            player.terminate()
    return truths


def reports(record: Path) -> Iterator[tuple[float, str, int]]:
    """Each new value, with its time and its counter."""
    last: dict[str, int | None] = {}
    for _, event in read_events(record):
        for name in _COUNTERS if "counts" in event else ():
            if (value := event["counts"][name]) not in (None, last.get(name)):
                yield event["t"], name, value
            last[name] = value


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.counters", description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", help="of 羊村消消乐; with none, Gweled")
    parser.add_argument("--seconds", type=float, default=180, help="at most, for each")
    arguments, counts = parser.parse_args(), Counter[bool]()
    for level in arguments.levels or [None]:
        with tempfile.TemporaryDirectory() as home:
            truths = play(level, arguments.seconds, Path(home))
            for at, name, value in reports(Path(home, "record")):
                true = {truth.get(name) for then, truth in truths if -_EARLY_S <= at - then <= _LATE_S}
                counts[value in true] += 1
                if value not in true:
                    print(f"Wrong: {name} {value}, where the game had {true}")
        print(f"After {truths[-1][1]}: {counts[True]} of {counts.total()} values right so far", flush=True)


if __name__ == "__main__":
    main()
