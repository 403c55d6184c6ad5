import json
import sys
import time
from argparse import Namespace

import capture
import vision
from vision import Grid, Palette

from .. import store
from ..again import with_again_button
from ..calibration import Found, Snapshot, find_at_rest, locate, make_profile, palette_for
from ..errors import BadInputError, SwappilotError
from ..messages import BLACK_CAPTURE
from ..profile import Profile
from ..terminal import ask_which_window, board_text, console
from ..window_choice import bound_windows, describe, named_window

_RAISE_S = 0.3  # A window takes a moment to come to the front.


def run(arguments: Namespace) -> int:
    if arguments.window and arguments.image:
        raise BadInputError("give --window or --image, not both.")
    if arguments.again_button:
        return _teach_button(arguments)
    if arguments.profile:
        store.load_if_saved(arguments.profile)  # Refuse a file that we must not replace before any work.
    snapshot, grid, palette = _from_image(arguments) if arguments.image else _from_screen(arguments)
    title = snapshot.window.title if snapshot.window else arguments.image.stem if arguments.image else ""
    name = arguments.profile or store.name_for(title)
    profile = make_profile(snapshot, grid, palette, arguments.game, store.load_if_saved(name))
    path = store.save(name, profile, as_default=True)
    board = vision.read_board(snapshot.image, grid, palette).board
    if arguments.json:
        box = grid.moved(snapshot.area.left, snapshot.area.top).box
        print(json.dumps({"profile": str(path), "board": box, "cells": board.cells}))
        return 0
    console().print(board_text(board, palette))
    where = f" in {describe(snapshot.window)}" if snapshot.window else ""
    print(f"Found a {grid.rows}x{grid.cols} board{where}, and saved {path}")
    print(f"Now run `swappilot play`, and press {profile.hotkeys.start_pause} when a round begins.")
    return 0


def _from_image(arguments: Namespace) -> tuple[Snapshot, Grid, Palette]:
    snapshot = Snapshot.of_image(vision.load_image(arguments.image))
    return snapshot, *_settle(snapshot, _find(snapshot, arguments), arguments.yes)


def _from_screen(arguments: Namespace) -> tuple[Snapshot, Grid, Palette]:
    with capture.Screen() as screen, capture.open_desktop() as desktop:
        window = named_window(desktop, arguments.window, ask_which_window) if arguments.window else None
        if window:
            desktop.bring_to_front(window.handle)
            time.sleep(_RAISE_S)

        def take() -> Snapshot:
            return Snapshot.of_window(screen, desktop, window) if window else Snapshot.of_screen(screen)

        snapshot, found = find_at_rest(take, lambda snapshot: _find(snapshot, arguments))
        if found is None and capture.is_black(snapshot.image):
            raise SwappilotError(BLACK_CAPTURE)
        grid, palette = _settle(snapshot, found, arguments.yes)
        if window is None:
            snapshot, grid = snapshot.narrowed_to(grid, desktop)
    return snapshot, grid, palette


def _find(snapshot: Snapshot, arguments: Namespace) -> Found | None:
    grid = locate(snapshot, arguments.region, arguments.size)
    if grid is None:
        return None
    palette = palette_for(snapshot.image, grid)
    return (grid, palette) if vision.read_board(snapshot.image, grid, palette).is_board else None


def _settle(snapshot: Snapshot, found: Found | None, asks_nothing: bool) -> Found:
    if asks_nothing:
        if found is None:
            raise SwappilotError(
                "no board was found. Calibrate while a round shows and nothing covers it, "
                "or give --region and --size, or leave out --yes and draw a box."
            )
        return found
    _require_display()
    from ..gui.calibration import edit_calibration

    edited = edit_calibration(snapshot.image, *(found or (None, None)))
    if edited is None:
        raise SwappilotError("calibration was cancelled, and nothing was saved.")
    return edited


def _teach_button(arguments: Namespace) -> int:
    name = arguments.profile or store.default_name()
    if name is None:
        raise BadInputError("there is no profile to teach the button to. Run `swappilot calibrate` first.")
    profile = store.load(name)
    snapshot = (
        Snapshot.of_image(vision.load_image(arguments.image))
        if arguments.image
        else _window_of(profile, arguments)
    )
    if arguments.region:
        left, top, width, height = arguments.region
        box = (left - snapshot.area.left, top - snapshot.area.top, width, height)
    elif arguments.yes:
        raise BadInputError("with --yes, give the button's box with --region.")
    else:
        _require_display()
        from ..gui.pick_box import pick_box

        if (picked := pick_box(snapshot.image)) is None:
            raise SwappilotError("teaching was cancelled, and nothing was saved.")
        box = picked
    path = store.save(name, with_again_button(profile, snapshot, box))
    print(f'"Play again" is saved in {path}. Use it with `swappilot play --rounds N`.', file=sys.stderr)
    if arguments.json:
        print(json.dumps({"profile": str(path)}))
    return 0


def _window_of(profile: Profile, arguments: Namespace) -> Snapshot:
    with capture.Screen() as screen, capture.open_desktop() as desktop:
        if arguments.window:
            window = named_window(desktop, arguments.window, ask_which_window)
        elif matches := bound_windows(profile.window, desktop.windows()) if profile.window else []:
            window = matches[0] if len(matches) == 1 else ask_which_window(matches)
        else:
            raise SwappilotError("the profile's window is not open. Open the game at the end of a round.")
        desktop.bring_to_front(window.handle)
        time.sleep(_RAISE_S)
        return Snapshot.of_window(screen, desktop, window)


def _require_display() -> None:
    if not capture.has_display():
        raise BadInputError(
            "there is no display to open the calibration window on. Add --yes to do without it."
        )
