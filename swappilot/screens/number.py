"""One number round the board, followed from reading to reading: how it changes with swaps and with time."""

import itertools
from collections import Counter, deque
from typing import NamedTuple

from swappilot.screens.figures import Figure
from swappilot.screens.vocabulary import Label
from vision import may_count_targets

_MOST_STEPS = 40
_LEAST_STEPS, _NEARLY_ALWAYS, _RUN = 2, 0.75, 4
_LEAP = 10  # Between two readings. Parts a score from a clock or a count of combos.
_SOAR, _LESS_SURE = 3, 0.03  # A factor between two readings, and a loss of confidence.
_MOST_COUNT = 300  # Of moves, or of a goal's things. More is a score to reach, or a time.
_TICK_S = 1.15  # A clock shows whole seconds, and a frame is a little late.
_CLOCK_PROOF_S = 4.0  # A bare number that has kept time for this long is a clock.
_STANDS_S, _STANDS_STEPS = 2.0, 3  # One that has stood still for this long, or so many swaps, is none.
_NO_ACCIDENT = 6  # A smaller number that equals the count of targets may be a booster's.
_LABELLED_SHARE = 1 / 3  # Of its readings. An effect may hide a label, or a passing word stand by a number.

SwapTally = Counter[str]
"""The swaps that the game has taken, by the kind that each matched."""


class _Step(NamedTuple):
    change: int
    swaps: SwapTally

    @property
    def spends_a_move_a_swap(self) -> bool:
        return self.change == -self.swaps.total() != 0


def _was_misread(value: int, into: int, out_of: int) -> bool:
    """Whether it had lost or gained a digit, which the next reading has put right."""
    before, after = value - into, value + out_of
    return into * out_of < 0 and len(str(value)) not in (len(str(before)), len(str(after)))


