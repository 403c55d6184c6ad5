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
from solver.search import searched_worth
from solver.specials import with_blasts
from solver.symbols import UNKNOWN
from solver.value import trained_weights, worth

# Up to this many moves, every compatible set is simulated.
_FEW_MOVES = 5
_MOST_SETS = 2**_FEW_MOVES
# The search seldom overturns a lead of this many pieces, so only sets within it are searched.
_CLOSE_PIECES = 5
_MOST_SEARCHED = 16
_FURTHER_SWAPS = 3


def planned(board: Board, expected: Board | None, moves: Sequence[Move], rules: Rules) -> list[Move]:
    may_wait = any(UNKNOWN in row for row in board.cells)
    may_follow = _may_follow(board, moves, rules)
    position, weights = Position(board, rules, expected), trained_weights("fast")
    gains = [0.0] * len(moves)
    if len(moves) > _FEW_MOVES:
        boards, pieces = position.certain([[], *([move] for move in moves)])
        alone = pieces + worth(boards, weights)
        gains = (alone[1:] - alone[0]).tolist()
    sets = _compatible_sets(may_follow, gains)
    if may_wait:
        sets.append([])
    boards, pieces = position.certain([[moves[index] for index in chosen] for chosen in sets])
    worths = worth(boards, weights)
    scores = pieces + worths
    close = np.argsort(-scores, kind="stable")[:_MOST_SEARCHED]
    close = close[scores[close] > scores[close[0]] - _CLOSE_PIECES]
    best = close[0]
    if len(close) > 1:
        worths = searched_worth(
            position.simulator, boards[:, :, close], worths[close], weights, _FURTHER_SWAPS
        )
        best = close[np.argmax(pieces[close] + worths)]
    return [moves[index] for index in _in_order(sets[best], may_follow)]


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
    in_line = matches(batch, rules)
    touched = with_blasts(batch, in_line & ~in_line[:, :, :1] | struck) | (batch != batch[:, :, :1])
    disturbed = np.logical_or.accumulate(touched[::-1])[::-1]
    by_move = (mask.reshape(-1, batch.shape[2])[:, 1:].astype(np.float32) for mask in (disturbed, touched))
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
