"""Which shape earns which special piece, how that is set off, and what it hits."""

import random
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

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


class Quirks(NamedTuple):
    combines: bool = False
    layered_stones: bool = False
    layered_targets: bool = False


@cache
def quirks(rules_seed: int) -> Quirks:
    rng = random.Random(f"quirks {rules_seed}")
    return Quirks(*(rules_seed != 0 and rng.random() < 0.5 for _ in Quirks._fields))


def hit_by_two(powers: list[Power], at: Spot, spots: Iterable[Spot]) -> set[Spot]:
    """Besides any of a kind."""
    reaches = [reach_of(power) for power in powers]
    areas, kinds = reaches.count("area"), reaches.count("kind")
    if kinds == 1:
        return hit_by(powers[1 - reaches.index("kind")], at, spots)
    measure = max if areas == 2 else min
    return {spot for spot in spots if kinds or measure(abs(spot[0] - at[0]), abs(spot[1] - at[1])) <= areas}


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
