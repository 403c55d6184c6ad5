import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import capture
import vision
from capture import Frame, Rect, Window
from swappilot.calibration import Found, calibrate, find_at_rest, recognise, reconsidered
from swappilot.cli.terminal import ask_which_window, board_text, console
from swappilot.devices import Device, chosen_window, describe, open_android, open_desktop
from swappilot.errors import BadInputError, SwappilotError
from swappilot.profiles import PLAY_AGAIN, Keeper, Keys, Mark, Profile, WindowBinding
from swappilot.screens import Screen, read_screen, sight_button, with_button
from swappilot.session import State, Status, status_text
from swappilot.words import as_typed, printable


def run(arguments: Namespace) -> int:
    if arguments.again_button and arguments.button is not None:
        raise BadInputError("give --again-button or --button, not both.")
    if arguments.means and not (arguments.again_button or arguments.button):
        raise BadInputError("--means says what a button means. Give --button NAME too.")
    if arguments.again_button or arguments.button is not None:
        return _teach_button(arguments)
    keeper = Keeper.open(arguments.profile, "", may_be_new=True)
    found = _on_image(arguments, keeper) if arguments.image else _on_screen(arguments, keeper)
    calibrate(found, keeper, arguments.image.stem if arguments.image else "", arguments.game)
    frame, grid, board = found.frame, found.grid, found.reading.board
    if arguments.json:
        box = grid.moved(frame.area.left, frame.area.top).box
        print(json.dumps({"profile": str(keeper.path), "board": box, "cells": board.cells}))
        return 0
    console().print(board_text(board, found.palette))
    where = f" in {describe(frame.window)}" if frame.window else ""
    print(f"Found a {grid.rows}x{grid.cols} board{where}, and saved {keeper.path}")
    play = "play --device SERIAL" if arguments.device else "play"
    print(as_typed(f"Now run `swappilot {play}`, and press {keeper.keys.start_pause} when a round begins."))
    return 0


def _on_image(arguments: Namespace, keeper: Keeper) -> Found:
    frame = Frame.of_image(vision.load_image(arguments.image))
    return _accepted(frame, recognise(frame, keeper, arguments.region, arguments.size), arguments.yes)


def _on_screen(arguments: Namespace, keeper: Keeper) -> Found:
    with _game(arguments) as (device, window):
        find = partial(recognise, keeper=keeper, region=arguments.region, size=arguments.size)
        frame, found = find_at_rest(device, window, find)
        if found is None and capture.is_black(frame.image):
            raise SwappilotError(status_text(Status(State.BLACK), Keys()))
        found = _accepted(frame, found, arguments.yes)
        if window:
            return found
        frame, grid = device.narrowed(frame, found.grid)
        return replace(found, frame=frame, grid=grid)


def _accepted(frame: Frame, found: Found | None, asks_nothing: bool) -> Found:
    found = reconsidered(found) if found else None
    if asks_nothing:
        if found is None:
            raise SwappilotError(
                "no board was found. Calibrate while a round shows and nothing covers it, "
                "or give --region and --size, or leave out --yes and draw a box."
            )
        return found
    _require_display()
    from swappilot.gui.calibration import edit_calibration

    edited = edit_calibration(frame, found)
    if edited is None:
        raise SwappilotError("calibration was cancelled, and nothing was saved.")
    return edited


def _teach_button(arguments: Namespace) -> int:
    keeper = Keeper.open(arguments.profile)
    if keeper.profile is None:
        raise BadInputError("there is no profile to teach the button to. Run `swappilot calibrate` first.")
    image, name = arguments.image, PLAY_AGAIN if arguments.again_button else arguments.button
    if not name.strip():
        raise BadInputError('a button needs a name, such as "next".')
    means = Mark(arguments.means.replace("-", " ")) if arguments.means else None
    frame = Frame.of_image(vision.load_image(image)) if image else _window_of(keeper.profile, arguments)
    if keeper.profile.window is None and frame.window is None:
        raise BadInputError(
            "this profile has no window yet. Calibrate it on the game, then teach the button."
        )
    screen = read_screen(frame.image)
    box, marked = _taught_place(keeper.profile, name, screen)
    if arguments.region:
        left, top, width, height = arguments.region
        box = Rect(left - frame.area.left, top - frame.area.top, width, height)
    elif not arguments.yes:
        _require_display()
        from swappilot.gui.calibration import pick_button

        if (picked := pick_button(screen, None, name, means or marked)) is None:
            raise SwappilotError("teaching was cancelled, and nothing was saved.")
        (name, box, means), marked = picked, None
    if box is None:
        raise BadInputError("with --yes, give the button's box with --region.")
    taught = with_button(keeper.profile, screen, box, name, means or marked)
    # Another program may have taken its name meanwhile.
    saved = next(
        each for each in reversed(keeper.keep(taught).buttons) if each.is_same_as(taught.buttons[-1])
    )
    print(
        f'"{printable(saved.name)}" is saved in {keeper.path}.',
        as_typed("Use it with `swappilot play --rounds N`."),
        file=sys.stderr,
    )
    if arguments.json:
        print(json.dumps({"profile": str(keeper.path)}))
    return 0


def _taught_place(profile: Profile, name: str, screen: Screen) -> tuple[Rect | None, Mark | None]:
    """Where a button of that name shows that has no screen yet, and its mark."""
    for button in profile.buttons:
        if button.name == name and not button.screen and (sighting := sight_button(button, screen)):
            return sighting.place, button.means
    return None, None


def _window_of(profile: Profile, arguments: Namespace) -> Frame:
    with _game(arguments, profile.window) as (device, window):
        if window is None:
            raise SwappilotError("the profile's window is not open. Open the game at the end of a round.")
        return device.grab_whole(window)


@contextmanager
def _game(
    arguments: Namespace, binding: WindowBinding | None = None
) -> Iterator[tuple[Device, Window | None]]:
    if arguments.device is not None:
        with open_android(arguments.device) as device:
            yield device, device.desktop.foreground()
        return
    with open_desktop() as device:
        if window := chosen_window(device.desktop, arguments.window, binding, ask_which_window):
            device.raise_window(window)
        yield device, window


def _require_display() -> None:
    if not capture.has_display():
        raise BadInputError(
            "there is no display to open the calibration window on. Add --yes to do without it."
        )
