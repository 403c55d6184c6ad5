"""Holds calibration and play on Gweled and KDiamond to their figures. Exits with 1 if one falls short."""

import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.arena.games import GAMES
from benchmarks.arena.runs import Run, run_beside, swappilot
from benchmarks.arena.tools import ROOT

_THEMES = Path("/usr/share/kdiamond/themes")
_BY_REGION = '--region "$BOARD_REGION" --size "$BOARD_SIZE"'
_FULL_S, _SHORT_S = 45, 15
# What a full run must reach. A short one, which only shows that unaided calibration works, needs a quarter.
_LEAST_ACCEPTED, _MOST_REJECTED, _LEAST_KDIAMOND_SCORE = 28, 2, 70


@dataclass(frozen=True)
class Case:
    name: str
    game: str
    calibrate: str
    seconds: int
    kdiamond_settings: str = ""

    def play(self) -> Run:
        program = shlex.join(swappilot(ROOT))
        script = (
            f"{program} calibrate {self.calibrate} --yes --json && "
            f"{program} play --now --seconds {self.seconds} --json"
        )
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "kdiamondrc").write_text(self.kdiamond_settings)
            env = {"SWAPPILOT_HOME": folder, "XDG_CONFIG_DIRS": f"{folder}:/etc/xdg"}
            return run_beside(GAMES[self.game], "", ["sh", "-c", script], env)

    def passes(self, verdict: dict[str, int]) -> bool:
        share = 1 if self.seconds == _FULL_S else 0.25
        if verdict.get("exit") != 0:
            return False
        if self.game == "gweled":
            return verdict["accepted"] >= share * _LEAST_ACCEPTED and verdict["rejected"] <= _MOST_REJECTED
        return verdict["score"] >= share * _LEAST_KDIAMOND_SCORE


def cases() -> list[Case]:
    # `[$i]` makes a setting win over the one that the harness writes.
    settings = {
        theme.stem: f"[KgTheme]\nTheme[$i]=themes/{theme.name}\n"
        for theme in sorted(_THEMES.glob("*.desktop"))
    }
    settings["12x12"] = "[KgDifficulty]\nLevel[$i]=VeryEasy\n"
    return [
        *(Case(f"{game}, by region", game, _BY_REGION, _FULL_S) for game in ("gweled", "kdiamond")),
        Case("gweled, unaided", "gweled", "--window Gweled", _SHORT_S),
        *(
            Case(f"kdiamond, unaided, {name}", "kdiamond", "--window KDiamond", _SHORT_S, text)
            for name, text in settings.items()
        ),
    ]


def main() -> int:
    figures = ("score", "accepted", "rejected")
    table, has_failed = Table("case", "seconds", "rows", *figures, ""), False
    for case in track(cases(), "Playing"):
        run = case.play()
        if not (passed := case.passes(run.verdict)):
            print(f"{case.name}: {run.verdict}\n{run.complaints}", file=sys.stderr)
        has_failed |= not passed
        rows = len(run.said[0].get("cells", ())) if run.said else 0
        numbers = (case.seconds, rows, *(run.verdict.get(key, "") for key in figures))
        table.add_row(case.name, *map(str, numbers), "ok" if passed else "SHORT")
    Console(width=120).print(table)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
