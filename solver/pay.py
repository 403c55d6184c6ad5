"""What a clear pays, in pieces, in a game that gives bonuses."""

import numpy as np

from solver.batch import Batch, Mask, Scores, count, kinds_of
from solver.rules import Bonuses, Match
from solver.specials import BOMB, long_matches, special_numbers

_MATCHES = {"four": (Match.FOUR,), "five": (Match.FIVE, Match.CORNER)}
_USUALLY_EARNED = Bonuses(wave=0.8, four=0.045, five=0.025, special=0.04)  # For each piece, in good play.


def earned(batch: Batch, cleared: Mask, wave: int, name: str) -> Scores:
    """How often the clear earns the bonus of that name."""
    if name == "wave":
        return count(cleared) * np.float32(wave)
    if name == "special":
        numbers = special_numbers(batch.cells)
        return count(cleared & (numbers > 0) & (numbers < BOMB)).astype(np.float32)
    counts = (
        count(places).astype(np.float32)
        for _, places, _ in long_matches(kinds_of(batch.cells), _MATCHES[name])
    )
    return sum(counts, np.zeros(len(batch), np.float32))


def bonus_of(batch: Batch, cleared: Mask, wave: int, bonuses: Bonuses) -> Scores:
    paid = (
        np.float32(each) * earned(batch, cleared, wave, name)
        for name, each in bonuses._asdict().items()
        if each
    )
    return sum(paid, np.zeros(len(batch), np.float32))


def pay_of(batch: Batch, cleared: Mask, wave: int, bonuses: Bonuses) -> Scores:
    return np.asarray(count(cleared) + bonus_of(batch, cleared, wave, bonuses), np.float32)


def usual_pay(bonuses: Bonuses) -> float:
    """For a piece, with its share of the bonuses."""
    return 1 + float(np.dot(bonuses, _USUALLY_EARNED))
