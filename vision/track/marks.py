"""Cells that look unlike the pieces they pass for: selected, of another kind, with an emblem, or faint."""

import numpy as np

from solver import Cell
from vision.patches import (
    MIDDLE,
    RING,
    Flags,
    Floats,
    floats,
    in_threes,
    lengths,
    middle_value,
    opponent,
    squared_distances,
)
from vision.read import Survey, cells_of

_FAINTEST_MARK = 10  # As a root mean square over the cell. Parts a thin frame from compression noise.
_ODD = 2.5  # Times the usual distance to a twin, which a patterned backdrop raises.
_CLEARED_S = 1.5  # No game takes this long to clear a line.
_OTHER_COLOUR = 30
_FAINTEST_THING = 0.35  # Parts an arrow in an empty cell from a piece in ice.
_LEAST_EMBLEM, _FEW = 0.4, 0.15  # As shares of pixels. A chain changes a third of the middle.
_SAME_PATTERN, _GRAIN = 0.7, 1000


def misnamed_pieces(survey: Survey, marked: Flags, still_s: Floats) -> Flags:
    """The marked ones in a line of three that the game leaves standing, as ice can turn blue to grey."""
    if not np.count_nonzero(marked):
        return marked
    # Three marked pieces in a line may be sparkling as they go.
    plain = survey.pieces & ~marked & (still_s >= _CLEARED_S)
    return marked & in_threes(np.where(marked | plain, survey.kinds, -1), plain)


def pieces_with_emblems(survey: Survey) -> Flags:
    """Those whose middle is another picture than their kind's, as a special's may be."""
    kinds, usual = np.where(survey.pieces & ~survey.locked, survey.kinds, -1).ravel(), survey.patches.copy()
    for kind in set(kinds.tolist()) - {-1}:
        if len(alike := survey.patches[kinds == kind]) > 2:
            usual[kinds == kind] = np.sort(alike, axis=0)[len(alike) // 2]
    change = survey.patches - usual
    differs = lengths(opponent(change)) > _OTHER_COLOUR
    found = differs[:, MIDDLE].mean(axis=1) >= _LEAST_EMBLEM
    if np.count_nonzero(found):
        # Stripes only whiten, and run out to the rim. Ice and glows leave the pattern.
        is_darker = (differs & (change.min(axis=1) < -_OTHER_COLOUR / 2))[:, MIDDLE].mean(axis=1) > _FEW
        found &= is_darker | (differs[:, RING].mean(axis=1) < _FEW)
        found &= _likeness(survey.patches, usual) < _SAME_PATTERN
    return np.asarray(found.reshape(survey.kinds.shape))


def faint_cells(survey: Survey) -> frozenset[Cell]:
    """Those that stand out from the backdrop far less than the pieces do."""
    contrasts = lengths(opponent(survey.patches) - survey.backdrops).mean(axis=1).reshape(survey.kinds.shape)
    usual = middle_value(contrasts[survey.pieces]) if np.count_nonzero(survey.pieces) else 0
    return cells_of(contrasts < _FAINTEST_THING * usual)


def marked_pieces(survey: Survey) -> Flags:
    """Blinking and special pieces are among them; only a change tells a selection."""
    marked = np.zeros_like(survey.pieces)
    rows = survey.patches[survey.pieces.ravel()].reshape(-1, survey.patches[0].size)
    if len(rows) > 1:
        apart = squared_distances(rows, rows)
        np.fill_diagonal(apart, np.inf)
        to_twin = np.sqrt(apart.min(axis=1) / rows.shape[1])
        marked[survey.pieces] = to_twin > max(_FAINTEST_MARK, _ODD * float(middle_value(to_twin)))
    return marked


def _likeness(patches: Floats, others: Floats) -> Floats:
    """The correlation of their middles, pair by pair. Two that are flat are alike."""
    middles = (opponent(each[..., MIDDLE]) for each in (patches, others))
    one, other = ((each - each.mean(axis=2, keepdims=True)).reshape(len(each), -1) for each in middles)
    shared, own, others_own = (
        np.vecdot(*pair) + _GRAIN for pair in ((one, other), (one, one), (other, other))
    )
    return floats(shared / np.sqrt(own * others_own))
