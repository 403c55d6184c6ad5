"""The log of rounds, a line each, which outlasts a restart."""

import io
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from swappilot.profiles import Ending, store
from swappilot.words import tr

_TAIL_BYTES = 4_000_000


class Result(BaseModel, frozen=True):
    version: Literal[1] = 1
    at: datetime
    game: str
    outcome: Ending | None
    score: int | None
    moves_left: int | None
    swaps: int
    seconds: float = Field(ge=0, allow_inf_nan=False)

    @staticmethod
    def headings() -> list[str]:
        return [tr("Outcome"), tr("Score"), tr("Moves left"), tr("Time"), tr("Swaps a minute")]

    @property
    def cells(self) -> list[str]:
        outcome = {Ending.WON: tr("Won"), Ending.LOST: tr("Lost"), None: None}[self.outcome]
        pace = f"{swaps_per_minute(self.swaps, self.seconds):.0f}"
        cells = outcome, self.score, self.moves_left, minutes_text(self.seconds), pace
        return ["–" if cell is None else str(cell) for cell in cells]


class Totals(NamedTuple):
    rounds: int
    wins: int
    losses: int
    best: int | None
    seconds: float
    swaps_per_minute: float


def swaps_per_minute(confirmed: int, played_s: float) -> float:
    """Wherever it is shown: those that the game took, over the time in which a board showed."""
    return 60 * confirmed / max(1.0, played_s)


def minutes_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def totals_by(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, Totals]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return {name: _totals(group) for name, group in groups.items()}


def _totals(results: list[Result]) -> Totals:
    outcomes, seconds = [each.outcome for each in results], sum(each.seconds for each in results)
    return Totals(
        rounds=len(results),
        wins=outcomes.count(Ending.WON),
        losses=outcomes.count(Ending.LOST),
        best=max((each.score for each in results if each.score is not None), default=None),
        seconds=seconds,
        swaps_per_minute=swaps_per_minute(sum(each.swaps for each in results), seconds),
    )


def log_size() -> int:
    return _path().stat().st_size if _path().is_file() else 0


def _path() -> Path:
    return store.home() / "results.jsonl"


def _tail(most_bytes: int) -> bytes:
    if not _path().is_file():
        return b""
    with _path().open("rb") as file:
        file.seek(max(0, file.seek(0, io.SEEK_END) - most_bytes))
        return file.read(most_bytes)


def log_result(result: Result) -> None:
    with store.locked(), _path().open("ab") as file:
        start = b"" if _tail(1) in (b"", b"\n") else b"\n"  # After a kill.
        file.write(start + result.model_dump_json().encode() + b"\n")


def logged_results() -> list[Result]:
    """The latest 25,000 or so, oldest first. A line that is damaged, as by a kill, is passed over."""
    results = []
    for line in _tail(_TAIL_BYTES).splitlines():
        try:
            results.append(Result.model_validate_json(line.decode("utf-8-sig", "replace")))
        except ValidationError:
            continue
    return results
