import json
import sys
from argparse import Namespace

import vision
from capture import Frame
from swappilot.calibration import Found, find
from swappilot.cli.terminal import board_text, console
from swappilot.errors import BadInputError
from swappilot.profiles import store

NO_BOARD = "there is no board in this picture. If there is one, say where with `read --region` and `--size`."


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
        print(json.dumps({"board": box, "cells": shown and shown.reading.board.cells}))
    elif shown:
        _print(shown)
    if not is_board:
        print(
            f"error: {'too much of this board is covered or unknown.' if shown else NO_BOARD}",
            file=sys.stderr,
        )
    return 0 if is_board else 1


def _print(found: Found) -> None:
    grid, board = found.grid, found.reading.board
    print(f"{grid.rows}x{grid.cols} at {','.join(map(str, grid.box))}")
    console().print(board_text(board, found.palette))
    names = {kind.letter: kind.name for kind in reversed(found.palette.kinds)}
    seen = sorted(set("".join(board.cells)) & names.keys())
    console().print(", ".join(f"{letter} {names[letter]}" for letter in seen))
