import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import solver
from solver import Board
from swappilot.errors import BadInputError, SwappilotError
from swappilot.files import read_start

if TYPE_CHECKING:
    from vision import Image

_MOST_PIPED_IMAGE_BYTES = 300_000_000


def run(arguments: Namespace) -> int:
    board, specials = _load(arguments.file)
    swaps = solver.ranked_swaps(board, arguments.strategy or solver.DEFAULT_STRATEGY, specials=specials)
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


def _load(name: str) -> tuple[Board, bool]:
    """The board, and whether the target game's rules apply to it."""
    is_piped, most = name == "-", solver.MAX_TEXT_BYTES + 1
    source = "standard input" if is_piped else name
    data = sys.stdin.buffer.read(most) if is_piped else read_start(Path(name), most)
    # Every image format has a zero byte in its heading; asking first spares plain text OpenCV's import.
    if b"\0" in data[:64]:
        import vision

        if vision.is_image(data[:64]):
            if is_piped:
                return _read(
                    vision.decode_image(data + sys.stdin.buffer.read(_MOST_PIPED_IMAGE_BYTES), source)
                )
            return _read(vision.load_image(Path(name)))
    try:
        board = Board.parse(solver.decode_text(data))
    except solver.BoardError as error:
        raise BadInputError(f"{source}{',' if str(error).startswith('line') else ':'} {error}") from None
    return board, bool(board.specials)


def _read(image: "Image") -> tuple[Board, bool]:
    from capture import Frame
    from swappilot.calibration import find
    from swappilot.cli.commands.read import NO_BOARD

    found = find(Frame.of_image(image))
    if found is None or not found.reading.is_board:
        raise SwappilotError(NO_BOARD)
    return found.reading.board, bool(found.reading.board.specials)
