import itertools
import json
import sys
from argparse import Namespace

import vision
from capture import Frame, Rect
from solver import Layers
from swappilot.calibration import Found, find
from swappilot.cli.terminal import board_text, console
from swappilot.errors import BadInputError
from swappilot.profiles import store

NO_BOARD = "there is no board in this picture. If there is one, say where with `read --region` and `--size`."
_NONE_THERE = "no pieces are seen in that region. Check it against the picture, with `--overlay`."


def run(arguments: Namespace) -> int:
    profile = store.load(arguments.profile) if arguments.profile else None
    image = vision.load_image(arguments.picture)
    if arguments.overlay and arguments.overlay.exists() and arguments.overlay.samefile(arguments.picture):
        raise BadInputError("--overlay would replace the screenshot itself. Give it another name.")
    found = find(Frame.of_image(image), profile, arguments.region, arguments.size)
    if found and arguments.overlay:
        vision.save_png(arguments.overlay, vision.draw_overlay(image, found.grid, found.reading))
    is_board = found is not None and found.reading.is_board
    # Told where to look and what for, it shows what it could read there even when that is no board.
    shown = found if is_board or (profile and arguments.region) else None
    if arguments.json:
        box = shown.grid.box if shown and is_board else None
        layers = (shown.reading.board.layers if shown else Layers())._asdict()
        del layers["bombs"], layers["urgent"]  # Only play tells them.
        listed = {name: [[row + 1, col + 1] for row, col in sorted(cells)] for name, cells in layers.items()}
        print(json.dumps({"board": box, "cells": shown and shown.reading.board.cells, **listed}))
    elif shown:
        _print(shown)
    if found and is_board and not arguments.region:
        say_which_was_taken(found)
    if not is_board:
        cause = (
            "too much of this board is covered or unknown."
            if shown
            else _NONE_THERE
            if arguments.region
            else NO_BOARD
        )
        print(f"error: {cause}", file=sys.stderr)
    return 0 if is_board else 1


def say_which_was_taken(found: Found) -> None:
    """Where the picture holds a second board."""
    boards = itertools.islice(vision.find_boards(found.frame.image), 2)
    if other := next(
        (grid for grid in boards if not Rect(*grid.box).intersection(Rect(*found.grid.box))), None
    ):
        taken, passed_over = (",".join(map(str, grid.box)) for grid in (found.grid, other))
        print(
            f"There are two boards. This is the one at {taken}; for the other, give --region {passed_over}.",
            file=sys.stderr,
        )


def _print(found: Found) -> None:
    grid, board = found.grid, found.reading.board
    print(f"{grid.rows}x{grid.cols} at {','.join(map(str, grid.box))}")
    console().print(board_text(board, found.palette))
    names = {kind.letter: kind.name for kind in reversed(found.palette.kinds)}
    seen = sorted(set("".join(board.cells)) & names.keys())
    console().print(", ".join(f"{letter} {names[letter]}" for letter in seen))
    for name, cells in board.layers._asdict().items():
        if cells:
            print(f"{name}: {' '.join(f'({row + 1},{col + 1})' for row, col in sorted(cells))}")
