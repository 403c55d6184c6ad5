"""Finding the board in an image, unaided or from a roughly drawn box."""

from dataclasses import dataclass, replace

import numpy as np

from solver import MAX_SIDE, MIN_SIDE
from vision.find.lattice import Lattice, fit, grow, judge, trimmed
from vision.find.periods import Pyramid, Seed, find_seeds
from vision.grid import Box, Grid
from vision.images import Image
from vision.kinds import Palette, matcher_for
from vision.patches import cut_patches

_MOST_SEEDS = 60
_MOST_OCTAVES = 40  # Seeds that are tried at half and twice their pitch too, where nothing else is found.
_LEAST_PITCH_PX = 14
_LEAST_QUALITY = 0.3
_LEAST_FILLED = 0.55  # The part of its box that an irregular board fills.
_FEW_PIECES, _NEARLY_FULL = 20, 0.85  # So few twins, with strangers between them, occur among any icons.
_EXACT = 0.1  # In cells. A box this near to the one found is as likely to be right.


@dataclass(frozen=True)
class _Found:
    lattice: Lattice
    quality: float
    pieces: int

    @property
    def filled(self) -> float:
        return self.pieces / (self.lattice.rows * self.lattice.cols)

    @property
    def score(self) -> float:
        return float(self.quality * self.pieces**0.5 * self.filled**2)

    @property
    def is_convincing(self) -> bool:
        least_filled = _LEAST_FILLED if self.pieces > _FEW_PIECES else _NEARLY_FULL
        return self.filled >= least_filled and self.quality * self.filled >= _LEAST_QUALITY

    def explains(self, seed: Seed) -> bool:
        own = self.lattice
        inside = (
            0 < (seed.x - own.left) / own.pitch_x < own.cols
            and 0 < (seed.y - own.top) / own.pitch_y < own.rows
        )
        return inside and self.quality > 0.6 and self.filled > _NEARLY_FULL


def find_board(
    image: Image, size: tuple[int, int] | None = None, palette: Palette | None = None
) -> Grid | None:
    """The likeliest board: of `size` rows and columns and with the pieces of `palette`, where given."""
    pyramid = Pyramid(image)
    seeds = find_seeds(pyramid)
    for found in _boards(pyramid, seeds[:_MOST_SEEDS]) or _boards(pyramid, _octaves(seeds[:_MOST_OCTAVES])):
        lattice = found.lattice if size is None else _sized(pyramid, found.lattice, size)
        if lattice is None:
            continue
        grid = lattice.grid() if palette is None else _aligned(image, lattice, palette)
        if grid is not None:
            return grid
    return None


def snap_grid(image: Image, box: Box, size: tuple[int, int] | None = None) -> Grid | None:
    """The board whose edges are within about half a cell of the box's. An exact box stays where it is."""
    left, top, width, height = box
    shown_x = min(left + width, image.shape[1]) - max(left, 0)
    shown_y = min(top + height, image.shape[0]) - max(top, 0)
    if min(width, height) < 4 * MIN_SIDE or shown_x < 0.75 * width or shown_y < 0.75 * height:
        return None
    pyramid = Pyramid(image)
    fitted = []
    for rows, cols in [size] if size else _sizes_in(image, box):
        drawn = Lattice(left, top, width / cols, height / rows, rows, cols)
        near = fit(pyramid, fit(pyramid, drawn, 1.15 / min(rows, cols)), 0.03)
        # Half a cell off, the pieces on either side are equally near.
        shifts = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)]
        choices = [near.part(row, col, rows, cols) for row, col in shifts]
        best = max(
            (_judged(pyramid, choice) for choice in choices if _offset(choice, drawn) < 0.8),
            key=lambda found: found.score,
            default=None,
        )
        exact = _judged(pyramid, drawn)
        if best is None or _offset(best.lattice, drawn) < _EXACT or best.score < 0.8 * exact.score:
            best = exact
        fitted.append(best)
    # Less is asked than of a board found unaided: the user has said that it is here.
    fitted = [f for f in fitted if f.quality > 0.1 and f.filled >= 0.3]
    return max(fitted, key=lambda found: found.score).lattice.grid() if fitted else None


