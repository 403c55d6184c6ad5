"""Boards as text."""

from collections.abc import Mapping, Sequence

from solver.moves import Cell
from solver.symbols import Special


def read_text(text: str) -> tuple[list[str], dict[Cell, Special]]:
    return ["".join(line.split()) for line in text.splitlines() if line.strip()], {}


def write_text(cells: Sequence[str], specials: Mapping[Cell, Special]) -> str:
    return "\n".join(" ".join(row) for row in cells)
