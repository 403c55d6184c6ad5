"""Learns which things are specials, how each is set off, and what it clears."""

import math
from collections.abc import Mapping, Set

from solver import SPECIAL, UNKNOWN, Board, Cell, Match, Reach, SetOff, Special
from swappilot.learning.belief import SURE
from swappilot.learning.records import MoveRecord
from swappilot.learning.rules import RuleLearner, reach_prior
from swappilot.learning.sorts import LASTS_S, MOST_ALIKE, MOST_STAYS, WAYS, Sort, Sorts, Thing
from vision import Track

# The supposed way is tried first, and then the other. One that has worked outlasts a failure.
_SUPPOSED_WAY, _OTHER_WAY, _NO_WAY, _A_TRY = 2.0, 1.0, 0.5, 3.0
_MOST_DUDS = 2  # Of one match, or of none. The first thing tried may have been no special.


class Specials:
    def __init__(self, rules: RuleLearner, sorts: Sorts) -> None:
        self._rules, self._sorts = rules, sorts

    def begin_level(self) -> None:
        """A special that the table vouches for gets another try: it may have failed as a level ended."""
        for sort in self._sorts:
            if sort.has_failed and self._rules.known.get(self._match_of(sort) or ""):
                sort.forget_failures()

    def kindless(
        self,
        things: Mapping[Cell, Thing],
        may_drop: Set[Cell],
        now: float,
        *,
        is_dragged: bool,
        is_racing: bool,
    ) -> dict[Cell, Special]:
        """Those that a swap or a tap would set off."""
        return {
            cell: special
            for cell, thing in things.items()
            if self._is_steady(thing, now, may_drop=cell in may_drop, is_racing=is_racing)
            if (special := self._special_of(thing.sort, thing.track.is_upright))
            # A drag onto it presses only the piece beside it.
            if thing.may_be_pressed
            or (
                is_dragged
                and special.set_off is SetOff.SWAPPED
                and (thing.sort.is_lasting or thing.sort.births)
            )
        }

    def marked(
        self,
        board: Board,
        tracks: Mapping[Cell, Track],
        kindless: Mapping[Cell, Special],
        now: float,
        *,
        is_racing: bool,
    ) -> Board:
        """With those, and with the ones among the tracks that keep their kind."""
        matched = {
            cell: special
            for cell, track in tracks.items()
            if board[cell] != UNKNOWN and board[cell] in (track.seen.kind, track.seen.hue)
            if (
                special := self._kind_keeping(track.match, track.is_upright)
                or (_supposed_prize(track, now) if is_racing else None)
            )
        }
        if not (kindless or matched):
            return board
        cells = board.showing(dict.fromkeys(kindless, SPECIAL)).cells
        return Board(cells, {**matched, **board.specials, **kindless}, board.layers)

    def _is_steady(self, thing: Thing, now: float, *, may_drop: bool, is_racing: bool) -> bool:
        track, sort, alike = thing
        # Specials that are never tried pile up too, and where there is time a trial tells them from a kind.
        is_worth_a_trial = (sort.births or sort.grain) and not (is_racing or sort.has_failed)
        if track.is_hidden or (alike > MOST_ALIKE and not (sort.has_worked or is_worth_a_trial)):
            return False
        # What came with the level may be a special that its first cascade left.
        is_no_drop = track.seen.kind == UNKNOWN and (track.stays > MOST_STAYS or not may_drop)
        if sort.was_dealt and not sort.births and (is_racing or not is_no_drop):
            return False
        # In a race a trial is dear, and what shows a kind is most often set off by matching that kind.
        has_lasted = sort.is_lasting or now - track.odd_since >= LASTS_S
        return not is_racing or (has_lasted and (track.seen.kind == UNKNOWN or self._is_pressed(sort)))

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

    def study(self, record: MoveRecord, cell: Cell, look: int, track: Track) -> None:
        """The move set off the one in that cell."""
        sort, way = self._sorts[look], record.before.specials[cell].set_off
        fits = {reach: record.fit_with(cell, Special.of(way, reach), self._rules.rules) for reach in Reach}
        sort.reach.weigh(fits)
        if match := self._match_of(sort):
            self._rules.note_set_off(
                match, way, fits, is_upright=track.is_upright if track.match is match else None
            )

    def _match_of(self, sort: Sort) -> Match | None:
        """Of two matches in a column, a thing may once be put down to the wrong one."""
        match = max(
            sort.births, key=lambda each: (not self._kind_keeping(each), sort.births[each]), default=None
        )
        # Games differ in what an L leaves that has four in one arm.
        return Match.FOUR if (match or sort.has_worked) and self._line_of(sort) else match

    def _reaches_by_look(self, sort: Sort) -> dict[Reach, float]:
        """Where stripes show which way they run, what shows none is no stripe."""
        if line := self._line_of(sort):
            return {line: SURE}
        shows_lines = any(self._line_of(each) for each in self._sorts if each.has_worked)
        return dict.fromkeys((Reach.ROW, Reach.COLUMN), -SURE / 3) if shows_lines else {}

    def _line_of(self, sort: Sort) -> Reach | None:
        """The one that its picture points along, if that is likely to be what it clears."""
        fours = self._rules.supposed(Match.FOUR).reach
        five: Special | None = self._rules.known.get(Match.FIVE)
        # What five or a square leaves may be drawn as a rocket, unless it clears a kind.
        rockets = {Match.SQUARE} if five and five.reach is Reach.KIND else {Match.SQUARE, Match.FIVE}
        return sort.grain if fours.turned is not fours and rockets.isdisjoint(sort.births) else None

    def _is_pressed(self, sort: Sort) -> bool:
        special: Special | None = self._rules.known.get(self._match_of(sort) or "")
        return sort.has_worked or (special is not None and special.set_off is not SetOff.MATCHED)

    def _kind_keeping(self, match: Match | None, is_upright: bool = False) -> Special | None:
        special: Special | None = self._rules.known.get(match or "")
        is_matched = special and special.set_off is SetOff.MATCHED
        return self._rules.supposed(match, is_upright=is_upright) if is_matched else None

    def _special_of(self, sort: Sort, is_upright: bool) -> Special | None:
        rules, match = self._rules, self._match_of(sort)
        supposed, is_fixed = rules.supposed(match, is_upright=is_upright), match in rules.fixed
        if not sort.has_worked:
            is_ruled_out = (
                rules.known.get(match or "", supposed) is None or supposed.set_off is SetOff.MATCHED
            )
            is_unlikely = match is None and not rules.rules_to_play_by.leaves
            if is_ruled_out or is_unlikely or (not sort.has_failed and self._has_only_duds(match)):
                return None
        others: dict[SetOff | None, float] = dict.fromkeys(WAYS, _OTHER_WAY * bool(match and not is_fixed))
        way = sort.way.best_given({**others, supposed.set_off: _SUPPOSED_WAY, None: _NO_WAY})
        prior = reach_prior(match, supposed.reach) | self._reaches_by_look(sort)
        reach = supposed.reach if is_fixed else sort.reach.best_given(prior)
        return Special.of(way, reach) if way else None

    def _has_only_duds(self, match: Match | None) -> bool:
        if self._rules.known.get(match) if match else self._rules.rules.leaves:
            return False
        # What no match left, such as a piece in ice, says nothing of what one has.
        tried = [sort for sort in self._sorts if sort.has_failed and (sort.births or not match)]
        return (
            sum(self._match_of(sort) is match or not self._rules.rules.leaves for sort in tried) >= _MOST_DUDS
        )


def without_neighbours(kindless: Mapping[Cell, Special], things: Mapping[Cell, Thing]) -> dict[Cell, Special]:
    """What is only dragged onto must not become the end that is pressed."""
    return {
        cell: special
        for cell, special in kindless.items()
        if things[cell].may_be_pressed or not any(math.dist(cell, other) == 1 for other in kindless)
    }


def _supposed_prize(track: Track, now: float) -> Special | None:
    """A flame, a multiplier or extra time: whatever a piece wears, matching it pays more than a plain one."""
    return Special.BLAST if track.seen.look is not None and now - track.odd_since >= LASTS_S else None
