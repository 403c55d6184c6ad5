"""A Board with its layers as the level simulator takes it, and what a move on it is certain to leave."""

from collections.abc import Sequence

import numpy as np

from solver.batch import EMPTY, KIND_BITS, UNREAD, Batch, Indices, Mask
from solver.board import Board
from solver.level_simulator import DROP, Levels, LevelSimulator
from solver.moves import Cell, Move
from solver.position import Position
from solver.rules import PLAIN_RULES, Rules
from solver.symbols import HOLE, UNKNOWN, Layers


class LevelPosition(Position):
    def __init__(self, board: Board, rules: Rules) -> None:
        super().__init__(board, rules)
        self._layers = [_mask(board, cells) for cells in board.layers]
        self.holes = (np.array([list(row) for row in board.cells]) == HOLE) & ~self._layers[0]
        self.level_simulator = LevelSimulator(self.holes, rules)

    def begin_levels(self, moves: Sequence[Move]) -> tuple[Levels, Mask]:
        """A level for each move with its swap made, and the cells that its specials strike."""
        blockers, empty, locked, targets, drops = self._layers
        cells, struck = self.begin([[move] for move in moves])
        cells[blockers], cells[empty], cells[drops] = UNREAD, EMPTY, DROP
        layers = (np.repeat(mask[:, :, None], len(moves), axis=2) for mask in (blockers, locked, targets))
        return Levels(cells, *layers), struck

    def board_of(self, levels: Levels) -> Board:
        """The first of them. Specials are not told from other pieces, and one with no kind is UNKNOWN."""
        cells, blockers, locked, targets = (part[:, :, 0] for part in vars(levels).values())
        symbols = np.array([self.kind_of(code) or UNKNOWN for code in range(KIND_BITS + 1)])
        rows = np.where(self.holes | blockers, HOLE, symbols[cells & KIND_BITS])
        masks = (blockers, (cells == EMPTY) & ~self.holes, locked, targets, cells == DROP)
        layers = (frozenset(map(Cell._make, np.argwhere(mask).tolist())) for mask in masks)
        return Board(["".join(row) for row in rows], layers=Layers(*layers))


class UnseenRefills:
    def fill(self, batch: Batch, empty: Mask, board_numbers: Indices) -> None:
        batch[empty] = UNREAD


def foreseen(board: Board, move: Move, rules: Rules = PLAIN_RULES) -> Board:
    """The board once the move's cascade has ended, as far as no refill has a say. Refills are UNKNOWN."""
    position = LevelPosition(board, rules)
    levels, struck = position.begin_levels([move])
    position.level_simulator.settle(levels, None, UnseenRefills(), np.arange(1), struck)
    return position.board_of(levels)


def _mask(board: Board, cells: frozenset[Cell]) -> Mask:
    mask = np.zeros((board.rows, board.cols), np.bool_)
    for cell in cells:
        mask[cell] = True
    return mask
