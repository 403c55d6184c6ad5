"""Where a level is decided: rollouts to its last move or a bomb's, scored by what comes of it."""

import numpy as np

from solver.batch import BLOCKER, DROP, Batch, Mask, Scores, count
from solver.board import Board
from solver.goals import Goal, GoalValue
from solver.position import Position
from solver.search import Stage
from solver.specials import URGENT_BOMB, special_numbers

_LAST_MOVES = 6
# With so few targets a level is won by reaching them, which is worth the thought unless moves are to spare.
_FEW_TARGETS, _MOVES_TO_SPARE = 6, 14
_WIN = 200.0  # Beside it, the cells' worths only part equal chances.
# A rollout plays worse than the search will, so one that just fails counts for something.
_NEAR_MISS, _LAYERS_A_HALVING, _PIECES_A_LAYER, _ROWS_A_LAYER = 0.5, 1.5, 2.5, 1.5
_SOONER = 0.95  # What a win is worth one move later.


def is_an_endgame(board: Board, goal: Goal, moves_left: int) -> bool:
    has_few_targets = 0 < len(board.layers.targets) <= _FEW_TARGETS and not goal.needs
    return _is_known(board, goal) and moves_left <= (_MOVES_TO_SPARE if has_few_targets else _LAST_MOVES)


def _is_known(board: Board, goal: Goal) -> bool:
    """What is left to do. More things to bring down may come, but no level is won while one shows."""
    layers = board.layers
    return bool(goal.needs or layers.targets or layers.drops) and not (goal.is_named or goal.is_pieces)


class _Chance(GoalValue):
    """Of what decides the level, within so many `moves`."""

    def __init__(self, position: Position, goal: Goal, moves_left: int | None, moves: int) -> None:
        super().__init__(position, goal, counts_moves=True, moves_left=moves_left)
        self._moves = moves

    def work_left(self, batch: Batch) -> Scores:
        """In layers of a target."""
        work = np.zeros(len(batch), np.float32)
        if batch.layers is not None:
            locked, targets, uncracked, deep = batch.layers
            covers = (batch.cells == BLOCKER) | locked & bool(self.position.rules.locks_shield)
            work += sum(count(targets & each) for each in (targets, uncracked, deep, covers))
        if self.heights is not None:
            work += np.tensordot(1 + self.heights / np.float32(_ROWS_A_LAYER), batch.cells == DROP, 2)
        if batch.needs is not None:
            work += batch.needs.sum(axis=0) / _PIECES_A_LAYER
        return work

    def is_met(self, batch: Batch) -> Mask:
        return np.asarray(self.work_left(batch) == 0)

    def near_miss(self, batch: Batch) -> Scores:
        return np.zeros(len(batch), np.float32)

    def look_ahead(self, batch: Batch, worths: Scores, stage: Stage) -> Scores:
        chances, later = self.is_met(batch).astype(np.float32), 0
        stage = stage._replace(swaps=min(stage.swaps, self._moves - 1))
        for later, gains in enumerate(self.play_on(batch, stage), 1):
            worths, chances = worths + gains, np.maximum(chances, self.is_met(batch) * _SOONER**later)
        chances = np.maximum(chances, self.near_miss(batch) * _SOONER**later)
        return np.asarray(worths + _WIN * chances, np.float32)


class WinChance(_Chance):
    def __init__(self, position: Position, goal: Goal, moves_left: int) -> None:
        super().__init__(position, goal, moves_left, moves_left)

    def near_miss(self, batch: Batch) -> Scores:
        misses = _NEAR_MISS * 0.5 ** (self.work_left(batch) / _LAYERS_A_HALVING)
        return np.asarray(misses * bool(self.moves_to_follow), np.float32)


class Survival(_Chance):
    """The urgent bombs go off after `fuse` moves, unless the level has been won by then."""

    def __init__(self, position: Position, goal: Goal, moves_left: int | None, fuse: int) -> None:
        super().__init__(position, goal, moves_left, fuse)
        self._may_win = _is_known(position.board, goal)

    def is_met(self, batch: Batch) -> Mask:
        is_defused = count(special_numbers(batch.cells) == URGENT_BOMB) == 0
        return np.asarray(is_defused | super().is_met(batch) & self._may_win)
