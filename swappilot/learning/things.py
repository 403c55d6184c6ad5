"""What the things are that are no specials: pieces in some dress, held or free, or things to bring down.

A picture only suggests a kind. A swap that needs the thing to be of that kind settles it, and costs no move
when it is refused. So one is made first wherever the answer would change what is played for.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain
from typing import NamedTuple

import solver
from solver import MAX_KINDS, UNKNOWN, Board, Cell, Layers, Swap
from swappilot.learning.sorts import MOST_ALIKE, MOST_STAYS, Thing
from vision import Origin, Track, Tracker

_MOST_HUED = 2  # Of one look. More may be a kind that has not been learned yet.
_MOST_LEAD = 2  # So that another level's thing of the same hues is soon found out.
_LAST_FEW = 4  # Locks of no known kind. Trying every kind on more would take too long.
_RARE_KINDS, _NO_KIND = "98", "7"  # As letters. A palette takes digits last.


class _Dress(NamedTuple):
    """Things that are dressed alike share evidence."""

    kind: str
    is_born: bool = False
    is_glazed: bool = False
    is_an_emblem: bool = False
    cell: Cell | None = None
    """For one that is held there, and shares none."""
    look: int | None = None
    """For a bomb, whose hues may be less its kind's than another's."""


class Supposed(NamedTuple):
    """A kind that the believed board shows on a guess."""

    dress: _Dress
    track: Track | None = None


class Marked(NamedTuple):
    board: Board
    supposed: dict[Cell, Supposed]
    trials: frozenset[Swap]


class Things:
    def __init__(self) -> None:
        self._leads = Counter[_Dress]()  # Matches over refusals.

    def begin_level(self, tracker: Tracker) -> None:
        self._tracker, self._leads = tracker, +self._leads
        self._unmovable: set[Track] = set()
        self._held: dict[Cell, str] = {}  # With the kind that each suggested, for its look may change.

    def names(
        self, board: Board, things: Mapping[Cell, Thing], now: float, *, is_dragged: bool, has_bombs: bool
    ) -> dict[Cell, str]:
        """The kinds of the unknown ones that suggest a kind which has not been refused."""
        dresses = {
            cell: self._dress_of(thing)
            for cell, thing in things.items()
            if board[cell] == UNKNOWN and thing.has_lasted(now) and (is_dragged or thing.may_be_pressed)
        }
        return _that_can_rest(
            board,
            {
                cell: dress.kind
                for cell, dress in dresses.items()
                if dress.kind != UNKNOWN and self._leads[dress] >= 0
                if things[cell].alike <= _MOST_HUED or dress.is_glazed or has_bombs
            },
        )

    def marked(
        self,
        board: Board,
        things: Mapping[Cell, Thing],
        names: Mapping[Cell, str],
        bombs: Set[Cell],
        may_drop: Set[Cell],
        now: float,
        *,
        is_dragged: bool,
    ) -> Marked:
        """`things` are no specials. With a trial, the board shows what that supposes."""
        dresses = {cell: self._dress_of(thing) for cell, thing in things.items()}
        drops = {
            cell
            for cell, thing in things.items()
            if cell in may_drop and cell not in bombs and self._is_a_drop(thing, dresses[cell], now)
        }
        false = {cell for cell, dress in dresses.items() if dress.is_an_emblem and self._leads[dress] < 0}
        supposed = {
            cell: Supposed(dresses[cell], things[cell].track) for cell in names.keys() & things.keys() - drops
        }
        locked = {cell for cell, each in supposed.items() if each.track in self._unmovable}
        self._follow_held(board, {cell: things[cell] for cell in things.keys() - drops - bombs}, names)
        supposed |= self._still_held(board.showing(names), supposed.keys() | drops)
        others = things.keys() - drops - supposed.keys() - self._held.keys() - board.layers.locked
        loose = {cell: things[cell] for cell in sorted(others) if is_dragged or things[cell].may_be_pressed}
        supposed |= self._as_rare_kinds(board, loose, now)
        board = _with(board.without(drops | false), supposed, locked | self._held.keys())
        board = Board(board.cells, board.specials, board.layers._replace(drops=frozenset(drops)))
        doubts = {cell: Supposed(dresses[cell], things[cell].track) for cell in drops}
        kindless = {
            cell: thing
            for cell, thing in things.items()
            if dresses[cell].look is not None and (is_dragged or thing.may_be_pressed)
        }
        guesses = chain(
            self._guesses_at_bombs(kindless), sorted(doubts.items()), self._guesses_at_locks(board)
        )
        return self._with_a_trial(Marked(board, supposed, frozenset()), guesses, loose.keys() | kindless)

    def _with_a_trial(
        self, marked: Marked, guesses: Iterable[tuple[Cell, Supposed]], loose: Set[Cell]
    ) -> Marked:
        """Of the first guess that is still open, and that some swap would settle."""
        for cell, guess in guesses if self._tracker.arrivals else ():
            if guess.dress.kind != UNKNOWN and not self._leads[guess.dress]:
                tried = _with(marked.board, {cell: guess})
                if trials := _swaps_that_need(cell, tried, may_move=cell in loose):
                    return Marked(tried, marked.supposed | {cell: guess}, trials)
        return marked

    def note_unmoved(self, guess: Supposed) -> None:
        """A swap was refused that only moved it aside."""
        self._unmovable.update([guess.track] if guess.track else [])

    def note(self, guess: Supposed, *, has_matched: bool, was_moved: bool) -> None:
        dress, track = guess
        is_free = dress.is_born or dress.look is not None
        if track and was_moved and not (has_matched or track.has_fallen or is_free):
            self._unmovable.add(track)
        else:
            self._leads[dress] = min(_MOST_LEAD, self._leads[dress] + (1 if has_matched else -1))

    def _dress_of(self, thing: Thing) -> _Dress:
        seen, is_an_emblem = thing.track.seen, thing.sort.is_an_emblem
        if thing.sort.is_a_bomb and seen.kind == UNKNOWN:
            dresses = self._dresses_of_a_bomb(thing.track)
            return max(dresses, key=lambda it: max(-1, min(1, self._leads[it])), default=_Dress(UNKNOWN))
        kind = seen.hue if seen.kind == UNKNOWN else seen.kind
        return _Dress(
            kind, thing.track.origin is Origin.BORN, seen.is_glazed and not is_an_emblem, is_an_emblem
        )

    def _dresses_of_a_bomb(self, track: Track) -> list[_Dress]:
        """The likeliest first. One is supposed even so, for only then is a match of it prepared."""
        kinds = sorted(self._tracker.arrivals)
        likeliest = track.seen.hue + self._tracker.reading.likeliest.get(track.cell, "")
        order = dict.fromkeys([*filter(kinds.__contains__, likeliest), *kinds])
        return [_Dress(kind, look=track.seen.look) for kind in order]

    def _is_a_drop(self, thing: Thing, dress: _Dress, now: float) -> bool:
        """Under sparks a thing may get a new look, so where one was dealt, any but a special will do."""
        track, sort, alike = thing
        is_left_by_a_match = sort.births and track.origin is not Origin.DEALT
        if is_left_by_a_match or track.stays > MOST_STAYS or (alike > MOST_ALIKE and not sort.was_dealt):
            return False
        if self._leads[dress] + dress.is_glazed > 0 or sort.is_a_bomb:
            return False
        if track.seen.kind != UNKNOWN:
            return sort.was_dealt and thing.has_lasted(now)
        return sort.has_fallen or sort.was_dealt or self._tracker.has_dealt_a_thing

    def _follow_held(self, board: Board, things: Mapping[Cell, Thing], names: Mapping[Cell, str]) -> None:
        """What came with a level, and hides a piece where it lies, is a lock until that piece has gone."""
        for cell, thing in things.items():
            track, seen = thing.track, thing.track.seen
            is_free = track.has_fallen or seen.is_glazed or seen.kind != UNKNOWN
            if thing.sort.was_dealt and not is_free and (cell in names or track.stays > MOST_STAYS):
                self._held[cell] = names.get(cell, self._held.get(cell, UNKNOWN))
        self._held = {
            cell: kind
            for cell, kind in self._held.items()
            if cell not in self._tracker.refilled and cell not in board.layers.empty
            if board[cell] == UNKNOWN or cell in board.layers.blockers
        }

    def _still_held(self, board: Board, others: Iterable[Cell]) -> dict[Cell, Supposed]:
        dresses = {cell: _Dress(self._held[cell], cell=cell) for cell in self._held.keys() - {*others}}
        kinds = {cell: it.kind for cell, it in dresses.items() if it.kind != UNKNOWN and self._leads[it] >= 0}
        return {cell: Supposed(dresses[cell]) for cell in _that_can_rest(board, kinds)}

    def _as_rare_kinds(self, board: Board, things: Mapping[Cell, Thing], now: float) -> dict[Cell, Supposed]:
        """A kind of which too few show to be learned must still be moved, off a target for one."""
        looks = {
            cell: thing.track.seen.look
            for cell, thing in things.items()
            if board[cell] == UNKNOWN and thing.has_lasted(now) and thing.track not in self._unmovable
            if (thing.sort.was_dealt or thing.sort.has_fallen) and not thing.track.seen.is_veiled
            if not thing.sort.births or (thing.sort.has_failed and not thing.sort.has_worked)
        }
        shown = set(filter(str.isalnum, "".join(board.cells)))
        spare = [kind for kind in _RARE_KINDS if kind not in shown and self._leads[_Dress(kind)] >= 0]
        kinds = dict(
            zip(dict.fromkeys(looks.values()), spare[: max(0, MAX_KINDS - len(shown))], strict=False)
        )
        rare = _that_can_rest(board, {cell: kinds[look] for cell, look in looks.items() if look in kinds})
        return {cell: Supposed(_Dress(kind), things[cell].track) for cell, kind in rare.items()}

    def _guesses_at_bombs(self, things: Mapping[Cell, Thing]) -> Iterator[tuple[Cell, Supposed]]:
        for cell, thing in things.items():
            dress = self._dress_of(thing)
            if dress.kind != thing.track.seen.hue and self._leads[dress] <= 0:
                yield from ((cell, Supposed(each)) for each in self._dresses_of_a_bomb(thing.track))

    def _guesses_at_locks(self, board: Board) -> Iterator[tuple[Cell, Supposed]]:
        unread = sorted(cell for cell in board.layers.locked if board[cell] == UNKNOWN)
        for cell in unread if len(unread) <= _LAST_FEW else ():
            yield from ((cell, Supposed(_Dress(kind, cell=cell))) for kind in sorted(self._tracker.arrivals))


def _that_can_rest(board: Board, kinds: dict[Cell, str]) -> dict[Cell, str]:
    """No board rests with three of a kind in a line."""
    standing = solver.standing_lines(board.showing(kinds)) if kinds else frozenset()
    return {cell: kind for cell, kind in kinds.items() if cell not in standing}


def _with(board: Board, supposed: Mapping[Cell, Supposed], locked: Iterable[Cell] = ()) -> Board:
    locks, pieces = frozenset(locked), supposed.keys()
    shown = board.without(locks).showing({cell: each.dress.kind for cell, each in supposed.items()})
    layers: Layers = board.layers._replace(
        locked=board.layers.locked | locks,
        blockers=board.layers.blockers - locks,
        drops=board.layers.drops - pieces,
    )
    return Board(shown.cells, shown.specials, layers)


def _swaps_that_need(cell: Cell, board: Board, *, may_move: bool) -> frozenset[Swap]:
    """Its kind. One that may be held would be refused for being moved."""
    if cell in solver.standing_lines(board):
        return frozenset()
    swaps = set(solver.legal_swaps(board)).difference(solver.legal_swaps(board.showing({cell: _NO_KIND})))
    return frozenset(swap for swap in swaps if may_move or cell not in swap)
