"""Match-3 boards and the choice of moves on them. No I/O and no clock."""

from solver.board import Board
from solver.encodings import MAX_TEXT_BYTES, decode_text
from solver.forecast import Forecast
from solver.lines import cleared_by, standing_lines, with_cells_above
from solver.moves import Cell, Move, Swap, Tap
from solver.strategies import DEFAULT_STRATEGY, STRATEGIES, best_move, best_swap, plan_moves, ranked_swaps
from solver.symbols import HOLE, MAX_KINDS, MAX_SIDE, MIN_SIDE, SPECIAL, UNKNOWN, BoardError, Layers, Special
from solver.templates import legal_swaps

__all__ = [
    "DEFAULT_STRATEGY",
    "HOLE",
    "MAX_KINDS",
    "MAX_SIDE",
    "MAX_TEXT_BYTES",
    "MIN_SIDE",
    "SPECIAL",
    "STRATEGIES",
    "UNKNOWN",
    "Board",
    "BoardError",
    "Cell",
    "Forecast",
    "Layers",
    "Move",
    "Special",
    "Swap",
    "Tap",
    "best_move",
    "best_swap",
    "cleared_by",
    "decode_text",
    "legal_swaps",
    "plan_moves",
    "ranked_swaps",
    "standing_lines",
    "with_cells_above",
]
