"""Which shape earns which special piece, how that is set off, and what it hits."""

import random
from collections.abc import Iterable
from functools import cache

from swappilot.practice.pieces import Power, Spot

WAYS, REACHES = ("matched", "tapped", "swapped"), ("area", "row", "column", "cross", "kind")
_OWN = {"blast": "matched area", "cross": "tapped cross", "shifter": "tapped shown"}


def way_of(power: Power | None) -> str | None:
    return _OWN.get(power, power).split()[0] if power else None


def reach_of(power: Power) -> str:
    return _OWN.get(power, power).split()[1]


@cache
def prizes(specials: bool, rules_seed: int) -> dict[str, Power]:
    """By shape. In half of the games that are drawn, a square is no match."""
    if not rules_seed:
        return {"four": "blast", "five": "cross"} if specials else {}
    rng = random.Random(rules_seed)
    powers = [f"{way} {reach}" for way in WAYS for reach in REACHES if (way, reach) != ("matched", "kind")]
    shapes = ["four", "five", "corner", "square"][: rng.choice((3, 4))]
    return dict(zip(shapes, rng.sample(powers, len(shapes)), strict=True))


def hit_by(power: Power, at: Spot, spots: Iterable[Spot]) -> set[Spot]:
    """Besides any of a kind."""
    reach = reach_of(power)
    return {at} | {
        (row, col)
        for row, col in spots
        if (reach == "area" and abs(row - at[0]) < 2 and abs(col - at[1]) < 2)
        or (reach in ("row", "cross") and row == at[0])
        or (reach in ("column", "cross") and col == at[1])
    }
