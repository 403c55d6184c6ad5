"""A lattice of cells fitted to an image: its pitch, its phase and its extent."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver import MAX_SIDE
from vision.find.periods import Pyramid, edges_of
from vision.grid import Grid
from vision.kinds import Twins, find_twins
from vision.patches import AREA, SIDE, Flags, Floats, floats

_FINE = 20  # Pixels a cell while measuring.
_NO_PIECE_COST = 2.5
_STRAY = 0.2  # Parts the short row of an irregular board from a chance match or two.


@dataclass(frozen=True)
class Lattice:
    """Like a Grid, to a fraction of a pixel."""

    left: float
    top: float
    pitch_x: float
    pitch_y: float
    rows: int
    cols: int

    @classmethod
    def of(cls, grid: Grid) -> "Lattice":
        return cls(grid.left, grid.top, grid.width / grid.cols, grid.height / grid.rows, grid.rows, grid.cols)

    def grid(self) -> Grid:
        left, top = round(self.left), round(self.top)
        right, bottom = (
            round(self.left + self.cols * self.pitch_x),
            round(self.top + self.rows * self.pitch_y),
        )
        return Grid(left, top, right - left, bottom - top, self.rows, self.cols)

    def part(self, row: int, col: int, rows: int, cols: int) -> "Lattice":
        """The cells from this row and column on, which may lie outside."""
        left, top = self.left + col * self.pitch_x, self.top + row * self.pitch_y
        return replace(self, left=left, top=top, rows=rows, cols=cols)

    def offset_from(self, other: "Lattice") -> float:
        """The greatest distance between like edges, in cells."""
        dx, dy = (self.left - other.left) / self.pitch_x, (self.top - other.top) / self.pitch_y
        wider = self.cols - other.cols * other.pitch_x / self.pitch_x
        taller = self.rows - other.rows * other.pitch_y / self.pitch_y
        return max(abs(dx), abs(dy), abs(dx + wider), abs(dy + taller))

    def holds(self, x: float, y: float) -> bool:
        return (
            0 < (x - self.left) / self.pitch_x < self.cols and 0 < (y - self.top) / self.pitch_y < self.rows
        )

    def overlaps(self, other: "Lattice") -> bool:
        """Whether either has its middle in the other."""
        return any(
            one.holds(two.left + two.cols * two.pitch_x / 2, two.top + two.rows * two.pitch_y / 2)
            for one, two in ((self, other), (other, self))
        )

    def view(self, pyramid: Pyramid, side: int) -> Floats:
        steps = self.pitch_x / side, self.pitch_y / side
        return pyramid.view(self.left, self.top, *steps, self.cols * side, self.rows * side)

    def patches(self, pyramid: Pyramid) -> Floats:
        cells = self.view(pyramid, SIDE).reshape(self.rows, SIDE, self.cols, SIDE, 3)
        return cells.transpose(0, 2, 4, 1, 3).reshape(-1, 3, AREA)


def fit(pyramid: Pyramid, lattice: Lattice, slack: float) -> Lattice:
    """Correct the pitch by up to `slack` of itself, then move the cells onto the pieces."""
    lattice = refitted(pyramid, lattice, slack)
    view = lattice.view(pyramid, _FINE)
    across, down = _phase(view), _phase(view.transpose(1, 0, 2))
    return replace(
        lattice, left=lattice.left + across * lattice.pitch_x, top=lattice.top + down * lattice.pitch_y
    )


def on_seams(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """Moved so that its cells' edges mirror, as those of like blockers do. That may be half a cell off."""
    edges = (
        edges_of(lattice.view(pyramid, _FINE))
        .reshape(lattice.rows, _FINE, lattice.cols, _FINE)
        .mean(axis=(0, 2))
    )
    shifts = []
    for lines in (edges, edges.T):
        spectrum = np.fft.rfft(lines - lines.mean(axis=1, keepdims=True))
        # A line convolved with itself peaks at twice its axis of symmetry.
        axis = np.fft.irfft((spectrum * spectrum).sum(axis=0)).argmax() / 2
        shifts.append(float(((axis + 0.5) / _FINE + 0.25) % 0.5 - 0.25))
    return replace(
        lattice,
        left=lattice.left + shifts[0] * lattice.pitch_x,
        top=lattice.top + shifts[1] * lattice.pitch_y,
    )


def refitted(pyramid: Pyramid, lattice: Lattice, slack: float) -> Lattice:
    """With its pitch corrected by up to `slack` of itself, about the same middle."""
    edges = edges_of(lattice.view(pyramid, _FINE))
    edges -= floats(cv2.blur(edges, (_FINE, _FINE)))
    pitch_x = lattice.pitch_x * _stretch(edges, slack)
    pitch_y = lattice.pitch_y * _stretch(edges.T, slack)
    left = lattice.left + lattice.cols * (lattice.pitch_x - pitch_x) / 2
    top = lattice.top + lattice.rows * (lattice.pitch_y - pitch_y) / 2
    return Lattice(left, top, pitch_x, pitch_y, lattice.rows, lattice.cols)


