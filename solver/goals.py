"""Playing for a level's goal: what each cell is worth, and rollouts from a sampled future."""

from collections.abc import Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from solver.batch import BLOCKER, DROP, FIRST_KIND, Batch, Cells, Mask, Scores, beside, count, kinds_of
from solver.board import Board
from solver.moves import destinations
from solver.pay import bonus_of
from solver.position import Plan, Position
from solver.rollout import make_best_moves
from solver.rules import Bonuses, Match, Reach, SetOff, Special
from solver.search import Evaluator, Stage
from solver.simulator import Gain
from solver.specials import BOMB, URGENT_BOMB, long_matches, special_numbers
from solver.symbols import NOT_KINDS, SPECIAL, Layers

AUTO, PIECES = "auto", "pieces"
"""The goals other than a kind's letter."""
NONE_WANTED: Mapping[str, int] = MappingProxyType({})

_LAYER, _OF_KIND, _DROP = 10.0, 4.0, 5.0
_BOMB, _URGENT_BOMB = 10.0, 50.0
_ARRIVAL = 20.0  # More for a drop's last step, which few lines reach.
_PIECE, _PIECE_FOR_POINTS = 0.1, 1.0
_SPECIALS = {
    Reach.AREA: 6.0,
    Reach.ROW: 6.0,
    Reach.COLUMN: 6.0,
    Reach.CROSS: 9.0,
    Reach.KIND: 12.0,
    Reach.HOMING: 6.0,
}
# Nearly every game leaves one for these, but it is of use only if we can set it off.
_UNTRIED_SPECIALS = {Match.FOUR: 1.5, Match.CORNER: 1.5, Match.FIVE: 3.0}
_KEPT = 0.6  # Of what a special was worth making.
_MOVES_TO_SPEND = 4  # With so few left, a special that is kept may never be used.
_PLENTY = 99  # Of moves, where they are not counted.
_ENDLESS = 9999  # Of a kind that the user named.
_MEANS = 0.35  # Of a layer, for one that only stands in the goal's way.
_STIRRING = 0.6  # For a clear that moves the pieces round a target.
_ROLLOUT_WAVES = 3  # Of a cascade, by which a rollout chooses where there is time to think.
_LAST_FEW = 8
_LATER = 0.8  # What a gain is worth one swap later.


class Goal(NamedTuple):
    needs: Mapping[str, int]
    """How many more of each kind are to be collected."""
    is_pieces: bool = False
    is_named: bool = False
    """By the user, so that all else is only a means to it."""

    @classmethod
    def of(cls, goal: str, wanted: Mapping[str, int] = NONE_WANTED) -> "Goal":
        if goal in (AUTO, *NOT_KINDS):
            return cls({kind: min(left, _ENDLESS) for kind, left in wanted.items() if left > 0})
        return cls({}, is_pieces=True) if goal == PIECES else cls({goal: _ENDLESS}, is_named=True)

    def is_set_on(self, board: Board) -> bool:
        """Whether there is more to play for than pieces."""
        return bool(self.needs or board.layers.bombs) or (board.layers.are_to_be_worn and not self.is_pieces)


