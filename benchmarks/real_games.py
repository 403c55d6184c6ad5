"""Plays Debian's Gweled and KDiamond through the real screen and mouse, and prints their own verdicts."""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import track
from rich.table import Table

HARNESS = Path(__file__).resolve().parents[2] / "shared" / "tools" / "real_games.py"
_THEMES = Path("/usr/share/kdiamond/themes")
_BY_REGION = '--region "$BOARD_REGION" --size "$BOARD_SIZE"'
_FULL_S, _SHORT_S = 45, 15
# What a full run must reach. A short one, which only shows that unaided calibration works, needs a quarter.
_LEAST_ACCEPTED, _MOST_REJECTED, _LEAST_KDIAMOND_SCORE = 28, 2, 70

Verdict = dict[str, int]


@dataclass(frozen=True)
class Case:
    name: str
    game: str
    calibrate: str
    seconds: int
    play: str = ""
    kdiamond_settings: str = ""

    def passes(self, verdict: Verdict) -> bool:
        share = 1 if self.seconds == _FULL_S else 0.25
        if verdict["exit"]:
            return False
        if self.game == "gweled":
            return verdict["accepted"] >= share * _LEAST_ACCEPTED and verdict["rejected"] <= _MOST_REJECTED
        return verdict["score"] >= share * _LEAST_KDIAMOND_SCORE


def cases(compare: bool) -> list[Case]:
    full = [Case(f"{game}, by region", game, _BY_REGION, _FULL_S) for game in ("gweled", "kdiamond")]
    if compare:
        plain = "--strategy greedy"
        return full + [Case(f"{case.name}, greedy", case.game, _BY_REGION, _FULL_S, plain) for case in full]
    # `[$i]` makes a setting win over the one that the harness writes.
    settings = {
        theme.stem: f"[KgTheme]\nTheme[$i]=themes/{theme.name}\n"
        for theme in sorted(_THEMES.glob("*.desktop"))
    }
    settings["12x12"] = "[KgDifficulty]\nLevel[$i]=VeryEasy\n"
    return [
        *full,
        Case("gweled, unaided", "gweled", "--window Gweled", _SHORT_S),
        *(
            Case(
                f"kdiamond, unaided, {name}",
                "kdiamond",
                "--window KDiamond",
                _SHORT_S,
                kdiamond_settings=text,
            )
            for name, text in settings.items()
        ),
    ]


def play(case: Case) -> Verdict:
    swappilot = f"{shlex.quote(sys.executable)} -m swappilot"
    script = (
        f"{swappilot} calibrate {case.calibrate} --yes --json && "
        f"{swappilot} play --now --seconds {case.seconds} --json {case.play}"
    )
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "kdiamondrc").write_text(case.kdiamond_settings)
        run = subprocess.run(
            [sys.executable, HARNESS, case.game, "--", "sh", "-c", script],
            env=os.environ | {"SWAPPILOT_HOME": folder, "XDG_CONFIG_DIRS": f"{folder}:/etc/xdg"},
            capture_output=True,
            text=True,
        )
    printed = [json.loads(line) for line in run.stdout.splitlines() if line.startswith("{")]
    if not printed or "exit" not in printed[-1]:
        sys.exit(f"{case.name}: the game gave no verdict.\n{run.stderr}")
    if printed[-1]["exit"]:
        print(f"{case.name}:\n{run.stderr}", file=sys.stderr)
    return {"rows": len(printed[0].get("cells", ())), **printed[-1]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1, help="runs of each case")
    parser.add_argument("--compare", action="store_true", help="the default strategy beside greedy")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a case falls short")
    arguments = parser.parse_args()
    if not HARNESS.is_file():
        sys.exit(f"This needs {HARNESS}, and the Debian packages that it names.")
    table, has_failed = Table("case", "seconds", "rows", "score", "mean", "accepted", "rejected", ""), False
    for case in track(cases(arguments.compare), "Playing"):
        verdicts = [play(case) for _ in range(arguments.runs)]
        passed = all(map(case.passes, verdicts))
        has_failed |= not passed
        rows, score, accepted, rejected = (
            " ".join(str(verdict.get(key, "")) for verdict in verdicts)
            for key in ("rows", "score", "accepted", "rejected")
        )
        mean = f"{statistics.mean(verdict['score'] for verdict in verdicts):.0f}"
        table.add_row(
            case.name, str(case.seconds), rows, score, mean, accepted, rejected, "ok" if passed else "SHORT"
        )
    Console(width=120).print(table)
    return int(arguments.check and has_failed)


if __name__ == "__main__":
    sys.exit(main())
