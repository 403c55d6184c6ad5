"""Each pair of specials, set side by side in other people's engines, as play seldom brings two together."""

import itertools
import random

from benchmarks.arena.oracle import board_of
from benchmarks.engines.engine import ENGINES, Engine, running
from solver import Cell, Swap, cleared_by, pair_of
from swappilot.learning.records import MoveRecord
from swappilot.learning.rules import RuleLearner
from swappilot.profiles import WordedRules

_SWAPS, _INNER = 12, range(1, 6)


def _report(engine: Engine, one: str, other: str) -> None:
    rules = WordedRules(four=one, five=other)
    learner, dice, records = RuleLearner(rules.known), random.Random(0), []
    for seed in range(1, _SWAPS + 1):
        engine.begin(1, 7919 * seed)
        first = Cell(dice.choice(_INNER), dice.choice(_INNER))
        swap = Swap(first, Cell(first.row + seed % 2, first.col + 1 - seed % 2))
        engine.place(swap.first, one)
        before, after = engine.place(swap.second, other), engine.swap(*swap)
        records.append(
            MoveRecord(board_of(before.truth)[0], swap, board_of(after.truth)[0], frozenset(after.wave))
        )
        learner.study_swap(records[-1])
    waves = [(cleared_by(each.before, each.move, learner.rules), each.first_wave) for each in records]
    both, either = (
        sum(len(how(*each)) for each in waves) for how in (frozenset.intersection, frozenset.union)
    )
    pair = pair_of(*(special.reach for special in records[0].before.specials.values()))
    learned = getattr(WordedRules.of_known(learner.known), pair) if learner.rules.combines else "apart"
    is_shown = any(each.first_wave for each in records)  # A game may deal anew once its board is bare.
    print(
        f"  {pair}: {learned}"
        + f"; of the cells that it or the game clears, both do {both / either:.0%}" * is_shown
    )


def main() -> None:
    for game in ENGINES:
        print(game)
        with running(game) as engine:
            rules = engine.begin(1, 1).truth.rules
            specials = [rules[match] for match in ("four", "corner", "five")]
            for one, other in itertools.combinations_with_replacement(specials, 2):
                _report(engine, one, other)


if __name__ == "__main__":
    main()
