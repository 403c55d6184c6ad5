"""The practice game's command line, and the way back from options to flags."""

import argparse
from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from swappilot.practice.options import Options

TITLE = "swappilot practice"
MIN_CELL_PX, MAX_CELL_PX = 16, 256


class Request(NamedTuple):
    """The game and the window that were asked for."""

    options: Options
    title: str = TITLE
    cell_px: int | None = None  # None: to suit the screen
    position: tuple[int, int] | None = None  # None: the middle of the screen
    child: bool = False


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse_flags(argv: Sequence[str] | None) -> Request:
    """Exits with status 2 and one message on a bad flag."""
    parser = argparse.ArgumentParser(
        prog="swappilot practice", usage="%(prog)s [options]", description="Open the practice game."
    )
    for option in fields(Options):
        flag, about, default = _flag(option.name), option.metadata["help"], option.default
        if isinstance(default, bool):
            parser.add_argument(flag, action="store_true", help=about)
        elif choices := option.metadata["choices"]:
            parser.add_argument(flag, choices=choices, default=default, help=f"{about} (default {default})")
        else:
            about += f" (default {default})" if default else ""
            number = int if isinstance(default, int) else float
            parser.add_argument(flag, type=number, default=default, metavar="N", help=about)
    parser.add_argument("--title", default=TITLE, help="the window's title")
    parser.add_argument(
        "--cell-px", type=int, metavar="N", help="a cell's side (default 64 at 100%% scaling)"
    )
    parser.add_argument("--position", type=int, nargs=2, metavar=("X", "Y"), help="where the window opens")
    parser.add_argument("--child", action="store_true", help="exit when standard input closes")
    given = parser.parse_args(argv)
    if given.cell_px is not None and not MIN_CELL_PX <= given.cell_px <= MAX_CELL_PX:
        parser.error(f"cell_px is {given.cell_px}, but must be from {MIN_CELL_PX} to {MAX_CELL_PX}")
    try:
        options = Options(**{option.name: getattr(given, option.name) for option in fields(Options)})
    except ValueError as error:
        parser.error(str(error))
    return Request(options, given.title, given.cell_px, given.position and tuple(given.position), given.child)


def to_flags(request: Request) -> list[str]:
    flags = [f"--title={request.title}"]
    for option in fields(Options):
        value = getattr(request.options, option.name)
        if value != option.default:
            flags.append(_flag(option.name) if value is True else f"{_flag(option.name)}={value}")
    if request.cell_px is not None:
        flags.append(f"--cell-px={request.cell_px}")
    if request.position is not None:
        flags += ["--position", *map(str, request.position)]
    return [*flags, "--child"] if request.child else flags
