"""A Board with its layers as the level simulator takes it, and what a move on it is certain to leave."""

from collections.abc import Sequence

import numpy as np

from solver.batch import EMPTY, KIND_BITS, UNREAD, Batch, Indices, Mask
from solver.board import Board
from solver.level_simulator import DROP, CellWorths, Levels, LevelSimulator
from solver.moves import Cell, Move
from solver.position import Position
from solver.rules import PLAIN_RULES, Rules
from solver.symbols import HOLE, UNKNOWN, Layers


class LevelPosition(Position):
    def __init__(self, board: Board, rules: Rules) -> None:
        super().__init__(board, rules)
        self._layers = [_mask(board, cells) for cells in board.layers]
        self._layered = np.zeros_like(self._layers[0])
        for is_layered, cells in (
            (rules.layered_blockers, board.layers.blockers),
            (rules.layered_targets, board.layers.targets),
        ):
            self._layered |= _mask(board, cells) & is_layered
        self.holes = (np.array([list(row) for row in board.cells]) == HOLE) & ~self._layers[0]
        self.level_simulator = LevelSimulator(self.holes, rules)

    def begin_levels(self, moves: Sequence[Move]) -> tuple[Levels, Mask]:
        """A level for each move with its swap made, and the cells that its specials strike."""
        blockers, empty, locked, targets, drops, cracked = self._layers
        cells, struck = self.begin([[move] for move in moves])
        cells[blockers], cells[empty], cells[drops] = UNREAD, EMPTY, DROP
        masks = (blockers, locked, targets, self._layered & ~cracked)
        layers = (np.repeat(mask[:, :, None], len(moves), axis=2) for mask in masks)
        return Levels(cells, *layers), struck

    def board_of(self, levels: Levels) -> Board:
        """The first of them. Specials are not told from other pieces, and one with no kind is UNKNOWN."""
        cells, blockers, locked, targets, uncracked = (part[:, :, 0] for part in vars(levels).values())
        symbols = np.array([self.kind_of(code) or UNKNOWN for code in range(KIND_BITS + 1)])
        rows = np.where(self.holes | blockers, HOLE, symbols[cells & KIND_BITS])
        cracked = self._layered & (blockers | targets) & ~uncracked
        masks = (blockers, (cells == EMPTY) & ~self.holes, locked, targets, cells == DROP, cracked)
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


def foreseen_pay(board: Board, move: Move, rules: Rules = PLAIN_RULES) -> int:
    """What that part of the cascade pays, in pieces."""
    position, nothing = LevelPosition(board, rules), np.zeros((board.rows, board.cols), np.float32)
    levels, struck = position.begin_levels([move])
    worths = CellWorths(nothing + 1, nothing, nothing, {}, combo=rules.combos)
    return int(position.level_simulator.settle(levels, worths, UnseenRefills(), np.arange(1), struck)[0])


def _mask(board: Board, cells: frozenset[Cell]) -> Mask:
    mask = np.zeros((board.rows, board.cols), np.bool_)
    for cell in cells:
        mask[cell] = True
    return mask
