"""Whether pieces have fallen into the cells round a board, so that it may grow over them."""

import numpy as np

from vision.find import patches_beyond
from vision.grid import Grid
from vision.images import Image
from vision.kinds import Palette
from vision.patches import CORNERS, sizes
from vision.read import MATERIAL, SIDES

_SAME_GROUND = 10


class Surroundings:
    """Of one grid. It is shown the whole window now and then, too seldom to see a fall itself."""

    def __init__(self, grid: Grid) -> None:
        self.grid, count = grid, (grid.rows + 2) * (grid.cols + 2)
        self._patches: np.ndarray | None = None
        self._rested = np.full(count, -1)  # The kind that last lay in each cell,
        self._bare = np.full((count, 3), np.nan, np.float32)  # and its colour when it was an empty one.
        self._has_received = np.zeros(count, bool)

    def look(self, image: Image, palette: Palette) -> None:
        """One piece at rest after another has fallen in, and so has one in an empty cell of the board's."""
        patches, kinds = patches_beyond(image, self.grid, palette)
        kinds, grounds = kinds.ravel(), np.median(patches[:, :, CORNERS], axis=2)
        before, self._patches = self._patches, patches
        inner = self._shaped(grounds)[1:-1, 1:-1].reshape(-1, 3)
        is_bare = sizes(patches - grounds[..., None]) < MATERIAL
        is_bare &= (abs(grounds[:, None] - inner).max(axis=2) < _SAME_GROUND).any(axis=1)
        self._bare[is_bare] = grounds[is_bare]
        if before is not None:
            rests = (kinds >= 0) & (sizes(patches - before) < MATERIAL)
            was_bare = abs(grounds - self._bare).max(axis=1) < _SAME_GROUND
            self._has_received |= rests & (was_bare | (self._rested >= 0) & (kinds != self._rested))
            self._rested[rests] = kinds[rests]

    def still_show(self, image: Image, palette: Palette) -> bool:
        """Whether what lay like pieces round the board lies there yet, as it would not in another level."""
        kinds = patches_beyond(image, self.grid, palette)[1].ravel()
        return bool((kinds >= 0).any() and (kinds == self._rested)[kinds >= 0].all())

    @property
    def open_sides(self) -> list[bool]:
        """Top, right, bottom and left."""
        return [bool(np.rot90(self._shaped(self._has_received), side)[0].any()) for side in SIDES]

    def limited(self, grown: Grid) -> Grid:
        """Less the rows and columns that it has gained on a side where nothing has fallen."""
        old, across, down = self.grid, grown.width / grown.cols, grown.height / grown.rows
        gains = (
            (old.top - grown.top) / down,
            (grown.left + grown.width - old.left - old.width) / across,
            (grown.top + grown.height - old.top - old.height) / down,
            (old.left - grown.left) / across,
        )
        top, right, bottom, left = (
            0 if is_open else max(0, round(gain))
            for gain, is_open in zip(gains, self.open_sides, strict=True)
        )
        rows, cols = grown.rows - top - bottom, grown.cols - left - right
        if rows <= old.rows and cols <= old.cols:
            return old
        box = grown.left + left * across, grown.top + top * down, cols * across, rows * down
        return Grid(round(box[0]), round(box[1]), round(box[2]), round(box[3]), rows, cols)

    def _shaped(self, values: np.ndarray) -> np.ndarray:
        return values.reshape(self.grid.rows + 2, self.grid.cols + 2, *values.shape[1:])
