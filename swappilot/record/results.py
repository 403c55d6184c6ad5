"""The log of rounds, a line each, which outlasts a restart."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from swappilot.profiles import Ending, store

_TAIL_BYTES = 200_000


class Result(BaseModel, frozen=True):
    version: Literal[1] = 1
    at: datetime
    game: str
    outcome: Ending | None
    score: int | None
    moves_left: int | None
    swaps: int
    seconds: float


def _path() -> Path:
    return store.home() / "results.jsonl"


def log_result(result: Result) -> None:
    _path().parent.mkdir(parents=True, exist_ok=True)
    with _path().open("ab") as file:
        start = b"\n" if file.tell() and not _path().read_bytes().endswith(b"\n") else b""  # After a kill.
        file.write(start + result.model_dump_json().encode() + b"\n")


def logged_results() -> list[Result]:
    """The latest thousand or so, oldest first. A line that a kill cut short is passed over."""
    results = []
    for line in _path().read_bytes()[-_TAIL_BYTES:].splitlines() if _path().is_file() else ():
        try:
            results.append(Result.model_validate_json(line))
        except ValidationError:
            continue
    return results
