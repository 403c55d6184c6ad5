"""Learns by watching what the things are that are no kind: specials, and things to bring down."""

from collections import Counter, deque

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Match, Move, SetOff, Special, Swap
from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.rulebook import Rulebook
from vision import Reading

_MOST_ALIKE = 5  # More are a kind that has not been learned yet.


class Oddments:
    """An offer appears anywhere. A special appears where a long match was made, and only a piece falls."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._born: dict[int, Match] = {}
        self._fallen: set[int] = set()
        self._stayers: set[int] = set()  # They have lain at the bottom, or let pieces fall past.
        self.begin_round()

    def begin_round(self) -> None:
        self._dealt: set[int] | None = None
        self._settled: dict[Cell, int] = {}
        self._cleared: set[Cell] = set()
        self._in_long_matches: dict[Cell, Match] = {}
        self._tried: dict[Move, dict[Cell, int]] = {}
        self._asked = deque[Board](maxlen=2)  # What moves were chosen on, since the board was last at rest.
        self._made: tuple[Move, dict[Cell, int]] | None = None

    def note_clear(self, board: Board, swap: Swap | None = None) -> None:
        """Of the matches that stand on the board, or that the swap makes."""
        rules = self._rulebook.rules
        self._cleared |= solver.cleared_by(board, swap, rules) if swap else solver.standing_lines(board)
        for cell, match in solver.long_matches(board, swap).items():
            if rules.square or match is not Match.SQUARE:
                self._in_long_matches.setdefault(cell, match)

    def note_settled(self, reading: Reading) -> None:
        """Call when a move is chosen on a board at rest."""
        if self._made and len(self._asked) == 1:
            self._rulebook.compare(self._asked[0], self._made[0], reading.board, self._made[1])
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
            elif not was_above and look not in self._dealt and (match := self._match_that_left(cell)):
                self._born.setdefault(look, match)
            elif was_above or cell in reading.fallen:
                self._fallen.add(look)
        self._settled, self._cleared, self._in_long_matches = now, set(), {}
        self._asked.clear()
        self._made = None

    def marked(self, board: Board, *, is_dragged: bool) -> Board:
        """With the strangers of the last board at rest as the specials and drops that they seem to be."""
        counts = Counter(self._settled.values())
        strangers = {
            cell: look
            for cell, look in self._settled.items()
            if board[cell] == UNKNOWN and counts[look] <= _MOST_ALIKE
        }
        specials = {
            cell: special
            for cell, look in strangers.items()
            if (special := self._special_of(look, is_dragged))
        }
        # Under sparks a thing may get a new look. So where the level dealt one, any but a special will do.
        movers = (set(counts) if self._dealt else self._fallen - self._born.keys()) - self._stayers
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

    def note_order(self, believed: Board, move: Move) -> bool:
        """True if the move is to set one off."""
        self._asked.append(believed)
        looks = {cell: self._settled[cell] for cell in move if cell in self._settled}
        if looks := {cell: look for cell, look in looks.items() if cell in believed.specials}:
            self._tried[move] = looks
        elif isinstance(move, Swap):
            self.note_clear(believed, move)
        return bool(looks)

    def note_result(self, attempt: Attempt) -> bool:
        """True if the move was to set one off."""
        looks, is_taken = self._tried.pop(attempt.move, {}), attempt.verdict is Verdict.CONFIRMED
        self._made = (attempt.move, looks) if is_taken else None
        # Of two that were swapped together, either may have gone off.
        if len(looks) == 1 if is_taken else attempt.is_fair:
            for look in set(looks.values()):
                self._rulebook.note_result(look, went_off=is_taken)
        return bool(looks)

    def _match_that_left(self, cell: Cell) -> Match | None:
        """The nearest in this cell or above it. After several moves, there has been one nearly anywhere."""
        places = [each for each in self._in_long_matches if each == cell or _is_above(each, cell)]
        return self._in_long_matches[max(places)] if places and len(self._asked) < 2 else None

    def _special_of(self, look: int, is_dragged: bool) -> Special | None:
        if look in (self._dealt or ()) and look not in self._born:
            return None
        special = self._rulebook.special_of(look, self._born.get(look))
        # The match that left it may have gone unseen. A drag onto it presses only the piece beside it.
        is_harmless = is_dragged and special is not None and special.set_off is SetOff.SWAPPED
        return special if look in self._born or look in self._fallen or is_harmless else None


def _is_above(one: Cell, other: Cell) -> bool:
    return one.col == other.col and one.row < other.row


def _is_at_the_bottom(board: Board, cell: Cell) -> bool:
    return all(row[cell.col] == HOLE for row in board.cells[cell.row + 1 :])
