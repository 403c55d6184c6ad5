"""A game's rules as one table: which match leaves which special, what that does, and how pieces fall."""

from collections.abc import Mapping
from enum import IntEnum, StrEnum
from functools import cache
from typing import Any, NamedTuple

from solver.moves import Cell
from solver.symbols import MAX_SIDE


class Match(StrEnum):
    """The matches that may leave a special."""

    SQUARE = "square"
    FOUR = "four"
    CORNER = "corner"  # An L or a T.
    FIVE = "five"


class SetOff(StrEnum):
    MATCHED = "matched"  # Only these keep their kind. They also go off when another special clears them.
    TAPPED = "tapped"
    SWAPPED = "swapped"  # With any piece.


class Reach(StrEnum):
    """What a special clears."""

    AREA = "area"
    ROW = "row"
    COLUMN = "column"
    CROSS = "cross"
    KIND = "kind"  # That of the piece that it is swapped with.
    HOMING = "homing"  # One far cell of the game's choosing: a target or an obstacle, if there is one.

    @property
    def turned(self) -> "Reach":
        return {Reach.ROW: Reach.COLUMN, Reach.COLUMN: Reach.ROW}.get(self, self)

    def covers(self, origin: Cell, cell: Cell) -> bool:
        return _is_within(_SPANS[self], origin, cell)

    def covers_with(self, other: "Reach", origin: Cell, cell: Cell) -> bool:
        """For two that combine, unless just one of them clears a kind."""
        pair = frozenset(Reach.CROSS if each.turned is not each else each for each in (self, other))
        return _is_within(_COMBINED_SPANS.get(pair, _SPANS[self] + _SPANS[other]), origin, cell)


# Boxes round a special, as the rows and the columns to each side of it.
_SPANS = {
    Reach.AREA: [(1, 1)],
    Reach.ROW: [(0, MAX_SIDE)],
    Reach.COLUMN: [(MAX_SIDE, 0)],
    Reach.CROSS: [(0, MAX_SIDE), (MAX_SIDE, 0)],
    Reach.KIND: [(0, 0)],
    Reach.HOMING: [(0, 0)],
}
_COMBINED_SPANS = {
    frozenset({Reach.AREA}): [(2, 2)],
    frozenset({Reach.CROSS}): _SPANS[Reach.CROSS],
    frozenset({Reach.AREA, Reach.CROSS}): [(1, MAX_SIDE), (MAX_SIDE, 1)],
    frozenset({Reach.KIND}): [(MAX_SIDE, MAX_SIDE)],
}


def _is_within(spans: list[tuple[int, int]], origin: Cell, cell: Cell) -> bool:
    down, across = abs(cell.row - origin.row), abs(cell.col - origin.col)
    return any(down <= rows and across <= cols for rows, cols in spans)


class Special(StrEnum):
    """A special piece. One that is matched reads as its kind; the others read as SPECIAL."""

    BLAST = "blast"
    CROSS = "cross"
    SHIFTER = "shifter"
    TAP = "tap"  # What it clears is not known. One kind is the usual effect.
    SWAP = "swap"
    MATCHED_ROW = "matched row"
    MATCHED_COLUMN = "matched column"
    MATCHED_CROSS = "matched cross"
    TAPPED_AREA = "tapped area"
    TAPPED_ROW = "tapped row"
    TAPPED_COLUMN = "tapped column"
    SWAPPED_AREA = "swapped area"
    SWAPPED_ROW = "swapped row"
    SWAPPED_COLUMN = "swapped column"
    SWAPPED_KIND = "swapped kind"
    MATCHED_HOMING = "matched homing"
    TAPPED_HOMING = "tapped homing"
    SWAPPED_HOMING = "swapped homing"

    @property
    def words(self) -> str:
        """How it is set off, and then what it clears."""
        return _WORDS.get(self, self.value)

    @property
    def set_off(self) -> SetOff:
        return _effect(self)[0]

    @property
    def reach(self) -> Reach:
        return _effect(self)[1]

    @property
    def turned(self) -> "Special":
        """The same one, with a column for its row or a row for its column."""
        return self if self.reach.turned is self.reach else _BY_EFFECT[self.set_off, self.reach.turned]

    @classmethod
    def named(cls, words: str) -> "Special | None":
        return next((special for special in cls if special.words == words), None)

    @classmethod
    def of(cls, way: SetOff, reach: Reach) -> "Special | None":
        return _BY_EFFECT.get((way, reach))


_WORDS = {
    Special.BLAST: "matched area",
    Special.CROSS: "tapped cross",
    Special.SHIFTER: "tapped kind",
    Special.TAP: "tapped kind",
    Special.SWAP: "swapped cross",
}


@cache
def _effect(special: Special) -> tuple[SetOff, Reach]:
    set_off, reach = special.words.split()
    return SetOff(set_off), Reach(reach)


