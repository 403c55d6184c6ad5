"""Places on a board, and what a player can do at them. Rows and columns count from 0."""

from typing import NamedTuple


class Cell(NamedTuple):
    row: int
    col: int


class Swap(NamedTuple):
    """An exchange of two neighbours; `first` is the upper or left one."""

    first: Cell
    second: Cell


class Tap(NamedTuple):
    """A tap on a special piece that has no kind."""

    cell: Cell


Move = Swap | Tap


def destinations(move: Move) -> dict[Cell, Cell]:
    """Where the piece in each of its cells goes."""
    return dict(zip(move, reversed(move), strict=True))
