"""A game's rules as the profile words them."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from solver import Match, Rules, SetOff, Special

UNSEEN, NOTHING = "unknown", "nothing"
RULE_WORDS = (UNSEEN, NOTHING, *sorted({special.words for special in Special}))
_USUAL = {
    Match.FOUR: Special.SWAPPED_ROW,
    Match.CORNER: Special.SWAPPED_AREA,
    Match.FIVE: Special.SWAPPED_KIND,
    Match.SQUARE: Special.SWAPPED_AREA,
}


def _plain_words(value: object) -> object:
    if not isinstance(value, str):
        return value
    return " ".join(unicodedata.normalize("NFKC", value).lower().replace(",", " ").split())


def _known_words(words: str) -> str:
    if words not in RULE_WORDS:
        raise ValueError(f"choose one of {', '.join(RULE_WORDS)}")
    return words


_Leaves = Annotated[str, BeforeValidator(_plain_words), AfterValidator(_known_words)]


class WordedRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    four: _Leaves = Field(
        default=UNSEEN,
        description='What four in a line leave: "nothing", or a special that is "matched", "tapped" or '
        '"swapped" and clears an "area", "row", "column", "cross" or "kind", as in "swapped row".',
    )
    five: _Leaves = UNSEEN
    corner: _Leaves = Field(default=UNSEEN, description="An L or a T.")
    square: _Leaves = Field(default=UNSEEN, description="It is a match only if it leaves a special.")
    falling: Annotated[Literal["unknown", "straight", "diagonal"], BeforeValidator(_plain_words)] = Field(
        default="unknown", description='"diagonal" if pieces slide in below a blocker, or else "straight".'
    )

    def of(self, match: Match) -> str:
        return str(getattr(self, match))

    def usual(self, match: Match) -> Special:
        """What most games leave, set off as this game's other specials are."""
        usual = _USUAL[match]
        known = [special for each in Match if (special := Special.named(self.of(each)))]
        way = next((each.set_off for each in known if each.set_off is not SetOff.MATCHED), usual.set_off)
        return Special.named(f"{way} {usual.reach}") or usual

    def believed(self) -> Rules:
        """In a game that has shown one special, the other lines are taken to leave the usual ones."""
        leaves = {match: Special.named(self.of(match)) for match in Match}
        if any(leaves.values()):
            unseen = (match for match in Match if self.of(match) == UNSEEN and match is not Match.SQUARE)
            leaves |= {match: self.usual(match) for match in unseen}
        return Rules(
            leaves[Match.FOUR],
            leaves[Match.FIVE],
            leaves[Match.CORNER],
            leaves[Match.SQUARE],
            slides=self.falling == "diagonal",
        )
