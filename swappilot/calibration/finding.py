"""The board in one frame, and the game that it belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import vision
from capture import Frame, Rect
from solver import HOLE, UNKNOWN
from swappilot.calibration.captions import is_captioned
from swappilot.errors import BadInputError
from swappilot.profiles import Box, Keeper, Known, Profile, tiantian_profile
from vision import Grid, Image, Palette, Reading

Size = tuple[int, int]

# A board may overhang its picture by a few pixels. Past this share of its side, the region is a mistake.
_MOST_OVERHANG = 0.04
_LEAST_CELL_PX = 8
# A profile that reads this share of a board is that game's, and no other needs asking.
_SURELY_ITS_OWN, _BEYOND_CHANCE = 0.85, 20
_LEAST_OF_ITS_OWN = 0.5  # Of the pieces. Fewer may be another game's, of like colours.


@dataclass(frozen=True)
class Found:
    """A grid in a frame's pixels, with the kinds to read it by: `profile`'s, or learned from it."""

    frame: Frame
    grid: Grid
    palette: Palette
    profile: Profile | None = None
    rules: Mapping[str, str] = field(default_factory=dict)  # Those that the user has just set,
    offered: Palette | None = None  # and the palette before they edited it.

    @cached_property
    def reading(self) -> Reading:
        return vision.read_board(self.frame.image, self.grid, self.palette)

    @property
    def pieces(self) -> int:
        """How many are known."""
        return sum(symbol not in (HOLE, UNKNOWN) for row in self.reading.board.cells for symbol in row)

    @property
    def fit(self) -> float:
        """The share of its pieces that are known; 0 where they make no board."""
        return self.pieces / (self.pieces + len(self.reading.board.unread)) if self.reading.is_board else 0

    @property
    def is_sure(self) -> bool:
        """A few of another game's pieces may pass for a small level."""
        return self.fit >= _SURELY_ITS_OWN and self.pieces >= _BEYOND_CHANCE

    @property
    def is_captioned(self) -> bool:
        return is_captioned(self.frame.image, self.grid, self.reading.board)

    @property
    def is_a_level(self) -> bool:
        """Shaped, and on its true lattice. Where pieces are few, the blockers speak for that too."""
        board = self.reading.board
        known = self.pieces + len(board.layers.blockers)
        is_explained = self.reading.is_board and known >= _SURELY_ITS_OWN * (known + len(board.unread))
        return is_explained and any(HOLE in row for row in board.cells)


def find(
    frame: Frame, profile: Profile | None = None, region: Box | None = None, size: Size | None = None
) -> Found | None:
    """With a profile, the board that has its pieces. `region` is in the screen's pixels, and may be rough."""
    found = _pieces_on_a_grid(frame, profile, region, size)
    if (
        found
        and not size
        and (grid := vision.without_bars(frame.image, found.grid, found.palette)) != found.grid
    ):
        found = replace(
            found, grid=grid, palette=found.palette if profile else palette_for(frame.image, grid)
        )
    return None if found and found.is_captioned else found


def _pieces_on_a_grid(
    frame: Frame, profile: Profile | None, region: Box | None, size: Size | None
) -> Found | None:
    if profile is None:
        grid = _locate(frame, region, size)
        return Found(frame, grid, palette_for(frame.image, grid)) if grid else None
    palette = profile.palette
    if profile.grid and not (region or size):
        # A plain board is found as quickly, and more surely, by its twins.
        near = find_near(Found(frame, profile.grid, palette, profile))
        if near and near.is_a_level:
            return near
    grid = _locate(frame, region, size, palette)
    if grid is None and size is None and region is None:
        # A board in motion may be found only where it was before.
        grid = profile.grid if profile.grid and Found(frame, profile.grid, palette).fit else None
    elif grid is None and size is None:
        grid = _locate(frame, region, profile.size, palette)
    return Found(frame, grid, palette, profile) if grid else None


def find_near(found: Found) -> Found | None:
    """The whole level on that lattice, which may be larger or smaller than the grid."""
    grid = vision.find_board_near(found.frame.image, found.grid, found.palette)
    return replace(found, grid=vision.without_bars(found.frame.image, grid, found.palette)) if grid else None


def recognise(
    frame: Frame, keeper: Keeper, region: Box | None = None, size: Size | None = None
) -> Found | None:
    """The board, read by its game's profile if the keeper has one, so that what the user taught is kept."""
    own = find(frame, keeper.profile, region, size) if keeper.profile else None
    if own and own.is_sure:
        return own
    fresh = find(frame, None, region, size)
    if fresh is None or not fresh.fit:
        return own if own and own.fit else None
    if own and own.fit >= _SURELY_ITS_OWN and own.pieces >= _SURELY_ITS_OWN * fresh.pieces:
        return own
    known = game_of(fresh, keeper)
    return Found(frame, fresh.grid, known.profile.palette, known.profile) if known else fresh


def game_of(found: Found, keeper: Keeper) -> Known | None:
    def fit(profile: Profile) -> float:
        read = Found(found.frame, found.grid, profile.palette)
        return read.fit if read.pieces >= _LEAST_OF_ITS_OWN * found.pieces else 0

    return keeper.game_that_fits(fit)


def palette_for(image: Image, grid: Grid) -> Palette:
    """天天爱消除's own palette where that is the game; otherwise the kinds that this board shows."""
    return vision.tiantian_palette() if is_tiantian(image, grid) else vision.learn_palette(image, grid)


def is_tiantian(image: Image, grid: Grid) -> bool:
    return (grid.rows, grid.cols) == tiantian_profile().size and vision.looks_like_tiantian(image, grid)


def _locate(
    frame: Frame, region: Box | None, size: Size | None, palette: Palette | None = None
) -> Grid | None:
    if region is None:
        return vision.find_board(frame.image, size, palette)
    _check_region(region, size, frame.area)
    box = (region[0] - frame.area.left, region[1] - frame.area.top, region[2], region[3])
    # Where nothing snaps, a region with its size is still the user's word; the reading then judges it.
    return vision.snap_grid(frame.image, box, size) or (Grid(*box, *size) if size else None)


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
