"""A Board as the simulator takes it, with the moves that can be made on it."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.batch import EMPTY, KIND_BITS, UNREAD, Batch, Mask
from solver.board import Board
from solver.lines import cleared_by, commonest_kind, sets_off_a_special
from solver.moves import Cell, Move, Swap, Tap
from solver.rules import PLAIN_RULES, Reach, Rules, SetOff
from solver.simulator import Refills, Simulator
from solver.specials import special_code
from solver.symbols import HOLE, NOT_KINDS, SPECIAL, UNKNOWN

# No game has fewer kinds, so a board that shows fewer is hiding some.
_FEWEST_KINDS = 3


class Position:
    """With `expected`, the simulation starts from that board, but a tap strikes only what `board` shows."""

    def __init__(self, board: Board, rules: Rules = PLAIN_RULES, expected: Board | None = None) -> None:
        self._seen, self._rules = board, rules
        board = expected or board
        symbols = "".join(board.cells)
        # Numbered as they appear, so that the choice doesn't depend on what the kinds are called.
        kinds = [symbol for symbol in dict.fromkeys(symbols) if symbol not in NOT_KINDS]
        codes = dict(zip(kinds, range(1, KIND_BITS + 1), strict=False))
        codes |= {HOLE: EMPTY, UNKNOWN: UNREAD, SPECIAL: UNREAD}
        self._codes = codes
        self._kinds = min(max(len(kinds), _FEWEST_KINDS), KIND_BITS)
        self._cells = np.array([codes.get(symbol, UNREAD) for symbol in symbols], np.uint8)
        self._cells = self._cells.reshape(board.rows, board.cols)
        for cell, special in board.specials.items():
            if special.set_off is SetOff.MATCHED and board[cell] not in NOT_KINDS:
                self._cells[cell] |= special_code(special)
            elif special.set_off is not SetOff.MATCHED and board[cell] == SPECIAL:
                self._cells[cell] = special_code(special)
        self.simulator = Simulator(self._cells == EMPTY, rules)

    def code_of(self, kind: str) -> int:
        """0 for a kind that is not on the board."""
        return self._codes.get(kind, 0)

    def kind_of(self, code: int) -> str | None:
        return next((kind for kind, each in self._codes.items() if each == code != EMPTY), None)

    def refills(self, samples: int, turn: int = 0) -> Refills:
        """Refills seeded from the board, so that the same board always gets the same answer."""
        return Refills(self._kinds, np.random.default_rng(zlib.crc32(self._cells.tobytes(), turn)), samples)

    def begin(self, plans: Sequence[Sequence[Move]]) -> tuple[Batch, Mask]:
        """A board for each plan with its swaps made, and the cells that its specials strike."""
        batch = np.repeat(self._cells[:, :, None], len(plans), axis=2)
        struck = np.zeros(batch.shape, np.bool_)
        for number, plan in enumerate(plans):
            cells = batch[:, :, number]
            for move in plan:
                is_special = sets_off_a_special(self._seen, move, self._rules)
                for row, col in self._struck_by(move) if is_special else ():
                    struck[row, col, number] = True
                if isinstance(move, Swap):
                    cells[move.first], cells[move.second] = cells[move.second], cells[move.first]
        return batch, struck

    def certain(self, plans: Sequence[Sequence[Move]]) -> tuple[Batch, NDArray[np.int32]]:
        """The board after each plan and the pieces cleared, as far as no refill has a say."""
        batch, struck = self.begin(plans)
        return self.simulator.settle(batch, struck=struck)

    def _struck_by(self, move: Move) -> set[Cell]:
        struck = set(cleared_by(self._seen, move, self._rules))
        if isinstance(move, Tap) and self._seen.specials[move.cell].reach is Reach.KIND:
            struck |= commonest_kind(self._seen)  # A guess at which.
        return {cell for cell in struck if self._seen[cell] != UNKNOWN}
