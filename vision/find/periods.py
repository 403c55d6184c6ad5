"""Places where an image's edges repeat both across and down: the first guesses at a board."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image
from vision.patches import Floats, floats

_LAGS = range(7, 16)  # At each level of the pyramid; the next level takes over at twice these.
_BLOCK = 8
_SPAN = 5  # In blocks: about the smallest board.
_MOST_OBLONG = 1.5
_FAINTEST = 0.12  # Parts a board's repeats from a photograph's.
_SEEDS_A_LEVEL = 14
_COLOURFUL = 10  # The mean change of colour over half a cell, from which a place is not ranked down.


@dataclass(frozen=True)
class Seed:
    """A point inside something periodic, and its periods, in image pixels."""

    x: float
    y: float
    pitch_x: float
    pitch_y: float
    strength: float


class Pyramid:
    """An image at full size, a half, a quarter and so on."""

    def __init__(self, image: Image) -> None:
        self.levels = [image]
        while min(self.levels[-1].shape[:2]) >= 48:
            height, width = self.levels[-1].shape[:2]
            even = self.levels[-1][: height // 2 * 2, : width // 2 * 2]
            half = cv2.resize(even, (width // 2, height // 2), interpolation=cv2.INTER_AREA)
            self.levels.append(np.asarray(half, np.uint8))

    def view(self, left: float, top: float, step_x: float, step_y: float, width: int, height: int) -> Floats:
        """BGR pixels that each span `step_x` by `step_y` of the image's, its edge repeated beyond it."""
        level = int(np.clip(np.log2(min(step_x, step_y)), 0, len(self.levels) - 1))
        # Sampled twice as finely and halved, so that twins agree whatever their place among the pixels.
        fine_x, fine_y, shrink = step_x / 2, step_y / 2, 2**level
        matrix = np.array([[fine_x, 0, left + fine_x / 2], [0, fine_y, top + fine_y / 2]]) / shrink
        matrix[:, 2] -= 0.5
        fine = cv2.warpAffine(
            self.levels[level],
            matrix,
            (2 * width, 2 * height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return floats(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA)[..., :3])


def edges_of(image: Image | Floats) -> Floats:
    """Edge strength, compressed so that a pale piece counts nearly as much as a bright one."""
    blue, green, red = cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _CROSS))[:3]
    return floats(np.sqrt(floats(cv2.max(cv2.max(blue, green), red))))


_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def find_seeds(pyramid: Pyramid) -> list[Seed]:
    """The likeliest first."""
    seeds = []
    # Cells under 14 px are not sought, nor under 28 px on a screen larger than 4K.
    first = 0 if pyramid.levels[0].shape[0] * pyramid.levels[0].shape[1] < 10**7 else 1
    for level, image in enumerate(pyramid.levels[first:], first):
        if min(image.shape[:2]) >= 8 * _LAGS[0]:
            seeds += _seeds_in(image, 2 ** (level + 1))
    return sorted(seeds, key=lambda seed: -seed.strength)


def _colourfulness(image: Image) -> Floats:
    """From 0 to 1, how much the hue varies from place to place. Tables and text are grey, boards seldom."""
    small = floats(cv2.resize(image, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_NEAREST))
    chroma = small[..., :2] - small[..., 1:3]
    change = abs(chroma - floats(cv2.blur(chroma, (3, 3))))
    return floats(np.minimum(floats(cv2.blur(change[..., 0] + change[..., 1], (9, 9))) / (2 * _COLOURFUL), 1))


def _features(image: Image) -> list[Floats]:
    """Two views at half size, either of which may show the lattice better: edges, and bright colour."""
    edges = floats(cv2.resize(edges_of(image), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    blue, green, red = cv2.split(cv2.resize(image, edges.shape[::-1], interpolation=cv2.INTER_AREA))[:3]
    vivid = floats(cv2.max(cv2.max(blue, green), red)) - floats(cv2.min(cv2.min(blue, green), red)) / 2
    return [floats(view - cv2.blur(view, (11, 11))) for view in (edges, vivid / 16)]


def _seeds_in(image: Image, shrink: int) -> list[Seed]:
    views = _features(image)
    across = np.max([_repeats(view) for view in views], axis=0)
    down = np.max([_repeats(np.ascontiguousarray(view.T)) for view in views], axis=0).transpose(0, 2, 1)
    lags = range(_LAGS[0] - 2, _LAGS[-1] + 4)
    pairs = [(x, y) for x in lags for y in lags if max(x, y) <= _MOST_OBLONG * min(x, y)]
    pairs = [(x, y) for x, y in pairs if _LAGS[0] <= (x * y) ** 0.5 < _LAGS[-1]]
    best = np.zeros(across.shape[1:], np.float32)
    choice = np.zeros(best.shape, np.intp)
    for index, (x, y) in enumerate(pairs):
        score = np.sqrt(across[x] * down[y]) * (min(x, y) / max(x, y)) ** 0.3
        choice[score > best] = index
        best = np.maximum(best, score)
    best *= (best > _FAINTEST) * (0.35 + 0.65 * cv2.resize(_colourfulness(image), best.shape[::-1]))
    seeds: list[Seed] = []
    while len(seeds) < _SEEDS_A_LEVEL and best.max() > 0.04:
        row, col = (int(at) for at in np.unravel_index(best.argmax(), best.shape))
        x, y = pairs[choice[row, col]]
        place = ((col + 0.5) * _BLOCK * shrink, (row + 0.5) * _BLOCK * shrink)
        seeds.append(Seed(*place, x * shrink, y * shrink, float(best[row, col])))
        # One wide table or page of text must not use up the seeds.
        alike = np.array([abs(x - other_x) <= 1 and abs(y - other_y) <= 1 for other_x, other_y in pairs])
        regions = cv2.connectedComponents((alike[choice] & (best > 0.6 * best[row, col])).astype(np.uint8))[1]
        best[regions == regions[row, col]] *= 0.5
        best[max(row - 3, 0) : row + 4, max(col - 3, 0) : col + 4] = 0
    return seeds


def _repeats(view: Floats) -> Floats:
    """For each lag and block, how much better the view agrees with itself that far across than nearer."""
    rows, cols = -(-view.shape[0] // _BLOCK), -(-view.shape[1] // _BLOCK)
    most = _LAGS[-1] + 4
    padded = np.pad(view, ((0, rows * _BLOCK - view.shape[0]), (most, most + cols * _BLOCK - view.shape[1])))

    def agreement(lag: int) -> Floats:
        start = most - lag // 2
        product = (
            padded[:, start : start + cols * _BLOCK] * padded[:, start + lag : start + lag + cols * _BLOCK]
        )
        blocks = cv2.resize(product, (cols, rows), interpolation=cv2.INTER_AREA)
        return floats(cv2.blur(blocks, (_SPAN, _SPAN), borderType=cv2.BORDER_CONSTANT))

    agreements = np.stack([agreement(lag) for lag in range(most + 1)])
    agreements /= agreements[0] + 0.15
    repeats = np.zeros_like(agreements)
    for lag in range(_LAGS[0] - 2, most):
        trough = agreements[2:lag].min(axis=0)
        is_peak = agreements[lag] >= np.maximum(agreements[lag - 1], agreements[lag + 1])
        repeats[lag] = (agreements[lag] - trough.clip(0)).clip(0) * is_peak
    return repeats
