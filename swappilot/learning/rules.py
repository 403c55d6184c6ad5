"""Learns a game's table of rules: of the values that each may have, which explains the records best."""

from collections.abc import Mapping
from typing import Any

from solver import Cell, Match, Reach, Rules, SetOff, Special, assumed_rules, usual_special
from swappilot.learning.belief import SURE, Belief
from swappilot.learning.records import MoveRecord

_SWITCHES = ("slides", "layered_blockers", "layered_targets", "combines", "combos", "square")
_MATCHED = [special for reach in Reach if (special := Special.of(SetOff.MATCHED, reach))]
# A cascade may use up what a match has left, so one special outweighs three matches that seem to leave none.
_LEFT_ONE, _LEFT_NONE = 3.0, 1.0
_NOT_WORTH_IT = 4.0
_KINDLESS = 4.0  # Against its being set off by matching.


class RuleLearner:
    """`known` has the rules that are not merely supposed, as `Rules` names them. The `fixed` never change."""

    def __init__(self, known: Mapping[str, Any], fixed: frozenset[str] = frozenset()) -> None:
        self.known, self.fixed = dict(known), fixed
        self.is_hopeful = False
        """Whether the usual specials are played for before one is seen."""
        self._switches = {
            name: Belief([False, True], {bool(known[name]): SURE} if name in known else {})
            for name in _SWITCHES
        }
        self._when_matched = {
            match: Belief([None, *_MATCHED], {known[match]: SURE} if known.get(match) in _MATCHED else {})
            for match in Match
        }
        self._reaches = {match: Belief(Reach) for match in Match}
        self._pressed: set[Match] = set()  # Their specials have gone off at a tap or a swap.
        self._leaves_specials = Belief([True, False])
        # Once two are known not to combine, no pair would ever be tried again.
        self._doubts_apart = known.get("combines") is False and "combines" not in fixed
        if self._doubts_apart:
            self._switches["combines"] = Belief([False, True])
        self._take_up()

    @property
    def rules_to_play_by(self) -> Rules:
        """A misread cell can put specials in the table. They are not played for while matches leave none."""
        if not self._leaves_specials.best and self._leaves_specials.lead >= _NOT_WORTH_IT:
            none: dict[str, Any] = {match: None for match in Match if match not in self.fixed}
            return self.rules._replace(**none)
        return self._hoped_for if self.is_hopeful else self.rules

    def supposed(self, match: Match | None) -> Special:
        special: Special | None = self.known.get(match or "")
        return special or usual_special(match or Match.FOUR, self.known)

    def study_swap(self, record: MoveRecord) -> None:
        """Of plain pieces, or of two specials together."""
        fit = record.fit(self.rules)
        for name in _SWITCHES:
            if self._bears_on(name, record):
                value = getattr(self.rules, name)
                other: dict[str, Any] = {name: not value}
                if name == "square":
                    other = {name: None if value else self.supposed(Match.SQUARE)}
                self.weigh(name, {bool(value): fit, not value: record.fit(self.rules._replace(**other))})

    def study_matched(self, record: MoveRecord, cell: Cell, match: Match) -> None:
        """The swap cleared a piece that has looked odd since that match."""
        belief = self._when_matched[match]
        self._weigh_matched(match, {each: record.fit_with(cell, each, self.rules) for each in belief.values})

    def note_kindless(self, match: Match) -> None:
        self._weigh_matched(match, {None: _KINDLESS})

    def note_set_off(self, match: Match, way: SetOff, reach_fits: Mapping[Reach, float]) -> None:
        """What that match left has gone off."""
        self._pressed.add(match)
        self._reaches[match].weigh(reach_fits)
        reach = self._reaches[match].best_given({self.supposed(match).reach: SURE / 3})
        self._settle(match, Special.of(way, reach))

    def note_long_match(self, *, left_a_special: bool) -> None:
        belief = self._leaves_specials
        belief.weigh({True: _LEFT_ONE} if left_a_special else {False: _LEFT_NONE})
        if not belief.best and belief.lead >= 2 * SURE:
            self._forget(*(match for match in self.rules.leaves if match is not Match.SQUARE))

    def weigh(self, name: str, evidence: Mapping[bool, float]) -> None:
        belief = self._switches[name]
        belief.weigh(evidence)
        if belief.lead >= SURE:
            self._doubts_apart &= name != "combines"
            leaves = self.supposed(Match.SQUARE) if belief.best else None
            self._settle(name, leaves if name == "square" else belief.best)

    def _bears_on(self, name: str, record: MoveRecord) -> bool:
        """Only to spare the simulator."""
        layers, is_a_pair = record.before.layers, record.before.specials.keys() >= set(record.move)
        needs = {
            "slides": layers.blockers or layers.locked,
            "layered_blockers": layers.blockers,
            "layered_targets": layers.targets,
            "square": True,
        }
        return name == "combines" if is_a_pair else bool(needs.get(name))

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
