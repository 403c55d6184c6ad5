"""How far a level reaches over a lattice, by the model's word on each cell: holes, islands and blockers."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from solver import MAX_SIDE, MIN_SIDE
from vision.find.lattice import Lattice, on_seams, refitted, widened
from vision.find.periods import Pyramid
from vision.kinds import (
    SURELY_TWINS,
    TWIN,
    VIEW_PX,
    Content,
    Guess,
    Palette,
    distances_apart,
    features,
    layers_of,
    matcher_for,
    pieces_apart,
)
from vision.patches import SIDE, Flags, Floats, X, floats, squared_distances

_REACH = 4  # In cells. An island may lie this far off.
_SURE = 0.75
_PIECES, _OBSTACLES = [Content.PIECE, Content.LOCKED], [Content.BLOCKER, Content.LOCKED]
_SQUARE, _OBLONG = 0.012, 0.12  # As logs of the one pitch over the other.
_FAR_BETTER = 0.7
_OFF_ITS_CELL = 3  # As a multiple of the distance to a twin.
_SAME_PIECE = 22  # Over a piece's middle, whatever its ground.


@dataclass(frozen=True)
class Extent:
    lattice: Lattice
    guess: Guess

    @classmethod
    def of(cls, pyramid: Pyramid, lattice: Lattice) -> "Extent":
        return cls(lattice, layers_of(lattice.view(pyramid, VIEW_PX), lattice.rows, lattice.cols))

    @cached_property
    def cell_chances(self) -> Floats:
        return floats(1 - self.guess.chances[..., Content.NO_CELL] - self.guess.chances[..., Content.COVERED])

    @cached_property
    def free(self) -> Flags:
        return np.asarray(self.guess.contents == Content.PIECE)

    @cached_property
    def pieces(self) -> Floats:
        """Every patch, with the free pieces on one ground."""
        return pieces_apart(self.guess.flat_patches, self.guess)


def in_phase(pyramid: Pyramid, lattice: Lattice, least: float = 0.4) -> Lattice | None:
    """The lattice, moved onto its cells, if that share of it has any."""
    best, most, seams = None, least, on_seams(pyramid, lattice)
    for down, across in ((0, 0), (0.5, 0.5), (0.5, 0), (0, 0.5)):
        moved = replace(seams, left=seams.left + across * seams.pitch_x, top=seams.top + down * seams.pitch_y)
        if (share := float(Extent.of(pyramid, moved).cell_chances.mean())) > most:
            best, most = moved, share
        if most > least + 0.35:
            break
    return best


def on_cells(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """The lattice itself, unless its seams lie a little off it and the model likes them better."""
    seams = on_seams(pyramid, lattice)
    if seams.offset_from(lattice) < 0.07:
        return lattice
    return max(
        lattice, seams, key=lambda each: Extent.of(pyramid, each).guess.chances[..., Content.PIECE].mean()
    )


def level_round(pyramid: Pyramid, lattice: Lattice, palette: Palette | None = None) -> Extent | None:
    """The whole level that these cells are in."""
    for _ in range(4):
        wide, core = widened(pyramid, lattice, _REACH)
        if not core.any():
            return None
        extent = Extent.of(pyramid, wide)
        cells = _joined(extent, core, palette)
        rows, cols = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
        if cells.sum() < MIN_SIDE**2 / 2 or max(np.ptp(rows), np.ptp(cols)) >= MAX_SIDE:
            return None
        place = int(rows[0]), int(cols[0]), int(np.ptp(rows)) + 1, int(np.ptp(cols)) + 1
        grown, found = wide.part(*place), extent.guess.part(*place)
        lattice = _centred(_squared(pyramid, refitted(pyramid, grown, 0.03)), found)
        if lattice.offset_from(grown) < 0.15 and _has_room(cells, pyramid, wide):
            break
    # A level may be a row or two deep, but a grid is not.
    lattice = replace(lattice, rows=max(lattice.rows, MIN_SIDE), cols=max(lattice.cols, MIN_SIDE))
    return Extent.of(pyramid, lattice)


def _squared(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """With square cells, if twins then agree far better. Bands of blockers mislead the pitch across them."""

    def misfit(each: Lattice) -> float:
        row_of, col_of = np.indices((each.rows, each.cols)).reshape(2, -1)
        is_apart = (row_of[:, None] != row_of) & (col_of[:, None] != col_of)
        return float(
            np.median(np.where(is_apart, distances_apart(each.patches(pyramid)), np.inf).min(axis=1))
        )

    if not _SQUARE < abs(np.log(lattice.pitch_x / lattice.pitch_y)) < _OBLONG:
        return lattice
    squares = [
        Lattice(
            lattice.left + (lattice.pitch_x - pitch) * lattice.cols / 2,
            lattice.top + (lattice.pitch_y - pitch) * lattice.rows / 2,
            pitch,
            pitch,
            lattice.rows,
            lattice.cols,
        )
        for pitch in (lattice.pitch_x, lattice.pitch_y)
    ]
    best = min(squares, key=misfit)
    return best if misfit(best) < _FAR_BETTER * misfit(lattice) else lattice


def _has_room(cells: Flags, pyramid: Pyramid, wide: Lattice) -> bool:
    """Whether on each side the search has gone well past these cells, or to the image's edge."""
    core = widened(pyramid, wide, 1)[1]
    sides = (
        (core[0], cells[:2]),
        (core[-1], cells[-2:]),
        (core[:, 0], cells[:, :2]),
        (core[:, -1], cells[:, -2:]),
    )
    return all(edge.any() or not margin.any() for edge, margin in sides)


