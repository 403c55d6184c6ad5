"""A Board as the simulator takes it, and back."""

import zlib
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from solver.batch import BLOCKER, DROP, EMPTY, FIRST_KIND, KIND_BITS, UNREAD, Batch, Mask
from solver.board import Board
from solver.lines import cleared_by, commonest_kind, sets_off_a_special
from solver.moves import Cell, Move, Swap, Tap
from solver.rules import PLAIN_RULES, Reach, Rules, SetOff
from solver.simulator import Refills, Simulator, random_refills
from solver.specials import BOMB, SPECIAL_CODES, URGENT_BOMB, special_in, special_numbers
from solver.symbols import HOLE, MAX_KINDS, NOT_KINDS, SPECIAL, UNKNOWN, Layers

Plan = Sequence[Move]
"""Moves that are made together."""

# No game has fewer kinds, so a board that shows fewer is hiding some.
_FEWEST_KINDS = 3


class Position:
    """With `expected`, the simulation starts from that board, but a tap strikes only what `board` shows."""

    def __init__(
        self,
        board: Board,
        rules: Rules = PLAIN_RULES,
        expected: Board | None = None,
        needs: Mapping[str, int] | None = None,
    ) -> None:
        self.board, self.rules = board, rules
        board = expected or board
        symbols, layers = "".join(board.cells), board.layers
        # Numbered as they appear, so that the choice doesn't depend on what the kinds are called.
        kinds = [symbol for symbol in dict.fromkeys(symbols) if symbol not in NOT_KINDS][:MAX_KINDS]
        self.codes = {kind: FIRST_KIND + number for number, kind in enumerate(kinds)}
        codes = self.codes | {HOLE: EMPTY}
        self._cells = np.array([codes.get(symbol, UNREAD) for symbol in symbols], np.uint8)
        self._cells = self._cells.reshape(board.rows, board.cols)
        for cell, special in board.specials.items():
            if board[cell] in (self.codes if special.set_off is SetOff.MATCHED else SPECIAL):
                self._cells[cell] |= SPECIAL_CODES[special]
        self.holes: Mask = self._cells == EMPTY
        self._spare = np.zeros(self._cells.shape, int)  # How many clears only crack each, when whole.
        self.needs = {self.codes[kind]: left for kind, left in (needs or {}).items() if kind in self.codes}
        """By code, how many of a kind are to be collected."""
        self._layers: Mask | None = None
        if any(layers):
            self._take_up(layers)
        self.simulator = Simulator(self.holes, rules, has_drops=bool(layers.drops))

    def _take_up(self, layers: Layers) -> None:
        for cells, code in ((layers.blockers, BLOCKER), (layers.empty, EMPTY), (layers.drops, DROP)):
            self._cells[self.mask(cells)] = code
        self.holes &= self._cells == EMPTY
        for cell in layers.bombs:
            if FIRST_KIND <= self._cells[cell] <= KIND_BITS:
                self._cells[cell] |= (URGENT_BOMB if cell in layers.urgent else BOMB) * (KIND_BITS + 1)
        self._spare[self.mask(layers.blockers)] = self.rules.layered_blockers
        self._spare[self.mask(layers.targets)] = self.rules.layered_targets
        spare = self._spare - self.mask(layers.cracked) - self.mask(layers.crumbling)
        self._layers = np.array([self.mask(layers.locked), self.mask(layers.targets), spare > 0, spare > 1])

    def mask(self, cells: Collection[Cell]) -> Mask:
        mask = np.zeros(self._cells.shape, np.bool_)
        for cell in cells:
            mask[cell] = True
        return mask

    def refills(self, samples: int, turn: int = 0) -> Refills:
        """Refills seeded from the pieces, so that the same board always gets the same answer."""
        pieces = np.maximum(self._cells, UNREAD) - UNREAD
        rng = np.random.default_rng(zlib.crc32(pieces.tobytes(), turn))
        return random_refills(max(len(self.codes), _FEWEST_KINDS), rng, samples)

    def begin(self, plans: Sequence[Plan]) -> tuple[Batch, Mask]:
        """A board for each plan with its swaps made, and the cells that its specials strike."""
        batch = Batch(self._cells[..., None].repeat(len(plans), axis=-1))
        if self._layers is not None:
            batch.layers = self._layers[..., None].repeat(len(plans), axis=-1)
        if self.needs:
            needs = [self.needs.get(code, 0) for code in range(FIRST_KIND, max(self.needs) + 1)]
            batch.needs = np.array(needs, np.int16)[:, None].repeat(len(plans), axis=-1)
        struck = np.zeros(batch.cells.shape, np.bool_)
        for number, plan in enumerate(plans):
            cells = batch.cells[:, :, number]
            for move in plan:
                if self.board.specials and sets_off_a_special(self.board, move, self.rules):
                    struck[:, :, number] |= self.mask(self._struck_by(move))
                if isinstance(move, Swap):
                    cells[move.first], cells[move.second] = cells[move.second], cells[move.first]
        return batch, struck

    def _struck_by(self, move: Move) -> set[Cell]:
        struck = set(cleared_by(self.board, move, self.rules))
        if isinstance(move, Tap) and struck and self.board.specials[move.cell].reach is Reach.KIND:
            struck |= commonest_kind(self.board)  # A guess at which.
        return {cell for cell in struck if self.board[cell] != UNKNOWN}

    def board_of(self, batch: Batch) -> Board:
        """The first board of a batch that came from `begin`."""
        cells = batch.cells[:, :, 0]
        symbols = {code: kind for kind, code in self.codes.items()} | {BLOCKER: HOLE}
        rows = [
            "".join(symbols.get(code & KIND_BITS, SPECIAL if code > KIND_BITS else UNKNOWN) for code in row)
            for row in np.where(self.holes, BLOCKER, cells).tolist()
        ]
        numbers = special_numbers(cells)
        specials = {
            cell: special_in(int(cells[cell])) for cell in _cells_of((numbers > 0) & (numbers < BOMB))
        }
        if batch.layers is None:
            return Board(rows, specials)
        locked, targets, uncracked, deep = batch.layers[..., 0]
        blockers, empty, drops = ((cells == code) & ~self.holes for code in (BLOCKER, EMPTY, DROP))
        hits = (self._spare - uncracked - deep) * (blockers | targets)
        layers = blockers, empty, locked, targets, drops, hits > 0, hits > 1, numbers >= BOMB, numbers > BOMB
        return Board(rows, specials, Layers(*map(_cells_of, layers)))


def _cells_of(mask: Mask) -> frozenset[Cell]:
    return frozenset(Cell(*divmod(at, mask.shape[1])) for at in np.flatnonzero(mask).tolist())
