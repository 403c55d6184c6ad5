"""Playing for a level's goal: what each cell is worth, and a search by sampled futures."""

from collections.abc import Sequence

import numpy as np

from solver.batch import Mask
from solver.board import Board
from solver.follow_up import make_best_moves
from solver.level_position import LevelPosition
from solver.level_simulator import CellWorths, Worths
from solver.moves import Move
from solver.rules import Match, Reach, Rules, SetOff, Special
from solver.symbols import NOT_KINDS, SPECIAL

AUTO, PIECES = "auto", "pieces"
"""The goals other than a kind's letter."""

_LAYER, _OF_KIND, _DROP = 10.0, 4.0, 5.0
_ARRIVAL = 12.0  # For a drop's last step, which few lines reach: it is worth a special.
_PIECE, _PIECE_FOR_POINTS = 0.1, 1.0
_SPECIALS = {Reach.AREA: 6.0, Reach.ROW: 6.0, Reach.COLUMN: 6.0, Reach.CROSS: 9.0, Reach.KIND: 12.0}
# Nearly every game leaves one for these, but it is of use only if we can set it off.
_UNTRIED_SPECIALS = {Match.FOUR: 1.5, Match.CORNER: 1.5, Match.FIVE: 3.0}
_KEPT = 0.6  # Of what a special was worth making.
_MOVES_TO_SPEND = 4  # With so few left, a special that is kept may never be used.
_PLENTY = 99  # Of moves, where they are not counted.
_MEANS = 0.35  # Of a layer, for one that only stands in the goal's way.
_STIRRING = 0.6  # For a clear that moves the pieces round a target.
_LAST_FEW = 8
_LATER = 0.8  # What a gain is worth one swap later.

Stages = tuple[tuple[int, int, int], ...]
"""For each: the moves that it looks at, the futures that it samples for each, and the swaps that follow."""
HURRIED: Stages = ()
USUAL: Stages = ((12, 6, 1), (4, 20, 2))
THOROUGH: Stages = ((24, 16, 1), (8, 40, 2), (3, 96, 2))


def has_goal(board: Board, goal: str) -> bool:
    """Whether there is more to play for than pieces."""
    return board.layers.are_to_be_worn if goal == AUTO else goal != PIECES


def goal_order(
    board: Board,
    moves: Sequence[Move],
    goal: str,
    stages: Stages,
    rules: Rules,
    moves_left: int | None = None,
) -> list[int]:
    """Indices into `moves`, best first. With no stages only what is certain counts."""
    position = LevelPosition(board, rules)
    simulator, (begun, struck) = position.level_simulator, position.begin_levels(moves)
    worths = _worths(board, position.code_of(goal), goal, position.holes, rules, stages is THOROUGH)
    order = np.arange(len(moves))
    to_follow = _PLENTY if moves_left is None else max(0, moves_left - 1)
    prices = _costs(board, rules, to_follow)
    costs = np.array([_spent(board, move, prices) for move in moves], np.float32)
    scores = simulator.settle(begun.take(order), worths, None, order, struck) - costs
    order = np.argsort(-scores, kind="stable")
    for count, samples, swaps in stages:
        top, refills = order[:count], position.refills(samples)
        boards, numbers = np.repeat(top, samples), np.arange(len(top) * samples)
        levels = begun.take(boards)
        gains = simulator.settle(levels, worths, refills, numbers, struck.take(boards, axis=2))
        for later in range(1, min(swaps, to_follow) + 1):
            hit, spent = make_best_moves(levels, worths, _costs(board, rules, to_follow - later))
            gain = simulator.settle(levels, worths, position.refills(samples, later), numbers, hit)
            gains += _LATER**later * (gain - spent)
        top[:] = top[np.argsort(costs[top] - gains.reshape(-1, samples).mean(axis=1), kind="stable")]
    ranking: list[int] = order.tolist()
    return ranking


def _costs(board: Board, rules: Rules, to_follow: int) -> dict[Special, float]:
    """A special that would do little now is kept, unless few moves are `to_follow`."""
    share = _KEPT * min(to_follow, _MOVES_TO_SPEND) / _MOVES_TO_SPEND
    specials = sorted({*board.specials.values(), *rules.leaves.values()})
    return {each: share * _SPECIALS[each.reach] for each in specials if each.set_off is not SetOff.MATCHED}


def _spent(board: Board, move: Move, costs: dict[Special, float]) -> float:
    return sum(
        costs.get(each, 0) for cell, each in board.specials.items() if cell in move and board[cell] == SPECIAL
    )


def _worths(board: Board, kind: int, goal: str, holes: Mask, rules: Rules, counts_moves: bool) -> CellWorths:
    layers, specials = board.layers, {match: _SPECIALS[each.reach] for match, each in rules.leaves.items()}
    rows, cols = np.indices(holes.shape)
    stirring = np.zeros(holes.shape, np.float32)
    if goal == PIECES:
        return CellWorths(stirring + _PIECE_FOR_POINTS, stirring, stirring, specials or _UNTRIED_SPECIALS)
    # No target in an empty cell can be worn until the lock that keeps pieces from it has gone.
    in_the_way = layers.locked if layers.targets & layers.empty else frozenset()
    aims = (layers.targets - layers.empty) | in_the_way
    for row, col in aims or layers.drops or layers.locked | layers.blockers:
        # A clear moves all above it, so one below a cell stirs it as well as one beside it.
        np.maximum(stirring, 0.6 ** (abs(cols - col) + (row - rows).clip(0)), out=stirring)
    is_named = goal not in (AUTO, *NOT_KINDS)
    # Where moves are counted and only obstacles show, the goal is as often a score.
    may_be_points = counts_moves and not (is_named or layers.targets or layers.drops)
    target = _awkwardness(holes) * np.float32(_LAYER * (_MEANS if is_named else 1))
    obstacle: Worths = target * np.float32(_MEANS if layers.drops or may_be_points else 1)
    # Beside the last few targets, a long cascade far away only costs time.
    haste = (
        min(1.0, max(0, len(layers.targets - layers.empty) - _LAST_FEW) / _LAST_FEW)
        if layers.targets
        else 1.0
    )
    piece = (_PIECE_FOR_POINTS if may_be_points else _PIECE * haste) + _STIRRING * stirring
    specials = specials or {match: worth * haste for match, worth in _UNTRIED_SPECIALS.items()}
    combo = _PIECE_FOR_POINTS * (may_be_points and rules.combos)
    is_lowest = (~holes)[::-1].cumsum(axis=0)[::-1] == 1
    drop = np.where(is_lowest, _ARRIVAL, _DROP).astype(np.float32) if layers.drops else None
    return CellWorths(piece, target, obstacle, specials, drop, kind * is_named, _OF_KIND, combo)


def _awkwardness(holes: Mask) -> Worths:
    """Few lines pass through a corner, and few cascades reach the bottom: take them when they come."""
    through = np.zeros(holes.shape, np.float32)
    for cells, counts in ((~holes, through), (~holes.T, through.T)):
        starts = cells[2:] & cells[1:-1] & cells[:-2]
        for step in range(3):
            counts[step : step + len(starts)] += starts
    depth = np.linspace(1, 1.3, len(holes), dtype=np.float32)[:, None]
    return np.asarray(depth * np.sqrt(6 / through.clip(1)), np.float32)
