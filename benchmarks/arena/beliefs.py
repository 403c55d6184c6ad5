"""What the player believed at each move of a recorded level, beside the game's true board."""

import itertools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.arena.oracle import board_of, rules_of
from benchmarks.arena.recordings import Truth
from solver import HOLE, SPECIAL, Board, Cell, Swap, legal_swaps
from solver.endgame import WinChance
from solver.goals import Goal
from solver.position import Position
from swappilot.player import Attempt
from swappilot.record import attempts_in

Rests = Sequence[tuple[float, Truth]]
"""Each true board, and when it came to rest by a record's clock."""

_MOVES_TO_LEARN = 5
_MOST_SHIFT = 3  # In cells. A level's islands may lie outside the lattice that was found.


class Belief(NamedTuple):
    attempt: Attempt
    board: Board
    truth: Truth
    shift: Cell
    """Where the board's first cell lies in the truth."""

    def in_truth(self, cell: Cell) -> Cell:
        return Cell(cell.row + self.shift.row, cell.col + self.shift.col)


def rests_of(probe: dict[str, Any]) -> Rests:
    behind_s = time.time() - time.perf_counter()
    return [(at - behind_s, Truth(**truth).trimmed()) for at, truth in probe["boards"] if truth]


def beliefs_in(record: Path, rests: Rests) -> Iterator[Belief]:
    for attempt in attempts_in(record):
        if truths := [truth for at, truth in rests if at <= attempt.ordered_at]:
            board = attempt.believed or attempt.before
            yield Belief(attempt, board, truths[-1], _shift_of(board, truths[-1].board))


def targets_known(taken: Sequence[Belief], rests: Rests) -> float | None:
    """At the fifth move: of the cells that are targets or are taken for them, the share that are both."""
    if len(taken) < _MOVES_TO_LEARN or not _targets_of(rests[0][1]):
        return None
    belief = taken[_MOVES_TO_LEARN - 1]
    ours, true = set(map(belief.in_truth, belief.board.layers.targets)), _targets_of(belief.truth)
    return len(ours & true) / len(ours | true) if ours | true else None


def specials_wasted(last: Belief) -> tuple[int, int]:
    """The specials that a lost level's last move left, and how many of them were certain to do more."""
    (board, _), rules = board_of(last.truth), rules_of(last.truth)
    made = Swap(*map(last.in_truth, last.attempt.move))
    left = {cell for cell in board.specials if board[cell] == SPECIAL and cell not in made}
    swaps = [made, *(swap for swap in legal_swaps(board, rules) if not left.isdisjoint(swap))]
    position = Position(board, rules, needs=last.truth.wanted_kinds)
    batch, struck = position.begin([[swap] for swap in swaps])
    position.simulator.settle(batch, None, struck)
    works = WinChance(position, Goal(last.truth.wanted_kinds), 1).work_left(batch)
    better = {cell for swap, work in zip(swaps, works, strict=True) if work < works[0] for cell in swap}
    return len(left), len(left & better)


def _targets_of(truth: Truth) -> set[Cell]:
    """None shows under a blocker."""
    return {it for it in truth.places if (cell := truth[it]) and cell.is_target and cell.holds != "%"}


def _shift_of(board: Board, true: Board) -> Cell:
    """The one under which most pairs of neighbours are alike, or unlike, on both."""

    def steps(of: Board, down: int, across: int) -> set[tuple[int, int, bool]]:
        return {
            (row + down, col + across, line[col] == line[col + 1])
            for row, line in enumerate(of.cells)
            for col in range(of.cols - 1)
            if HOLE not in line[col : col + 2]
        }

    if (board.rows, board.cols) == (true.rows, true.cols):
        return Cell(0, 0)
    shifts, shown = itertools.product(range(-_MOST_SHIFT, _MOST_SHIFT + 1), repeat=2), steps(true, 0, 0)
    return Cell(*max(shifts, key=lambda shift: len(steps(board, *shift) & shown)))
