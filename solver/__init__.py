"""Match-3 boards and the choice of moves on them. No I/O and no clock."""

from solver.board import Board
from solver.moves import Cell, Move, Swap, Tap
from solver.symbols import HOLE, MAX_KINDS, MAX_SIDE, MIN_SIDE, SPECIAL, UNKNOWN, BoardError, Special

__all__ = [
    "HOLE",
    "MAX_KINDS",
    "MAX_SIDE",
    "MIN_SIDE",
    "SPECIAL",
    "UNKNOWN",
    "Board",
    "BoardError",
    "Cell",
    "Move",
    "Special",
    "Swap",
    "Tap",
]
