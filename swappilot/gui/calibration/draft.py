"""A calibration as it is being edited, with no window."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import vision
from solver import Cell
from swappilot.calibration import palette_for
from vision import Grid, Image, Palette, Reading

MIN_CELL_PX = 8
PULL_SNAP_CELLS = 0.3  # a pulled edge further than this from the board's was meant to be where it is


@dataclass(frozen=True, eq=False)
class Draft:
    """Every change gives a new draft, so that the old one can be gone back to."""

    image: Image
    grid: Grid | None
    palette: Palette
    rules: Mapping[str, str] = field(default_factory=dict)  # Only those that the user has set.

    @classmethod
    def of(cls, image: Image, grid: Grid | None, palette: Palette | None) -> "Draft":
        draft = cls(image, grid, palette or Palette(()))
        return draft if palette else draft.relearned()

    @cached_property
    def kinds(self) -> dict[Cell, int]:
        """Which of the palette's kinds each recognised cell is."""
        return vision.match_kinds(self.image, grid, self.palette) if (grid := self._readable) else {}

    @cached_property
    def reading(self) -> Reading | None:
        return vision.read_board(self.image, grid, self.palette) if (grid := self._readable) else None

    @property
    def is_board(self) -> bool:
        return self.reading is not None and self.reading.is_board

    @property
    def unread(self) -> int:
        return (
            len(self.reading.board.unread)
            if self.reading
            else self.grid.rows * self.grid.cols
            if self.grid
            else 0
        )

    def cell_at(self, x: float, y: float) -> Cell | None:
        if (grid := self.grid) is None:
            return None
        row, col = (y - grid.top) * grid.rows // grid.height, (x - grid.left) * grid.cols // grid.width
        return Cell(int(row), int(col)) if 0 <= row < grid.rows and 0 <= col < grid.cols else None

    def picture_of(self, cell: Cell) -> Image:
        assert self.grid is not None
        (x, y), grid = self.grid.centre(cell), self.grid
        width, height = grid.width // grid.cols, grid.height // grid.rows
        return Grid(x - width // 2, y - height // 2, width, height, 1, 1).crop(self.image)

    def with_palette(self, palette: Palette) -> "Draft":
        return replace(self, palette=palette)

    def relearned(self) -> "Draft":
        grid = self.grid
        return self.with_palette(palette_for(self.image, grid) if grid and _has_room(grid) else Palette(()))

    def with_grid(self, grid: Grid) -> "Draft":
        """The kinds, with what the user taught, are kept unless learning them anew reads the board better."""
        kept = replace(self, grid=grid)
        fresh = kept.relearned()
        was_left_unread = self.unread if self.is_board else 0
        is_better = fresh.is_board and (not kept.is_board or kept.unread > fresh.unread + was_left_unread)
        return fresh if is_better else kept

    def with_drawn(self, rough: Grid) -> "Draft":
        """A new box, snapped to the board in it, whose rows and columns may be other than `rough` has."""
        snapped = vision.snap_grid(self.image, rough.box) or self._snapped(rough)
        return self.with_grid(snapped or rough)

    def with_pulled(self, rough: Grid) -> "Draft":
        snapped, reach = self._snapped(rough), PULL_SNAP_CELLS * rough.width / rough.cols
        is_near = snapped and max(abs(a - b) for a, b in zip(snapped.box, rough.box, strict=True)) <= reach
        return self.with_grid(snapped if snapped and is_near else rough)

    def _snapped(self, rough: Grid) -> Grid | None:
        return vision.snap_grid(self.image, rough.box, (rough.rows, rough.cols)) if _has_room(rough) else None

    @property
    def _readable(self) -> Grid | None:
        return self.grid if self.grid and self.palette.kinds and _has_room(self.grid) else None


def _has_room(grid: Grid) -> bool:
    return min(grid.width / grid.cols, grid.height / grid.rows) >= MIN_CELL_PX
