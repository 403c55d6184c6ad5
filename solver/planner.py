"""Fast pace: the set of moves to have in flight together, which may be none.

Each set is judged by the board that it leaves, with weights learned against the clock. Those put a price on
a board with few swaps open, so a swap is held back when the pieces about to land will make more of it.
"""

from collections.abc import Sequence

import numpy as np

from solver.batch import matches
from solver.board import Board
from solver.moves import Move
from solver.position import Position
from solver.rules import Rules
from solver.search import Stage, search
from solver.specials import with_blasts
from solver.symbols import UNKNOWN
from solver.value import LearnedValue

# Up to this many moves, every compatible set is simulated.
_FEW_MOVES = 5
_MOST_SETS = 2**_FEW_MOVES
# Looking ahead seldom overturns a lead of five pieces.
_STAGES = (Stage(width=16, swaps=3, margin=5),)


def planned(
    board: Board, expected: Board | None, moves: Sequence[Move], rules: Rules, *, may_hold: bool
) -> list[Move]:
    may_follow = _may_follow(board, moves, rules)
    value = LearnedValue(Position(board, rules, expected), "fast")
    gains = [0.0] * len(moves)
    if len(moves) > _FEW_MOVES:
        _, alone = search(value, [[], *([move] for move in moves)])
        gains = (alone[1:] - alone[0]).tolist()
    sets = _compatible_sets(may_follow, gains)
    if may_hold and any(UNKNOWN in row for row in board.cells):
        sets.append([])
    order, _ = search(value, [[moves[index] for index in chosen] for chosen in sets], _STAGES)
    return [moves[index] for index in _in_order(sets[order[0]], may_follow)]


def in_turn(board: Board, ranked: Sequence[Move], rules: Rules) -> list[Move]:
    """The first of those moves, then each that the ones before it leave undisturbed."""
    may_follow = _may_follow(board, ranked, rules)
    chosen: list[int] = []
    for index in range(len(ranked)):
        if all(may_follow[earlier][index] for earlier in chosen):
            chosen.append(index)
    return [ranked[index] for index in chosen]


def _may_follow(board: Board, moves: Sequence[Move], rules: Rules) -> list[list[bool]]:
    """[a][b]: whether all that b touches lies below or beside all that a touches."""
    batch, struck = Position(board, rules).begin([[], *([move] for move in moves)])
    cells, in_line = batch.cells, matches(batch.cells, rules)
    touched = with_blasts(cells, in_line & ~in_line[:, :, :1] | struck) | (cells != cells[:, :, :1])
    disturbed = np.logical_or.accumulate(touched[::-1])[::-1]
    by_move = (mask.reshape(-1, len(batch))[:, 1:].astype(np.float32) for mask in (disturbed, touched))
    answers: list[list[bool]] = (next(by_move).T @ next(by_move) == 0).tolist()
    return answers


def _compatible_sets(may_follow: list[list[bool]], gains: list[float]) -> list[list[int]]:
    """The sets whose gains add up to most, in which any two moves go in one order or the other."""
    beam: list[tuple[float, list[int]]] = []
    for move in sorted(range(len(gains)), key=gains.__getitem__, reverse=True):
        beam += [
            (gain + gains[move], [*chosen, move])
            for gain, chosen in [(0.0, []), *beam]
            if all(may_follow[other][move] or may_follow[move][other] for other in chosen)
        ]
        beam = sorted(beam, reverse=True)[:_MOST_SETS]
    return [chosen for _, chosen in beam]


def _in_order(chosen: list[int], may_follow: list[list[bool]]) -> list[int]:
    """Upper moves first, since a move disturbs all that is above it."""
    order = []
    while chosen:
        first = max(chosen, key=lambda move: sum(may_follow[move][other] for other in chosen))
        order.append(first)
        chosen = [move for move in chosen if may_follow[first][move]]
    return order
