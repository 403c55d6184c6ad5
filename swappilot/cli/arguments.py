"""The commands and their flags."""

import argparse
import math
import re
import unicodedata
from pathlib import Path
from typing import NoReturn

from solver import MAX_SIDE, MIN_SIDE, STRATEGIES
from swappilot.errors import BadInputError

_NUMBERS = re.compile(r"[-\d,，\s]+")
_LARGEST_PX = 100_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message.rstrip('.')}. See `{self.prog} --help`.")


def parse_region(text: str) -> tuple[int, int, int, int]:
    parts = re.split(r"[,;\s]+", unicodedata.normalize("NFKC", text).strip(" ()[],"))
    try:
        left, top, width, height = map(int, parts)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f'"{text}" is not left,top,width,height, such as 24,12,371,371'
        ) from None
    if min(width, height) <= 0 or max(abs(left), abs(top), width, height) > _LARGEST_PX:
        raise argparse.ArgumentTypeError(
            f'"{text}" needs a width and a height from 1 to {_LARGEST_PX} pixels'
        )
    return left, top, width, height


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*[xX×*,]\s*(\d{1,4})\s*", unicodedata.normalize("NFKC", text))
    if match is None or not all(MIN_SIDE <= int(side) <= MAX_SIDE for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f'"{text}" is not ROWSxCOLS from {MIN_SIDE} to {MAX_SIDE}, such as 7x7'
        )
    return int(match[1]), int(match[2])


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f'"{text}" is not a number of seconds above 0')
    return seconds


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 1')
    return int(text)


def _title(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("give some part of the window's title")
    return text


_FLAGS: dict[str, dict[str, object]] = {
    "--profile": {"metavar": "P", "help": "a profile's name, or a path ending in .toml"},
    "--window": {"metavar": "TITLE", "type": _title, "help": "any part of the game window's title"},
    "--device": {"metavar": "SERIAL", "help": "an Android device in place of a window: see `devices`"},
    "--image": {"metavar": "FILE", "type": Path, "help": "use a screenshot instead of the screen"},
    "--region": {"metavar": "L,T,W,H", "type": parse_region, "help": "roughly where the board is, in pixels"},
    "--size": {"metavar": "ROWSxCOLS", "type": parse_size, "help": "the board's size, such as 7x7"},
    "--overlay": {"metavar": "PNG", "type": Path, "help": "save the picture with the reading drawn on it"},
    "--game": {"choices": ("tiantian",), "help": "take on this game's rules, whatever its skin"},
    "--again-button": {
        "action": "store_true",
        "help": 'teach the "play again" button; --region is then its box',
    },
    "--button": {
        "metavar": "NAME",
        "help": 'teach one more button, such as "next"; --region is then its box',
    },
    "--means": {"choices": ("won", "lost", "out-of-lives"), "help": "with --button: what its screen means"},
    "--goal": {
        "metavar": "G",
        "help": "auto (targets, locks and blockers), pieces, or a kind's letter or name",
    },
    "--losses": {"metavar": "N", "type": _count, "help": "with --rounds: stop after N losses (default: 3)"},
    "--restart": {"action": "store_true", "help": "with --device: start a game again that crashes or hangs"},
    "--yes": {"action": "store_true", "help": "open no window and ask nothing"},
    "--now": {"action": "store_true", "help": "start without waiting for F8"},
    "--seconds": {"metavar": "N", "type": _seconds, "help": "stop after this long"},
    "--seed": {"metavar": "N", "type": int, "help": "decides the practice game's boards"},
    "--strategy": {"choices": STRATEGIES, "help": "how swaps are chosen (default: the strongest)"},
    "--pace": {"choices": ("careful", "fast"), "help": "fast goes on swapping while pieces fall"},
    "--dry-run": {"action": "store_true", "help": "show the best swap and leave the mouse alone"},
    "--record": {"metavar": "DIR", "type": Path, "help": "keep a record and a report in this folder"},
    "--rounds": {
        "metavar": "N",
        "type": _count,
        "help": "play N rounds, pressing taught buttons between them",
    },
    "--report": {"metavar": "FILE", "type": Path, "help": "also write a zip to send with a bug report"},
    "--json": {"action": "store_true", "help": "print one JSON object, for programs"},
    "file": {"metavar": "FILE", "help": "a text board, a screenshot, or - for standard input"},
    "picture": {"metavar": "IMAGE", "type": Path, "help": "a screenshot"},
    "folder": {"metavar": "DIR", "type": Path, "help": "a folder that `play --record` wrote"},
}

_COMMANDS = {
    "demo": ("watch it play the practice game", "--seconds --seed"),
    "play": (
        "play a game: F8 starts and pauses, F9 quits",
        "--profile --window --device --now --seconds --strategy --pace --dry-run --record --rounds --goal "
        "--losses --restart",
    ),
    "calibrate": (
        "find a game's board, and save a profile",
        "--window --device --image --region --size --game --profile --again-button --button --means --yes",
    ),
    "windows": ("list the open windows, emulators first", ""),
    "devices": ("list the Android phones and emulators", ""),
    "doctor": ("check this computer, and say what to fix", "--profile --device --report"),
    "read": ("print the board in a screenshot", "picture --profile --region --size --overlay"),
    "solve": ("list a board's swaps, best first", "file --strategy --profile"),
    "replay": ("run a record through the player again", "folder"),
}


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="swappilot", description="Plays match-3 games. With no command it opens the control panel."
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (purpose, flags) in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        for flag in [*flags.split(), "--json"]:
            command.add_argument(flag, **_FLAGS[flag])  # type: ignore[arg-type]
    commands.add_parser("practice", help="open the practice game, to play it yourself")
    arguments = parser.parse_args(_join_region(_command_first(words)))
    given = [flag for flag in ("window", "device", "image") if getattr(arguments, flag, None) is not None]
    if len(given) > 1:
        raise BadInputError(f"give --{given[0]} or --{given[1]}, not both.")
    arguments.command = "version" if arguments.version else arguments.command or "panel"
    return arguments


def _command_first(words: list[str]) -> list[str]:
    return [*words[1:], "--json"] if words[:1] == ["--json"] and len(words) > 1 else words


def _join_region(words: list[str]) -> list[str]:
    """argparse takes -1500,-200,640,640 for a flag, and a shell splits "24, 12, 371, 371" into words."""
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        if last == "--region" and _NUMBERS.fullmatch(word):
            joined[-1] = f"--region={word}"
        elif last.startswith("--region=") and _NUMBERS.fullmatch(word):
            joined[-1] = f"{last},{word}"
        else:
            joined.append(word)
    return joined
