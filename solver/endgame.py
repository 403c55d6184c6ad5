"""The end of a level: rollouts to its last move, scored by whether they meet the goal."""

import numpy as np

from solver.batch import Batch, Scores, count
from solver.board import Board
from solver.goals import Goal, GoalValue
from solver.position import Position
from solver.search import Stage

_LAST_MOVES = 6
# With so few targets a level is won by reaching them, which is worth the thought unless moves are to spare.
_FEW_TARGETS, _MOVES_TO_SPARE = 6, 14
_WIN = 200.0  # Beside it, the cells' worths only part equal chances.
# A rollout plays worse than the search will, so one that just fails counts for something.
_NEAR_MISS, _LAYERS_A_HALVING, _PIECES_A_LAYER = 0.5, 1.5, 2.5
_SOONER = 0.95  # What a win is worth one move later.


def is_an_endgame(board: Board, goal: Goal, moves_left: int) -> bool:
    """Only where all that is left to do is known. More things to bring down may come."""
    layers = board.layers
    is_known = bool(goal.needs or layers.targets) and not (goal.is_named or goal.is_pieces or layers.drops)
    has_few_targets = len(layers.targets) <= _FEW_TARGETS and not goal.needs
    return is_known and moves_left <= (_MOVES_TO_SPARE if has_few_targets else _LAST_MOVES)


class WinChance(GoalValue):
    def __init__(self, position: Position, goal: Goal, moves_left: int) -> None:
        super().__init__(position, goal, counts_moves=True, moves_left=moves_left)

    def look_ahead(self, batch: Batch, worths: Scores, stage: Stage) -> Scores:
        chances, later = (_work_left(batch) == 0).astype(np.float32), 0
        for later, gains in enumerate(self.play_on(batch, stage), 1):
            worths = worths + gains
            chances = np.maximum(chances, (_work_left(batch) == 0) * np.float32(_SOONER**later))
        if self.moves_to_follow:
            misses = _NEAR_MISS * _SOONER**later * 0.5 ** (_work_left(batch) / _LAYERS_A_HALVING)
            chances = np.maximum(chances, misses)
        return np.asarray(worths + _WIN * chances, np.float32)


def _work_left(batch: Batch) -> Scores:
    """In layers of a target."""
    work = np.zeros(len(batch), np.float32)
    if batch.layers is not None:
        _, targets, uncracked, deep = batch.layers
        work += count(targets) + count(targets & uncracked) + count(targets & deep)
    if batch.needs is not None:
        work += batch.needs.sum(axis=0) / _PIECES_A_LAYER
    return work
