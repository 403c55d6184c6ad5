"""Plays 羊村消消乐 from an empty home by its own dialogs, choosing each button once from the terminal's list.

It ends once so many levels are won and one is lost, and holds the log against the game's own results.
"""

import argparse
import json
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.arena.tools import harness

_FREE_BUTTON = re.compile(r"(\d+)\. (下一关|再试一次|开始|跳过)\W*$")
_LAST_WORDS_S, _LONGEST_ROUND_S = 5, 400


def play(game: Any, env: dict[str, str], levels: int, flags: list[str]) -> list[str]:
    """Returns the buttons that had to be chosen."""
    if sys.platform == "win32":
        raise SystemExit("This needs Linux.")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "swappilot", "play", "--window", "羊村", "--now", "--rounds", "99"]
    player = subprocess.Popen(
        [*command, "--losses", "99", *flags], env=env | {"TERM": "dumb"}, stdin=theirs, stdout=theirs
    )
    chosen, unread, rounds, ends_at = [], b"", 0, time.monotonic() + _LONGEST_ROUND_S
    while time.monotonic() < ends_at and player.poll() is None:
        unread += os.read(ours, 4096) if select.select([ours], [], [], 0.2)[0] else b""
        *lines, unread = unread.split(b"\n")
        for line in (each.decode().strip() for each in lines):
            print(line, file=sys.stderr)
            if button := _FREE_BUTTON.match(line):
                chosen.append(button[2])
                os.write(ours, f"{button[1]}\n".encode())
        wins = [result["won"] for result in game.verdict()["results"]]
        if len(wins) > rounds:
            is_done = (sum(wins) >= levels and not all(wins[:-1])) or len(wins) >= 2 * levels + 2
            rounds, ends_at = len(wins), time.monotonic() + (_LAST_WORDS_S if is_done else _LONGEST_ROUND_S)
    player.send_signal(signal.SIGINT)
    player.wait(30)
    return chosen


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.unattended", description=__doc__)
    parser.add_argument("--level", type=int, default=1, help="the first")
    parser.add_argument("--levels", type=int, default=6, help="to win")
    parser.add_argument("flags", nargs="*", help="more for `play`, after --")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, harness().Desktop() as desktop:
        game = harness().Yangcun(desktop, arguments.level)
        chosen = play(game, desktop.env | {"SWAPPILOT_HOME": home}, arguments.levels, arguments.flags)
        verdict, log = game.verdict(), Path(home, "results.jsonl")
        logged = [json.loads(line) for line in log.read_bytes().splitlines()] if log.exists() else []
    true = [("won" if each["won"] else "lost", each["score"]) for each in verdict["results"]]
    # Play was interrupted in the round after these, if that had begun.
    ours = [(each["outcome"], each["score"]) for each in logged if each["outcome"] or each is not logged[-1]]
    print(json.dumps({"chosen": chosen, "spent": verdict["spent"], "game": verdict["results"], "log": ours}))
    return int(ours != true or verdict["spent"] > 0)


if __name__ == "__main__":
    sys.exit(main())
