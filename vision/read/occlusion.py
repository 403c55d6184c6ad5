"""Whether a survey shows a board that may be pressed: not a menu, nor covered, nor off its grid."""

from functools import partial

import cv2
import numpy as np

from vision.patches import SIDE, Flags, Floats, Indices, beside, lengths, middle_value, opponent
from vision.read.reader import Survey

DIMMEST = 0.7
"""Parts a night light or a dim screen from the veil behind a dialog."""
HANDFUL = 5
"""So many pieces make a board, where all else in it is accounted for."""
STILL_S = 0.036
"""An effect changes with every frame of a game that draws 30 a second; a dialog does not."""
OTHER_GROUND = 45
"""Parts a chequer, a shadow or a piece's own glow from a panel or a target."""
_LARGEST_TOAST = 0.3  # Of the board: two rows of seven.
_STANDING_S = 0.7  # Longer than any pause in a cascade.
_STRANGE = 0.45  # Cells' worth of unexplained pixels in a block. Parts a fall caught halfway from lettering.
_FEWEST_ASTRAY = 3  # Parts a row of buttons from the specials that a cleared line leaves.
_BLOCKS = ((2, 3), (3, 2))  # The smallest dialog, in cells.
_EDGES = (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1])


def is_another_screen(survey: Survey, still_s: Floats) -> bool:
    """Whether too little is recognised, as on a menu or when the grid is off by a part of a cell."""
    cells = np.count_nonzero(survey.pieces | survey.unknown)
    pieces, still = survey.kinds[survey.pieces], still_s >= STILL_S
    if cells < HANDFUL:
        return True
    if len(pieces) < 0.35 * cells:
        adrift = survey.unknown & ~survey.things & ~survey.gaps & still
        is_standing = len(pieces) < 0.25 * cells and (still_s >= _STANDING_S).mean() > 0.9
        if adrift.sum() > 0.65 * cells or is_standing or survey.foreign.sum() > 0.55 * cells:
            return True
    # Another game's pieces may pass for one or two of our kinds.
    is_well_known = len(pieces) >= max(2 * HANDFUL, 0.6 * cells) or survey.blockers.sum() >= 4 * HANDFUL
    if len(set(pieces.tolist())) < 3 - is_well_known and still.mean() > 0.9:
        return True
    return _has_block_of_one_kind(survey.kinds, survey.pieces & still)


def covered_cells(survey: Survey, still_s: Floats, sudden: Flags) -> Flags:
    """The cells of every block that something at rest lies over. `sudden` ones lost a piece in one frame."""
    unknown = survey.unknown & (still_s >= STILL_S)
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


def is_dialog(survey: Survey, covered: Flags) -> bool:
    """Beside a toast or a banner, the game may be listening."""
    return bool(
        np.count_nonzero(covered & survey.unknown)
        > _LARGEST_TOAST * np.count_nonzero(survey.pieces | survey.unknown)
    )


def has_lost_an_edge(survey: Survey) -> bool:
    """Whether an outer row or column holds no piece, as when the grid is off by whole cells."""
    strange = survey.unknown & ~survey.things
    return any(not survey.pieces[edge].any() and strange[edge].mean() > 0.5 for edge in _EDGES)


def beside_the_board(survey: Survey, has_held: Flags, still_s: Floats) -> Flags:
    """The outer lines where other things stand in most pieces' places, as boosters do when a board shifts."""
    found = np.zeros_like(has_held)
    lost = has_held & (survey.unknown | survey.gaps) & (still_s >= STILL_S)
    others = lost & ~survey.gaps  # A faint one passes for a gap.
    if np.count_nonzero(others) >= _FEWEST_ASTRAY:
        for edge in _EDGES:
            is_lost = lost[edge].sum() >= max(HANDFUL, 0.6 * has_held[edge].sum())
            found[edge] |= is_lost and others[edge].sum() >= _FEWEST_ASTRAY
    return found


def on_a_panel(survey: Survey) -> Flags:
    """Which pieces lie on a rare ground that runs on over an unknown cell beside them, as buttons do."""
    pieces, grounds = survey.pieces.ravel(), survey.grounds
    kinds = survey.kinds.ravel()[pieces]
    sharing = lengths(grounds - grounds[pieces, :, 0].T) < OTHER_GROUND
    is_rare = ((sharing & (survey.kinds.reshape(-1, 1) != kinds)).sum(axis=1) < 2) & pieces
    found = np.zeros(survey.pieces.shape, bool)
    strange = ~(survey.pieces | survey.gaps | survey.locked | survey.things)
    usual = np.median(grounds[pieces], axis=0) if pieces.any() else grounds[0]
    for at in np.flatnonzero(is_rare & beside(strange).ravel()).tolist():
        neighbours = (beside((np.arange(found.size) == at).reshape(found.shape)) & strange).ravel()
        runs_on = lengths(opponent(survey.patches[neighbours]) - grounds[at]) < OTHER_GROUND / 2
        # A button that fills its cell leaves little of the paper round it, mixed with its own rim.
        papers = middle_value(opponent(survey.patches[neighbours & survey.unknown.ravel()]))[..., None]
        is_nearer = (
            lengths(papers - grounds[at]) < 0.6 * lengths(usual - grounds[at : at + 1]) - OTHER_GROUND / 3
        )
        found.flat[at] = runs_on.mean(axis=1).max() > 0.3 or is_nearer.any()
    return found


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
