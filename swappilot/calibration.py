"""From a picture with a board in it to a profile."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import vision
from capture import Desktop, FrameSource, Rect, Window
from solver import UNKNOWN, Cell
from vision import Grid, Image, Palette

from .errors import BadInputError, SwappilotError
from .practice import TITLE as PRACTICE_TITLE
from .practice import Painter
from .profile import (
    TIANTIAN,
    BoardPlace,
    Box,
    Profile,
    kind_entries,
    tiantian_profile,
)
from .window_choice import binding_for

Size = tuple[int, int]
Found = tuple[Grid, Palette]

# A board may overhang its picture by a few pixels. Past this share of its side, the region is a mistake.
_MOST_OVERHANG = 0.04
_LEAST_CELL_PX = 8
# Parts a board with a few odd pieces from one that is still filling.
_MOST_UNREAD = 0.15
# A board takes a moment to finish falling.
_BETWEEN_LOOKS_S, _LONGEST_WAIT_S = 0.15, 3.0


@dataclass(frozen=True)
class Snapshot:
    """A frozen picture. `area` is where it was on the screen, and `window` what it shows, if just one."""

    image: Image
    area: Rect
    window: Window | None = None

    @classmethod
    def of_image(cls, image: Image) -> "Snapshot":
        return cls(image, Rect(0, 0, image.shape[1], image.shape[0]))

    @classmethod
    def of_screen(cls, screen: FrameSource) -> "Snapshot":
        area = screen.bounds()
        return cls(screen.grab(area), area)

    @classmethod
    def of_window(cls, screen: FrameSource, desktop: Desktop, window: Window) -> "Snapshot":
        area = desktop.client_rect(window.handle)
        if area is None or not desktop.is_showing(window.handle):
            raise SwappilotError("the game's window is closed or minimised. Show it, and try again.")
        return cls(screen.grab(area), area, window)

    def narrowed_to(self, grid: Grid, desktop: Desktop) -> tuple["Snapshot", Grid]:
        """The part that is the window under the board, and the grid in that part's pixels."""
        x, y = self.area.left + grid.left + grid.width // 2, self.area.top + grid.top + grid.height // 2
        handle = desktop.window_at(x, y)
        window = next((window for window in desktop.windows() if window.handle == handle), None)
        client = desktop.client_rect(window.handle) if window else None
        if client is None:
            return self, grid
        left, top = client.left - self.area.left, client.top - self.area.top
        image = Grid(left, top, client.width, client.height, grid.rows, grid.cols).crop(self.image)
        return Snapshot(image, client, window), grid.moved(-left, -top)


def locate(
    snapshot: Snapshot, region: Box | None, size: Size | None, palette: Palette | None = None
) -> Grid | None:
    """The board's grid in the snapshot's pixels. `region` is in the screen's, and may be rough."""
    if region is None:
        return vision.find_board(snapshot.image, size, palette)
    _check_region(region, size, snapshot.area)
    box = (region[0] - snapshot.area.left, region[1] - snapshot.area.top, region[2], region[3])
    # Where nothing snaps, a region with its size is still the user's word; the reading then judges it.
    return vision.snap_grid(snapshot.image, box, size) or (Grid(*box, *size) if size else None)


def palette_for(image: Image, grid: Grid) -> Palette:
    """The target game's own palette where that is the game; otherwise the kinds that this board shows."""
    return vision.tiantian_palette() if _is_tiantian(image, grid) else vision.learn_palette(image, grid)


def is_at_rest(image: Image, later: Image, grid: Grid, palette: Palette) -> bool:
    """Whether two pictures taken a moment apart show one whole board, fit to be calibrated on."""
    before, after = (vision.read_board(each, grid, palette) for each in (image, later))
    pairs = list(zip("".join(before.board.cells), "".join(after.board.cells), strict=True))
    unread = sum(UNKNOWN in pair for pair in pairs)
    has_moved = any(one != other and UNKNOWN not in (one, other) for one, other in pairs)
    return before.is_board and after.is_board and not has_moved and unread <= _MOST_UNREAD * len(pairs)


def find_at_rest(
    take: Callable[[], Snapshot], find: Callable[[Snapshot], Found | None]
) -> tuple[Snapshot, Found | None]:
    """Kinds that are learned from falling pieces are wrong, so look until the board reads the same twice."""
    snapshot, deadline = take(), time.perf_counter() + _LONGEST_WAIT_S
    while True:
        found = find(snapshot)
        time.sleep(_BETWEEN_LOOKS_S)
        later = take()
        if later.area != snapshot.area:
            return snapshot, found
        is_final = (
            is_at_rest(snapshot.image, later.image, *found)
            if found
            else (later.image == snapshot.image).all()
        )
        if is_final or time.perf_counter() > deadline:
            return snapshot, found
        snapshot = later


def make_profile(
    snapshot: Snapshot, grid: Grid, palette: Palette, game: str | None = None, earlier: Profile | None = None
) -> Profile:
    """`earlier` is the profile that this replaces. What the user chose in it is kept."""
    window, area = snapshot.window, snapshot.area
    on_screen = grid if window else grid.moved(area.left, area.top)
    is_practice = window is not None and window.title == PRACTICE_TITLE
    profile = Profile(
        window=binding_for(window, (area.width, area.height)) if window else None,
        board=BoardPlace(rows=grid.rows, cols=grid.cols, region=on_screen.box),
        kinds=kind_entries(_with_practice_specials(palette) if is_practice else palette),
    )
    if game == TIANTIAN or is_practice or _is_tiantian(snapshot.image, grid):
        rules = tiantian_profile()
        profile = profile.changed(play=rules.play, timing=rules.timing)
    if earlier is None:
        return profile
    if game is None and _is_same_game(earlier, snapshot.image, grid):
        profile = profile.changed(play=earlier.play, timing=earlier.timing, again_button=earlier.again_button)
    return profile.changed(hotkeys=earlier.hotkeys)


def _with_practice_specials(palette: Palette) -> Palette:
    """Teach them by example, as a user would: a fresh board shows none."""
    painter = Painter()
    (picture, examples), grid = painter.specials_picture(), Grid(*painter.board_box, 7, 7)
    plain = vision.read_board(picture, grid, palette).board
    for spot, power, _ in examples:
        cell = Cell(*spot)
        if power != "blast":
            palette = palette.taught(picture, grid, cell, power)
        elif plain[cell] != UNKNOWN:
            palette = palette.taught(picture, grid, cell, power, plain[cell])
    return palette


def _is_same_game(profile: Profile, image: Image, grid: Grid) -> bool:
    return profile.size == (grid.rows, grid.cols) and vision.read_board(image, grid, profile.palette).is_board


def _is_tiantian(image: Image, grid: Grid) -> bool:
    return (grid.rows, grid.cols) == tiantian_profile().size and vision.looks_like_tiantian(image, grid)


def _check_region(region: Box, size: Size | None, area: Rect) -> None:
    wanted, typed = Rect(*region), ",".join(map(str, region))
    inside, least = area.intersection(wanted), 1 - _MOST_OVERHANG
    if inside is None or inside.width < least * wanted.width or inside.height < least * wanted.height:
        raise BadInputError(
            f"the region {typed} lies off the screen or picture, which is {','.join(map(str, area))}. "
            "Give left,top,width,height inside that, or leave --region out."
        )
    rows, cols = size or (4, 4)
    if wanted.width < _LEAST_CELL_PX * cols or wanted.height < _LEAST_CELL_PX * rows:
        raise BadInputError(
            f"the region {typed} is too small: a cell needs {_LEAST_CELL_PX} px. "
            "Give left,top,width,height of the whole board."
        )
