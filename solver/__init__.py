"""Match-3 boards and the choice of moves on them. No I/O and no clock."""

from solver.board import Board
from solver.encodings import MAX_TEXT_BYTES, decode_text, encoding_of
from solver.forecast import Forecast, foreseen, foreseen_pay
from solver.forecast import foreseen_events as foreseen_events
from solver.forecast import without_pieces as without_pieces
from solver.lines import cleared_by, combines, long_matches, standing_lines, with_cells_above
from solver.moves import Cell, Move, Swap, Tap
from solver.moves import destinations as destinations
from solver.rules import MOST_CRACKS as MOST_CRACKS
from solver.rules import PAIRS as PAIRS
from solver.rules import PLAIN_RULES, TARGET_RULES, Match, Reach, Rules, SetOff, Special
from solver.rules import Bonuses as Bonuses
from solver.rules import Footing as Footing
from solver.rules import assumed_rules as assumed_rules  # Those so named are for the learner, and not public.
from solver.rules import pair_of as pair_of
from solver.rules import usual_special as usual_special
from solver.strategies import DEFAULT_STRATEGY, STRATEGIES, best_move, best_swap, plan_moves, ranked_swaps
from solver.symbols import HOLE, MAX_KINDS, MAX_SIDE, MIN_SIDE, SPECIAL, UNKNOWN, BoardError, Layers
from solver.templates import legal_swaps, possible_swaps

__all__ = [
    "DEFAULT_STRATEGY",
    "HOLE",
    "MAX_KINDS",
    "MAX_SIDE",
    "MAX_TEXT_BYTES",
    "MIN_SIDE",
    "PLAIN_RULES",
    "SPECIAL",
    "STRATEGIES",
    "TARGET_RULES",
    "UNKNOWN",
    "Board",
    "BoardError",
    "Cell",
    "Forecast",
    "Layers",
    "Match",
    "Move",
    "Reach",
    "Rules",
    "SetOff",
    "Special",
    "Swap",
    "Tap",
    "best_move",
    "best_swap",
    "cleared_by",
    "combines",
    "decode_text",
    "encoding_of",
    "foreseen",
    "foreseen_pay",
    "legal_swaps",
    "long_matches",
    "plan_moves",
    "possible_swaps",
    "ranked_swaps",
    "standing_lines",
    "with_cells_above",
]
