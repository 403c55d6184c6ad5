"""A game's rules as the profile words them."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from solver import Match, Rules, SetOff, Special
from swappilot.profiles.table import AS_TYPED, Table

UNSEEN, NOTHING = "unknown", "nothing"
RULE_WORDS = (UNSEEN, NOTHING, *sorted({special.words for special in Special}))
_USUAL = {
    Match.FOUR: Special.SWAPPED_ROW,
    Match.CORNER: Special.SWAPPED_AREA,
    Match.FIVE: Special.SWAPPED_KIND,
    Match.SQUARE: Special.SWAPPED_AREA,
}


def _known_words(words: str) -> str:
    if words not in RULE_WORDS:
        raise ValueError(f"choose one of {', '.join(RULE_WORDS)}")
    return words


_Leaves = Annotated[str, AS_TYPED, AfterValidator(_known_words)]
_Depth = Annotated[Literal["unknown", "single", "layered"], AS_TYPED]


class WordedRules(Table):
    four: _Leaves = Field(
        default=UNSEEN,
        description='What four in a line leave: "nothing", or a special that is "matched", "tapped" or '
        '"swapped" and clears an "area", "row", "column", "cross" or "kind", as in "swapped row".',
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
    blockers: _Depth = Field(default="unknown", description='"layered" if one outlasts a clear, or "single".')
    targets: _Depth = "unknown"
    cascades: Annotated[Literal["unknown", "flat", "rising"], AS_TYPED] = Field(
        default="unknown", description='"rising" if each clear of a cascade pays more, or else "flat".'
    )

    @classmethod
    def choices(cls, key: str) -> tuple[str, ...]:
        return get_args(cls.model_fields[key].annotation) or RULE_WORDS

    def of(self, match: Match) -> str:
        return str(getattr(self, match))

    def usual(self, match: Match) -> Special:
        """What most games leave, set off as this game's other specials are."""
        usual = _USUAL[match]
        known = [special for each in Match if (special := Special.named(self.of(each)))]
        way = next((each.set_off for each in known if each.set_off is not SetOff.MATCHED), usual.set_off)
        return Special.named(f"{way} {usual.reach}") or usual

    def believed(self, *, hopefully: bool = False) -> Rules:
        """In a game that has shown one special, or `hopefully`, the rest are taken to be the usual."""
        leaves = {match: Special.named(self.of(match)) for match in Match}
        has_shown_one = any(leaves.values())
        if has_shown_one or hopefully:
            unseen = (match for match in Match if self.of(match) == UNSEEN and match is not Match.SQUARE)
            leaves |= {match: self.usual(match) for match in unseen}
        return Rules(
            leaves[Match.FOUR],
            leaves[Match.FIVE],
            leaves[Match.CORNER],
            leaves[Match.SQUARE],
            slides=self.falling == "diagonal",
            combines=self.together == "combined" or (self.together == UNSEEN and has_shown_one),
            layered_blockers=self.blockers == "layered",
            layered_targets=self.targets == "layered",
            combos=self.cascades != "flat",
        )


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
