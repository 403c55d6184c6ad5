"""Pieces that look unlike the rest of their kind, as a selected one does."""

import numpy as np

from vision.patches import Flags, middle_value, squared_distances
from vision.read import Survey

_FAINTEST_MARK = 10  # As a root mean square over the cell. Parts a thin frame from compression noise.
_ODD = 2.5  # Times the usual distance to a twin, which a patterned backdrop raises.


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