_BY_EFFECT = {_effect(special): special for special in reversed(Special)}


PAIRS = ("two_lines", "line_and_area", "two_areas", "kind_and_line", "kind_and_area", "two_kinds")
_FAMILIES = {Reach.AREA: "area", Reach.HOMING: "area", Reach.KIND: "kind"}


def pair_of(one: Reach, other: Reach) -> str:
    """Which of the PAIRS two such specials are."""
    second, first = sorted(
        (_FAMILIES.get(each, "line") for each in (one, other)), key=("area", "line", "kind").index
    )
    return f"two_{first}s" if first == second else f"{first}_and_{second}"


class Footing(IntEnum):
    """What a lock or a blocker does when there is a gap below it."""

    HOLDING = 0
    FALLING = 1
    PASSED = 2  # It stays, and the pieces above fall past it.


class Bonuses(NamedTuple):
    """What a game pays beyond its price for each piece, in pieces."""

    wave: float = 0
    """For each piece, and each clear of its cascade that came before."""
    four: float = 0
    five: float = 0
    """Or an L or a T."""
    special: float = 0
    """For setting one off."""


class Rules(NamedTuple):
    """What each match leaves. A square of four is a match only if it leaves something."""

    four: Special | None = None
    five: Special | None = None
    corner: Special | None = None
    square: Special | None = None
    slides: bool = False
    """Whether pieces slide diagonally into the cells below a blocker or a lock."""
    combines: bool = False
    """Whether any two specials may be swapped together, and then clear more than each would."""
    layered_blockers: int = False
    layered_targets: int = False
    """How many clears only crack one, up to MOST_CRACKS."""
    combos: bool = False
    """Whether a cascade's second clear pays double, its third treble, and so on."""
    turns: bool = False
    """Whether an upright four leaves `four` turned, so that a stripe follows its match or its swap."""
    plain_two_lines: bool = False
    plain_line_and_area: bool = False
    plain_two_areas: bool = False
    plain_kind_and_line: bool = False
    plain_kind_and_area: bool = False
    plain_two_kinds: bool = False
    """For each of the PAIRS, whether the two only clear what each would when they are swapped together."""
    spreads: bool = False
    """Whether a blocker takes a piece beside it after a move that wears none."""
    lock_footing: int = Footing.HOLDING
    blocker_footing: int = Footing.HOLDING
    holes_hold: bool = False
    """Whether pieces rest on a hole, and new ones come out below it."""
    dispenses: bool = False
    """Whether new pieces come out below a blocker or a lock."""
    locks_shield: bool = False
    """Whether a clear only breaks a lock, and spares its piece and the ground below."""
    bonuses: Bonuses = Bonuses()
    drops_move: bool = False
    """Whether a piece may be swapped with a thing to bring down, if it then makes a line."""
    blockers_move: bool = False
    """The same, with a blocker."""
    targets_show: bool = False
    """Whether the board has them all, so that none lies unseen under a blocker."""

    def left_by(self, match: Match, *, is_upright: bool = False) -> Special | None:
        special: Special | None = getattr(self, match)
        return special.turned if special and is_upright and self.turns and match is Match.FOUR else special

    def is_plain(self, one: Reach, other: Reach) -> bool:
        return bool(getattr(self, f"plain_{pair_of(one, other)}"))

    @property
    def leaves(self) -> dict[Match, Special]:
        return {match: special for match in Match if (special := getattr(self, match))}


MOST_CRACKS = 2
PLAIN_RULES = Rules()
TARGET_RULES = Rules(four=Special.BLAST, five=Special.CROSS)
"""Those of 天天爱消除."""
_USUAL_REACHES = {
    Match.FOUR: Reach.ROW,
    Match.FIVE: Reach.KIND,
    Match.CORNER: Reach.AREA,
    Match.SQUARE: Reach.HOMING,
}


def usual_special(match: Match, known: Mapping[str, Any]) -> Special:
    """What most games leave, set off as this game's other specials are. `known` is a part of its `Rules`."""
    ways = (known[each].set_off for each in Match if known.get(each))
    return _BY_EFFECT[
        next((way for way in ways if way is not SetOff.MATCHED), SetOff.SWAPPED), _USUAL_REACHES[match]
    ]


def assumed_rules(known: Mapping[str, Any], *, hopefully: bool = False) -> Rules:
    """In a game that has shown one special, or `hopefully`, the rest are taken to be the usual."""
    has_shown_one = any(known.get(match) for match in Match)
    usual: dict[str, Any] = {"combines": has_shown_one, "combos": True}
    if has_shown_one or hopefully:
        usual |= {match: usual_special(match, known) for match in Match if match is not Match.SQUARE}
    four = known.get(Match.FOUR, usual.get(Match.FOUR))
    usual["turns"] = bool(four and four.turned is not four)
    return Rules(**usual | dict(known))