class Number:
    def __init__(self, figure: Figure, at: float) -> None:
        self.figure, self.unseen = figure, 0
        """`unseen` counts the readings since it last showed."""
        self.steps = deque[_Step](maxlen=_MOST_STEPS)  # From one board at rest to the next.
        self.changes = deque[int](maxlen=_MOST_STEPS)  # At rest or not.
        self._readings = deque([(at, figure.value)], maxlen=_MOST_STEPS)
        self._labels = deque([figure.label], maxlen=_MOST_STEPS)
        self._at_rest: tuple[int, SwapTally] | None = None
        self._last_likely, self._surest, self._has_kept_time = figure, 0.0, False
        self._has_stood = False
        self.readings_near_targets = 0
        """At which it was about as many as showed on the board."""
        self._has_equalled_targets = False
        self._pictures = Counter[str | None]()

    @property
    def pictured(self) -> str | None:
        """The letter of the kind whose picture is beside it."""
        return max(self._pictures, key=self._pictures.__getitem__, default=None)

    def note_picture(self, letter: str | None) -> None:
        """None says nothing until one has been seen, as a level's banner may hide it."""
        if letter or self._pictures:
            self._pictures[letter] += 1

    def note_targets(self, count: int) -> None:
        """So many show on a board at rest."""
        self.readings_near_targets += may_count_targets(self.value, count)
        self._has_equalled_targets |= self.value == count >= _NO_ACCIDENT and not self.changes

    @property
    def value(self) -> int:
        return self.figure.value

    def holds(self, across: float, down: float) -> bool:
        """A number that gains a digit spreads sideways."""
        text = self.figure.text
        reach = text.bottom - text.top
        return text.left - reach <= across <= text.right + reach and text.top <= down <= text.bottom

    def note(self, figure: Figure, at: float) -> None:
        if change := figure.value - self.value:
            if self.changes and _was_misread(self.value, self.changes[-1], change):
                change += self.changes.pop()
            self.changes.extend([change] if change else [])
        likely, self._surest = self._last_likely, max(self._surest, self.figure.text.confidence)
        if figure.value < likely.value:
            is_likely = change > 0  # Twice under it, and rising: that one was misread, or another round's.
        else:
            is_as_sure = figure.text.confidence >= self._surest - _LESS_SURE
            is_likely = is_as_sure or not 0 < _SOAR * likely.value < figure.value
        self._last_likely = figure if is_likely else likely
        self.figure, self.unseen = figure, 0
        self._readings.append((at, figure.value))
        self._labels.append(figure.label)

    def note_rest(self, swaps: SwapTally) -> None:
        if self._at_rest and self._at_rest != (self.value, swaps):
            step = _Step(self.value - self._at_rest[0], swaps - self._at_rest[1])
            if self.steps and _was_misread(self._at_rest[0], self.steps[-1].change, step.change):
                last = self.steps.pop()
                step = _Step(last.change + step.change, last.swaps + step.swaps)
            self.steps.append(step)
        self._at_rest = self.value, swaps

    def note_time_kept(self) -> None:
        """Call after each reading. A named clock stays one, though it is paused or given more time."""
        is_named = self.figure.is_a_time or self.label is Label.TIME
        hits = self._hits
        is_unlike_moves = self.label is None and bool(hits) and sum(hits) <= _NEARLY_ALWAYS * len(hits)
        is_unlike_moves |= self.label is None and not self.steps and len(self.changes) >= _RUN
        # A goal's count may fall by one a second during a cascade, but it has stood still between moves.
        now, value = self._readings[-1]
        self._has_stood |= self.has_fallen and any(
            now - at > _STANDS_S for at, each in self._readings if each == value
        )
        self._has_stood |= sum(bool(step.swaps) and not step.change for step in self.steps) >= _STANDS_STEPS
        if (self._has_stood or self.pictured) and not is_named:
            self._has_kept_time = False
        elif is_named or is_unlike_moves:
            self._has_kept_time |= self._keeps_time(0 if is_named else _CLOCK_PROOF_S)

    def _keeps_time(self, least_s: float) -> bool:
        """Whether it has fallen by one a second, for at least so long until now."""
        now = self._readings[-1][0]
        on_time = itertools.takewhile(
            lambda reading: abs(reading[1] - self.value - (now - reading[0])) < _TICK_S,
            reversed(self._readings),
        )
        return any(value > self.value and now - at > least_s for at, value in on_time)

    @property
    def _has_always_kept_time(self) -> bool:
        watched_s = self._readings[-1][0] - self._readings[0][0]
        return self._keeps_time(max(0, watched_s - _TICK_S))

    @property
    def label(self) -> Label | None:
        votes = Counter(filter(None, self._labels)).most_common(1)
        return next((label for label, count in votes if count >= _LABELLED_SHARE * len(self._labels)), None)

    @property
    def readings(self) -> int:
        """How often it has been seen after more play."""
        return max(len(self.steps), len(self.changes))

    @property
    def swaps_seen(self) -> int:
        """How often it has been seen at rest before a swap and after it."""
        return sum(bool(step.swaps) for step in self.steps)

    @property
    def has_fallen(self) -> bool:
        return min(self.changes, default=0) < 0

    @property
    def has_risen(self) -> bool:
        return max(self.changes, default=0) > 0

    @property
    def runs_down(self) -> bool:
        """As the clock of a timed round does."""
        return self._has_kept_time

    @property
    def is_a_time(self) -> bool:
        return self.runs_down or self.figure.is_a_time or self.label is Label.TIME

    @property
    def is_a_count(self) -> bool:
        return self.value <= _MOST_COUNT and not self.is_a_time

    @property
    def may_be_spent(self) -> bool:
        """Whether it is, or may yet prove to be, a count of moves or of a level's goal."""
        is_called_so = self.label is Label.MOVES and self.swaps_seen < _LEAST_STEPS
        is_falling = (self.has_fallen or is_called_so) and not self.has_risen
        return self.is_a_count and (is_falling or self.counts_moves())

    @property
    def has_just_counted_moves(self) -> bool:
        is_as_at_rest = self._at_rest is not None and 0 <= self._at_rest[0] - self.value <= 1
        return is_as_at_rest and sum(self._hits[-_LEAST_STEPS:]) == _LEAST_STEPS

    @property
    def _hits(self) -> list[bool]:
        return [step.spends_a_move_a_swap for step in self.steps]

    def counts_moves(self, *, is_expected: bool = False) -> bool:
        """`is_expected` where it stands at the place of the moves left."""
        hits, label = self._hits, self.label
        if not self.is_a_count:
            return False
        if label is not Label.MOVES and self._has_always_kept_time:
            return False  # With a swap a second, only a pause tells moves from a clock.
        # The first swaps in a slow game may have been miscounted, and a label may be its neighbour's.
        if sum(hits[-_RUN:]) == _RUN:
            return True
        least = 1 if label is Label.MOVES or is_expected else _LEAST_STEPS
        return label in (None, Label.MOVES) and sum(hits) >= max(least, _NEARLY_ALWAYS * len(hits))

    @property
    def may_be_the_score(self) -> bool:
        rises = sum(change > 0 for change in self.changes)
        is_rising = rises > len(self.changes) - rises
        return is_rising and self.label in (None, Label.SCORE) and not self.is_a_time

    @property
    def is_unlikely_as_a_score(self) -> bool:
        """One that falls is half hidden. One that soars, and is read less surely, has an icon for a digit."""
        return self.figure is not self._last_likely

    @property
    def rise(self) -> int:
        """0 unless it rises by more than one with nearly every swap, or leaps while the board never rests."""
        if len(self.steps) < _LEAST_STEPS:
            leaps = [change for change in self.changes if change >= _LEAP]
            return sum(leaps) * (len(leaps) >= max(_RUN, _NEARLY_ALWAYS * len(self.changes)))
        rises = [step.change for step in self.steps if step.change > step.swaps.total()]
        is_steady = len(rises) >= max(_LEAST_STEPS, _NEARLY_ALWAYS * len(self.steps))
        return sum(rises) * is_steady

    def is_a_goal(self, *, beside_moves: bool = False) -> bool:
        """Until another number is known for the moves left, it must have been seen to outlast a swap.

        One that began at the count of targets is given a few swaps to fall, as those may have layers.
        """
        changes = [step.change for step in self.steps]
        is_no_pace = 0 in changes or (
            beside_moves and not (self._has_always_kept_time or self.counts_moves())
        )
        is_falling = min(changes, default=0) < 0 and is_no_pace
        is_hopeful = self._has_equalled_targets and self.swaps_seen < _RUN and not self.counts_moves()
        return self.may_be_a_goal and (is_falling or is_hopeful or self.label is Label.GROUND)

    @property
    def may_be_a_goal(self) -> bool:
        return self.is_a_count and self.label in (None, Label.GOAL, Label.GROUND) and not self.has_risen

    @property
    def kind(self) -> str | None:
        """That it counts. Its picture says so until swaps do: a booster may have a piece's picture too."""
        steps = [(next(iter(step.swaps)), step.change) for step in self.steps if step.swaps.total() == 1]
        kinds = {kind for kind, _ in steps if sum(each == kind for each, _ in steps) >= _LEAST_STEPS}
        changes = [change for kind, change in steps if kind == self.pictured]
        if self.pictured and (self.pictured not in kinds or 2 * changes.count(0) <= len(changes)):
            return self.pictured
        always = [kind for kind in kinds if all(change <= -3 for each, change in steps if each == kind)]
        if len(always) != 1 or len(kinds) <= 2:
            return None
        # Only a cascade lowers a kind's count after another's match. Any match may lower one of targets.
        others = [change < 0 for each, change in steps if each != always[0]]
        return always[0] if sum(others) <= len(others) / 2 else None
