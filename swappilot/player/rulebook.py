"""Learns a game's rules: of those that it may have, which foretold best what the screen went on to show."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Layers, Match, Move, Reach, Rules, SetOff, Special
from swappilot.player.counts import Counts
from swappilot.player.proofs import hit_layers
from swappilot.profiles import NOTHING, UNSEEN, WordedRules

# Evidence is counted in cells: one for each that is as foreseen, less one for each that is not.
_ENOUGH = 6
_SURE_OF_SQUARES = 2 * _ENOUGH  # It outlasts two squares that are misread.
_HEAD_START = 2  # For the reach that is believed already.
_MOST_DUDS = 2  # In a game that has shown no special. The first thing tried may have been none.
_YIELDS_KEPT, _YIELDS_TO_TELL, _LEAST_YIELD = 12, 4, 0.3  # A cascade may use up what a match has left.
_WAYS = (SetOff.SWAPPED, SetOff.TAPPED)


@dataclass
class _Trial:
    """What is known of one look. With no `match` it fell in, and says nothing of the table."""

    match: Match | None
    ways: list[SetOff]
    supposed: Reach
    evidence: Counter[Reach] = field(default_factory=Counter)
    has_worked: bool = False
    has_failed: bool = False

    def special(self, reach: Reach | None = None) -> Special | None:
        reach = reach or max(
            Reach, key=lambda each: self.evidence[each] + _HEAD_START * (each is self.supposed)
        )
        return Special.named(f"{self.ways[0]} {reach}") if self.ways else None


class Rulebook:
    """The `fixed` keys of the table are obeyed, and never rewritten. No other is final."""

    def __init__(self, worded: WordedRules, fixed: frozenset[str] = frozenset()) -> None:
        self._fixed = fixed
        # One refusal gives "apart", after which no pair would ever be tried again.
        self._doubts_apart = worded.together == "apart" and "together" not in fixed
        self._take_up(worded)
        self._trials: dict[int, _Trial] = {}
        self._for_squares = _SURE_OF_SQUARES if self.rules.square else 0
        self._leads = Counter[str]()  # By the table's key: for the last of its choices, over the one before.
        self._for_matched = {match: Counter[Reach]() for match in Match}
        self._yields = deque[bool](maxlen=_YIELDS_KEPT)
        self._counts_moves = False

    @property
    def rules_to_play_by(self) -> Rules:
        """A misread cell can put specials in the table. They are not played for while matches leave none."""
        yields = self._yields
        if len(yields) >= _YIELDS_TO_TELL and sum(yields) < _LEAST_YIELD * len(yields):
            none: dict[str, Any] = {match: None for match in Match if match not in self._fixed}
            return self.rules._replace(**none)
        return self._hoped_for if self._counts_moves else self.rules

    def begin_round(self) -> None:
        """A special that the table vouches for gets another try: it may have failed as a level ended."""
        self._trials = {
            look: trial
            for look, trial in self._trials.items()
            if not (trial.has_failed and trial.match and Special.named(self.worded.of(trial.match)))
        }

    def note_long_match(self, *, left_a_special: bool) -> None:
        self._yields.append(left_a_special)
        if len(self._yields) == _YIELDS_KEPT and not any(self._yields):
            self._rewrite(**{match.value: UNSEEN for match in self.rules.leaves if match is not Match.SQUARE})

    def note_kindless(self, match: Match) -> None:
        """It has time and again left a thing of no kind, which cannot be set off by matching."""
        if self.kind_keeping_special(match) and max(self._for_matched[match].values(), default=0) < _ENOUGH:
            self._rewrite(**{match.value: UNSEEN})
            self._trials = {look: each for look, each in self._trials.items() if each.match is not match}

    def special_of(self, look: int, match: Match | None) -> Special | None:
        """What to take a thing for that this match left. None once every way has failed."""
        trial = self._trials.get(look)
        if trial is None or (match and match is not trial.match and not trial.has_worked):
            duds = sum(trial.has_failed and not trial.ways for trial in self._trials.values())
            is_unlikely = match is None and not self.rules_to_play_by.leaves
            if not self.rules.leaves and (is_unlikely or duds >= _MOST_DUDS):
                return None
            trial = self._trials[look] = self._first_guess(match)
        trial.match = match or trial.match
        trial.supposed = self._supposed(trial.match).reach
        return trial.special(trial.supposed if trial.match in self._fixed else None)

    def is_untried(self, match: Match) -> bool:
        """Whether what it leaves is only supposed, where moves are too few to play on a wrong guess."""
        return self._counts_moves and self.worded.of(match) == UNSEEN

    def kind_keeping_special(self, match: Match) -> Special | None:
        special = Special.named(self.worded.of(match))
        return special if special and special.set_off is SetOff.MATCHED else None

    def note_result(self, look: int, *, went_off: bool) -> None:
        """A way that has worked is forgiven one failure."""
        trial = self._trials[look]
        if not (went_off or trial.has_worked):
            del trial.ways[:1]
        trial.has_worked, trial.has_failed = went_off, not went_off
        if went_off:
            self._write_down(trial)

    def compare(self, before: Board, move: Move, after: Board, looks: dict[Cell, int]) -> None:
        """Two boards at rest, with one move between them that set off the specials of those `looks`."""
        if solver.combines(before, move, self.rules):
            lead = -self._lead(self.rules._replace(combines=False), before, move, after)
            self._doubts_apart &= lead > 0
            self._weigh("together", lead)
            self._take_up(self.worded)
        elif len(looks) == 1:
            [(cell, look)] = looks.items()
            self._weigh_reaches(self._trials[look], before, cell, move, after)
        elif not looks:
            self._weigh_squares(before, move, after)
            self._weigh_slides(before, move, after)
            self._weigh_layers(before, move, after)

    def compare_matched(self, before: Board, move: Move, after: Board, cell: Cell, match: Match) -> None:
        """The same, where the move cleared a piece that looked odd since that match. It may be a special."""
        others = {place: special for place, special in before.specials.items() if place != cell}
        plain, evidence = (
            _fit(Board(before.cells, others, before.layers), move, after, self.rules),
            self._for_matched[match],
        )
        for reach in Reach:
            if special := Special.named(f"{SetOff.MATCHED} {reach}"):
                supposed = Board(before.cells, others | {cell: special}, before.layers)
                evidence[reach] += _fit(supposed, move, after, self.rules) - plain
        [(best, lead)], known = evidence.most_common(1), Special.named(self.worded.of(match))
        has_worked = any(trial.has_worked and trial.match is match for trial in self._trials.values())
        if lead >= _ENOUGH and (known is None or known.set_off is SetOff.MATCHED or not has_worked):
            self._rewrite(**{match.value: f"{SetOff.MATCHED} {best}"})

    def note_refused_pair(self) -> None:
        """Unless pairs have been seen to work. Then the next refusal counts."""
        self._doubts_apart = False
        if self._leads.pop("together", 0) <= 0:
            self._rewrite(together="apart")

    def note_counts(self, counts: Counts) -> None:
        """Where moves are counted, the usual specials are hoped for before any is seen."""
        self._counts_moves = counts.moves_left is not None
        if counts.combos is not None:
            self._weigh("cascades", _ENOUGH if counts.combos else -_ENOUGH)

    def _supposed(self, match: Match | None) -> Special:
        return Special.named(self.worded.of(match) if match else UNSEEN) or self.worded.usual(
            match or Match.FOUR
        )

    def _first_guess(self, match: Match | None) -> _Trial:
        words, special = self.worded.of(match) if match else UNSEEN, self._supposed(match)
        ways = sorted(_WAYS, key=lambda way: way is not special.set_off)
        if words == NOTHING or special.set_off is SetOff.MATCHED:
            ways = []
        return _Trial(match, ways if match and match not in self._fixed else ways[:1], special.reach)

    def _weigh_reaches(self, trial: _Trial, before: Board, cell: Cell, move: Move, after: Board) -> None:
        for reach in Reach:
            if special := trial.special(reach):
                board = Board(before.cells, {**before.specials, cell: special}, before.layers)
                # Some choose the kind themselves, whatever they are swapped with.
                kinds = set("".join(before.cells)) - {UNKNOWN, HOLE, SPECIAL} if reach is Reach.KIND else ()
                supposed = [board, *(board.showing(dict.fromkeys(set(move) - {cell}, one)) for one in kinds)]
                trial.evidence[reach] += max(_fit(each, move, after, self.rules) for each in supposed)
        self._write_down(trial)

    def _weigh_squares(self, before: Board, move: Move, after: Board) -> None:
        special = self.rules.square or self.worded.usual(Match.SQUARE)
        if Match.SQUARE in solver.long_matches(before).values():  # It lay there while the game waited for us.
            self._for_squares = max(self._for_squares - _ENOUGH, -_SURE_OF_SQUARES)
            if self._for_squares < 0 or not self.rules.square:
                self._rewrite(square=NOTHING)
            return
        matching, not_matching = (
            _fit(before, move, after, self.rules._replace(square=each)) for each in (special, None)
        )
        self._for_squares = min(self._for_squares + matching - not_matching, _SURE_OF_SQUARES)
        enough = _ENOUGH if self.worded.square == UNSEEN else _SURE_OF_SQUARES
        if self._for_squares >= enough and not self.rules.square:
            self._rewrite(square=special.words)

    def _weigh_slides(self, before: Board, move: Move, after: Board) -> None:
        if before.layers.blockers or before.layers.locked:
            slides = self.rules.slides
            lead = self._lead(self.rules._replace(slides=not slides), before, move, after)
            self._weigh("falling", -lead if slides else lead)

    def _weigh_layers(self, before: Board, move: Move, after: Board) -> None:
        """One that has gone may have been hit twice, so it says less than one that stays."""
        hit = hit_layers(before.layers, solver.cleared_by(before, move, self.rules)) - before.layers.cracked
        for key in ("blockers", "targets"):
            fresh, left = hit & getattr(before.layers, key), getattr(after.layers, key)
            self._weigh(key, 2 * len(fresh & left) - len(fresh - left))

    def _weigh(self, key: str, evidence: int) -> None:
        """The lead is bounded, as the next level may differ."""
        self._leads[key] = lead = max(-_ENOUGH, min(_ENOUGH, self._leads[key] + evidence))
        words = WordedRules.choices(key)[-1 if lead > 0 else -2]
        if abs(lead) == _ENOUGH and getattr(self.worded, key) != words:
            self._rewrite(**{key: words})

    def _lead(self, other: Rules, before: Board, move: Move, after: Board) -> int:
        return _fit(before, move, after, other) - _fit(before, move, after, self.rules)

    def _write_down(self, trial: _Trial) -> None:
        if trial.match and (special := trial.special()):
            self._rewrite(**{trial.match.value: special.words})

    def _rewrite(self, **words: str) -> None:
        free = {key: each for key, each in words.items() if key not in self._fixed}
        self._take_up(self.worded.model_copy(update=free))

    def _take_up(self, worded: WordedRules) -> None:
        tried = worded.model_copy(update={"together": UNSEEN}) if self._doubts_apart else worded
        self.worded, self.rules, self._hoped_for = worded, tried.believed(), tried.believed(hopefully=True)


def _fit(before: Board, move: Move, after: Board, rules: Rules) -> int:
    """In some games nothing falls into what a special has cleared, until the next match."""
    fit = _likeness(solver.foreseen(before, move, rules), after)
    if before.specials.keys().isdisjoint(move):
        return fit
    cleared, ends = solver.cleared_by(before, move, rules), dict(zip(move, reversed(move), strict=True))
    left = before.showing({cell: before[other] for cell, other in ends.items()}).without(cleared)
    unfilled = Board(left.cells, layers=Layers(empty=before.layers.empty | cleared))
    return max(fit, _likeness(unfilled, after) + sum(after[cell] == UNKNOWN for cell in cleared))


def _likeness(foreseen: Board, after: Board) -> int:
    pairs = zip("".join(foreseen.cells), "".join(after.cells), strict=True)
    fit = sum(1 if one == other else -1 for one, other in pairs if {one, other}.isdisjoint((UNKNOWN, HOLE)))
    wrongly_empty = (cell for cell in foreseen.layers.empty if after[cell] not in (UNKNOWN, HOLE))
    return fit - len(list(wrongly_empty)) - len(after.layers.empty - foreseen.layers.empty)
