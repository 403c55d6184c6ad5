"""Learns by watching what the things are that are no kind: specials, and things to bring down."""

from collections import Counter

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Move, Special, Swap
from swappilot.player.attempt import Verdict
from swappilot.profiles import SetOff
from vision import Reading

_LONG_MATCH = 4
_TRIES_A_WAY = 2  # The first thing tried may have been no special.
_NEXT_WAY = {SetOff.SWAP: SetOff.TAP, SetOff.TAP: SetOff.MATCH}


class Oddments:
    """An offer appears anywhere. A special appears where a long match was made, and only a piece falls."""

    def __init__(self, set_off_by: SetOff) -> None:
        self.set_off_by = set_off_by
        self._way: SetOff = SetOff.SWAP if set_off_by is SetOff.UNKNOWN else set_off_by
        self._born: set[int] = set()
        self._fallen: set[int] = set()
        self._duds: set[int] = set()
        self._stayers: set[int] = set()  # They have lain at the bottom, or let pieces fall past.
        self._proven: set[int] = set()
        self._tried: dict[Move, int] = {}
        self.begin_round()

    @property
    def are_of_use(self) -> bool:
        return self.set_off_by in (SetOff.SWAP, SetOff.TAP)

    def begin_round(self) -> None:
        self._dealt: set[int] | None = None
        self._settled: dict[Cell, int] = {}
        self._cleared: set[Cell] = set()
        self._in_long_matches: set[Cell] = set()

    def note_clear(self, board: Board, cells: frozenset[Cell]) -> None:
        self._cleared |= cells
        kinds = Counter(board[cell] for cell in cells)
        # One cell of a swap's line still shows the piece that will leave it.
        if len(cells) >= _LONG_MATCH and max(kinds.values()) >= _LONG_MATCH - (len(kinds) == 2):
            self._in_long_matches |= cells

    def note_settled(self, reading: Reading) -> None:
        """Call when a move is chosen on a board at rest."""
        now, before = dict(reading.strangers), self._settled
        self._dealt = set(now.values()) if self._dealt is None else self._dealt
        for cell, look in now.items():
            was_above = any(
                each == look and _is_above(place, cell) and now.get(place) != look
                for place, each in before.items()
            )
            if before.get(cell) == look:
                is_passed = any(_is_above(cell, cleared) for cleared in self._cleared)
                if is_passed or (self._cleared and _is_at_the_bottom(reading.board, cell)):
                    self._stayers.add(look)
            elif was_above or cell in reading.fallen:
                self._fallen.add(look)
            elif look not in self._dealt and any(
                _is_above(each, cell) or each == cell for each in self._in_long_matches
            ):
                self._born.add(look)
        self._settled, self._cleared, self._in_long_matches = now, set(), set()

    def marked(self, board: Board) -> Board:
        """With the strangers of the last board at rest as the specials and drops that they seem to be."""
        strangers = {cell: look for cell, look in self._settled.items() if board[cell] == UNKNOWN}
        specials = {
            cell: Special(self._way.value) for cell, look in strangers.items() if self._may_go_off(look)
        }
        movers = (self._fallen | (self._dealt or set())) - self._born - self._stayers
        drops = {
            cell
            for cell, look in strangers.items()
            if look in movers and cell not in specials and not board.layers.targets
        }
        if not (specials or drops):
            return board
        rows = [
            "".join(SPECIAL if (row, col) in specials else symbol for col, symbol in enumerate(symbols))
            for row, symbols in enumerate(board.cells)
        ]
        return Board(rows, {**board.specials, **specials}, board.layers._replace(drops=frozenset(drops)))

    def note_order(self, board: Board, move: Move) -> bool:
        """True if the move is to set one off."""
        looks = [self._settled[cell] for cell in move if board[cell] == UNKNOWN and cell in self._settled]
        if looks := [look for look in looks if self._may_go_off(look)]:
            self._tried[move] = looks[0]
        elif isinstance(move, Swap):
            self.note_clear(board, solver.cleared_by(board, move))
        return bool(looks)

    def note_result(self, move: Move, verdict: Verdict) -> bool:
        """True if the move was to set one off. A look that fails is not tried that way again."""
        if (look := self._tried.pop(move, None)) is None:
            return False
        if verdict is Verdict.CONFIRMED:
            self.set_off_by = self._way
            self._proven.add(look)
        elif look in self._proven:
            self._proven.remove(look)
        else:
            self._duds.add(look)
        if self.set_off_by is SetOff.UNKNOWN and len(self._duds) >= _TRIES_A_WAY:
            self._way, self._duds = _NEXT_WAY[self._way], set()
        return True

    def _may_go_off(self, look: int) -> bool:
        has_come_in_play = look in self._fallen and look not in (self._dealt or ()) and self.are_of_use
        is_likely = look in self._born or look in self._proven or has_come_in_play
        return is_likely and look not in self._duds and self._way is not SetOff.MATCH


def _is_above(one: Cell, other: Cell) -> bool:
    return one.col == other.col and one.row < other.row


def _is_at_the_bottom(board: Board, cell: Cell) -> bool:
    return all(row[cell.col] == HOLE for row in board.cells[cell.row + 1 :])
