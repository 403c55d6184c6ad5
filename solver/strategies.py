"""The strategies, and the choice of moves by one of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from solver.board import Board
from solver.endgame import Survival, WinChance, is_an_endgame
from solver.goals import AUTO, NONE_WANTED, Goal, GoalValue
from solver.moves import Move, Swap, Tap
from solver.planner import in_turn, planned
from solver.position import Position
from solver.rules import PLAIN_RULES, Rules, SetOff
from solver.search import Evaluator, Stage, search
from solver.symbols import SPECIAL
from solver.templates import legal_swaps
from solver.value import LearnedValue

STRATEGIES = ("template", "greedy", "lookahead")
DEFAULT_STRATEGY = "lookahead"

# The samples are noisy, so the look among known pieces has the larger say.
_FOR_PIECES = (Stage(width=5, swaps=2), Stage(width=3, swaps=1, samples=16, refills_last=True, say=0.3))
_FOR_A_GOAL = (Stage(width=12, swaps=1, samples=6), Stage(width=4, swaps=2, samples=20))
_THOROUGH = (
    Stage(width=24, swaps=1, samples=16),
    Stage(width=8, swaps=2, samples=40),
    Stage(width=3, swaps=2, samples=96),
)

_TO_WIN = (
    Stage(width=24, swaps=1, samples=24),
    Stage(width=10, swaps=4, samples=80),
    Stage(width=4, swaps=4, samples=320, say=0.85),
)

_AnyMove = TypeVar("_AnyMove", bound=Move)


def ranked_swaps(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    goal: str = AUTO,
    rules: Rules = PLAIN_RULES,
) -> list[Swap]:
    """Every legal swap, best first.

    `goal` is "auto", for the board's targets, locks and blockers if it has any; "pieces"; or a kind's letter.
    """
    return _ranked(board, legal_swaps(board, rules), strategy, rules, Goal.of(goal))


def best_swap(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    goal: str = AUTO,
    rules: Rules = PLAIN_RULES,
) -> Swap | None:
    """None on a dead board."""
    return next(iter(ranked_swaps(board, strategy, goal=goal, rules=rules)), None)


def best_move(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    avoid: Collection[Move] = (),
    goal: str = AUTO,
    rules: Rules = PLAIN_RULES,
    thorough: bool = False,
    moves_left: int | None = None,
    wanted: Mapping[str, int] = NONE_WANTED,
    fuse: int | None = None,
) -> Move | None:
    """The best swap or tap for a player that then waits for the board to settle.

    `thorough` is for a game that counts moves and not time: it takes some tenths of a second. With few
    `moves_left`, it spends its specials and plans for no move after the last. `wanted` is how many of
    each kind the game still asks for, which the goal "auto" then collects. `fuse` is how many moves
    there are to match the board's urgent bombs in.
    """
    moves, aim = _moves(board, avoid, rules), Goal.of(goal, wanted)
    return next(iter(_ranked(board, moves, strategy, rules, aim, thorough, moves_left, fuse)), None)


def plan_moves(
    board: Board,
    strategy: str = DEFAULT_STRATEGY,
    *,
    avoid: Collection[Move] = (),
    expected: Board | None = None,
    goal: str = AUTO,
    rules: Rules = PLAIN_RULES,
    wanted: Mapping[str, int] = NONE_WANTED,
    may_hold: bool = True,
) -> list[Move]:
    """Moves that can all be in flight together, in the order to make them, for the most pieces a second.

    Cells that are moving or promised to a move must be UNKNOWN. While there are any, `lookahead` `may_hold`
    its moves back and return none. `expected`, from a Forecast, is the same board with what will land in
    those cells; it bears on the choice alone, never on which moves are legal.
    """
    moves, aim = _moves(board, avoid, rules), Goal.of(goal, wanted)
    if strategy != "lookahead":
        return in_turn(board, _ranked(board, moves, strategy, rules, aim), rules)
    if aim.is_set_on(board):
        return in_turn(board, _ranked(board, moves, "greedy", rules, aim), rules)
    return planned(board, expected, moves, rules, may_hold=may_hold) if moves else []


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
    goal: Goal,
    thorough: bool = False,
    moves_left: int | None = None,
    fuse: int | None = None,
) -> list[_AnyMove]:
    if strategy not in STRATEGIES:
        raise ValueError(f"there is no strategy {strategy!r}: choose from {', '.join(STRATEGIES)}")
    if strategy == "template" or len(moves) < 2:
        return list(moves)
    position = Position(board, rules, needs=goal.needs)
    evaluator: Evaluator
    stages: Sequence[Stage] = _FOR_PIECES
    counts_moves = thorough and strategy == "lookahead"
    if counts_moves and fuse and board.layers.urgent and (moves_left is None or fuse < moves_left):
        evaluator, stages = Survival(position, goal, moves_left, fuse), _TO_WIN
    elif counts_moves and moves_left and is_an_endgame(board, goal, moves_left):
        evaluator, stages = WinChance(position, goal, moves_left), _TO_WIN
    elif goal.is_set_on(board) or (thorough and (rules.leaves or rules.combos)):
        evaluator = GoalValue(position, goal, counts_moves=counts_moves, moves_left=moves_left)
        stages = _THOROUGH if thorough else _FOR_A_GOAL
    elif strategy == "lookahead":
        evaluator = LearnedValue(position, "careful")
    else:
        # Of equals the lowest comes first, as that stirs more of the board.
        evaluator, moves = Evaluator(position), sorted(moves, key=lambda move: -move[-1].row)
    order, _ = search(evaluator, [[move] for move in moves], stages if strategy == "lookahead" else ())
    return [moves[index] for index in order]
