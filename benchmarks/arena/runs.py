"""One run: a game, a player beside it, and what each of the two says of it."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from benchmarks.arena.beliefs import Rests, beliefs_in, rests_of, specials_wasted, targets_known
from benchmarks.arena.games import Game
from benchmarks.arena.tools import ROOT, harness
from solver import Swap
from swappilot.player import Verdict

LEAST_FPS = 30
"""Under this, the machine was too busy for a run to count."""
STALL_S = 30
"""With no press for this long, a level is given up."""
_SCREENSHOTS = 'while import -silent -window root "$0/$(date +%H%M%S).jpg"; do sleep 5; done'


@dataclass(frozen=True)
class Run:
    verdict: dict[str, Any]
    """The game's. It has `exit`, the player's status, unless there is only an `error`."""
    said: list[dict[str, Any]]
    """Each line of JSON that the player printed."""
    complaints: str = ""
    rests: Rests = ()

    @property
    def won(self) -> bool | None:
        """None where a level has not ended, or there are none."""
        if results := self.verdict.get("results"):
            return bool(results[0]["won"])
        return self.verdict.get("won") or None

    @property
    def was_starved(self) -> bool:
        return bool(self.verdict.get("fps", LEAST_FPS) < LEAST_FPS)


def swappilot(checkout: Path) -> list[str]:
    """The command of any checkout, in this environment."""
    return ["env", "-C", str(checkout), f"PYTHONPATH={checkout}", sys.executable, "-m", "swappilot"]


def run_beside(
    game: Game, option: str, command: Sequence[str], env: Mapping[str, str], keep: Path | None = None
) -> Run:
    """`env` is for the game as well. `keep` gets screenshots, and what the player wrote."""
    started: list[Any] = []

    def start(desktop: Any) -> Any:
        desktop.env |= env
        started.append(running := game.start(desktop, option, tells_truth=game.truth.exists()))
        if game.has_levels and hasattr(running, "state"):
            has_ended = running.watch
            running.watch = lambda: has_ended() or _has_stalled(running.state["probe"])
        if keep:
            desktop.start("sh", "-c", _SCREENSHOTS, keep)
        return started[0]

    with tempfile.TemporaryDirectory() as scratch:
        out, errors = Path(scratch, "out.txt"), Path(scratch, "errors.txt")
        try:
            with out.open("w") as file:
                redirected = ["sh", "-c", 'exec "$@" 2>"$0"', str(errors), *command]
                verdict = harness().run_beside(start, redirected, stdout=file)
        except (SystemExit, OSError, subprocess.SubprocessError) as error:  # The other runs still count.
            return Run({"error": str(error)}, [])
        if keep:
            shutil.copy(errors, keep)
        said = [json.loads(line) for line in out.read_text("utf-8").splitlines() if line.startswith("{")]
        verdict.pop("probe", None)
        if sys.platform != "win32":
            verdict["load"] = round(os.getloadavg()[0] / (os.cpu_count() or 1), 1)
        rests: Rests = ()
        if state := getattr(started[0], "state", None):
            verdict = _probed(state["probe"], has_ended=bool(verdict.get("results"))) | verdict
            rests = rests_of(state["probe"])
        return Run(verdict, said, errors.read_text("utf-8", errors="replace"), rests)


def _has_stalled(probe: dict[str, Any]) -> bool:
    return bool(probe["at"] - max([probe["began"], *probe["presses"]]) > STALL_S)


def fps_of(probe: dict[str, Any]) -> int:
    return round(float(probe["frames"] / (probe["at"] - probe["began"])))


def _probed(probe: dict[str, Any], has_ended: bool) -> dict[str, float]:
    """The longest wait is between presses, or after the last one in a level that is still on."""
    times = probe["presses"] if has_ended else [*(probe["presses"] or [probe["began"]]), probe["at"]]
    wait_s = max((later - earlier for earlier, later in itertools.pairwise(times)), default=0)
    return {"fps": fps_of(probe), "wait_s": round(wait_s, 1)}


def _audit(run: Run, record: Path) -> dict[str, object]:
    taken = [each for each in beliefs_in(record, run.rests) if each.attempt.verdict is Verdict.CONFIRMED]
    figures: dict[str, object] = {}
    if (known := targets_known(taken, run.rests)) is not None:
        figures["targets"] = round(known, 2)
    if run.won is False and taken and taken[-1].truth.rules and isinstance(taken[-1].attempt.move, Swap):
        figures["unspent"], figures["wasted"] = specials_wasted(taken[-1])
    return figures


def play(
    game: Game,
    option: str,
    checkout: Path,
    home: Path,
    seconds: float,
    flags: Sequence[str],
    keep: Path | None,
) -> Run:
    """From the window's title alone."""
    if game.name == "jag":  # It deals again when a level's time is up, and a second try is no win.
        level, *pack = (option or "1").split(":")
        seconds = min(seconds, harness().Jag.layout(int(level), *pack)[0])
    command = [
        *swappilot(checkout),
        "play",
        "--window",
        game.title,
        "--now",
        "--json",
        "--seconds",
        str(seconds),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        record = (keep or Path(scratch)) / "record"
        command += [*flags, *(["--record", str(record)] if keep or game.truth.exists() else [])]
        run = run_beside(game, option, command, {"SWAPPILOT_HOME": str(home)}, keep)
        if checkout == ROOT and run.said and run.rests:
            run.verdict.update(_audit(run, record))
    if keep:
        (keep / "truths.json").write_bytes(TypeAdapter(Rests).dump_json(run.rests))
    if keep and home.exists():
        shutil.copytree(home, keep / "home")
    return run
