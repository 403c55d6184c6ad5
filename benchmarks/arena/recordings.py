"""A recording: the frames of a board, the game's true board whenever it rested, and the swaps made."""

import bisect
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Literal

from platformdirs import user_cache_path
from pydantic import BaseModel

from solver import HOLE, UNKNOWN, Board, Cell, Layers, Swap
from vision import Grid

CACHE = user_cache_path("swappilot-arena")
INDEX_FILE = "recording.json"
BLOCKER, NOTHING, NO_KIND = "%", "_", "*"


class TrueCell(BaseModel):
    holds: int | Literal["%", "_", "*"]
    is_locked: bool | None
    is_target: bool
    # The rest are for the oracle, and not every game tells them.
    special: str | None = None
    is_cracked: bool = False
    is_crumbling: bool = False
    fuse: int = 0


class Truth(BaseModel):
    """As probe.js describes it. The box is in the screen's pixels."""

    box: tuple[float, float, float, float] = (0, 0, 0, 0)
    cells: list[list[TrueCell | None]]
    rules: dict[str, str] = {}
    """As a profile words them."""
    drops_move: bool = False
    blockers_move: bool = False
    wanted: list[tuple[int, int]] = []
    """Each kind's number, and how many are still to be collected."""

    def __getitem__(self, cell: Cell) -> TrueCell | None:
        return self.cells[cell.row][cell.col]

    @property
    def places(self) -> Iterator[Cell]:
        return (Cell(row, col) for row, line in enumerate(self.cells) for col in range(len(line)))

    @property
    def fuses(self) -> dict[Cell, int]:
        return {place: cell.fuse for place in self.places if (cell := self[place]) and cell.fuse}

    @property
    def wanted_kinds(self) -> dict[str, int]:
        return {ascii_lowercase[kind]: left for kind, left in self.wanted}

    @property
    def grid(self) -> Grid:
        left, top, width, height = map(round, self.box)
        return Grid(left, top, width, height, len(self.cells), len(self.cells[0]))

    @property
    def board(self) -> Board:
        """Only what decides which swaps make a line."""

        def symbol(cell: TrueCell | None) -> str:
            if cell is None or cell.holds == BLOCKER:
                return HOLE
            return ascii_lowercase[cell.holds] if isinstance(cell.holds, int) else UNKNOWN

        locked = frozenset(place for place in self.places if (cell := self[place]) and cell.is_locked)
        return Board(["".join(map(symbol, line)) for line in self.cells], layers=Layers(locked=locked))

    def trimmed(self) -> "Truth":
        """Without the rows and columns round it that have no cell, which no screen shows."""
        rows, cols = zip(*(place for place in self.places if self[place]), strict=True)
        left, top, width, height = self.box
        across, down = width / len(self.cells[0]), height / len(self.cells)
        cells = [line[min(cols) : max(cols) + 1] for line in self.cells[min(rows) : max(rows) + 1]]
        box = left + min(cols) * across, top + min(rows) * down, len(cells[0]) * across, len(cells) * down
        return self.model_copy(update={"box": box, "cells": cells})


class Recording(BaseModel):
    """All times are in seconds of one clock, and in order."""

    version: Literal[1] = 1
    entry: str
    fps: int = 0
    """The game's own."""
    frames: list[tuple[float, str]] = []
    """Each with its file's name."""
    boards: list[tuple[float, Truth | None]] = []
    """Each change of the true board. It is None while the board moves."""
    swaps: list[tuple[float, float, Swap]] = []
    """When each gesture began and ended."""

    def rest_at(self, now: float) -> tuple[float, Truth | None]:
        """The true board then, and since when."""
        index = bisect.bisect(self.boards, now, key=lambda change: change[0])
        return self.boards[index - 1] if index else (now, None)

    def was_taken(self, index: int) -> bool | None:
        """The game's verdict on a swap: whether its board was another when it next was ready for one."""
        before, after = self.rest_at(self.swaps[index][0])[1], self.boards[-1][1]
        if index + 1 < len(self.swaps):
            after = self.rest_at(self.swaps[index + 1][0])[1]
        return before.cells != after.cells if before and after else None


def load(folder: Path) -> Recording:
    return Recording.model_validate_json((folder / INDEX_FILE).read_bytes())
