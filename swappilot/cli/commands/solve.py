import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import solver
from solver import Board, Rules
from swappilot.errors import BadInputError, SwappilotError
from swappilot.files import read_start

if TYPE_CHECKING:
    from vision import Image

_MOST_PIPED_IMAGE_BYTES = 300_000_000


def run(arguments: Namespace) -> int:
    board, rules = _load(arguments.file, arguments.profile)
    swaps = solver.ranked_swaps(board, arguments.strategy or solver.DEFAULT_STRATEGY, rules=rules)
    if arguments.json:
        print(json.dumps({"swaps": [[[row + 1, col + 1] for row, col in swap] for swap in swaps]}))
        return 0
    from swappilot.cli.terminal import board_text, console, move_text

    console().print(board_text(board, marked=swaps[0] if swaps else ()))
    for number, swap in enumerate(swaps, 1):
        print(f"{number:3}. {move_text(swap)}")
    if not swaps:
        print("No swap makes a line on this board.")
    return 0


def _load(name: str, profile: str | None) -> tuple[Board, Rules]:
    """The board, and its game's rules."""
    is_piped, most = name == "-", solver.MAX_TEXT_BYTES + 1
    source = "standard input" if is_piped else name
    data = sys.stdin.buffer.read(most) if is_piped else read_start(Path(name), most)
    # Asking first spares plain text OpenCV's import.
    if b"\0" in data[:64] or data.startswith(b"GIF8"):
        import vision

        if vision.is_image(data[:64]):
            if is_piped:
                data += sys.stdin.buffer.read(_MOST_PIPED_IMAGE_BYTES)
            return _read(
                vision.decode_image(data, source) if is_piped else vision.load_image(Path(name)), profile
            )
    if profile:
        raise BadInputError(f"{source} is no screenshot, and --profile is for reading one. Leave it out.")
    try:
        board = Board.parse(solver.decode_text(data))
    except solver.BoardError as error:
        raise BadInputError(f"{source}{',' if str(error).startswith('line') else ':'} {error}") from None
    return board, _rules_shown_by(board)


def _read(image: "Image", profile_name: str | None) -> tuple[Board, Rules]:
    from capture import Frame
    from swappilot.calibration import find
    from swappilot.cli.commands.read import NO_BOARD, say_which_was_taken
    from swappilot.profiles import store

    profile = store.load(profile_name) if profile_name else None
    found = find(Frame.of_image(image), profile)
    if found is None or not found.reading.is_board:
        raise SwappilotError(NO_BOARD)
    say_which_was_taken(found)
    if profile is None:
        return found.reading.board, _rules_shown_by(found.reading.board)
    return found.reading.board, profile.play.rules_with(profile.rules).believed()


def _rules_shown_by(board: Board) -> Rules:
    return solver.TARGET_RULES if board.specials else solver.PLAIN_RULES
