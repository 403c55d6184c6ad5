"""Plays other people's engines with no screen: as an oracle, and learning their rules from nothing."""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.engines.engine import ENGINES, running
from benchmarks.engines.other_search import search_of
from benchmarks.engines.players import Learning, oracle_wins
from solver import best_move
from swappilot.profiles import UNSEEN, WordedRules

_SEED_STEP = 7919


class _Try(NamedTuple):
    level: int
    is_won: bool
    true_rules: dict[str, str]
    learned: WordedRules | None


def _sitting(game: str, levels: list[int], learns: bool, checkout: Path | None, number: int) -> list[_Try]:
    """Each level once, with one home."""
    player, tries = Learning(), []
    with running(game) as engine, search_of(checkout) if checkout else nullcontext(best_move) as search:
        for level in levels:
            state = engine.begin(level, _SEED_STEP * number + level)
            is_won = player.wins(engine, state) if learns else oracle_wins(engine, state, search)
            tries.append(_Try(level, is_won, state.truth.rules, player.rules if learns else None))
    return tries


def _report(sittings: list[list[_Try]]) -> None:
    tries = [each for sitting in sittings for each in sitting]
    lost = Counter(each.level for each in tries if not each.is_won)
    print(f"  won {len(tries) - lost.total()} of {len(tries)}; lost, by level: {dict(sorted(lost.items()))}")
    beliefs = defaultdict[tuple[str, str], Counter[str]](Counter)
    for sitting in sittings:
        last = {rule: each.learned for each in sitting for rule in each.true_rules.items() if each.learned}
        for (key, words), learned in last.items():
            beliefs[key, words][getattr(learned, key)] += 1
    for (key, words), said in sorted(beliefs.items()):
        wrong = {each: count for each, count in said.items() if each not in (words, UNSEEN)}
        print(f"  {key} = {words}: {said[words]} right, {said[UNSEEN]} unknown", f"and {wrong}" * bool(wrong))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engines", description=__doc__)
    parser.add_argument("game", choices=ENGINES)
    parser.add_argument("levels", type=int, nargs="+")
    parser.add_argument("--tries", type=int, default=4, help="of each level; each starts from an empty home")
    parser.add_argument("--first", type=int, default=1, help="the first try's number, which seeds its deals")
    parser.add_argument("--only", choices=("oracle", "learner"))
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="its search plays as an oracle too")
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.tries)
    players = [(name, None) for name in ("oracle", "learner") if arguments.only in (None, name)]
    with ProcessPoolExecutor() as pool:
        for name, checkout in players + [("oracle", arguments.beside)] * bool(arguments.beside):
            print(f"The {name}" + f" of {checkout}" * bool(checkout) + ":", flush=True)
            sitting = partial(_sitting, arguments.game, arguments.levels, name == "learner", checkout)
            _report([*pool.map(sitting, numbers)])


if __name__ == "__main__":
    main()
