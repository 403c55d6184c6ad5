"""The practice game with 天天爱消除's rules and its timed combo, on a virtual clock, with counters read.

A player that has never seen it, beside one that is given its kinds, its rules, its timing and fast pace.
"""

import argparse

from fixtures.faults import practice_profile
from fixtures.faulty_desktop import FaultyDesktop
from fixtures.prompt_reader import PromptReader
from swappilot.practice import Game, Options
from swappilot.profiles import TIANTIAN_TIMING, Keeper, Pace, PlayChoices
from swappilot.session import Controls, Plan, Session, Settings

_ROUND_S = 60


def score(keeper: Keeper, seed: int) -> int:
    desktop = FaultyDesktop(Game(Options(seed=seed, specials=True, round_s=_ROUND_S)), grab_s=0.012)
    with PromptReader() as reader:
        plan, settings = Plan(keeper, desktop.window), Settings(seconds=_ROUND_S)
        Session(desktop.device, plan, settings, Controls(playing=True), counters=reader).run()
    return desktop.game.tally.score


def scores(seed: int) -> tuple[int, int, int]:
    """In the first round and the second, and when all is given."""
    told = practice_profile().changed(play=PlayChoices(pace=Pace.FAST, specials=True), timing=TIANTIAN_TIMING)
    learning = Keeper()
    return score(learning, 2 * seed), score(learning, 2 * seed + 1), score(Keeper(told), 2 * seed + 1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.new_skin", description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--first", type=int, default=0, help="seed")
    arguments = parser.parse_args()
    rows = [scores(seed) for seed in range(arguments.first, arguments.first + arguments.games)]
    first, second, given = map(sum, zip(*rows, strict=True))
    print(
        *rows,
        f"Of the score with all given: {first / given:.0%} at first, then {second / given:.0%}",
        sep="\n",
    )


if __name__ == "__main__":
    main()
