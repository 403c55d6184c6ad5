"""On a virtual clock: pace through effects and after stalls, and presses on banners."""

import argparse
import sys

from rich.console import Console
from rich.progress import track
from rich.table import Table

from fixtures.rough_rounds import EFFECTS, STALL_S, STALLS, Round, is_safe_under_a_banner

_BEGINS_S, _RECOVERS_S = 2.0, 5.0


def under(effect: str, seeds: range, seconds: float) -> tuple[int, float]:
    """The pieces cleared, and the share of gestures wasted."""
    rounds = [Round(seed) for seed in seeds]
    for each in rounds:
        each.at(_BEGINS_S, EFFECTS[effect])
    pieces = sum(each.play(_BEGINS_S + seconds, _BEGINS_S) for each in rounds)
    return pieces, sum(each.game.tally.wasted for each in rounds) / sum(
        each.game.tally.gestures for each in rounds
    )


def after(stall: str, seeds: range, seconds: float) -> tuple[int, float]:
    """The pieces cleared, and the longest hold that is saved."""
    rounds, from_s = [Round(seed) for seed in seeds], _BEGINS_S + STALL_S + _RECOVERS_S
    for each in rounds:
        each.at(_BEGINS_S, STALLS[stall][0])
        each.at(_BEGINS_S + STALL_S, STALLS[stall][1])
    pieces = sum(each.play(from_s + seconds, from_s) for each in rounds)
    return pieces, max(each.keeper.profile.timing.hold_s for each in rounds if each.keeper.profile)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.steadiness", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of each effect and stall")
    parser.add_argument("--seconds", type=float, default=30, help="counted in each round")
    parser.add_argument("--banners", type=int, default=300, help="seeded runs; it fails if any is unsafe")
    arguments = parser.parse_args()
    seeds, table = range(arguments.rounds), Table("", "Pieces", "Of the clean pace", "")
    clean = 0
    for name in track([*EFFECTS, *STALLS] if seeds else [], "Playing"):
        pieces, other = (under if name in EFFECTS else after)(name, seeds, arguments.seconds)
        clean = clean or pieces
        remark = f"{other:.1%} of gestures wasted" if name in EFFECTS else f"saved a hold of {other} s"
        table.add_row(name, str(pieces), f"{pieces / clean:.0%}", remark)
    unsafe = [seed for seed in track(range(arguments.banners), "Banners") if not is_safe_under_a_banner(seed)]
    Console(width=120).print(
        table, f"Unsafe under a banner: {len(unsafe)} of {arguments.banners} {unsafe or ''}"
    )
    return int(bool(unsafe))


if __name__ == "__main__":
    sys.exit(main())
