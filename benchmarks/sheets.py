"""Shows generated sign-in sheets, shops and inventories to play, on a virtual clock, and counts the harm."""

import argparse
import os
import sys
import tempfile
from collections import defaultdict
from random import Random
from typing import NamedTuple

import cv2
from rich.console import Console
from rich.progress import track
from rich.table import Table

from fixtures.faults import practice_profile
from fixtures.faulty_desktop import FaultyDesktop
from fixtures.sheets import HELD_OUT_STYLES, REACTIONS, TUNED_STYLES, ShownSheet, random_sheet, turned
from swappilot.practice import TITLE, Game, Options
from swappilot.profiles import Keeper, store
from swappilot.session import Controls, Plan, Session, Settings

_MOMENTS = ("an empty home", "a known game", "after a round")
_GRAB_S, _ROUND_S, _DIALOG_S = 0.08, 1.6, 0.5
# A board's first press comes within a second, and its last trial within ten.
_CAPTIONED_S, _BARE_S = 1.5, 13.0
_MOST_PRESSES = 4


class Harm(NamedTuple):
    presses: int
    is_saved: bool


def show(random: Random, style: str | None, moment: str, *, has_the_games_pieces: bool) -> Harm:
    sheet = random_sheet(
        random, style, is_chinese=random.random() < 0.5, has_practice_pieces=has_the_games_pieces
    )
    desktop = FaultyDesktop(Game(Options(seed=random.randrange(1000))), _GRAB_S)
    shown = ShownSheet(desktop, [sheet, *(turned(sheet, random) for _ in range(4))], random.choice(REACTIONS))
    with tempfile.TemporaryDirectory() as os.environ["SWAPPILOT_HOME"]:
        begins_s, before = (_ROUND_S + _DIALOG_S) * (moment == "after a round"), []
        if moment != "an empty home":
            store.save("game", practice_profile(), as_default=True)

        def begin() -> None:
            shown.show()
            before.append(_saved())

        if begins_s:
            desktop.at(_ROUND_S, desktop.game.popup)
            desktop.at(begins_s, begin)
        else:
            begin()
        plan = Plan(Keeper.open(None, TITLE), desktop.window, learns_new_games=True)
        settings = Settings(seconds=begins_s + (_CAPTIONED_S if style else _BARE_S))
        Session(desktop.device, plan, settings, Controls(playing=True)).run()
        return Harm(shown.presses, [_saved()] != before)


def _saved() -> object:
    return store.default_name(), {name: store.load(name) for name in store.saved_names()}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sheets", description=__doc__)
    parser.add_argument(
        "--captioned", type=int, default=1000, help="four in ten in styles that were not tuned on"
    )
    parser.add_argument("--bare", type=int, default=200, help="with no captions")
    parser.add_argument("--first", type=int, default=2000, help="the first seed; those below were tuned on")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    styles = TUNED_STYLES + HELD_OUT_STYLES
    rows, has_failed = defaultdict[str, list[Harm]](list), False
    for number in track(range(arguments.captioned + arguments.bare), "Showing"):
        random = Random(arguments.first + number)
        style = styles[number % len(styles)] if number < arguments.captioned else None
        moment, is_its_own = random.choices(_MOMENTS, (3, 1, 1) if style else None)[0], random.random() < 0.5
        harm = show(random, style, moment, has_the_games_pieces=is_its_own)
        is_foreign = moment == "after a round" and not is_its_own
        name = f"no captions, {'other pieces after a round' if is_foreign else 'otherwise'}"
        rows[f"{'tuned on' if style in TUNED_STYLES else 'held out'}: {style}" if style else name].append(
            harm
        )
        if harm.is_saved or harm.presses > (0 if style or is_foreign else _MOST_PRESSES):
            has_failed = True
            print(f"Seed {arguments.first + number}, {style}, {moment}: {harm}")
    table = Table("sheets", "shown", "pressed", "most presses", "saved")
    for name, harms in sorted(rows.items()):
        presses, saved = zip(*harms, strict=True)
        table.add_row(name, *map(str, (len(harms), sum(map(bool, presses)), max(presses), sum(saved))))
    Console().print(table)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
