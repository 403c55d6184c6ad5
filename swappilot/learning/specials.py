"""Learns what the odd tracks are: specials, and things to bring down. Those of one look share evidence."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from solver import SPECIAL, UNKNOWN, Board, Cell, Match, Reach, SetOff, Special
from swappilot.learning.belief import Belief
from swappilot.learning.hues import HueTrials
from swappilot.learning.records import MoveRecord
from swappilot.learning.rules import RuleLearner, reach_prior
from vision import Origin, Track

_WAYS = (SetOff.SWAPPED, SetOff.TAPPED)
# The supposed way is tried first, and then the other. One that has worked outlasts a failure.
_SUPPOSED_WAY, _OTHER_WAY, _NO_WAY, _A_TRY = 2.0, 1.0, 0.5, 3.0
_MOST_ALIKE, _MOST_HUED = 5, 2  # More are a kind that has not been learned yet.
_MOST_DUDS = 2  # Of one match, or of none. The first thing tried may have been no special.
_MOST_STAYS = 1  # A game may pause in mid-fall, or bring another down into the same cell.
_URGENT_AFTER = 3  # Moves. A bomb's number is not read, so the oldest are taken to have least left.
_LASTS_S = 0.25  # A clear's last frames can look like a thing too.


@dataclass
class _Sort:
    """What is known of the things of one look."""

    births: Counter[Match] = field(default_factory=Counter)
    has_fallen: bool = False
    may_be_pressed: bool = False
    is_lasting: bool = False  # One has outlasted a move, as no spark does.
    way: Belief[SetOff | None] = field(default_factory=lambda: Belief([None, *_WAYS]))
    reach: Belief[Reach] = field(default_factory=lambda: Belief(Reach))
    has_failed: bool = False
    has_worked: bool = False


class Specials:
    """An offer appears anywhere. A special appears where a long match was made, and only a piece falls."""

    def __init__(self, rules: RuleLearner) -> None:
        self._rules, self._sorts = rules, defaultdict[int, _Sort](_Sort)
        self._dealt: set[int] = set()
        self.has_bombs = False
        self.hues = HueTrials()
        self.unpressable: frozenset[Cell] = frozenset()
        """The things on the last marked board that a piece may only be dragged onto."""

    def begin_level(self) -> None:
        """A special that the table vouches for gets another try: it may have failed as a level ended."""
        self._dealt = set()
        self.hues.begin_level()
        for look in [look for look, sort in self._sorts.items() if not (sort.births or sort.has_fallen)]:
            del self._sorts[look]
        for sort in self._sorts.values():
            if sort.has_failed and self._rules.known.get(self._match_of(sort) or ""):
                sort.way, sort.has_failed = _Sort().way, False

    def note(self, track: Track, *, is_after_one_move: bool) -> None:
        """Among overlapped moves there has been a long match nearly anywhere, so a birth proves little."""
        if track.seen.look is None:
            return
        sort = self._sorts[track.seen.look]
        sort.has_fallen |= track.has_fallen
        sort.may_be_pressed |= track.has_fallen or (track.origin is Origin.BORN and is_after_one_move)
        if track.origin is Origin.DEALT:
            self._dealt.add(track.seen.look)
        elif track.match and track.seen.look not in self._dealt:
            sort.births[track.match] += 1
            if track.seen.kind == UNKNOWN and not track.moves:
                self._rules.note_kindless(track.match)

    def marked(
        self, board: Board, tracks: Mapping[Cell, Track], now: float, *, is_dragged: bool, is_racing: bool
    ) -> Board:
        """With those tracks as the specials, drops and bombs that they seem to be."""
        looks = {cell: look for cell, track in tracks.items() if (look := track.seen.look) is not None}
        counts = Counter(looks.values())
        sorts = {
            cell: self._sorts[look]
            for cell, look in looks.items()
            if counts[look] <= _MOST_ALIKE or self._sorts[look].has_worked
        }
        for cell, sort in sorts.items():
            sort.is_lasting |= tracks[cell].moves > 0
        steady = {
            cell: sort
            for cell, sort in sorts.items()
            if not tracks[cell].is_hidden
            if sort.births
            or looks[cell] not in self._dealt
            or (not is_racing and _is_no_drop(tracks[cell], board))
            if sort.is_lasting or not is_racing or now - tracks[cell].odd_since >= _LASTS_S
            # In a race a trial is dear, and what shows a kind is most often set off by matching that kind.
            if not is_racing or tracks[cell].seen.kind == UNKNOWN or self._is_pressed(sort)
        }
        few = (cell for cell, look in looks.items() if counts[look] <= _MOST_HUED or self.has_bombs)
        ready = {
            cell: tracks[cell] for cell in few if self._may_be_hued(tracks[cell], now, is_dragged=is_dragged)
        }
        hued = {} if is_racing else self.hues.kinds(board, ready)
        bombs = frozenset(
            cell
            for cell, look in looks.items()
            if self.has_bombs and hued.get(cell, board[cell]) not in (UNKNOWN, SPECIAL)
            if not self._sorts[look].has_worked
            and (tracks[cell].match is None or self._sorts[look].has_failed)
        )
        pressable = {
            cell
            for cell, look in looks.items()
            if self._sorts[look].may_be_pressed and not tracks[cell].seen.is_veiled
        }
        kindless = {
            cell: special
            for cell, sort in steady.items()
            if cell not in bombs and (special := self._special_of(sort, tracks[cell].is_upright))
            # A drag onto it presses only the piece beside it.
            if cell in pressable
            or (is_dragged and special.set_off is SetOff.SWAPPED and (sort.is_lasting or sort.births))
        }
        # What is only dragged onto must not become the end that is pressed.
        pressed = {
            cell: special
            for cell, special in kindless.items()
            if cell in pressable or not any(math.dist(cell, other) == 1 for other in kindless)
        }
        matched = {
            cell: special
            for cell, track in tracks.items()
            if board[cell] == track.seen.kind != UNKNOWN
            if (
                special := self._kind_keeping(track.match, track.is_upright)
                or (_supposed_prize(track, now) if is_racing else None)
            )
        }
        drops = frozenset(
            cell
            for cell, sort in sorts.items()
            if not (is_racing or cell in kindless or cell in bombs) and self._is_a_drop(tracks[cell], sort)
        )
        hued = {cell: kind for cell, kind in hued.items() if cell not in kindless and cell not in drops}
        self.unpressable = frozenset({*hued, *pressed} - pressable)
        if not (pressed or matched or drops or hued or bombs):
            return board
        matched |= {
            cell: special
            for cell in hued
            if (special := self._kind_keeping(tracks[cell].match, tracks[cell].is_upright))
        }
        urgent = frozenset(cell for cell in bombs if tracks[cell].moves >= _URGENT_AFTER)
        cells = board.showing({**hued, **dict.fromkeys(pressed, SPECIAL)}).cells
        locked = board.layers.locked | self.hues.locked(tracks[cell] for cell in hued)
        layers = board.layers._replace(drops=drops, bombs=bombs, urgent=urgent, locked=locked)
        return Board(cells, {**matched, **board.specials, **pressed}, layers)

    def _may_be_hued(self, track: Track, now: float, *, is_dragged: bool) -> bool:
        if (
            track.seen.look is None
            or track.is_hidden
            or not (track.moves or now - track.odd_since >= _LASTS_S)
        ):
            return False
        return is_dragged or (self._sorts[track.seen.look].may_be_pressed and not track.seen.is_veiled)

    def is_untried(self, look: int) -> bool:
        """Whether it would pay to set one off now, so as to learn what it clears."""
        sort = self._sorts[look]
        match = self._match_of(sort)
        return sort.is_lasting and match is not None and match not in self._rules.known

    def note_try(self, look: int, way: SetOff, *, went_off: bool) -> None:
        sort = self._sorts[look]
        sort.way.weigh({way: _A_TRY if went_off else -_A_TRY})
        sort.has_worked, sort.has_failed = sort.has_worked or went_off, not went_off
        if went_off and (match := self._match_of(sort)):
            self._rules.note_set_off(match, way, {})

    def study(self, record: MoveRecord, cell: Cell, look: int, *, is_upright: bool) -> None:
        """The move set off the one in that cell."""
        sort, way = self._sorts[look], record.before.specials[cell].set_off
        fits = {reach: record.fit_with(cell, Special.of(way, reach), self._rules.rules) for reach in Reach}
        sort.reach.weigh(fits)
        if match := self._match_of(sort):
            self._rules.note_set_off(match, way, fits, is_upright=is_upright)

    def _match_of(self, sort: _Sort) -> Match | None:
        """Of two matches in a column, a thing may once be put down to the wrong one."""
        return max(
            sort.births, key=lambda each: (not self._kind_keeping(each), sort.births[each]), default=None
        )

    def _is_pressed(self, sort: _Sort) -> bool:
        special: Special | None = self._rules.known.get(self._match_of(sort) or "")
        return sort.has_worked or (special is not None and special.set_off is not SetOff.MATCHED)

    def _kind_keeping(self, match: Match | None, is_upright: bool = False) -> Special | None:
        special: Special | None = self._rules.known.get(match or "")
        is_matched = special and special.set_off is SetOff.MATCHED
        return self._rules.supposed(match, is_upright=is_upright) if is_matched else None

    def _special_of(self, sort: _Sort, is_upright: bool) -> Special | None:
        rules, match = self._rules, self._match_of(sort)
        supposed, is_fixed = rules.supposed(match, is_upright=is_upright), match in rules.fixed
        if not sort.has_worked:
            is_ruled_out = (
                rules.known.get(match or "", supposed) is None or supposed.set_off is SetOff.MATCHED
            )
            is_unlikely = match is None and not rules.rules_to_play_by.leaves
            if is_ruled_out or is_unlikely or (not sort.has_failed and self._has_only_duds(match)):
                return None
        others: dict[SetOff | None, float] = dict.fromkeys(_WAYS, _OTHER_WAY * bool(match and not is_fixed))
        way = sort.way.best_given({**others, supposed.set_off: _SUPPOSED_WAY, None: _NO_WAY})
        reach = supposed.reach if is_fixed else sort.reach.best_given(reach_prior(match, supposed.reach))
        return Special.of(way, reach) if way else None

    def _has_only_duds(self, match: Match | None) -> bool:
        if self._rules.known.get(match) if match else self._rules.rules.leaves:
            return False
        tried = [sort for sort in self._sorts.values() if sort.has_failed]
        return (
            sum(self._match_of(sort) is match or not self._rules.rules.leaves for sort in tried) >= _MOST_DUDS
        )

    def _is_a_drop(self, track: Track, sort: _Sort) -> bool:
        """Under sparks a thing may get a new look, so where one was dealt, any but a special will do."""
        is_left_by_a_match = bool(sort.births) and track.origin is not Origin.DEALT
        may_be = bool(self._dealt) or sort.has_fallen
        return may_be and track.seen.kind == UNKNOWN and not is_left_by_a_match and track.stays <= _MOST_STAYS


def _supposed_prize(track: Track, now: float) -> Special | None:
    """A flame, a multiplier or extra time: whatever a piece wears, matching it pays more than a plain one."""
    return Special.BLAST if track.seen.look is not None and now - track.odd_since >= _LASTS_S else None


def _is_no_drop(track: Track, board: Board) -> bool:
    """Then what came with the level may be a special that its first cascade left."""
    return track.seen.kind == UNKNOWN and (track.stays > _MOST_STAYS or bool(board.layers.targets))
