"""Which number is which, by its label and by how it changes. In doubt, none is anything."""

from collections.abc import Sequence
from typing import Any

from swappilot.learning import ComboLearner, Counts, Matched, Pay, PriceLearner
from swappilot.ocr import Text
from swappilot.profiles import CounterPlaces
from swappilot.screens.figures import Figure, figures_in
from swappilot.screens.icons import Pictured
from swappilot.screens.number import Number, SwapTally
from swappilot.screens.vocabulary import Label
from vision import may_count_targets

_MOST_NUMBERS = 60
_READINGS_TO_DOUBT = 6
# A game is taken not to count moves once so many swaps have lowered no number; one, beside a running clock.
_SWAPS_TO_TELL = 2
_MOST_UNSEEN = 2  # Readings. A number that is gone for longer was an effect.
_MOST_UNTALLIED = 4  # Swaps since the last rest.

_Place = tuple[float, float]


class Roles:
    """`places` are where the score and the moves left were found, or where the user says that they are."""

    def __init__(self, places: CounterPlaces) -> None:
        self.places = places
        self.chosen: frozenset[str] = frozenset()
        """As in the `Profile`. Any other place is given up if its number does not behave so."""
        self.targets = 0
        """How many show on the board."""
        self._has_seen_moves_fall, self._prices = False, PriceLearner()
        self._combos = ComboLearner()
        self.begin_round()

    def begin_round(self) -> None:
        self._prices.begin_round()
        self._combos.begin_round()
        self.counts = Counts(
            combos=self._prices.shows_combos, bonuses=self._prices.bonuses, combo_s=self._combos.lasts_s
        )
        self.shown = Counts()
        """Only what the last texts showed, where `counts` keeps a number that an effect hides."""
        self._numbers: list[Number] = []
        self._rests: set[int] = set()  # How many swaps had been made at each.
        self._whole_moves = 0  # Those left and those made.

    def take(
        self,
        texts: Sequence[Text],
        swaps: SwapTally | None,
        pay: Pay | None = None,
        at: float = 0,
        pictured: Pictured | None = None,
        matches: Sequence[Matched] = (),
    ) -> None:
        """`swaps` is given when the board is at rest, so that every counter has caught up with it.

        `pay` and `matches` are those of all the round's moves so far.
        """
        shown = self._follow(figures_in(texts), at)
        if pictured and (bare := [each for each in shown if each.may_be_a_goal and each.value > 0]):
            letters = pictured([each.figure.text for each in bare])
            for number in bare:
                number.note_picture(letters.get(number.figure.text))
        for number in shown:
            if swaps is not None:
                number.note_rest(swaps)
                number.note_targets(self.targets)
            number.note_time_kept()
        self._rests |= set() if swaps is None else {swaps.total()}
        self._give_up_wrong_places()
        moves, score = self._moves_among(shown), self._score_among(shown)
        others = [each for each in self._numbers if each.unseen <= _MOST_UNSEEN and each is not moves]
        kinds = {each: self._kind_of(each) for each in others}
        wanted = {
            kind: each.value
            for each, kind in kinds.items()
            if kind and each.may_be_a_goal and each is not score
        }
        goals = [
            each for each in others if each.is_a_goal(beside_moves=moves is not None) and not kinds[each]
        ]
        clock = next((each for each in shown if each.runs_down), None)
        has_a_clock = any(each.runs_down for each in self._numbers)
        self.places = CounterPlaces(
            score=self.places.score or _place_of(score), moves_left=self.places.moves_left or _place_of(moves)
        )
        is_score_sure = score and ("counters.score" in self.chosen or not score.is_unlikely_as_a_score)
        goal_left = next((each.value for each in goals if not each.unseen), None)
        self.shown = Counts(
            score.value if score and is_score_sure else None, self._spent_to(moves), goal_left
        )
        if pay and (points := self.shown.score) is not None:
            if clock:
                self._prices.note_clock(clock.value, points, at)
            self._prices.note(points, pay, is_at_rest=swaps is not None)
            self._combos.note(points, matches)
        moves_left = self.counts.moves_left if self.shown.moves_left is None else self.shown.moves_left
        self.counts = Counts(
            score=self.counts.score if self.shown.score is None else self.shown.score,
            moves_left=moves_left,
            goal_left=goals[0].value if goals else None,
            goal_is_ground=bool(goals) and goals[0].label is Label.GROUND,
            wanted=tuple(sorted(wanted.items())),
            combos=self._prices.shows_combos,
            bonuses=self._prices.bonuses,
            combo_s=self._combos.lasts_s,
            seconds_left=clock.value if clock else self.counts.seconds_left if has_a_clock else None,
            may_count_moves=moves_left is not None or self._may_count_moves(),
        )

    def _kind_of(self, number: Number) -> str | None:
        """A count of targets falls with any kind, and so by chance with one more than the others."""
        is_near = (
            may_count_targets(number.value, self.targets)
            or number.readings_near_targets >= _READINGS_TO_DOUBT
        )
        is_no_kind = number.label is Label.GROUND or (is_near and not number.pictured)
        return None if is_no_kind else number.kind

    def _spent_to(self, moves: Number | None) -> int | None:
        """Its value, unless that has fallen by more than the swaps: too few moves start an endgame."""
        if moves is None:
            return None
        whole = moves.value + max(self._rests, default=0)
        if whole < self._whole_moves - _MOST_UNTALLIED and not moves.has_just_counted_moves:
            return None
        self._whole_moves = whole
        return moves.value

    def _may_count_moves(self) -> bool | None:
        numbers = [number for number in self._numbers if number.unseen <= _MOST_UNSEEN]
        is_timed = any(number.runs_down for number in self._numbers)
        # Beside a clock, a number that stays put for some swaps is a goal to reach in time.
        if any(each.may_be_spent and not (is_timed and each.is_a_goal()) for each in numbers):
            return True
        if self._has_seen_moves_fall and not is_timed:  # The count may have been missed, or topped up.
            return True
        swaps, enough = len(self._rests) - 1, 1 if is_timed else _SWAPS_TO_TELL
        # A count that was missed in one picture gets a few more swaps to show that it falls.
        is_untested = any(each.is_a_count and each.label is None and not each.swaps_seen for each in numbers)
        if self.counts.may_count_moves is False or swaps >= enough + _SWAPS_TO_TELL * is_untested:
            return False
        return None

    def _moves_among(self, shown: list[Number]) -> Number | None:
        if self.places.moves_left is None:
            found = [each for each in shown if each.counts_moves()]
            moves = max(found, key=lambda number: number.label is Label.MOVES, default=None)
        elif (moves := _at(self.places.moves_left, shown)) and "counters.moves_left" not in self.chosen:
            is_as_before = (
                self._has_seen_moves_fall and moves.is_a_count and moves.label in (None, Label.MOVES)
            )
            moves = moves if is_as_before or moves.counts_moves(is_expected=True) else None
        self._has_seen_moves_fall |= moves is not None
        return moves

    def _score_among(self, shown: list[Number]) -> Number | None:
        if self.places.score is None:
            found = filter(_is_a_score, shown)
            return max(found, key=_likeness_to_a_score, default=None)
        there = _at(self.places.score, shown)
        is_believed = there and (there.may_be_the_score or there.label is Label.SCORE)
        return there if is_believed or "counters.score" in self.chosen else None

    def _give_up_wrong_places(self) -> None:
        for key, is_wrong in ("score", self._is_no_score), ("moves_left", self._is_no_count_of_moves):
            if f"counters.{key}" in self.chosen or (place := getattr(self.places, key)) is None:
                continue
            # One that is only hidden for now is still among these.
            if is_wrong([number for number in self._numbers if number.holds(*place)]):
                self.places = self.places.model_copy(update={key: None})
                forgotten: dict[str, Any] = {key: None}
                self.counts = self.counts._replace(**forgotten)
                self._has_seen_moves_fall &= key != "moves_left"

    def _is_no_score(self, there: list[Number]) -> bool:
        if any(each.label is Label.SCORE for each in there):
            return False
        rivals = [each for each in self._numbers if each not in there and _is_a_score(each)]
        if any(each.label is Label.SCORE for each in rivals):
            return True
        if there and all(each.label or each.is_a_time for each in there):
            return True
        is_outdone = any(each.readings >= _READINGS_TO_DOUBT for each in rivals)
        return is_outdone and not any(map(_is_a_score, there))

    def _is_no_count_of_moves(self, there: list[Number]) -> bool:
        if any(each.counts_moves(is_expected=True) for each in there):
            return False
        is_disproved = bool(there) and all(
            each.runs_down or (not each.has_fallen and each.swaps_seen >= _SWAPS_TO_TELL) for each in there
        )
        return is_disproved or any(each.counts_moves() for each in self._numbers)

    def _follow(self, figures: list[Figure], at: float) -> list[Number]:
        """Those that show now."""
        for number in self._numbers:
            number.unseen += 1
        for figure in sorted(figures, key=lambda figure: not figure.is_a_time):
            olds = [each for each in self._numbers if each.unseen and _is_the_same(each, figure)]
            old = _nearest(_middle(figure.text), olds)
            if old is None:
                self._numbers.append(Number(figure, at))
            elif figure.is_a_time or not old.figure.is_a_time:  # Else a clock's colon was missed.
                old.note(figure, at)
        self._numbers = sorted(self._numbers, key=lambda number: number.unseen)[:_MOST_NUMBERS]
        return [number for number in self._numbers if not number.unseen]


def _is_the_same(number: Number, figure: Figure) -> bool:
    across, down = _middle(figure.text)
    if figure.is_a_time:  # A clock may ride on its bar.
        return number.figure.is_a_time and number.holds(_middle(number.figure.text)[0], down)
    return number.holds(across, down)


def _is_a_score(number: Number) -> bool:
    return number.may_be_the_score and (number.label is Label.SCORE or number.rise > 0)


def _likeness_to_a_score(number: Number) -> tuple[bool, int, float]:
    return number.label is Label.SCORE, number.rise, -number.figure.text.top


def _middle(text: Text) -> _Place:
    return round((text.left + text.right) / 2, 1), round((text.top + text.bottom) / 2, 1)


def _place_of(number: Number | None) -> _Place | None:
    return _middle(number.figure.text) if number else None


def _at(place: _Place, numbers: list[Number]) -> Number | None:
    return _nearest(place, [number for number in numbers if number.holds(*place)])


def _nearest(place: _Place, numbers: list[Number]) -> Number | None:
    return min(numbers, key=lambda number: abs(_middle(number.figure.text)[0] - place[0]), default=None)
