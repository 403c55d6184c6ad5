"""Where a level's blockers and locks can turn up, going by those that it began with."""

import numpy as np

from vision.kinds import TWIN, distances_apart
from vision.patches import Flags, Floats
from vision.read import Survey

_FEWEST_LOCKS = 3  # The model may take a special's rays for a lock. A level has more than that, or none.
_A_CROWD = 4  # Of one look. Fewer may be things to bring down.
_MOST_MOBILE = 12  # Looks that are kept.


class Obstacles:
    """Its arrays are flat."""

    def __init__(self, first: Survey) -> None:
        patches, locked = first.patches, first.locked.ravel()
        blockers = (first.blockers & (first.kinds < 0)).ravel()
        self.has_locks = bool(locked.sum() >= _FEWEST_LOCKS)
        self._locks = patches[locked & self.has_locks]
        crowd = blockers & (((distances_apart(patches) < TWIN) & blockers).sum(axis=1) >= _A_CROWD)
        self._blockers, self._crowds = patches[blockers], patches[crowd]
        self._below = np.logical_or.accumulate(crowd.reshape(first.kinds.shape)).ravel()
        self._mobile = patches[:0]

    def may_be_locks(self, patches: Floats) -> Flags:
        return _are_like(patches, self._locks)

    def may_be_blockers(self, patches: Floats) -> Flags:
        return _are_like(patches, self._blockers)

    def fallen_blockers(self, patches: Floats) -> Flags:
        """One may fall, but it never comes in from above, as a piece does."""
        return self._below & _are_like(patches, self._crowds)

    def note_mobile(self, patches: Floats) -> None:
        """These pass for blockers, and have come in as pieces do."""
        self._mobile = np.concatenate([self._mobile, patches])[-_MOST_MOBILE:]

    def are_mobile(self, patches: Floats) -> Flags:
        return _are_like(patches, self._mobile)


def _are_like(patches: Floats, looks: Floats) -> Flags:
    """One of those looks, on whatever ground."""
    if not (count := len(looks)):
        return np.zeros(len(patches), bool)
    apart = distances_apart(np.concatenate([looks, patches]))[count:, :count]
    return np.asarray((apart < 2 * TWIN).any(axis=1))
