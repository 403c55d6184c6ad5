"""From a board that was found, and perhaps corrected by the user, to a saved profile."""

from collections import Counter
from dataclasses import replace

import vision
from solver import UNKNOWN, Cell
from swappilot.calibration.finding import Found, game_of, is_tiantian
from swappilot.devices import ANDROID, binding_for
from swappilot.practice import TITLE as PRACTICE_TITLE
from swappilot.practice import Painter
from swappilot.profiles import (
    TIANTIAN,
    BoardPlace,
    CounterPlaces,
    Keeper,
    PlayChoices,
    Profile,
    Timing,
    WordedRules,
    kind_entries,
    tiantian_profile,
)
from vision import Grid, Palette


def calibrate(found: Found, keeper: Keeper, title: str = "", game: str | None = None) -> None:
    """A known game keeps its profile, with the user's choices."""
    with keeper.saving():
        _calibrate(found, keeper, title, game)


def reconsidered(found: Found) -> Found:
    """For a user who calibrates again: without play's targets, nor its blockers that show here as pieces."""
    if (profile := found.profile) is None:
        return found
    palette, image, grid = found.palette, found.frame.image, found.grid
    if profile.doubted_blockers:
        afresh = vision.read_board(image, grid, vision.learn_palette(image, grid)).board
        votes = Counter[str]()
        for cell, index in vision.match_kinds(image, grid, palette).items():
            votes[palette.kinds[index].letter] += 1 if afresh[cell].isalnum() else -1
        palette = profile.palette_with_pieces(frozenset(+votes))
    targets = palette.targets if "ground.targets" in profile.chosen else ()
    return replace(found, palette=replace(palette, targets=targets))


def _calibrate(found: Found, keeper: Keeper, title: str, game: str | None) -> None:
    frame, grid, palette = found.frame, found.grid, found.palette
    window, known = frame.window, game_of(found, keeper)
    is_practice = window is not None and window.title == PRACTICE_TITLE
    if is_practice and all(kind.role == "piece" for kind in palette.kinds):
        palette = _with_practice_specials(palette)
    on_screen = grid if window else grid.moved(frame.area.left, frame.area.top)
    kinds, place = kind_entries(palette), BoardPlace(rows=grid.rows, cols=grid.cols, region=on_screen.box)
    binding = binding_for(window, (frame.area.width, frame.area.height)) if window else None
    named = None if keeper.is_automatic or keeper.profile is None else _users_part_of(keeper.profile)
    profile = known.profile if known else named or Profile(board=place, kinds=kinds, hotkeys=keeper.keys)
    # A device is named each time, so the window that the game is also played in stays bound.
    if not (window and window.program == ANDROID):
        profile = profile.changed(window=binding, board=place)
    profile = profile.having_chosen(found.rules, palette, found.offered or palette)
    is_named_so = keeper.name == TIANTIAN and not keeper.is_automatic
    seems_tiantian = is_named_so or is_practice or is_tiantian(frame.image, grid)
    if game == TIANTIAN or (seems_tiantian and not known):
        usual = tiantian_profile()
        is_pace_set = "play.pace" in profile.chosen and game != TIANTIAN
        play = {"specials": True, "pace": (profile if is_pace_set else usual).play.pace}
        profile = profile.changed(play=profile.play.model_copy(update=play)).having_learned(
            timing=usual.timing
        )
    keeper.keep_calibration(profile, known, window.title if window else title)


def _users_part_of(profile: Profile) -> Profile:
    """For a named profile whose pieces do not show: the game has a new look, or is another."""
    pace = {"pace": profile.play.pace} if "play.pace" in profile.chosen else {}
    play = PlayChoices(strategy=profile.play.strategy).model_copy(update=pace)
    return profile.having_learned(timing=Timing(), rules=WordedRules(), counters=CounterPlaces()).changed(
        play=play
    )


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
