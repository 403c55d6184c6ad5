"""Pieces that look unlike the rest of their kind, as a selected one does, or one of another kind."""

import numpy as np

from vision.patches import (
    MIDDLE,
    RING,
    Flags,
    Floats,
    in_threes,
    lengths,
    middle_value,
    opponent,
    squared_distances,
)
from vision.read import Survey

_FAINTEST_MARK = 10  # As a root mean square over the cell. Parts a thin frame from compression noise.
_ODD = 2.5  # Times the usual distance to a twin, which a patterned backdrop raises.
_CLEARED_S = 1.5  # No game takes this long to clear a line.
_OTHER_COLOUR = 30
_LEAST_EMBLEM, _MOST_RIM = 0.5, 0.12  # Of the middle and of the rim. A chain changes a third of the middle.


def misnamed_pieces(survey: Survey, marked: Flags, still_s: Floats) -> Flags:
    """The marked ones in a line of three that the game leaves standing, as ice can turn blue to grey."""
    if not np.count_nonzero(marked):
        return marked
    # Three marked pieces in a line may be sparkling as they go.
    plain = survey.pieces & ~marked & (still_s >= _CLEARED_S)
    return marked & in_threes(np.where(marked | plain, survey.kinds, -1), plain)


def pieces_with_emblems(survey: Survey) -> Flags:
    """Those whose rim is their kind's and whose middle is another picture, as a special's may be."""
    kinds, usual = np.where(survey.pieces, survey.kinds, -1).ravel(), survey.patches.copy()
    for kind in set(kinds.tolist()) - {-1}:
        if len(alike := survey.patches[kinds == kind]) > 2:
            usual[kinds == kind] = np.sort(alike, axis=0)[len(alike) // 2]
    differs = lengths(opponent(survey.patches - usual)) > _OTHER_COLOUR
    found = (differs[:, MIDDLE].mean(axis=1) >= _LEAST_EMBLEM) & (differs[:, RING].mean(axis=1) <= _MOST_RIM)
    return np.asarray(found).reshape(survey.kinds.shape)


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