class GoalValue(Evaluator):
    """`counts_moves` is for a game that limits moves and not time. The position has the goal's needs."""

    waves = 6  # Later ones are rare, and each takes as long as the first.

    def __init__(self, position: Position, goal: Goal, *, counts_moves: bool, moves_left: int | None) -> None:
        super().__init__(position)
        layers, rules, holes = position.board.layers, position.rules, position.holes
        self._has_bombs = bool(layers.bombs)
        if goal.is_pieces:
            layers = Layers(urgent=layers.urgent)
        # Where moves are counted and only obstacles show, the goal is as often a score.
        may_be_points = counts_moves and not (goal.needs or layers.targets or layers.drops)
        # Beside the last few targets, a long cascade far away only costs time.
        in_reach = len(layers.targets - layers.empty)
        haste = min(1.0, max(0, in_reach - _LAST_FEW) / _LAST_FEW) if layers.targets else 1.0
        piece = _PIECE_FOR_POINTS if may_be_points or goal.is_pieces else _PIECE * haste
        layer = 0 if goal.is_pieces else _LAYER * (_MEANS if goal.is_named else 1)
        are_obstacles_means = layers.drops or may_be_points or (goal.needs and not goal.is_named)

        # For each cell: a piece cleared there, and a layer worn there.
        self._piece = piece + _STIRRING * _stirring(layers, holes)
        self._target = _awkwardness(holes) * np.float32(layer)
        self._obstacle = self._target * np.float32(_MEANS if are_obstacles_means else 1)
        if layers.targets and not are_obstacles_means:
            may_be_targets = layers.targets if rules.targets_show else layers.targets | layers.blockers
            self._obstacle[~position.mask(may_be_targets)] *= np.float32(_MEANS)
        self.heights = (~holes)[::-1].cumsum(axis=0, dtype=np.uint8)[::-1] - ~holes if layers.drops else None
        """In cells, over each column's last. Only where there are things to bring down."""
        self.moves_to_follow = _PLENTY if moves_left is None else max(0, moves_left - 1)
        self._specials = {match: _SPECIALS[each.reach] for match, each in rules.leaves.items()} or {
            match: worth * haste for match, worth in _UNTRIED_SPECIALS.items()
        }
        # The level is won with its slowest goal, so one that is nearly met can wait for the cascades.
        most = max(goal.needs.values(), default=1)
        self._kinds = {code: _OF_KIND * (left / most) ** 0.5 for code, left in position.needs.items()}
        bonuses = rules.bonuses._replace(wave=rules.bonuses.wave or rules.combos)
        self._bonuses = bonuses if may_be_points and not goal.is_pieces else Bonuses()
        self._counts_moves = counts_moves
        self._costs_now = self._costs(self.moves_to_follow)
        self._blockers = position.mask(layers.blockers)[..., None]

    def cost(self, plan: Plan) -> float:
        board = self.position.board
        spent = (board.specials.get(cell) for move in plan for cell in move if board[cell] == SPECIAL)
        ends = (each for move in plan for each in destinations(move).items())
        lifted = sum(cell.row - end.row for cell, end in ends if cell in board.layers.drops)
        return sum(self._costs_now.get(special, 0) for special in spent if special) + _DROP * lifted

    def gain(self, batch: Batch, cleared: Mask, wave: int, later: int = 0) -> Scores:
        """`later` is how many moves after the one at hand. A special that the last one makes is of no use."""

        def total(worths: Scores, amounts: Mask | Cells) -> Scores:
            return worths.ravel() @ amounts.reshape(-1, len(batch))

        struck, cleared = cleared, self.position.simulator.taken(batch, cleared)
        kinds, gains = kinds_of(batch.cells), total(self._piece, cleared)
        if batch.layers is not None:
            locked, targets, *_ = batch.layers
            gains += total(self._target, cleared & targets)
            gains += total(self._obstacle, struck & locked | (kinds == BLOCKER) & beside(cleared))
        for match, places, _ in long_matches(kinds, self._specials) if later < self.moves_to_follow else ():
            gains += self._specials[match] * count(places)
        if self._has_bombs:
            numbers = special_numbers(batch.cells) * cleared
            gains += _BOMB * count(numbers == BOMB) + _URGENT_BOMB * count(numbers == URGENT_BOMB)
        if self.heights is not None:
            gains += _descents(kinds, cleared, self.heights)
        for code, worth in self._kinds.items():
            assert batch.needs is not None
            gains += np.float32(worth) * np.minimum(
                count(cleared & (kinds == code)), batch.needs[code - FIRST_KIND]
            )
        return gains + _PIECE_FOR_POINTS * bonus_of(batch, cleared, wave, self._bonuses)

    def look_ahead(self, batch: Batch, worths: Scores, stage: Stage) -> Scores:
        return sum(self.play_on(batch, stage), worths)

    def play_on(self, batch: Batch, stage: Stage) -> Iterator[Scores]:
        """Makes each later move on every board in turn, and gives what its gain is worth now."""
        position, blockers = self.position, self._blockers
        for later in range(1, min(stage.swaps, self.moves_to_follow) + 1):
            if position.rules.spreads:
                position.simulator.spread(batch, blockers, np.random.default_rng(later))
                blockers = batch.cells == BLOCKER
            gain, costs = partial(self.gain, later=later), self._costs(self.moves_to_follow - later)
            struck, spent = make_best_moves(batch, partial(self._certain_gain, gain), costs)
            refills = position.refills(stage.samples, later)
            gains = position.simulator.settle(batch, refills, struck, gain, self.waves)
            yield np.float32(_LATER**later) * (gains - spent)

    def _certain_gain(self, gain: Gain, batch: Batch, struck: Mask) -> Scores:
        if not self._counts_moves:
            return gain(batch, struck, 0)
        copy = batch.take(np.arange(len(batch)))
        return self.position.simulator.settle(copy, None, struck, gain, _ROLLOUT_WAVES)

    def _costs(self, to_follow: int) -> dict[Special, float]:
        """A special that would do little now is kept, unless few moves are `to_follow`."""
        share = _KEPT * min(to_follow, _MOVES_TO_SPEND) / _MOVES_TO_SPEND
        rules = self.position.rules
        left = rules.leaves.values()
        specials = sorted(
            {*self.position.board.specials.values(), *left, *(each.turned for each in left if rules.turns)}
        )
        return {
            each: share * _SPECIALS[each.reach] for each in specials if each.set_off is not SetOff.MATCHED
        }


