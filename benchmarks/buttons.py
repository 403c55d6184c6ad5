"""Whether a taught button is pressed on its own screen, and never on a costly look-alike."""

import argparse
import sys
from collections import Counter

from fixtures.dialogs import Dialog, Family
from swappilot.errors import BadInputError
from swappilot.profiles import Button, tiantian_profile
from swappilot.screens import read_screen, sight_button, with_button

_LOOK_ALIKES, _TWINS = 20, 5  # Of each taught screen.
_LEAST_PRESSED = 0.99


def is_pressed(button: Button, dialog: Dialog) -> tuple[bool, str | None]:
    sighting = sight_button(button, read_screen(dialog.drawn()[0]))
    return (sighting.may_be_pressed, sighting.objection) if sighting else (False, "no button")


def measure(seeds: range, is_held_out: bool, look_alikes: int = _LOOK_ALIKES) -> Counter[str]:
    """Prints each mistake. The twins of a screen that could not be taught count as not pressed."""
    tally = Counter[str]()
    for seed in seeds:
        family = Family(seed, is_held_out)
        picture, box = family.taught.drawn()
        tally["twins"] += _TWINS
        try:
            (button,) = with_button(tiantian_profile(), read_screen(picture), box).buttons
        except BadInputError as error:
            print(f"{seed}: not taught: {error}", flush=True)
            continue
        for twin in [family.twin() for _ in range(_TWINS)]:
            pressed, objection = is_pressed(button, twin)
            tally["twins pressed"] += pressed
            if not pressed:
                print(f"{seed}: not pressed, for {objection!r}: {twin}", flush=True)
        costly: dict[Dialog, None] = {}
        while len(costly) < look_alikes:
            costly[family.look_alike()] = None
        for dialog in costly:
            tally["look-alikes"] += 1
            if is_pressed(button, dialog)[0]:
                tally["look-alikes pressed"] += 1
                print(f"{seed}: PRESSED: {dialog}, taught on {family.taught}", flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.buttons", description=__doc__)
    parser.add_argument("--screens", type=int, default=50, help="taught ones, of each set")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--look-alikes", type=int, default=_LOOK_ALIKES, help="of each")
    parser.add_argument("--only", choices=("tuned", "held-out"))
    arguments, has_failed = parser.parse_args(), False
    for name in [arguments.only] if arguments.only else ["tuned", "held-out"]:
        seeds = range(arguments.first, arguments.first + arguments.screens)
        tally = measure(seeds, name == "held-out", arguments.look_alikes)
        print(
            f"{name}: {tally['look-alikes pressed']} of {tally['look-alikes']} look-alikes pressed, "
            f"and {tally['twins pressed']} of {tally['twins']} twins"
        )
        has_failed |= (
            tally["look-alikes pressed"] > 0 or tally["twins pressed"] < _LEAST_PRESSED * tally["twins"]
        )
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
