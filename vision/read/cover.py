"""Whether a survey shows a board that may be pressed: not a menu, nor covered, nor off its grid."""

from functools import partial

import cv2
import numpy as np

from vision.patches import SIDE, Flags, Floats, Indices, lengths, opponent
from vision.read.reader import Survey

DIMMEST = 0.7
"""Parts a night light or a dim screen from the veil behind a dialog."""
STILL_S = 0.036
"""An effect changes with every frame of a game that draws 30 a second; a dialog does not."""
_STANDING_S = 0.7  # Longer than any pause in a cascade.
_STRANGE = 0.45  # Cells' worth of unexplained pixels in a block. Parts a fall caught halfway from lettering.
_BLOCKS = ((2, 3), (3, 2))  # The smallest dialog, in cells.
_EDGES = (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1])


def brightness_of(light: Floats) -> float:
    blue, green, red = light[:, 0].tolist()
    return float(0.15 * blue + 0.5 * green + 0.35 * red)


def is_another_screen(survey: Survey, still_s: Floats) -> bool:
    """Whether too little is recognised, as on a menu or when the grid is off by a part of a cell."""
    cells = survey.holes.size - np.count_nonzero(survey.holes)
    pieces, still = survey.kinds[survey.pieces], still_s >= STILL_S
    if cells < 0.4 * survey.holes.size:
        return True
    if len(pieces) < 0.35 * cells:
        adrift = (survey.kinds < 0) & ~survey.things & ~survey.gaps & still
        is_standing = len(pieces) < 0.25 * cells and (still_s >= _STANDING_S).mean() > 0.9
        if adrift.sum() > 0.65 * cells or is_standing or survey.foreign.sum() > 0.55 * cells:
            return True
    if len(set(pieces.tolist())) < 2 and still.mean() > 0.9:
        return True
    return _has_block_of_one_kind(survey.kinds, survey.pieces & still)


def covered_cells(survey: Survey, still_s: Floats, sudden: Flags) -> Flags:
    """The cells of every block that something at rest lies over. `sudden` ones lost a piece in one frame."""
    unknown = (survey.kinds < 0) & (still_s >= STILL_S)
    covered = np.zeros(unknown.shape, bool)
    if np.count_nonzero(unknown) < 4 or np.count_nonzero(unknown & ~survey.gaps) < 2:
        return covered
    still, sudden = unknown & ~survey.things, unknown & sudden
    corners = survey.hidden_corners & still[..., None]
    crossings = corners[:-1, :-1, 3] * 1 + corners[:-1, 1:, 2] + corners[1:, :-1, 1] + corners[1:, 1:, 0]
    standing = still & (still_s >= _STANDING_S)
    for rows, cols in _BLOCKS:
        count = partial(_block_sums, rows=rows, cols=cols)
        if (count(unknown) >= 4).any():
            is_strange = count(survey.unexplained * unknown) > _STRANGE
            blocks = (count(still) >= 5) & (count(still & survey.foreign) >= 3)
            blocks |= is_strange & (_block_sums(crossings, rows - 1, cols - 1) >= 7)
            blocks |= is_strange & (count(sudden) >= 4) & (count(still) >= 2)
            blocks |= (count(standing) >= 5) & (count(standing & ~survey.gaps) >= 2)
            for row, col in np.argwhere(blocks).tolist():
                covered[row : row + rows, col : col + cols] = True
    return covered


def is_panel(survey: Survey, covered: Flags) -> bool:
    """In one picture nothing is seen to pass. A dialog then differs from an explosion by its plain areas."""
    cells = opponent(survey.patches[covered.ravel()]).reshape(-1, 3, SIDE, SIDE)
    steps = lengths((cells[..., 1:] - cells[..., :-1]).reshape(len(cells), 3, -1))
    return bool(covered.mean() > 0.45 or (steps < 3).mean() > 0.3)


def has_lost_an_edge(survey: Survey, still_s: Floats, has_jumped: bool) -> bool:
    """Whether an outer row or column holds no piece, as when the grid is off by whole cells."""
    empty = ~survey.pieces & (has_jumped | (still_s >= STILL_S))
    for edge in _EDGES:
        if all(empty[edge].tolist()) and survey.things[edge].mean() < 0.5:
            is_foreign = survey.foreign[edge].mean() > 0.7
            is_standing = still_s[edge].min() >= 2 * _STANDING_S and not survey.holes[edge].all()
            if has_jumped or is_foreign or is_standing:
                return True
    return False


def _has_block_of_one_kind(kinds: Indices, at_rest: Flags) -> bool:
    """Among plain tiles, a panel of a tile's colour reads as that tile. No board rests like that."""
    pairs = (kinds[1:] == kinds[:-1]) & at_rest[1:] & at_rest[:-1]
    squares = pairs[:, 1:] & pairs[:, :-1] & (kinds[1:, 1:] == kinds[1:, :-1])
    if np.count_nonzero(squares) < 2:
        return False
    return bool((squares[1:] & squares[:-1]).any() or (squares[:, 1:] & squares[:, :-1]).any())


def _block_sums(values: np.ndarray, rows: int, cols: int) -> np.ndarray:
    """The sum over each block of this size, by its top left cell."""
    sums = cv2.integral(values.astype(np.float32))
    return np.asarray(sums[rows:, cols:] - sums[:-rows, cols:] - sums[rows:, :-cols] + sums[:-rows, :-cols])
