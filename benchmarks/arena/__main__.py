"""Plays other people's games from the window's title alone, and prints the games' own verdicts."""

import argparse
import itertools
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.arena.games import GAMES, Game, parse_entry
from benchmarks.arena.runs import LEAST_FPS, STALL_S, Run, play
from benchmarks.arena.tools import ROOT

_ROUND_S, _LEVEL_S = 45, 240
_FIGURES = {
    "won_after_s": "won after",
    "score": "score",
    "moves_left": "moves left",
    "targets": "targets known",
    "unspent": "specials left",
    "wasted": "of more use",
    "accepted": "accepted",
    "rejected": "rejected",
    "spent": "off board",
    "idle": "idle",
    "wait_s": "longest wait",
    "fps": "fps",
    "load": "load",
}


class Row(NamedTuple):
    game: Game
    entry: str
    checkout: Path
    run: Run

    @property
    def outcome(self) -> str:
        verdict, won = self.run.verdict, self.run.won
        if "error" in verdict:
            return "NO VERDICT"
        if not self.run.said:
            return "CRASHED"
        if won is not None:
            return "won" if won else "lost"
        if self.game.has_levels and verdict.get("wait_s", 0) > STALL_S:
            return "STALLED"
        return str(self.run.said[-1].get("stopped", "ERROR"))

    @property
    def cells(self) -> list[str]:
        said = self.run.said[-1] if self.run.said else {}
        figures = (self.run.verdict.get(key) for key in _FIGURES)
        return [
            self.entry,
            self.checkout.name,
            self.outcome,
            *("" if figure is None else str(figure) for figure in figures),
            f"{said['confirmed']}/{said['swaps']}" if "swaps" in said else "",
            "BUSY" * self.run.was_starved,
        ]


def table_of(rows: Sequence[Row]) -> Table:
    caption = (
        f"BUSY: under {LEAST_FPS} fps, so left out of the totals. Only `confirmed` is the player's word."
    )
    table = Table("game", "checkout", "outcome", *_FIGURES.values(), "confirmed", "", box=box.SIMPLE_HEAD)
    table.caption = caption
    for is_set_aside, heading in ((False, "OPEN"), (True, "SET ASIDE")):
        if part := [row for row in rows if row.game.is_set_aside == is_set_aside]:
            table.add_row(heading, style="bold")
            for row in part:
                table.add_row(*row.cells)
            for checkout in dict.fromkeys(row.checkout for row in part):
                table.add_row(
                    "total", checkout.name, *_totals([row for row in part if row.checkout == checkout])
                )
            table.add_section()
    return table


def _totals(rows: Sequence[Row]) -> list[str]:
    counted = [row for row in rows if not row.run.was_starved and "error" not in row.run.verdict]
    levels = [row.run.won for row in counted if row.game.has_levels]
    sums = {
        key: str(sum(row.run.verdict.get(key, 0) for row in counted))
        for key in ("accepted", "rejected", "spent")
    }
    return [
        f"won {levels.count(True)} of {len(levels)}" * bool(levels),
        *(sums.get(key, "") for key in _FIGURES),
    ]


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.arena",
        description=__doc__,
        epilog="What follows -- goes to `swappilot play`. Browser games lie at $SNAPSHOTS/OWNER+NAME/repo.",
    )
    add = parser.add_argument
    add(
        "entries", nargs="*", metavar="GAME[:LEVEL]", default=list(GAMES), help=f"default: {', '.join(GAMES)}"
    )
    add("--beside", type=Path, metavar="CHECKOUT", help="play each with this checkout too, turn about")
    add("--runs", type=int, default=1, help="of each")
    add("--seconds", type=float, help=f"at most; default: {_ROUND_S} for a round, {_LEVEL_S} for a level")
    add("--one-home", action="store_true", help="one home for all of a game's runs, not an empty one each")
    add("--keep", type=Path, metavar="DIR", help="screenshots, records and homes, but not of games set aside")
    arguments = parser.parse_args(words)
    if arguments.beside and not (arguments.beside / "swappilot" / "__main__.py").is_file():
        parser.error(f"{arguments.beside} is no checkout of swappilot")
    return arguments


def main() -> int:
    dashes = [*sys.argv, "--"].index("--")
    arguments, flags = _parse(sys.argv[1:dashes]), sys.argv[dashes + 1 :]
    entries = [(entry, *parse_entry(entry)) for entry in arguments.entries]
    checkouts, rows = [ROOT, *([arguments.beside.resolve()] if arguments.beside else [])], list[Row]()
    turns = itertools.product(entries, range(arguments.runs), enumerate(checkouts))
    with tempfile.TemporaryDirectory() as homes:
        for (entry, game, option), _, (side, checkout) in turns:
            home = Path(homes, f"{game.name}-{side if arguments.one_home else len(rows)}")
            seconds, keep = arguments.seconds or (_LEVEL_S if game.has_levels else _ROUND_S), None
            if arguments.keep and not game.is_set_aside:
                arguments.keep.mkdir(parents=True, exist_ok=True)
                prefix = f"{game.name}-{option}-{checkout.name}-"
                keep = Path(tempfile.mkdtemp(prefix=prefix, dir=arguments.keep)).resolve()
            run = play(game, option, checkout, home, seconds, flags, keep)
            rows.append(Row(game, entry, checkout, run))
            print(entry, checkout.name, json.dumps(run.verdict), keep or "", file=sys.stderr, flush=True)
            if not run.said:  # A crash is no game's secret.
                print(*run.complaints.splitlines()[-20:], sep="\n", file=sys.stderr)
    Console(width=170).print(table_of(rows))
    return int(any(not row.run.said for row in rows))


if __name__ == "__main__":
    sys.exit(main())
