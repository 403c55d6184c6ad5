"""The record's format: one JSON object a line, so that whatever was written before a kill can be read."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from solver import Board, BoardError, Bonuses, Cell, Layers, Special, encoding_of
from swappilot.errors import BadInputError
from swappilot.files import read_start
from swappilot.player import Counts, Order
from vision import Reading

Event = dict[str, Any]

FORMAT, FORMAT_VERSION = "swappilot record", 1
HEADING = {"format": FORMAT, "version": FORMAT_VERSION}
EVENTS_FILE, PROFILE_FILE, REPORT_FILE, FRAMES_FOLDER = (
    "events.jsonl",
    "profile.toml",
    "report.html",
    "frames",
)
MOST_EVENT_BYTES, MOST_FRAME_BYTES = 50_000_000, 150_000_000
_LONGEST_LINE = 100_000
_HEADING_BYTES = 40
_ENDLESS_S = 1e12
_CELL_SETS = ("moving", "gaps", "fallen", "marked")
_RARE_CELL_SETS, _RARE_CELL_MAPS = (
    ("covered", "veiled", "glazed", "island_targets", "unstudied"),
    ("emblems", "hues", "islands", "grains", "likeliest"),
)


def frame_path(folder: Path, number: int) -> Path:
    return folder / FRAMES_FOLDER / f"{number:06d}.jpg"


def event_line(event: Event) -> bytes:
    return json.dumps(event, separators=(",", ":")).encode() + b"\n"


def reading_to_json(reading: Reading) -> Event:
    maps = {name: getattr(reading, name) for name in _RARE_CELL_MAPS}
    rarer = reading.board.layers._asdict() | {name: getattr(reading, name) for name in _RARE_CELL_SETS}
    return {
        "cells": list(reading.board.cells),
        "specials": [[*cell, special.value] for cell, special in reading.board.specials.items()],
        **{name: cells_to_json(sorted(getattr(reading, name))) for name in _CELL_SETS},
        "strangers": [[*cell, look] for cell, look in reading.unknowns.items()],
        **{name: [[*cell, it] for cell, it in cells.items()] for name, cells in maps.items() if cells},
        **{name: cells_to_json(sorted(cells)) for name, cells in rarer.items() if cells},
        **({"is_dim": True} if reading.is_dim else {}),
    }


def counts_from_json(data: Event) -> Counts:
    """A record may name one kind alone, as `goal_kind`, to which its `goal_left` then belongs."""
    fields = {**data, "wanted": tuple((letter, left) for letter, left in data.get("wanted", ()))}
    if letter := fields.pop("goal_kind", None):
        fields |= {"wanted": ((letter, data.get("goal_left") or 1),), "goal_left": None}
    fields["fuses"] = tuple((Cell(*cell), left) for cell, left in data.get("fuses", ()))
    fields["bomb_looks"] = tuple(data.get("bomb_looks", ()))
    if fields.get("bonuses"):
        fields["bonuses"] = Bonuses(*fields["bonuses"])
    return Counts(**fields)


def reading_from_json(data: Event) -> Reading:
    specials = {Cell(row, col): Special(special) for row, col, special in data["specials"]}
    maps: dict[str, Any] = {
        name: {Cell(row, col): it for row, col, it in data.get(name, ())} for name in _RARE_CELL_MAPS
    }
    names = (*_CELL_SETS, *_RARE_CELL_SETS)
    sets: dict[str, Any] = {
        name: frozenset(Cell(*cell) for cell in data.get(name, ())) for name in (*names, *Layers._fields)
    }
    return Reading(
        board=Board(data["cells"], specials, Layers(*(sets[name] for name in Layers._fields))),
        is_dim=bool(data.get("is_dim")),
        is_board=True,
        unknowns={Cell(row, col): look for row, col, look in data["strangers"]},
        **maps,
        **{name: sets[name] for name in names},
    )


def cells_to_json(cells: Iterable[Cell | None]) -> list[list[int]]:
    return [[int(cell.row), int(cell.col)] for cell in cells if cell]


def order_to_json(order: Order) -> Event:
    return {
        "cells": cells_to_json((order.start, order.end)),
        "style": order.gesture.style.value,
        "hold_s": order.gesture.hold_s,
        "is_move": order.move is not None,
    }


def damaged(folder: Path, line_number: int) -> BadInputError:
    return BadInputError(
        f"{folder / EVENTS_FILE}, line {line_number}: it is damaged. Use another copy of it."
    )


def read_events(folder: Path) -> Iterator[tuple[int, Event]]:
    """Each event after the heading, with its line's number."""
    path = folder / EVENTS_FILE
    if not path.is_file():
        raise BadInputError(f"{folder} holds no record. Give the folder that `play --record` wrote.")
    # Twice the cap leaves room for an editor that has saved it as UTF-16.
    if path.stat().st_size > 2.1 * MOST_EVENT_BYTES:
        raise BadInputError(f"{path} is larger than any record. Give the folder that `play --record` wrote.")
    try:
        encoding = encoding_of(read_start(path, _HEADING_BYTES))
    except BoardError:
        raise _no_record(path) from None
    has_heading = False
    with path.open(encoding=encoding, errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if not line.strip():
                continue
            try:
                event = json.loads(line)
            except (ValueError, RecursionError):
                event = None
            if isinstance(event, dict) and has_heading:
                if not _is_a_time(event.get("t", 0)):
                    raise damaged(folder, number)
                yield number, event
            elif not has_heading:
                _check_heading(event, path)
                has_heading = True
            elif (
                line.endswith("\n") or len(line) == _LONGEST_LINE
            ):  # A kill may cut only the last line short.
                raise damaged(folder, number)
    if not has_heading:
        raise _no_record(path)


def _is_a_time(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _ENDLESS_S


def _no_record(path: Path) -> BadInputError:
    return BadInputError(f"{path} is no swappilot record. Give the folder that `play --record` wrote.")


def _check_heading(heading: object, path: Path) -> None:
    if not isinstance(heading, dict) or heading.get("format") != FORMAT:
        raise _no_record(path)
    if heading.get("version") != FORMAT_VERSION:
        raise BadInputError(
            f"{path} has format version {heading.get('version')!r:.20}, and this swappilot reads "
            f"{FORMAT_VERSION}. Upgrade swappilot."
        )