def _stretch(edges: Floats, slack: float) -> float:
    """The true pitch along the rows over the assumed one: where the edges agree at every multiple."""
    width = edges.shape[1]
    spectrum = cv2.dft(np.pad(edges, ((0, 0), (0, width))), flags=cv2.DFT_ROWS | cv2.DFT_COMPLEX_OUTPUT)
    power = np.einsum("ijk,ijk->j", spectrum, spectrum)[: width + 1]
    finer = 8  # The correlation is interpolated, or whole pixels would attract the answer.
    agreement = np.fft.irfft(power, 2 * width * finer)[: width * finer]
    agreement /= np.linspace(1, 0, len(agreement), endpoint=False)
    stretches = np.arange(1 - slack, 1 + slack, 0.001)
    multiples = np.arange(1, max(2, int(0.65 * width / _FINE) + 1))
    lags = stretches[:, None] * multiples * _FINE * finer
    scores = np.interp(lags, np.arange(len(agreement)), agreement) @ (width / _FINE - multiples)
    return float(stretches[scores.argmax()])


def _phase(view: Floats) -> float:
    """How far along the rows, in cells, the pieces' middles are from the cells'.

    Take away what all cells share. What is left belongs to one piece, and so mirrors about its middle.
    """
    rows, cols = view.shape[0] // _FINE, view.shape[1] // _FINE
    cells = view.reshape(rows, _FINE, cols, _FINE, 3)
    own = cells - cells.mean(axis=(0, 2), keepdims=True)
    pairs = np.concatenate([own[:, :, :-1], own[:, :, 1:]], axis=3)
    samples = pairs.transpose(3, 0, 1, 2, 4).reshape(2 * _FINE, -1)
    products = samples @ samples.T
    # A root, so that thin ears and tips count towards a piece's extent.
    products = np.sign(products) * np.sqrt(abs(products))
    span = np.arange(_FINE)
    mirrored = np.array([products[start + span, start + span[::-1]].sum() for start in span])
    best = int(mirrored.argmax())
    before, peak, after = mirrored[best - 1], mirrored[best], mirrored[(best + 1) % _FINE]
    start = best + 0.5 * (after - before) / max(2 * peak - before - after, 1e-6)
    return float((start / _FINE + 0.5) % 1 - 0.5)


def widened(pyramid: Pyramid, lattice: Lattice, reach: int) -> tuple[Lattice, Flags]:
    """The lattice up to `reach` cells farther out, within the image; and which of its cells it had before."""
    height, width = pyramid.levels[0].shape[:2]
    # A cell may overhang the image by a third.
    first_row = max(-reach, int(np.ceil(-lattice.top / lattice.pitch_y - 0.35)))
    first_col = max(-reach, int(np.ceil(-lattice.left / lattice.pitch_x - 0.35)))
    end_row = min(lattice.rows + reach, int((height - lattice.top) / lattice.pitch_y + 0.35))
    end_col = min(lattice.cols + reach, int((width - lattice.left) / lattice.pitch_x + 0.35))
    if min(end_row - first_row, end_col - first_col) < 3:
        return lattice, np.zeros((lattice.rows, lattice.cols), bool)
    wide = lattice.part(first_row, first_col, end_row - first_row, end_col - first_col)
    core = np.zeros((wide.rows, wide.cols), bool)
    core[max(-first_row, 0) : lattice.rows - first_row, max(-first_col, 0) : lattice.cols - first_col] = True
    return wide, core


def grow(pyramid: Pyramid, lattice: Lattice, reach: int) -> Lattice | None:
    """The box round the pieces that adjoin the lattice's own, up to `reach` cells farther out."""
    wide, core = widened(pyramid, lattice, reach)
    if not core.any():
        return None
    patches = wide.patches(pyramid)
    # Only the crowded part says what a piece is: pictures beside a board have twins too.
    core = _crowded(_adjoining(patches, core))
    board = trimmed(wide, _adjoining(patches, core))
    return board if min(board.rows, board.cols) >= 3 and max(board.rows, board.cols) <= MAX_SIDE + 2 else None


def _adjoining(patches: Floats, core: Flags) -> Flags:
    pieces = find_twins(patches, core).pieces
    regions = cv2.connectedComponents(pieces.astype(np.uint8))[1]
    return np.isin(regions, np.flatnonzero(np.bincount(regions[pieces & core]) >= 2))


def _crowded(pieces: Flags) -> Flags:
    """The box that has the most pieces, when each other cell in it counts against it."""
    sums = np.pad(np.where(pieces, 1, -_NO_PIECE_COST).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    tops, bottoms = np.triu_indices(len(sums), 1)
    bands = sums[bottoms] - sums[tops]
    gains = bands - np.minimum.accumulate(bands, axis=1)
    band, right = np.unravel_index(gains.argmax(), gains.shape)
    box = np.zeros_like(pieces)
    box[tops[band] : bottoms[band], bands[band, : right + 1].argmin() : right] = True
    return box


def _span(pieces: Flags) -> tuple[int, int]:
    """From the first to past the last row that has more than stray pieces."""
    counts = pieces.sum(axis=1)
    full = np.flatnonzero(counts >= max(2, _STRAY * counts.max()))
    return (int(full[0]), int(full[-1]) + 1) if len(full) else (0, 0)


def trimmed(lattice: Lattice, pieces: Flags) -> Lattice:
    """Without the outer lines that hold next to none of these pieces."""
    (top, bottom), (left, right) = _span(pieces), _span(pieces.T)
    return lattice.part(top, left, bottom - top, right - left)


def judge(pyramid: Pyramid, lattice: Lattice) -> Twins:
    return find_twins(lattice.patches(pyramid), np.ones((lattice.rows, lattice.cols), bool))
