"""A game's rules as the profile words them."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, Field

from solver import PAIRS, Match, Rules, Special, assumed_rules
from swappilot.profiles.table import AS_TYPED, Table

UNSEEN, NOTHING = "unknown", "nothing"
RULE_WORDS = (UNSEEN, NOTHING, *sorted({special.words for special in Special}))


def _known_words(words: str) -> str:
    if words not in RULE_WORDS:
        raise ValueError(f"choose one of {', '.join(RULE_WORDS)}")
    return words


_Leaves = Annotated[str, AS_TYPED, AfterValidator(_known_words)]
_Footing = Annotated[Literal["unknown", "holding", "falling", "passed"], AS_TYPED]
_Pair = Annotated[Literal["unknown", "greater", "plain"], AS_TYPED]
_Depth = Annotated[Literal["unknown", "single", "layered", "deep"], AS_TYPED]


class WordedRules(Table):
    NAMES: ClassVar = {match.value: match.value for match in Match} | {
        "falling": "slides",
        "together": "combines",
        "blockers": "layered_blockers",
        "targets": "layered_targets",
        "cascades": "combos",
        "stripes": "turns",
        **{pair: f"plain_{pair}" for pair in PAIRS},
        "growth": "spreads",
        "locks": "lock_footing",
        "footing": "blocker_footing",
        "holes": "holes_hold",
        "refills": "dispenses",
        "captives": "locks_shield",
    }
    """Each key's in `solver.Rules`."""

    four: _Leaves = Field(
        default=UNSEEN,
        description='What four in a line leave: "nothing", or a special that is "matched", "tapped" or '
        '"swapped" and clears an "area", "row", "column", "cross" or "kind", '
        'or is "homing", as in "swapped row".',
    )
    five: _Leaves = UNSEEN
    corner: _Leaves = Field(default=UNSEEN, description="An L or a T.")
    square: _Leaves = Field(default=UNSEEN, description="It is a match only if it leaves a special.")
    falling: Annotated[Literal["unknown", "straight", "diagonal"], AS_TYPED] = Field(
        default="unknown", description='"diagonal" if pieces slide in below a blocker, or else "straight".'
    )
    together: Annotated[Literal["unknown", "apart", "combined"], AS_TYPED] = Field(
        default="unknown", description='"combined" if two specials swapped together do more, or else "apart".'
    )
    blockers: _Depth = Field(
        default="unknown", description='"single", "layered" if one outlasts a clear, or "deep" if two.'
    )
    targets: _Depth = "unknown"
    cascades: Annotated[Literal["unknown", "flat", "rising"], AS_TYPED] = Field(
        default="unknown", description='"rising" if each clear of a cascade pays more, or else "flat".'
    )
    stripes: Annotated[Literal["unknown", "fixed", "turning"], AS_TYPED] = Field(
        default="unknown",
        description='"turning" if an upright four leaves a column for a row, or else "fixed".',
    )
    two_lines: _Pair = Field(
        default="unknown",
        description='For each pair of specials: "plain" if they only clear what each would, or "greater".',
    )
    line_and_area: _Pair = "unknown"
    two_areas: _Pair = "unknown"
    kind_and_line: _Pair = "unknown"
    kind_and_area: _Pair = "unknown"
    two_kinds: _Pair = "unknown"
    growth: Annotated[Literal["unknown", "none", "spreading"], AS_TYPED] = Field(
        default="unknown",
        description='"spreading" if blockers that are left alone take pieces, or else "none".',
    )
    locks: _Footing = Field(
        default="unknown",
        description='Over a gap they are "holding" or "falling", or "passed" by the pieces above.',
    )
    footing: _Footing = Field(default="unknown", description="The same, of blockers.")
    holes: Annotated[Literal["unknown", "open", "holding"], AS_TYPED] = Field(
        default="unknown", description='"open" if pieces fall through them, or else "holding".'
    )
    refills: Annotated[Literal["unknown", "top", "everywhere"], AS_TYPED] = Field(
        default="unknown", description='"everywhere" if new pieces come out below blockers, or else "top".'
    )
    captives: Annotated[Literal["unknown", "cleared", "freed"], AS_TYPED] = Field(
        default="unknown", description='"freed" if a locked piece outlasts its match, or else "cleared".'
    )

    @classmethod
    def choices(cls, key: str) -> tuple[str, ...]:
        return get_args(cls.model_fields[key].annotation) or RULE_WORDS

    def of(self, match: Match) -> str:
        return str(getattr(self, match))

    @property
    def known(self) -> dict[str, Any]:
        """The rules that are not unknown, as `solver.Rules` names and holds them."""
        return {
            self.NAMES[key]: Special.named(words)
            if key in tuple(Match)
            else self.choices(key).index(words) - 1
            for key, words in self
            if words != UNSEEN
        }

    @classmethod
    def of_known(cls, known: Mapping[str, Any]) -> "WordedRules":
        def worded(key: str, value: Any) -> str:
            return (value.words if value else NOTHING) if key in tuple(Match) else cls.choices(key)[1 + value]

        return cls.model_validate(
            {key: worded(key, known[name]) for key, name in cls.NAMES.items() if name in known}
        )

    def believed(self) -> Rules:
        return assumed_rules(self.known)


TIANTIAN_RULES = WordedRules(
    four=Special.BLAST.words,
    five=Special.CROSS.words,
    corner=NOTHING,
    square=NOTHING,
    falling="straight",
    together="apart",
    blockers="single",
    targets="single",
    cascades="flat",
)
