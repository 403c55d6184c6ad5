"""The log of rounds, a line each, which outlasts a restart."""

import io
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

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
    seconds: float = Field(ge=0, allow_inf_nan=False)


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
    """The latest thousand or so, oldest first. A line that is damaged, as by a kill, is passed over."""
    results = []
    for line in _tail(_TAIL_BYTES).splitlines():
        try:
            results.append(Result.model_validate_json(line.decode("utf-8-sig", "replace")))
        except ValidationError:
            continue
    return results
