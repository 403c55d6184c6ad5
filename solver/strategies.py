"""The strategies, and the choice of a move by one of them."""

from collections.abc import Collection, Sequence

from solver.board import Board
from solver.lines import cleared_by
from solver.moves import Cell, Move, Swap, Tap
from solver.position import Position
from solver.symbols import SPECIAL, Special
from solver.templates import legal_swaps

STRATEGIES = ("template", "greedy", "lookahead")
DEFAULT_STRATEGY = "lookahead"


def ranked_swaps(board: Board, strategy: str = DEFAULT_STRATEGY, *, specials: bool = False) -> list[Swap]:
    swaps = legal_swaps(board)
    return [swaps[i] for i in _order(board, swaps, strategy, specials)]


def best_swap(board: Board, strategy: str = DEFAULT_STRATEGY, *, specials: bool = False) -> Swap | None:
    return next(iter(ranked_swaps(board, strategy, specials=specials)), None)


def best_move(
    board: Board, strategy: str = DEFAULT_STRATEGY, *, specials: bool = False, avoid: Collection[Move] = ()
) -> Move | None:
    moves = _moves(board, avoid)
    return next((moves[i] for i in _order(board, moves, strategy, specials)), None)


def plan_moves(
    board: Board, strategy: str = DEFAULT_STRATEGY, *, specials: bool = False, avoid: Collection[Move] = ()
) -> list[Move]:
    plan = []
    while move := best_move(board, strategy, specials=specials, avoid=avoid):
        plan.append(move)
        touched = {*cleared_by(board, move), *move}
        board = board.without(Cell(r, col) for row, col in touched for r in range(row + 1))
    return plan


def _moves(board: Board, avoid: Collection[Move]) -> list[Move]:
    taps = [Tap(c) for c, s in sorted(board.specials.items()) if s != Special.BLAST and board[c] == SPECIAL]
    moves: list[Move] = [*taps, *legal_swaps(board)]
    return [move for move in moves if move not in avoid]


def _order(board: Board, moves: Sequence[Move], strategy: str, specials: bool) -> list[int]:
    if strategy not in STRATEGIES:
        raise ValueError(f"no strategy {strategy!r}: choose from {', '.join(STRATEGIES)}")
    if strategy == "template" or len(moves) < 2:
        return list(range(len(moves)))
    _, pieces = Position(board, specials=specials).certain([[move] for move in moves])
    return sorted(range(len(moves)), key=lambda i: -pieces[i])
