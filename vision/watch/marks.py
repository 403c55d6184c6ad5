"""Pieces that look unlike the rest of their kind, as a selected one does, or one of another kind."""

import numpy as np

from vision.patches import Flags, Floats, in_threes, middle_value, squared_distances
from vision.read import Survey

_FAINTEST_MARK = 10  # As a root mean square over the cell. Parts a thin frame from compression noise.
_ODD = 2.5  # Times the usual distance to a twin, which a patterned backdrop raises.
_CLEARED_S = 1.5  # No game takes this long to clear a line.


def misnamed_pieces(survey: Survey, marked: Flags, still_s: Floats) -> Flags:
    """The marked ones in a line of three that the game leaves standing, as ice can turn blue to grey."""
    if not np.count_nonzero(marked):
        return marked
    # Three marked pieces in a line may be sparkling as they go.
    plain = survey.pieces & ~marked & (still_s >= _CLEARED_S)
    return marked & in_threes(np.where(marked | plain, survey.kinds, -1), plain)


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
