"""What has been seen of the odd tracks. Those of one look share their evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from solver import UNKNOWN, Cell, Match, Reach, SetOff
from swappilot.learning.belief import Belief
from vision import Origin, Track

WAYS = (SetOff.SWAPPED, SetOff.TAPPED)
MOST_ALIKE = 5
"""More of one look may be a kind that has not been learned yet."""
MOST_STAYS = 1
"""For a thing to bring down. A game may pause in mid-fall, or bring another into the same cell."""
LASTS_S = 0.25
"""A clear's last frames can look like a thing too."""
_MOST_RETRIALS = 2


@dataclass
class Sort:
    births: Counter[Match] = field(default_factory=Counter)
    was_dealt: bool = False  # With this level.
    has_fallen: bool = False
    may_be_pressed: bool = False
    is_lasting: bool = False  # One has outlasted a move, as no spark does.
    is_an_emblem: bool = False  # One has passed for a kind, with another picture in its middle.
    has_a_fuse: bool = False
    way: Belief[SetOff | None] = field(default_factory=lambda: Belief([None, *WAYS]))
    reach: Belief[Reach] = field(default_factory=lambda: Belief(Reach))
    has_failed: bool = False
    has_worked: bool = False
    was_tapped: bool = False
    retrials: int = 0
    columns: frozenset[int] = frozenset()  # That held one when the last move was made.
    grains: Counter[str | None] = field(default_factory=Counter)  # Sightings. A hint's arrows may lie on one.

    @property
    def grain(self) -> Reach | None:
        commonest = max(self.grains, key=self.grains.__getitem__, default=None)
        return Reach(commonest) if commonest else None

    def note_birth(self, match: Match, *, shows_a_kind: bool) -> None:
        """What long matches go on leaving is a special, so its trials were misjudged."""
        self.births[match] += 1
        is_given_up = (
            self.has_failed and all(map(self.way.lead_over, WAYS)) and not (self.has_worked or shows_a_kind)
        )
        if is_given_up and self.retrials < _MOST_RETRIALS:
            self.retrials += 1
            self.forget_failures()

    def forget_failures(self) -> None:
        self.way, self.has_failed = Sort().way, False

    @property
    def is_a_bomb(self) -> bool:
        """A floating score may have passed for a special's fuse."""
        return self.has_a_fuse and not self.has_worked


class Thing(NamedTuple):
    """An odd track that has a look."""

    track: Track
    sort: Sort
    alike: int
    """How many of its look are at rest, itself included."""

    @property
    def may_be_pressed(self) -> bool:
        """An offer appears anywhere. A special appears where a long match was, and only a piece moves."""
        return self.sort.may_be_pressed and not self.track.seen.is_veiled

    @property
    def is_worth_a_tap(self) -> bool:
        """On a dead board. One whose birth was seen is tried both ways as a matter of course."""
        return self.may_be_pressed and not (self.sort.births or self.sort.was_tapped)

    def has_lasted(self, now: float) -> bool:
        return not self.track.is_hidden and (self.track.moves > 0 or now - self.track.odd_since >= LASTS_S)


class Sorts:
    def __init__(self) -> None:
        self._by_look, self._born = defaultdict[int, Sort](Sort), WeakKeyDictionary[Track, int]()

    def __getitem__(self, look: int) -> Sort:
        return self._by_look[look]

    def __iter__(self) -> Iterator[Sort]:
        return iter(self._by_look.values())

    def begin_level(self) -> None:
        for look, sort in list(self._by_look.items()):
            sort.was_dealt = False
            if not (sort.births or sort.has_fallen):
                del self._by_look[look]

    def note(self, track: Track, *, is_after_one_move: bool) -> Match | None:
        """The match that left it, if one did. Among overlapped moves there has been one nearly anywhere."""
        if track.seen.look is None:
            return None
        sort = self._by_look[track.seen.look]
        sort.has_fallen |= track.has_fallen
        sort.may_be_pressed |= track.has_fallen or (track.origin is Origin.BORN and is_after_one_move)
        sort.was_dealt |= track.origin is Origin.DEALT
        sort.is_an_emblem |= track.seen.kind != UNKNOWN
        # A thing to bring down may get a new track under a match's sparks, but not far from where it was.
        may_be_old = sort.was_dealt and any(abs(col - track.cell.col) <= 1 for col in sort.columns)
        if may_be_old or not track.match:
            return None
        if self._born.get(track) != track.seen.look:  # Once, however far it falls.
            sort.note_birth(track.match, shows_a_kind=track.seen.kind != UNKNOWN)
        self._born[track] = track.seen.look
        return track.match

    def note_order(self, tracks: Mapping[Cell, Track]) -> None:
        for look, sort in self._by_look.items():
            sort.columns = frozenset(cell.col for cell, track in tracks.items() if track.seen.look == look)

    def note_tried(self, track: Track, *, has_moved: bool, was_tapped: bool) -> None:
        if track.seen.look is not None:
            sort = self._by_look[track.seen.look]
            sort.may_be_pressed |= has_moved
            sort.was_tapped |= was_tapped

    def things_among(self, tracks: Mapping[Cell, Track], grains: Mapping[Cell, str]) -> dict[Cell, Thing]:
        looks = {cell: look for cell, track in tracks.items() if (look := track.seen.look) is not None}
        counts = Counter(looks.values())
        for cell, look in looks.items():
            self._by_look[look].is_lasting |= tracks[cell].moves > 0
            self._by_look[look].grains[grains.get(cell)] += not tracks[cell].is_hidden
        return {cell: Thing(tracks[cell], self._by_look[look], counts[look]) for cell, look in looks.items()}