def _descents(kinds: Cells, cleared: Mask, heights: Cells) -> Scores:
    """What the things to bring down gain by that clear."""
    rows, cols, boards = np.unravel_index(np.flatnonzero(kinds == DROP), kinds.shape)
    steps = (cleared[:, cols, boards] & (np.arange(len(kinds))[:, None] > rows)).sum(axis=0)
    gains = _DROP * steps + _ARRIVAL * ((steps > 0) & (steps == heights[rows, cols]))
    return np.bincount(boards, gains, kinds.shape[2]).astype(np.float32)


def _stirring(layers: Layers, holes: Mask) -> Scores:
    """How well a clear in each cell moves the pieces round what is played for, from 0 to 1."""
    # Nothing among empty cells can be worn until the lock that keeps pieces from them has gone.
    bare = holes.copy()
    for cell in layers.empty | layers.blockers:
        bare[cell] = True
    near = beside(~bare[..., None])[..., 0]
    is_cut_off = layers.targets & layers.empty or (
        layers.empty and not all(near[it] for it in layers.blockers)
    )
    aims = layers.urgent or (layers.targets - layers.empty) | (layers.locked if is_cut_off else frozenset())
    rows, cols = np.indices(holes.shape)
    stirring = np.zeros(holes.shape, np.float32)
    for row, col in aims or layers.drops or layers.locked.union(it for it in layers.blockers if near[it]):
        # A clear moves all above it, so one below a cell stirs it as well as one beside it.
        np.maximum(stirring, 0.6 ** (abs(cols - col) + (row - rows).clip(0)), out=stirring)
    return stirring


def _awkwardness(holes: Mask) -> Scores:
    """Few lines pass through a corner, and few cascades reach the bottom: take them when they come."""
    through = np.zeros(holes.shape, np.float32)
    for cells, counts in ((~holes, through), (~holes.T, through.T)):
        starts = cells[2:] & cells[1:-1] & cells[:-2]
        for step in range(3):
            counts[step : step + len(starts)] += starts
    depth = np.linspace(1, 1.3, len(holes), dtype=np.float32)[:, None]
    return np.asarray(depth * np.sqrt(6 / through.clip(1)), np.float32)
