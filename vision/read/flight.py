"""Whether an unknown cell shows the game's own pieces on their way: sliding, falling or vanishing."""

import numpy as np

from vision.patches import AREA, SIDE, Flags, Floats, floats, lengths, warp

_STEPS = [step / SIDE for step in range(1 - SIDE, SIDE) if step]
_SHRUNK = (1, 0.85, 0.7, 0.55, 0.4)
_POSES = np.hstack(
    [warp(scale=scale) for scale in _SHRUNK] + [warp(dx=s) for s in _STEPS] + [warp(dy=s) for s in _STEPS]
)
_SAME_PIXEL = 42  # Wide, for edges that fall between two poses.
_SAME_SHAPE = 0.95  # As a cosine.


class Flight:
    """Every pose of some pieces. All colours are opponent ones, less the backdrop's."""

    def __init__(self, paint: Floats) -> None:
        count, poses = len(paint), _POSES.shape[1] // AREA
        moved = (paint @ _POSES).reshape(count, 3, poses, AREA).transpose(2, 0, 1, 3)
        self._paint = np.ascontiguousarray(moved).reshape(-1, 3, AREA)
        self._rows = self._paint.reshape(len(self._paint), -1)
        self._energy = lengths(self._paint) ** 2
        shrunk = self._rows[: len(_SHRUNK) * count]
        sizes = np.linalg.norm(shrunk, axis=1) + 1
        self._shrunk_shapes = np.ascontiguousarray(shrunk.T / sizes)
        self._whole_sizes = np.tile(sizes[:count], len(_SHRUNK))

    def unexplained(self, patches: Floats) -> Floats:
        """The part of each patch that is neither the backdrop nor one of two pieces."""
        left = lengths(patches) > _SAME_PIXEL
        weights = np.ones(left.shape, np.float32)
        for _ in range(2):
            gains = 2 * (patches * weights[:, None]).reshape(len(patches), -1) @ self._rows.T
            best = (gains - weights @ self._energy.T).argmax(axis=1)
            left &= lengths(patches - self._paint[best]) > _SAME_PIXEL
            weights = floats(left)
        return floats(left.mean(axis=1))

    def vanishing(self, patches: Floats) -> Flags:
        """Which patches hold one piece that has shrunk or faded where it stands."""
        rows = patches.reshape(len(patches), -1)
        sizes, along = np.sqrt(np.vecdot(rows, rows)) + 1, rows @ self._shrunk_shapes
        is_less = sizes < 0.9 * self._whole_sizes[along.argmax(axis=1)]
        return np.asarray(is_less & (along.max(axis=1) > _SAME_SHAPE * sizes))
