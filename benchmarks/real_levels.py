"""Plays levels of JAG or 羊村消消乐 from a title and an empty home, and prints the game's verdicts."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.real_games import HARNESS
from benchmarks.vision.level_screens import harness

_TITLES = {"jag": "JAG", "yangcun": "羊村"}


def play(game: str, level: int, seconds: float, records: Path | None) -> str:
    if game == "jag":  # The harness goes on when the level's time is up, and a second try is no win.
        seconds = min(seconds, harness().Jag.layout(level)[0])
    with tempfile.TemporaryDirectory() as home:
        flags = ["--window", _TITLES[game], "--now", "--json", "--seconds", str(seconds)]
        flags += ["--record", tempfile.mkdtemp(prefix=f"{game}-{level}-", dir=records)] if records else []
        run = subprocess.run(
            [
                sys.executable,
                HARNESS,
                f"{game}:{level}",
                "--",
                sys.executable,
                "-m",
                "swappilot",
                "play",
                *flags,
            ],
            env=os.environ | {"SWAPPILOT_HOME": home},
            capture_output=True,
            text=True,
        )
        said = [json.loads(line) for line in run.stdout.splitlines() if line.startswith("{")]
        return f"{game} {level}: {said or run.stderr}, {len(list(Path(home).glob('profiles/*')))} profile"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_levels", description=__doc__)
    parser.add_argument("game", choices=_TITLES)
    parser.add_argument("levels", type=int, nargs="+", help="name one again for another try")
    parser.add_argument("--seconds", type=float, default=900, help="at most, for each")
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("--records", type=Path, metavar="DIR", help="keep a record of each in this folder")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(arguments.at_once) as pool:
        one = partial(play, arguments.game, seconds=arguments.seconds, records=arguments.records)
        for line in pool.map(one, arguments.levels):
            print(line, flush=True)


if __name__ == "__main__":
    main()
