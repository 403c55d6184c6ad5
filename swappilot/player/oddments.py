"""Learns by watching what the things are that are no kind: specials, and things to bring down."""

import math
from collections import Counter, defaultdict, deque

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Match, Move, SetOff, Special, Swap
from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.dressed import Dressed
from swappilot.player.rulebook import Rulebook
from vision import Reading

_MOST_ALIKE = 5  # More are a kind that has not been learned yet.
_BIRTHS_TO_TELL = 3
_MOST_STAYS = 1  # A game may pause in mid-fall, or bring another down into the same cell.


class Oddments:
    """An offer appears anywhere. A special appears where a long match was made, and only a piece falls."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._births = defaultdict[int, Counter[Match]](Counter)
        self._fallen: set[int] = set()
        self._lasting: set[int] = set()  # They have outlasted a move, as no spark does.
        # The moves for which one has lain at the bottom or let pieces fall past, since the last fell.
        self._stays = Counter[int]()
        self.begin_round()

    def begin_round(self) -> None:
        self._dealt: set[int] | None = None
        self._settled: dict[Cell, int] = {}
        self._emblems: frozenset[Cell] = frozenset()  # Of those, the ones that pass for plain pieces.
        self._cleared: set[Cell] = set()
        self._in_long_matches: dict[Cell, Match] = {}
        self._tried: dict[Move, dict[Cell, int]] = {}
        self._asked = deque[Board](maxlen=2)  # What moves were chosen on, since the board was last at rest.
        self._made: tuple[Move, dict[Cell, int]] | None = None
        self._dressed = Dressed()
        self._pair: Move | None = None  # The last move, if it swapped two specials together.
        self._matched: dict[Cell, Match] = {}  # The dressed pieces that the last move cleared.

    @property
    def _born(self) -> dict[int, Match]:
        """Of two matches in a column, a thing may once be put down to the wrong one."""
        kind_keeping = self._rulebook.kind_keeping_special
        return {
            look: max(votes, key=lambda match: (not kind_keeping(match), votes[match]))
            for look, votes in self._births.items()
        }

    @property
    def untried(self) -> frozenset[Cell]:
        """The specials that it would pay to set off now, so as to learn what they clear."""
        looks = {look for look, match in self._born.items() if self._rulebook.is_untried(match)}
        return frozenset(cell for cell, look in self._settled.items() if look in looks & self._lasting)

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
            self._compare(self._asked[0], *self._made, reading.board)
        now, before = self._with_those_that_blink(reading), self._settled
        oddments = len(before) + len(self._dressed_specials())
        self._dressed.note_settled(reading, self._cleared, self._match_that_left)
        if self._made and not self._made[1] and len(self._asked) == 1 and self._in_long_matches:
            self._rulebook.note_long_match(left_a_special=len(now) + len(self._dressed_specials()) > oddments)
        self._dealt = set(reading.strangers.values()) if self._dealt is None else self._dealt
        self._lasting.update(set(now.values()).intersection(before.values()) if self._asked else ())
        for cell, look in now.items():
            was_above = any(
                each == look and _is_above(place, cell) and now.get(place) != look
                for place, each in before.items()
            )
            if before.get(cell) == look:
                is_passed = any(_is_above(cell, cleared) for cleared in self._cleared)
                if is_passed or (self._cleared and _is_at_the_bottom(reading.board, cell)):
                    self._stays[look] += 1
            elif not was_above and look not in self._dealt and (match := self._match_that_left(cell)):
                self._births[look][match] += 1
                if cell in reading.strangers and self._births[look][match] >= _BIRTHS_TO_TELL:
                    self._rulebook.note_kindless(match)
            elif was_above or cell in reading.fallen:
                self._fallen.add(look)
                del self._stays[look]
        self._settled, self._cleared, self._in_long_matches = now, set(), {}
        self._emblems = frozenset(reading.emblems)
        self._asked.clear()
        self._made = None

    def _with_those_that_blink(self, reading: Reading) -> dict[Cell, int]:
        """A thing that the level dealt may glow out of shape. It is the next unread cell down its column."""
        now, born = {**reading.strangers, **reading.emblems}, self._born
        unread = {cell for cell in reading.board.unread - reading.gaps if now.get(cell) not in born}
        for cell, look in sorted(self._settled.items(), reverse=True):
            places = [each for each in unread if each == cell or _is_above(cell, each)]
            if places and look in (self._dealt or ()) and look not in born:
                place = min(places, key=lambda each: (now.get(each) != look, each not in now, each))
                unread.remove(place)
                now[place] = look
        return now

    def _compare(self, before: Board, move: Move, looks: dict[Cell, int], after: Board) -> None:
        if looks or not self._matched or move == self._pair:
            self._rulebook.compare(before, move, after, looks)
        elif len(self._matched) == 1:
            [(cell, match)] = self._matched.items()
            self._rulebook.compare_matched(before, move, after, cell, match)

    def marked(self, board: Board, *, is_dragged: bool) -> Board:
        """With the strangers of the last board at rest as the specials and drops that they seem to be."""
        counts = Counter(self._settled.values())
        strangers = {
            cell: look
            for cell, look in self._settled.items()
            if (board[cell] == UNKNOWN or cell in self._emblems)
            and cell not in board.layers.empty
            and counts[look] <= _MOST_ALIKE
        }
        specials = {
            cell: special
            for cell, look in strangers.items()
            if (special := self._special_of(look, is_dragged))
        }
        kindless = specials.keys()
        # What is only dragged onto must not become the end that is pressed.
        specials = {
            cell: special
            for cell, special in specials.items()
            if self._is_vouched_for(strangers[cell])
            or not any(math.dist(cell, other) == 1 for other in kindless)
        }
        dressed = {
            cell: special
            for cell, special in self._dressed_specials().items()
            if board[cell] not in (UNKNOWN, HOLE)
        }
        # Under sparks a thing may get a new look. So where the level dealt one, any but a special will do.
        dealt = self._dealt or set()
        movers = (set(counts) if dealt else self._fallen) - (self._born.keys() - dealt)
        movers -= {look for look, moves in self._stays.items() if moves > _MOST_STAYS}
        drops = {cell for cell, look in strangers.items() if look in movers} - kindless - self._emblems
        if not (specials or dressed or drops):
            return board
        cells = board.showing(dict.fromkeys(specials, SPECIAL)).cells
        return Board(
            cells, {**dressed, **board.specials, **specials}, board.layers._replace(drops=frozenset(drops))
        )

    def note_order(self, believed: Board, move: Move) -> bool:
        """True if the move is to set one off."""
        self._asked.append(believed)
        rules = self._rulebook.rules
        self._pair = move if solver.combines(believed, move, rules) else None
        self._matched = self._dressed.note_move(move, solver.cleared_by(Board(believed.cells), move, rules))
        looks = {cell: self._settled[cell] for cell in move if cell in self._settled}
        if looks := {cell: look for cell, look in looks.items() if cell in believed.specials}:
            self._tried[move] = looks
        elif isinstance(move, Swap):
            self.note_clear(believed, move)
        return bool(looks or self._pair)

    def note_result(self, attempt: Attempt) -> bool:
        """True if the move was to set one off."""
        looks, is_taken = self._tried.pop(attempt.move, {}), attempt.verdict is Verdict.CONFIRMED
        self._made = (attempt.move, looks) if is_taken else None
        if attempt.move == self._pair:
            if attempt.is_fair and not is_taken:
                self._rulebook.note_refused_pair()
            return True
        # Of two that were swapped together, either may have gone off.
        if len(looks) == 1 if is_taken else attempt.is_fair:
            for look in set(looks.values()):
                self._rulebook.note_result(look, went_off=is_taken)
        return bool(looks)

    def _dressed_specials(self) -> dict[Cell, Special]:
        return {
            cell: special
            for cell, match in self._dressed.matches.items()
            if (special := self._rulebook.kind_keeping_special(match))
        }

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
        return special if self._is_vouched_for(look) or (is_harmless and look in self._lasting) else None

    def _is_vouched_for(self, look: int) -> bool:
        return look in self._born or look in self._fallen


def _is_above(one: Cell, other: Cell) -> bool:
    return one.col == other.col and one.row < other.row


def _is_at_the_bottom(board: Board, cell: Cell) -> bool:
    return all(row[cell.col] == HOLE for row in board.cells[cell.row + 1 :])
