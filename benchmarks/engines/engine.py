"""A game's own rules, in a process of Node.js."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from benchmarks.arena.games import GAMES, Source
from benchmarks.arena.recordings import Truth
from benchmarks.arena.tools import harness
from solver import Cell

ENGINES = ("yangcun", "saga", "emoji", "candyrain", "cupid", "shuiguo")
"""The names of their scripts. All but one are games of the arena."""
_SAGA = Source("ashanr/kandy_crush", "53e5a029e09389e3d2854598e8c89d6c55001e80", window_size="")
_HERE = Path(__file__).parent


class State(BaseModel):
    is_over: bool
    is_won: bool
    moves_left: int
    truth: Truth
    wave: list[Cell]
    """What the last swap cleared first. Nothing, if it was refused."""


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def begin(self, level: int, seed: int) -> State:
        return self._ask(level=level, seed=seed)

    def swap(self, start: Cell, end: Cell) -> State:
        return self._ask(swap=(start, end))

    def place(self, cell: Cell, words: str) -> State:
        """A special, as a profile words it."""
        return self._ask(place=(cell, words))

    def _ask(self, **order: object) -> State:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(order), file=self._process.stdin, flush=True)
        return State.model_validate_json(self._process.stdout.readline())


@contextmanager
def running(name: str) -> Iterator[Engine]:
    with tempfile.TemporaryDirectory() as scratch:
        left_out = ("android", "ios", "src/assets")
        source: Any = GAMES[name].kind if name in GAMES else _SAGA
        tree = getattr(source, "tree", "")
        folder = harness().unpack(source.repo, source.commit, Path(scratch, "game"), tree, left_out)
        command = ["node", str(_HERE / "host.js"), str(_HERE / f"{name}.js"), str(folder)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            yield Engine(process)