def _centred(lattice: Lattice, guess: Guess) -> Lattice:
    """With the pieces in the middles of their cells. `fit` is misled by grounds shaded to one side."""
    coverage = guess.coverage[guess.contents == Content.PIECE].reshape(-1, SIDE, SIDE)
    if not len(coverage):
        return lattice
    # By extent, not by mass, or a triangle would seem to sit low.
    extents = (np.minimum(coverage.sum(axis=axis), 1.5).mean(axis=0) for axis in (1, 2))
    across, down = (float(each @ X[:SIDE] / (each.sum() + 1e-6)) for each in extents)
    return replace(
        lattice, left=lattice.left + across * lattice.pitch_x, top=lattice.top + down * lattice.pitch_y
    )


def _joined(extent: Extent, core: Flags, palette: Palette | None) -> Flags:
    """The cells that belong with those of the core. Counters, boosters and spouts beside a board do not."""
    cells, shape = extent.cell_chances > 0.5, core.shape
    regions = cv2.connectedComponents(cells.astype(np.uint8))[1]
    main = cells & np.isin(regions, np.flatnonzero(np.bincount(regions[cells & core], minlength=1) >= 3))
    points, free = features(extent.pieces), extent.free.ravel()
    same_piece = (squared_distances(points, points) < _SAME_PIECE**2) & free & free[:, None]
    alike = (distances_apart(extent.guess.flat_patches) < TWIN) | same_piece
    alike &= main.ravel()[:, None] | (extent.guess.flat_twins > SURELY_TWINS)
    row_of, col_of = np.indices(shape).reshape(2, -1)
    is_apart = (row_of[:, None] != row_of) & (col_of[:, None] != col_of)
    has_twin = (alike & is_apart & main.ravel()).any(axis=1).reshape(shape)
    chances = extent.guess.chances
    held = np.maximum(chances[..., _OBSTACLES].sum(axis=2), chances[..., Content.EMPTY])
    is_sure = np.maximum(chances[..., _PIECES].sum(axis=2) * extent.free, held) > _SURE
    # An island needs a twin on the mainland. A shore may instead be a row of like blockers, or a special.
    in_a_row = ((alike & main.ravel()).sum(axis=1) >= 3).reshape(shape) & ~extent.free
    vouched = cells & has_twin & (is_sure | extent.free) | main & in_a_row & is_sure
    vouched &= (extent.guess.contents != Content.BLOCKER) | _keep_to_the_lattice(extent.guess)
    if palette:  # A level with few pieces may have one of a kind.
        vouched |= main & is_sure & (matcher_for(palette).match(extent.pieces).kinds >= 0).reshape(shape)
    if not vouched.any():
        return np.asarray(vouched)
    rows, cols = np.flatnonzero(vouched.any(axis=1)), np.flatnonzero(vouched.any(axis=0))
    box = np.zeros_like(cells)
    box[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1] = True
    return np.asarray(cells & box)


def _keep_to_the_lattice(guess: Guess) -> Flags:
    """Far more like another cell than like themselves half a cell off, as a table or a page is not."""
    points, patches = features(guess.flat_patches), guess.flat_patches.reshape(-1, 3, SIDE, SIDE)
    shifted = features(np.roll(patches, (SIDE // 2,) * 2, axis=(2, 3)).reshape(guess.flat_patches.shape))
    apart = squared_distances(points, points)
    np.fill_diagonal(apart, np.inf)
    is_kept = ((points - shifted) ** 2).sum(axis=1) > _OFF_ITS_CELL**2 * apart.min(axis=1)
    return np.asarray(is_kept.reshape(guess.contents.shape))
