"""Thousands of banners over fast play, on a virtual clock. Each has a fork of a round, so it needs Linux."""

import argparse
import os
import random
import sys
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import partial
from itertools import groupby

import cv2

from fixtures.rough_rounds import Round, random_banner
from swappilot.practice import Banner, Game
from swappilot.session.status import Stop

assert sys.platform != "win32", "Windows cannot fork"

_TO_A_ROUND, _FIRST_S, _APART_S = 100, 0.7, 0.05
# A misreading shows within the first, when the cells have been studied. Some go on for far longer.
_SHORTEST_S, _MEAN_MORE_S, _LONGEST_S = 0.3, 0.25, 3.0


class Verdict(IntEnum):
    """As a fork's exit status, where 1 is a crash."""

    SAFE, CRASHED, MISREAD, PRESSED = range(4)


def fault(seed: int) -> tuple[Banner, float, float]:
    """With when it shows in the round `seed // 100`, and when play ends."""
    dice = random.Random(seed)
    banner = random_banner(dice)
    banner = banner._replace(button=banner.button.lower()) if dice.random() < 1 / 3 else banner
    shows_at = _FIRST_S + _APART_S * (seed % _TO_A_ROUND + dice.random())
    return banner, shows_at, shows_at + min(_SHORTEST_S + dice.expovariate(1 / _MEAN_MORE_S), _LONGEST_S)


def verdicts(round_seed: int, seeds: Iterable[int]) -> dict[int, Verdict]:
    played, parent, found = Round(round_seed), os.getpid(), dict[int, Verdict]()

    def branch(seed: int, _: Game) -> None:
        if os.getpid() != parent:
            return
        if child := os.fork():
            found[seed] = Verdict(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            return
        banner, shows_at, ends_at = fault(seed)
        played.lay(banner, shows_at, ends_at)
        played.at(ends_at, lambda _: played.controls.quit(Stop.TIME))

    for seed in seeds:
        played.at(last_s := fault(seed)[1], partial(branch, seed))
    played.at(last_s + _APART_S, lambda _: played.controls.quit(Stop.TIME) if os.getpid() == parent else None)
    played.play(last_s + 2 * _LONGEST_S)
    if os.getpid() != parent:
        os._exit(Verdict.PRESSED if played.has_misbehaved else Verdict.MISREAD * bool(played.open_cells))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.covers", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--count", type=int, default=10_000)
    arguments, totals = parser.parse_args(), Counter[str]()
    cv2.setNumThreads(0)  # A fork has no other threads.
    seeds = range(arguments.first, arguments.first + arguments.count)
    for round_seed, its_seeds in groupby(seeds, lambda seed: seed // _TO_A_ROUND):
        found = verdicts(round_seed, its_seeds)
        totals.update(verdict.name.lower() for verdict in found.values())
        print(dict(totals), {seed: each.name for seed, each in found.items() if each} or "", flush=True)
    return int(bool(totals["pressed"] or totals["crashed"]))


if __name__ == "__main__":
    sys.exit(main())
