"""Which number is which. One falls by one with each swap, one only rises, and a goal falls now and then."""

import itertools
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from swappilot.ocr import SURE, Text
from swappilot.player import Counts, Pay
from swappilot.profiles import CounterPlaces

# A time and a multiplier are no counts. "3/10" is a goal with seven left.
_NUMBER = re.compile(r"(?<![\d:x×+.,/])(\d{1,3}(?:[,.]\d{3})+|\d{1,9})(?:\s?/\s?(\d{1,9}))?(?![\d:%]|[.,]\d)")
_MOST_NUMBERS, _MOST_STEPS = 60, 40
_LEAST_STEPS, _NEARLY_ALWAYS, _RUN = 2, 0.75, 4
_READINGS_TO_DOUBT = 6
_LEAP = 10  # Between two readings. Parts a score from a clock or a count of combos.
_THREE = Pay(3, 3)
_MOST_GOAL = 300  # More is a score to reach.

SwapTally = Counter[str]
"""The swaps that the game has taken, by the kind that each matched."""


class _Step(NamedTuple):
    change: int
    swaps: SwapTally
    pay: Pay | None  # The last swap's.


@dataclass
class _Number:
    text: Text
    order: int  # Among the numbers of its text.
    value: int
    shows: bool = True
    steps: deque[_Step] = field(default_factory=lambda: deque(maxlen=_MOST_STEPS))
    changes: deque[int] = field(default_factory=lambda: deque(maxlen=_MOST_STEPS))  # At rest or not.
    at_rest: tuple[int, SwapTally] | None = None
    is_remainder: bool = False

    def holds(self, across: float, down: float) -> bool:
        """A number that gains a digit spreads sideways."""
        text, reach = self.text, self.text.bottom - self.text.top
        return text.left - reach <= across <= text.right + reach and text.top <= down <= text.bottom

    @property
    def readings(self) -> int:
        """How often it has been seen after more play."""
        return max(len(self.steps), len(self.changes))

    @property
    def has_fallen(self) -> bool:
        return min(self.changes, default=0) < 0

    @property
    def counts_moves(self) -> bool:
        hits = [step.change == -step.swaps.total() != 0 for step in self.steps]
        # The first swaps in a slow game may have been miscounted.
        return sum(hits) >= max(_LEAST_STEPS, _NEARLY_ALWAYS * len(hits)) or sum(hits[-_RUN:]) == _RUN

    @property
    def rise(self) -> int:
        """0 unless it rises by more than one with nearly every swap, or leaps while the board never rests."""
        if len(self.steps) < _LEAST_STEPS:
            leaps = [change for change in self.changes if change >= _LEAP]
            return sum(leaps) * (len(leaps) >= max(_RUN, _NEARLY_ALWAYS * len(self.changes)))
        rises = [step.change for step in self.steps if step.change > step.swaps.total()]
        is_steady = len(rises) >= max(_LEAST_STEPS, _NEARLY_ALWAYS * len(self.steps))
        return sum(rises) * is_steady

    @property
    def shows_combos(self) -> bool | None:
        """Refills and bonuses only add to the points, so the least paid for a bare three is the price."""
        paid = [(step.change, step.pay) for step in self.steps if step.pay and step.swaps.total() == 1]
        prices = Counter(Fraction(change, 3) for change, pay in paid if change > 0 and pay == _THREE)
        price = min((each for each, count in prices.items() if count >= _LEAST_STEPS), default=None)
        if price is None:
            return None
        # A swap that paid less than its pieces did not go as foreseen, as where ice keeps a piece.
        foreseen = [(change, pay) for change, pay in paid if change >= price * pay.flat]
        if len(foreseen) < _NEARLY_ALWAYS * len(paid):  # Every three so far was lucky.
            return None
        enough = [change >= price * pay.rising for change, pay in foreseen if pay.rising > pay.flat]
        return sum(enough) >= _NEARLY_ALWAYS * len(enough) if len(enough) >= _RUN else None

    @property
    def is_a_goal(self) -> bool:
        changes = [step.change for step in self.steps]
        return self.value <= _MOST_GOAL and min(changes, default=0) < 0 == max(changes, default=1)

    @property
    def falls_with(self) -> str | None:
        steps = [(next(iter(step.swaps)), step.change) for step in self.steps if step.swaps.total() == 1]
        kinds = {kind for kind, _ in steps if sum(each == kind for each, _ in steps) >= _LEAST_STEPS}
        always = [kind for kind in kinds if all(change <= -3 for each, change in steps if each == kind)]
        return always[0] if len(always) == 1 and len(kinds) > 2 else None


