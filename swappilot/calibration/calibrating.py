"""From a board that was found, and perhaps corrected by the user, to a saved profile."""

import vision
from solver import UNKNOWN, Cell
from swappilot.calibration.finding import Found, game_of, is_tiantian
from swappilot.devices import ANDROID, binding_for
from swappilot.practice import TITLE as PRACTICE_TITLE
from swappilot.practice import Painter
from swappilot.profiles import TIANTIAN, BoardPlace, Keeper, Known, Profile, kind_entries, tiantian_profile
from vision import Grid, Palette


def calibrate(
    found: Found, keeper: Keeper, title: str = "", game: str | None = None, discarded: Known | None = None
) -> None:
    """A known game keeps its profile, with the user's choices. A new one takes the place of `discarded`."""
    with keeper.lock:
        _calibrate(found, keeper, title, game, discarded)


def _calibrate(found: Found, keeper: Keeper, title: str, game: str | None, discarded: Known | None) -> None:
    frame, grid, palette = found.frame, found.grid, found.palette
    window, known = frame.window, game_of(found, keeper)
    is_practice = window is not None and window.title == PRACTICE_TITLE
    if is_practice and all(kind.role == "piece" for kind in palette.kinds):
        palette = _with_practice_specials(palette)
    on_screen = grid if window else grid.moved(frame.area.left, frame.area.top)
    kinds, place = kind_entries(palette), BoardPlace(rows=grid.rows, cols=grid.cols, region=on_screen.box)
    binding = binding_for(window, (frame.area.width, frame.area.height)) if window else None
    profile = known.profile if known else Profile(board=place, kinds=kinds, hotkeys=keeper.keys)
    # A device is named each time, so the window that the game is also played in stays bound.
    if not (window and window.program == ANDROID):
        profile = profile.changed(window=binding, board=place)
    profile = profile.with_palette(palette).changed(rules=found.rules or profile.rules)
    is_named_so = keeper.name == TIANTIAN and not keeper.is_automatic
    seems_tiantian = is_named_so or is_practice or is_tiantian(frame.image, grid)
    if game == TIANTIAN or (seems_tiantian and not known):
        profile = profile.changed(play=tiantian_profile().play, timing=tiantian_profile().timing)
    keeper.keep_calibration(profile, known or discarded, window.title if window else title)


def _with_practice_specials(palette: Palette) -> Palette:
    """Teach them by example, as a user would: a fresh board shows none."""
    painter = Painter()
    (picture, examples), grid = painter.specials_picture(), Grid(*painter.board_box, 7, 7)
    plain = vision.read_board(picture, grid, palette).board
    for spot, power, _ in examples:
        cell = Cell(*spot)
        if power != "blast":
            palette = palette.taught(picture, grid, cell, "cross" if power == "cross" else "shifter")
        elif plain[cell] != UNKNOWN:
            palette = palette.taught(picture, grid, cell, "blast", plain[cell])
    return palette
