"""Which things are the same whatever they lie on, and which lie on the same ground."""

import numpy as np

from vision.kinds.ground import SAME_GROUND, grounds_of, on_ground
from vision.kinds.layers import Content, Guess
from vision.kinds.shapes import shows_backdrop
from vision.patches import CORNERS, Flags, Floats, floats, opponent, squared_distances, weighted_distances

SAME_INSIDE = 24
_SAME_OUTLINE = 0.85  # As a cosine.


class Clusters:
    """Of the cells that the model takes for free pieces, in reading order."""

    def __init__(self, patches: Floats, guess: Guess) -> None:
        self.free = guess.contents.ravel() == Content.PIECE
        self.patches, self.coverage = patches[self.free], guess.flat_coverage[self.free]
        self.grounds = grounds_of(self.patches, self.coverage)
        colours = opponent(self.grounds)[..., 0]
        self.grounds_apart = np.sqrt(squared_distances(colours, colours))
        self.insides_apart = _apart_within(self.patches, self.coverage)

    @property
    def shows_ground(self) -> bool:
        """False for tiles that fill their cells."""
        return bool(self.free.any()) and (
            shows_backdrop(self.patches) or bool(np.median(self.coverage[:, CORNERS]) < 0.3)
        )


def pieces_apart(patches: Floats, guess: Guess) -> Floats:
    """A board's patches with its pieces all on the commonest ground. Tiles are left alone."""
    if not (guess.contents == Content.PIECE).any() or not (clusters := Clusters(patches, guess)).shows_ground:
        return patches
    usual = clusters.grounds[clusters.grounds_apart.sum(axis=1).argmin()]
    even = on_ground(clusters.patches, clusters.coverage, usual)
    # A ground of the piece's colour misleads the model. Twins on other grounds outvote it.
    across = (clusters.insides_apart < SAME_INSIDE) & (clusters.grounds_apart > 1.5 * SAME_GROUND)
    for twins in linked(across | (clusters.insides_apart < SAME_INSIDE / 3)):
        if across[twins].any():
            shared = np.broadcast_to(
                np.quantile(clusters.coverage[twins], 0.3, axis=0), clusters.coverage[twins].shape
            )
            even[twins] = np.median(on_ground(clusters.patches[twins], floats(shared), usual), axis=0)
    result = patches.copy()
    result[clusters.free] = even
    return result


def linked(links: Flags) -> Flags:
    """A row for each group that the links join, however indirectly."""
    reach = floats(links | np.eye(len(links), dtype=bool))
    for _ in range(4):
        reach = floats(reach @ reach > 0)
    return np.asarray(reach[np.unique(reach.argmax(axis=1))] > 0)


def insides_apart(patches: Floats, coverage: Floats) -> Floats:
    """Between each two pieces, over what is surely both."""
    sure = coverage**6
    return weighted_distances(patches, sure, patches, sure)


def _apart_within(patches: Floats, coverage: Floats) -> Floats:
    """The same, but far if their outlines differ much."""
    shared = coverage @ coverage.T / np.sqrt(np.outer(*[np.vecdot(coverage, coverage)] * 2) + 1e-3)
    return floats(np.where(shared > _SAME_OUTLINE, insides_apart(patches, coverage), np.inf))