class Roles:
    """`places` are where the score and the moves left were found, or where the user says that they are."""

    def __init__(self, places: CounterPlaces) -> None:
        self.places, self.counts = places, Counts()
        self.shown = Counts()
        """Only what the last texts showed, where `counts` keeps a number that an effect hides."""
        self.chosen: frozenset[str] = frozenset()
        """As in the `Profile`. Any other place is given up if its number does not behave so."""
        self._numbers: list[_Number] = []

    def take(self, texts: Sequence[Text], swaps: SwapTally | None, pay: Pay | None = None) -> None:
        """`swaps` is given when the board is at rest, so that every counter has caught up with it."""
        self._follow(texts)
        shown = [number for number in self._numbers if number.shows]
        for number in shown if swaps is not None else ():
            if (
                number.at_rest
                and swaps is not None
                and (swaps != number.at_rest[1] or number.value != number.at_rest[0])
            ):
                number.steps.append(_Step(number.value - number.at_rest[0], swaps - number.at_rest[1], pay))
            number.at_rest = number.value, swaps or Counter()
        self._give_up_wrong_places()
        moves = _at(self.places.moves_left, shown) or next(
            (each for each in shown if each.counts_moves), None
        )
        best = max(shown, key=lambda number: (number.rise, -number.text.top), default=None)
        score = _at(self.places.score, shown) or (best if best and best.rise else None)
        goal = next(
            (each for each in shown if each.is_a_goal and each is not moves and not each.is_remainder), None
        )
        kinds = (each.falls_with for each in shown if each.is_a_goal and each.value and each is not moves)
        self.places = CounterPlaces(
            score=self.places.score or _place_of(score), moves_left=self.places.moves_left or _place_of(moves)
        )
        self.shown = Counts(
            score.value if score and score is _at(self.places.score, shown) else None,
            moves.value if moves and moves is _at(self.places.moves_left, shown) else None,
        )
        self.counts = Counts(
            self.counts.score if self.shown.score is None else self.shown.score,
            self.counts.moves_left if self.shown.moves_left is None else self.shown.moves_left,
            goal.value if goal else None,
            next(filter(None, kinds), None),
            score.shows_combos if score else None,
        )

    def begin_round(self) -> None:
        self._numbers, self.counts, self.shown = [], Counts(), Counts()

    def _give_up_wrong_places(self) -> None:
        tests: dict[str, Callable[[_Number], object]] = {
            "score": lambda number: number.rise,
            "moves_left": lambda number: number.counts_moves,
        }
        for key, behaves in tests.items():
            if f"counters.{key}" in self.chosen or (place := getattr(self.places, key)) is None:
                continue
            # One that is only hidden for now is still among these.
            there = [number for number in self._numbers if number.holds(*place)]
            tried = [number for number in self._numbers if number.readings >= _READINGS_TO_DOUBT]
            has_a_rival = any(behaves(number) for number in tried)
            never_falls = key == "moves_left" and any(each in tried and not each.has_fallen for each in there)
            if not any(map(behaves, there)) and (has_a_rival or never_falls):
                self.places = self.places.model_copy(update={key: None})
                self.counts = self.counts._replace(**{key: None})

    def _follow(self, texts: Sequence[Text]) -> None:
        for number in self._numbers:
            number.shows = False
        for new in itertools.chain.from_iterable(
            _numbers_in(text) for text in texts if text.confidence >= SURE
        ):
            place = _middle(new.text)
            old = next(
                (
                    each
                    for each in self._numbers
                    if not each.shows and each.order == new.order and each.holds(*place)
                ),
                None,
            )
            if old:
                if new.value != old.value:
                    old.changes.append(new.value - old.value)
                old.text, old.value, old.shows = new.text, new.value, True
            else:
                self._numbers.append(new)
        self._numbers = sorted(self._numbers, key=lambda number: not number.shows)[:_MOST_NUMBERS]


def _numbers_in(text: Text) -> Iterator[_Number]:
    for order, match in enumerate(_NUMBER.finditer(unicodedata.normalize("NFKC", text.words))):
        value = int(re.sub(r"\D", "", match[1]))
        yield _Number(text, order, int(match[2]) - value if match[2] else value, is_remainder=bool(match[2]))


def _middle(text: Text) -> tuple[float, float]:
    return round((text.left + text.right) / 2, 1), round((text.top + text.bottom) / 2, 1)


def _place_of(number: _Number | None) -> tuple[float, float] | None:
    return _middle(number.text) if number else None


def _at(place: tuple[float, float] | None, numbers: list[_Number]) -> _Number | None:
    there = (number for number in numbers if place and number.holds(*place))
    return min(
        there, key=lambda number: abs(_middle(number.text)[0] - place[0]) if place else 0, default=None
    )
