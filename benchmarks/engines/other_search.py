"""Another checkout's search, in a process of its own. It is told all that it has a name for."""

import inspect
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import solver
from solver import Board, Cell, Layers, Move, Rules, Special, Swap

Search = Callable[..., Move | None]
"""Called as `solver.best_move` is, with a board and then keywords."""


@contextmanager
def search_of(checkout: Path) -> Iterator[Search]:
    command, env = [sys.executable, "-P", __file__], os.environ | {"PYTHONPATH": str(checkout)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env
    ) as other:

        def search(board: Board, *, rules: Rules, **rest: object) -> Move | None:
            assert other.stdin and other.stdout
            question = board.cells, [*board.specials.items()], board.layers._asdict(), rules._asdict(), rest
            print(json.dumps(question, default=sorted), file=other.stdin, flush=True)
            return _swap_of(ends) if len(ends := json.loads(other.stdout.readline())) == 2 else None

        yield search


def _swap_of(ends: list[list[int]]) -> Swap:
    return Swap(*map(Cell._make, ends))


def _answer(cells: list[str], specials: list[Any], layers: Any, rules: Any, rest: Any) -> list[Cell]:
    named = {each.value: each for each in Special}
    board = Board(
        cells,
        {Cell(*cell): named[name] for cell, name in specials if name in named},
        Layers._make(frozenset(map(Cell._make, layers[name])) for name in Layers._fields),
    )
    table = {name: rules[name] for name in Rules._fields if name != "bonuses"}
    table |= {name: named.get(words) for name, words in table.items() if isinstance(words, str)}
    table |= {name: bool(table[name]) for name, kind in Rules.__annotations__.items() if kind is bool}
    known = {name: it for name, it in rest.items() if name in inspect.signature(solver.best_move).parameters}
    known["avoid"] = [*map(_swap_of, rest["avoid"])]
    return [*(solver.best_move(board, rules=Rules(**table), **known) or ())]


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(_answer(*json.loads(line))), flush=True)
