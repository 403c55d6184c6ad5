"""Learns a game's table of rules: of the values that each may have, which explains the records best."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from solver import (
    HOLE,
    MOST_CRACKS,
    PAIRS,
    Board,
    Cell,
    Footing,
    Match,
    Reach,
    Rules,
    SetOff,
    Special,
    assumed_rules,
    long_matches,
    usual_special,
)
from swappilot.learning.belief import SURE, Belief
from swappilot.learning.records import MoveRecord

_DEPTHS = ("layered_blockers", "layered_targets")
_FOOTINGS = ("lock_footing", "blocker_footing")
_SWITCHES = (
    *_DEPTHS,
    *_FOOTINGS,
    "slides",
    "combines",
    "combos",
    "turns",
    *(f"plain_{pair}" for pair in PAIRS),
    "spreads",
    "holes_hold",
    "dispenses",
    "locks_shield",
)
# What has come from nowhere outweighs moves after which nothing did: some blockers spread only by chance,
# and a cascade hides where a piece came from.
_HAS, _HAS_NOT = 3.0, 0.5
_MATCHED = [special for reach in Reach if (special := Special.of(SetOff.MATCHED, reach))]
# A cascade may use up what a match has left, so one special outweighs three matches that seem to leave none.
_LEFT_ONE, _LEFT_NONE = 3.0, 1.0
_LINES, _TURNING = (Reach.ROW, Reach.COLUMN), 0.5  # The second is for supposing that stripes turn.
_NOT_WORTH_IT = 4.0
_ONE_BIRTH = 4.0  # The most that a special says of its match, to which it may have been put down wrongly.
_ONE_BLAST = SURE + 1  # The most that one says for a piece's being special. A cascade may look like one.
_OVER_A_GUESS = 2.0  # As a lead. A depth may be an earlier level's.
_AT_REST = 2.0  # Against squares, for a board that rests with one.
_KINDLESS = 4.0  # Against its being set off by matching.


class RuleLearner:
    """`known` has the rules that are not merely supposed, as `Rules` names them. The `fixed` never change."""

    def __init__(self, known: Mapping[str, Any], fixed: frozenset[str] = frozenset()) -> None:
        self.known, self.fixed = dict(known), fixed
        self.is_hopeful = False
        """Whether the usual specials are played for before one is seen."""
        self._switches = {
            name: Belief(_values_of(name), {self._value_of(name): SURE} if name in known else {})
            for name in (*_SWITCHES, "square")
        }
        self._stripes = {is_upright: Belief(_LINES) for is_upright in (False, True)}
        self._when_matched = {
            match: Belief([None, *_MATCHED], {known[match]: SURE} if known.get(match) in _MATCHED else {})
            for match in Match
        }
        self._reaches = {match: Belief(Reach) for match in Match}
        self._pressed: set[Match] = set()  # Their specials have gone off at a tap or a swap.
        self._leaves_specials = Belief([True, False])
        self._rested: Board | None = None
        # Once two are known not to combine, no pair would ever be tried again.
        self._doubts_apart = known.get("combines") is False and "combines" not in fixed
        if self._doubts_apart:
            self._switches["combines"] = Belief(_values_of("combines"))
        self._take_up()

    @property
    def rules_to_play_by(self) -> Rules:
        """A misread cell can put specials in the table. They are not played for while matches leave none."""
        if not self._leaves_specials.best and self._leaves_specials.lead >= _NOT_WORTH_IT:
            none: dict[str, Any] = {match: None for match in Match if match not in self.fixed}
            return self.rules._replace(**none)
        return self._hoped_for if self.is_hopeful else self.rules

    def supposed(self, match: Match | None, *, is_upright: bool = False) -> Special:
        special: Special = self.known.get(match or "") or usual_special(match or Match.FOUR, self.known)
        return special.turned if self._is_turned(match, is_upright) else special

    def study_swap(self, record: MoveRecord) -> None:
        """Of plain pieces, or of two specials together."""
        fit = cache(record.fit)
        for name in _SWITCHES:
            if self._bears_on(name, record):
                fits = {value: fit(self._with(name, value)) for value in _values_of(name)}
                if name != "combines" or fits[True] > fits[False] or self._may_all_be_plain(record):
                    self.weigh(name, fits)
        has_dispensed = record.has_dispensed(self.rules) if self._bears_on("dispenses", record) else None
        if has_dispensed is not None:
            self.weigh("dispenses", {has_dispensed: _HAS if has_dispensed else _HAS_NOT})
            self.weigh("slides", {False: _HAS * has_dispensed})
        if (has_spread := record.has_spread(self.rules)) is not None:
            self.weigh("spreads", {has_spread: _HAS if has_spread else _HAS_NOT})

    def begin_level(self) -> None:
        """Layers are a level's own affair: an earlier one's depth is only a guess."""
        for name in _DEPTHS:
            self._switches[name] = Belief(_values_of(name))

    def note_rest(self, board: Board) -> None:
        is_new, self._rested = board != self._rested, board
        if is_new and Match.SQUARE in long_matches(board.without(board.layers.locked)).values():
            self.weigh("square", {False: _AT_REST})

    @property
    def untried_square(self) -> Special | None:
        """What a square would leave, while nothing has shown whether one is a match."""
        is_untried = "square" not in self.known and not self._switches["square"].lead
        return self.supposed(Match.SQUARE) if is_untried else None

    def study_matched(
        self, record: MoveRecord, cell: Cell, match: Match, *, is_upright: bool = False
    ) -> None:
        """The swap cleared a piece that has looked odd since that match."""
        fits = {each.reach: record.fit_with(cell, each, self.rules) for each in _MATCHED}
        fits = self._as_if_flat(match, is_upright, fits)
        plain = record.fit_with(cell, None, self.rules)
        fits = _of_one_birth(fits)
        plain = max(plain, max(fits.values()) - _ONE_BLAST)
        self._weigh_matched(match, {None: plain, **{each: fits[each.reach] for each in _MATCHED}})

    def note_kindless(self, match: Match) -> None:
        self._weigh_matched(match, {None: _KINDLESS})

    def note_set_off(
        self, match: Match, way: SetOff, reach_fits: Mapping[Reach, float], *, is_upright: bool | None = False
    ) -> None:
        """What that match left has gone off. `is_upright` is None where the match was not seen."""
        self._pressed.add(match)
        if is_upright is None and reach_fits and match is Match.FOUR and self.known.get("turns", True):
            fits = {**reach_fits, **dict.fromkeys(_LINES, max(reach_fits[each] for each in _LINES))}
        else:
            fits = self._as_if_flat(match, bool(is_upright), reach_fits)
        self._reaches[match].weigh(_of_one_birth(fits))
        reach = self._reaches[match].best_given(reach_prior(match, self.supposed(match).reach))
        self._settle(match, Special.of(way, reach))

    def note_long_match(self, *, left_a_special: bool) -> None:
        belief = self._leaves_specials
        belief.weigh({True: _LEFT_ONE} if left_a_special else {False: _LEFT_NONE})
        if not belief.best and belief.lead >= 2 * SURE:
            self._forget(*(match for match in self.rules.leaves if match is not Match.SQUARE))

    def weigh(self, name: str, evidence: Mapping[int, float]) -> None:
        belief = self._switches[name]
        belief.weigh(evidence)
        # Two layers are told from three only long after both are from one.
        is_a_guess = name in _DEPTHS and name in self.known
        if belief.lead >= SURE or belief.lead_over(self._value_of(name)) >= (
            _OVER_A_GUESS if is_a_guess else SURE
        ):
            self._doubts_apart &= name != "combines"
            self._settle(name, getattr(self._with(name, belief.best), name))

    def _value_of(self, name: str) -> int:
        value = self.known.get(name, False)
        return int(value) if name in _DEPTHS + _FOOTINGS else bool(value)

    def _with(self, name: str, value: int) -> Rules:
        change: dict[str, Any] = {name: value}
        if name == "square":
            change = {name: self.supposed(Match.SQUARE) if value else None}
        # Either fills a cell below a blocker. Dispensers are believed only for what no slide explains.
        change |= {"slides": {"dispenses": False}, "dispenses": {"slides": True}}.get(name, {})
        change |= {"dispenses": True} if name in _FOOTINGS else {}  # A footing shows by where old pieces go.
        return self.rules._replace(**change)

    def _bears_on(self, name: str, record: MoveRecord) -> bool:
        """Only to spare the simulator."""
        layers = record.before.layers
        if record.pair:
            return name in ("combines", f"plain_{record.pair}")
        needs = {
            "slides": (layers.blockers or layers.locked) and not self.rules.dispenses,
            "dispenses": layers.blockers or layers.locked,
            "lock_footing": layers.locked,
            "locks_shield": layers.locked,
            "blocker_footing": layers.blockers,
            "holes_hold": "".join(record.before.cells).count(HOLE) > len(layers.blockers),
            "layered_blockers": layers.blockers,
            "layered_targets": layers.targets,
        }
        return bool(needs.get(name))

    def _may_all_be_plain(self, record: MoveRecord) -> bool:
        """One pair that does nothing more speaks for itself alone."""
        others = [self.known.get(f"plain_{pair}") for pair in PAIRS if pair != record.pair]
        return True in others and False not in others

    def _is_turned(self, match: Match | None, is_upright: bool) -> bool:
        return is_upright and match is Match.FOUR and bool(self.known.get("turns", True))

    def _as_if_flat(self, match: Match, is_upright: bool, fits: Mapping[Reach, float]) -> dict[Reach, float]:
        """What those fits say of a flat match's special. Stripes turn if the two run different ways."""
        if match is not Match.FOUR or not fits:
            return dict(fits)
        if max(fits, key=fits.__getitem__) in _LINES:
            self._stripes[is_upright].weigh(fits)
            flat, upright = self._stripes.values()
            self.weigh("turns", {flat.best is not upright.best: min(flat.lead, upright.lead)})
        fits = {
            each.turned if self._is_turned(match, is_upright) else each: fit for each, fit in fits.items()
        }
        if is_upright and "turns" not in self.known:
            least = max(fits[each] for each in _LINES) - _TURNING
            fits |= {each: max(fits[each], least) for each in _LINES}
        return fits

    def _weigh_matched(self, match: Match, evidence: Mapping[Special | None, float]) -> None:
        belief = self._when_matched[match]
        belief.weigh(evidence)
        if belief.best_given({None: SURE}) and match not in self._pressed:
            self._settle(match, belief.best)
        elif belief.best is None and belief.lead >= SURE and self.known.get(match) in _MATCHED:
            self._forget(match)

    def _settle(self, name: str, value: object) -> None:
        if name not in self.fixed:
            self.known[name] = value
            self._take_up()

    def _forget(self, *names: str) -> None:
        self.known = {
            name: each for name, each in self.known.items() if name in self.fixed or name not in names
        }
        self._take_up()

    def _take_up(self) -> None:
        tried = {
            name: each for name, each in self.known.items() if name != "combines" or not self._doubts_apart
        }
        self.rules, self._hoped_for = assumed_rules(tried), assumed_rules(tried, hopefully=True)


def reach_prior(match: Match | None, supposed: Reach) -> dict[Reach, float]:
    """Few but a square leave a homing special, or but five one that clears a kind. Either explains much."""
    rare = {Reach.HOMING: -SURE * (match is not Match.SQUARE), Reach.KIND: -SURE / 2 * (match is not None)}
    return rare | {supposed: SURE / 3}


def _of_one_birth(fits: Mapping[Reach, float]) -> dict[Reach, float]:
    return {reach: max(fit, max(fits.values()) - _ONE_BIRTH) for reach, fit in fits.items()}


def _values_of(name: str) -> list[int]:
    if name in _FOOTINGS:
        return list(Footing)
    return list(range(MOST_CRACKS + 1)) if name in _DEPTHS else [False, True]
