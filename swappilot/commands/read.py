import json
import sys
from argparse import Namespace
from typing import NamedTuple

import vision
from vision import Grid, Image, Palette, Reading

from .. import store
from ..calibration import Size, Snapshot, locate, palette_for
from ..errors import BadInputError
from ..profile import Box, Profile
from ..terminal import board_text, console

NO_BOARD = "there is no board in this picture. If there is one, say where with `read --region` and `--size`."


class Found(NamedTuple):
    grid: Grid
    palette: Palette
    reading: Reading


def read_picture(
    image: Image, profile: Profile | None = None, region: Box | None = None, size: Size | None = None
) -> Found | None:
    snapshot = Snapshot.of_image(image)
    if profile is None:
        grid = locate(snapshot, region, size)
        return _read(image, grid, palette_for(image, grid)) if grid else None
    palette = profile.palette
    grid = locate(snapshot, region, size or profile.size, palette)
    if grid is None and size is None and region is None:
        # A later level may have another size; a board in motion may be found only where it was before.
        grid = locate(snapshot, None, None, palette) or _saved_place(image, profile)
    return _read(image, grid, palette) if grid else None


def run(arguments: Namespace) -> int:
    profile = store.load(arguments.profile) if arguments.profile else None
    image = vision.load_image(arguments.picture)
    if arguments.overlay and arguments.overlay.exists() and arguments.overlay.samefile(arguments.picture):
        raise BadInputError("--overlay would replace the screenshot itself. Give it another name.")
    found = read_picture(image, profile, arguments.region, arguments.size)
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


def _read(image: Image, grid: Grid, palette: Palette) -> Found:
    return Found(grid, palette, vision.read_board(image, grid, palette))


def _saved_place(image: Image, profile: Profile) -> Grid | None:
    grid = profile.grid
    return grid if grid and vision.read_board(image, grid, profile.palette).is_board else None


def _print(found: Found) -> None:
    grid, board = found.grid, found.reading.board
    print(f"{grid.rows}x{grid.cols} at {','.join(map(str, grid.box))}")
    console().print(board_text(board, found.palette))
    names = {kind.letter: kind.name for kind in reversed(found.palette.kinds)}
    seen = sorted(set("".join(board.cells)) & names.keys())
    console().print(", ".join(f"{letter} {names[letter]}" for letter in seen))
