"""The strategies, and the choice of moves by one of them."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from solver.board import Board
from solver.goals import AUTO, HURRIED, THOROUGH, USUAL, goal_order, has_goal
from solver.lookahead import lookahead_order
from solver.moves import Move, Swap, Tap
from solver.planner import in_turn, planned
from solver.position import Position
from solver.rules import PLAIN_RULES, TARGET_RULES, Rules, SetOff
from solver.symbols import SPECIAL
from solver.templates import legal_swaps

STRATEGIES = ("template", "greedy", "lookahead")
DEFAULT_STRATEGY = "lookahead"

_AnyMove = TypeVar("_AnyMove", bound=Move)


def ranked_swaps(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    specials: bool = False,
    goal: str = AUTO,
    rules: Rules | None = None,
) -> list[Swap]:
    """Every legal swap, best first. `specials` stands for the target game's `rules`.

    `goal` is "auto", for the board's targets, locks and blockers if it has any; "pieces"; or a kind's letter.
    """
    rules = _table(rules, specials)
    return _ranked(board, legal_swaps(board, rules), strategy, rules, goal)


def best_swap(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    specials: bool = False,
    goal: str = AUTO,
    rules: Rules | None = None,
) -> Swap | None:
    """None on a dead board."""
    return next(iter(ranked_swaps(board, strategy, specials=specials, goal=goal, rules=rules)), None)


def best_move(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    specials: bool = False,
    avoid: Collection[Move] = (),
    goal: str = AUTO,
    rules: Rules | None = None,
    thorough: bool = False,
    moves_left: int | None = None,
) -> Move | None:
    """The best swap or tap for a player that then waits for the board to settle.

    `thorough` is for a game that counts moves and not time: it takes some tenths of a second. With few
    `moves_left`, it spends its specials and plans for no move after the last.
    """
    rules = _table(rules, specials)
    moves = _moves(board, avoid, rules)
    return next(iter(_ranked(board, moves, strategy, rules, goal, thorough, moves_left)), None)


def plan_moves(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    specials: bool = False,
    avoid: Collection[Move] = (),
    expected: Board | None = None,
    goal: str = AUTO,
    rules: Rules | None = None,
) -> list[Move]:
    """Moves that can all be in flight together, in the order to make them, for the most pieces a second.

    Cells that are moving or promised to a move must be UNKNOWN. While there are any, `lookahead` may hold
    its moves back and return none. `expected`, from a Forecast, is the same board with what will land in
    those cells; it bears on the choice alone, never on which moves are legal.
    """
    rules = _table(rules, specials)
    moves = _moves(board, avoid, rules)
    if strategy != "lookahead":
        return in_turn(board, _ranked(board, moves, strategy, rules, goal), rules)
    if has_goal(board, goal):
        return in_turn(board, _ranked(board, moves, "greedy", rules, goal), rules)
    return planned(board, expected, moves, rules) if moves else []


def _table(rules: Rules | None, specials: bool) -> Rules:
    return rules or (TARGET_RULES if specials else PLAIN_RULES)


def _moves(board: Board, avoid: Collection[Move], rules: Rules) -> list[Move]:
    tappable = (cell for cell, special in board.specials.items() if special.set_off is SetOff.TAPPED)
    moves: list[Move] = [
        Tap(cell) for cell in sorted(tappable) if board[cell] == SPECIAL and cell not in board.layers.locked
    ]
    moves += legal_swaps(board, rules)
    return [move for move in moves if move not in avoid]


def _ranked(
    board: Board,
    moves: Sequence[_AnyMove],
    strategy: str,
    rules: Rules,
    goal: str,
    thorough: bool = False,
    moves_left: int | None = None,
) -> list[_AnyMove]:
    if strategy not in STRATEGIES:
        raise ValueError(f"there is no strategy {strategy!r}: choose from {', '.join(STRATEGIES)}")
    if strategy == "template" or len(moves) < 2:
        return list(moves)
    if has_goal(board, goal) or (thorough and (rules.leaves or rules.combos)):
        stages = HURRIED if strategy == "greedy" else THOROUGH if thorough else USUAL
        return [moves[index] for index in goal_order(board, moves, goal, stages, rules, moves_left)]
    order = _greedy_order if strategy == "greedy" else lookahead_order
    return [moves[index] for index in order(Position(board, rules), moves)]


def _greedy_order(position: Position, moves: Sequence[Move]) -> list[int]:
    """By the pieces that are certain to clear; then lowest first, as that stirs more of the board."""
    _, pieces = position.certain([[move] for move in moves])
    return sorted(range(len(moves)), key=lambda index: (-pieces[index], -moves[index][-1].row))