def _sizes_in(image: Image, box: Box) -> list[tuple[int, int]]:
    """The rows and columns that the periods in the box suggest."""
    pyramid = Pyramid(Grid(*box, 1, 1).crop(image))
    sizes = set()
    for seed in find_seeds(pyramid)[:4]:
        whole = Lattice(
            0, 0, seed.pitch_x, seed.pitch_y, round(box[3] / seed.pitch_y), round(box[2] / seed.pitch_x)
        )
        if min(whole.rows, whole.cols) >= 3 and max(whole.rows, whole.cols) <= MAX_SIDE + 3:
            near = fit(pyramid, whole, 0.1)
            rows, cols = box[3] / near.pitch_y, box[2] / near.pitch_x
            sizes |= {(r, c) for r in _counts_near(rows) for c in _counts_near(cols)}
    return sorted(sizes)


def _counts_near(cells: float) -> list[int]:
    return [count for count in range(MIN_SIDE, MAX_SIDE + 1) if abs(count - cells) < 1.1]


def _offset(first: Lattice, second: Lattice) -> float:
    """The greatest distance between like edges, in cells."""
    dx, dy = (first.left - second.left) / first.pitch_x, (first.top - second.top) / first.pitch_y
    wider = first.cols - second.cols * second.pitch_x / first.pitch_x
    taller = first.rows - second.rows * second.pitch_y / first.pitch_y
    return max(abs(dx), abs(dy), abs(dx + wider), abs(dy + taller))


def _judged(pyramid: Pyramid, lattice: Lattice) -> _Found:
    twins = judge(pyramid, lattice)
    return _Found(lattice, twins.quality, int(twins.pieces.sum()))


def _octaves(seeds: list[Seed]) -> list[Seed]:
    """A chequer repeats every second cell, and a symmetrical piece twice in one."""
    return [
        replace(seed, pitch_x=seed.pitch_x * factor, pitch_y=seed.pitch_y * factor)
        for seed in seeds
        for factor in (0.5, 2)
        if min(seed.pitch_x, seed.pitch_y) * factor >= _LEAST_PITCH_PX
    ]


def _boards(pyramid: Pyramid, seeds: list[Seed]) -> list[_Found]:
    boards: list[_Found] = []
    for seed in seeds:
        if not any(board.explains(seed) for board in boards) and (found := _board_at(pyramid, seed)):
            boards.append(found)
    return sorted(boards, key=lambda found: -found.score)


def _board_at(pyramid: Pyramid, seed: Seed) -> _Found | None:
    around = Lattice(
        seed.x - 2.5 * seed.pitch_x, seed.y - 2.5 * seed.pitch_y, seed.pitch_x, seed.pitch_y, 5, 5
    )
    lattice = fit(pyramid, around, 0.12)
    for _ in range(5):
        grown = grow(pyramid, lattice, 4)
        if grown is None:
            return None
        settled = _offset(grown, lattice) < 0.5
        lattice = fit(pyramid, grown, 0.04)
        if settled:
            break
    lattice = trimmed(lattice, judge(pyramid, lattice).pieces)
    if min(lattice.rows, lattice.cols) < MIN_SIDE or max(lattice.rows, lattice.cols) > MAX_SIDE:
        return None
    found = _judged(pyramid, lattice)
    return found if found.is_convincing else None


def _sized(pyramid: Pyramid, lattice: Lattice, size: tuple[int, int]) -> Lattice | None:
    """The lattice with the given size, where a line too many or too few is all that is wrong with it."""
    extra_rows, extra_cols = lattice.rows - size[0], lattice.cols - size[1]
    if abs(extra_rows) + abs(extra_cols) > 1:
        return None
    choices = [
        _judged(pyramid, lattice.part(row, col, *size)) for row in {0, extra_rows} for col in {0, extra_cols}
    ]
    best = max(choices, key=lambda found: found.pieces)
    return best.lattice if extra_rows + extra_cols >= 0 else None


def _aligned(image: Image, lattice: Lattice, palette: Palette) -> Grid | None:
    """The grid on which the palette's looks fit best, or None where they are another game's."""
    grid = lattice.grid()
    for _ in range(3):
        match = matcher_for(palette).match(cut_patches(grid.crop(image), grid.rows, grid.cols))
        offset = np.median(match.evidence.offsets, axis=0)
        dx, dy = round(offset[0] * lattice.pitch_x), round(offset[1] * lattice.pitch_y)
        if dx == dy == 0:
            break
        grid = grid.moved(dx, dy)
    return grid if (match.kinds >= 0).mean() >= 0.4 else None
