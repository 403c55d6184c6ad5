"""Finding the board in an image, unaided or from a roughly drawn box."""

from collections.abc import Iterator

import numpy as np

from solver import MAX_SIDE, MIN_SIDE, Cell
from vision.find.candidates import Candidate, candidates
from vision.find.extent import Extent, in_phase, level_round
from vision.find.lattice import Lattice, fit
from vision.find.periods import Pyramid, find_seeds
from vision.grid import Box, Grid
from vision.images import Image
from vision.kinds import Palette, matcher_for
from vision.patches import Floats, Indices, cut_patches
from vision.read import HANDFUL, SIDES, edge_of, survey_of

_EXACT = 0.1  # In cells. A box this near to the one found is as likely to be right.
_LEAST_KNOWN = 0.4  # Of the cells where pieces are expected. Parts a palette's own game from another.
_LEAST_KNOWN_IN_DOUBT = 0.7  # Where only the palette speaks for the lattice.


def find_board(
    image: Image, size: tuple[int, int] | None = None, palette: Palette | None = None
) -> Grid | None:
    """The likeliest board: of `size` rows and columns and with the pieces of `palette`, where given."""
    return next(find_boards(image, size, palette), None)


def find_boards(
    image: Image, size: tuple[int, int] | None = None, palette: Palette | None = None
) -> Iterator[Grid]:
    """Each board, the likeliest first. Later ones cost more to find."""
    pyramid, taken = Pyramid(image), list[Lattice]()
    for found in candidates(pyramid):
        lattice = found.lattice if size is None else _sized(pyramid, found.lattice, size)
        if lattice is None or any(each.overlaps(lattice) for each in taken):
            continue
        least_known = _LEAST_KNOWN if found.is_convincing else _LEAST_KNOWN_IN_DOUBT
        if (
            grid := _aligned(image, lattice, palette, least_known)
            if palette
            else found.is_convincing and lattice.grid()
        ):
            taken.append(lattice)
            yield grid


def find_board_near(image: Image, last: Grid, palette: Palette) -> Grid | None:
    """The level that lies on the same lattice as the last one did, or all but. It is quick."""
    pyramid = Pyramid(image)
    # A level of another width is centred too, and so lies half a cell off.
    lattice = in_phase(pyramid, Lattice.of(last), least=0.1)
    extent = level_round(pyramid, lattice, palette) if lattice else None
    return _aligned(image, extent.lattice, palette) if extent else None


def pieces_beyond(image: Image, grid: Grid, palette: Palette) -> frozenset[Cell]:
    """The cells just outside the grid that hold known pieces, as when a level has grown. It is very quick."""
    kinds = patches_beyond(image, grid, palette)[1]
    return frozenset(Cell(row - 1, col - 1) for row, col in np.argwhere(kinds >= 0).tolist())


def patches_beyond(image: Image, grid: Grid, palette: Palette) -> tuple[Floats, Indices]:
    """Those of the grid with one more cell on each side, and the kinds of the pieces in that rim."""
    wide = Lattice.of(grid).part(-1, -1, grid.rows + 2, grid.cols + 2).grid()
    patches = cut_patches(wide.crop(image), wide.rows, wide.cols)
    known = matcher_for(palette).match(patches).kinds
    is_piece = np.array([kind.role == "piece" for kind in palette.kinds] + [False])[known]
    kinds = np.where(is_piece, known, -1).reshape(wide.rows, -1)
    kinds[1:-1, 1:-1] = -1
    return patches, kinds


def without_bars(image: Image, grid: Grid, palette: Palette) -> Grid:
    """Less any outer row or column that is plainly a bar of buttons."""
    survey = survey_of(image, grid, palette)
    edges = (edge_of(survey, side, survey.pieces) for side in SIDES)
    top, right, bottom, left = (int(edge is not None and edge.is_a_bar) for edge in edges)
    rows, cols = grid.rows - top - bottom, grid.cols - left - right
    if (rows, cols) == (grid.rows, grid.cols) or min(rows, cols) < MIN_SIDE:
        return grid
    return fit(Pyramid(image), Lattice.of(grid).part(top, left, rows, cols), 0.03).grid()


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
            (_judged(pyramid, choice) for choice in choices if choice.offset_from(drawn) < 0.8),
            key=lambda found: found.score,
            default=None,
        )
        exact = _judged(pyramid, drawn)
        if best is None or best.lattice.offset_from(drawn) < _EXACT or best.score < 0.8 * exact.score:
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


def _judged(pyramid: Pyramid, lattice: Lattice) -> Candidate:
    """As a full board, or else as a level."""
    full = Candidate.full(pyramid, lattice)
    if full.is_convincing:
        return full
    level = Candidate.level(Extent.of(pyramid, lattice))
    return max(full, level, key=lambda found: found.score)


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


def _aligned(
    image: Image, lattice: Lattice, palette: Palette, least_known: float = _LEAST_KNOWN
) -> Grid | None:
    """The grid on which the palette's looks fit best, or None where they are another game's."""
    grid = lattice.grid()
    for _ in range(3):
        survey = survey_of(image, grid, palette)
        # Where none is known yet, the nearest looks still say which way to go.
        guides = survey.pieces if survey.pieces.sum() >= HANDFUL else survey.pieces | survey.unknown
        offset = np.median(survey.offsets[guides.ravel()], axis=0) if guides.any() else (0, 0)
        dx, dy = round(offset[0] * lattice.pitch_x), round(offset[1] * lattice.pitch_y)
        if dx == dy == 0:
            break
        grid = grid.moved(dx, dy)
    expected = (survey.pieces | survey.unknown).sum()
    return grid if survey.pieces.sum() >= max(HANDFUL, least_known * expected) else None
