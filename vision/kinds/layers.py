"""A small network's guess at each cell's layers, for any game. `python -m training.layers` trains it."""

import threading
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.images import Image
from vision.patches import AREA, SIDE, Floats, Indices, floats

MODEL_PATH = Path(__file__).with_name("layers.onnx")
OUTPUTS = ("layers", "coverage", "things", "settings")
VIEW_PX = 20
"""The side of a cell as the model sees it."""
SURELY_TWINS = 0.95
"""Below this, the model may take two kinds of one shape and near colours for one."""
_LOCK_BIAS = 0.9  # As log odds. Locks weigh four times in its training, which overstates their chance.

_one_at_a_time = threading.Lock()


class Content(IntEnum):
    NO_CELL = 0
    EMPTY = 1
    PIECE = 2
    BLOCKER = 3
    LOCKED = 4
    COVERED = 5
    IN_FLIGHT = 6


@dataclass(frozen=True)
class Guess:
    """Each array is shaped (rows, cols, ...)."""

    chances: Floats
    """Of each Content."""
    target_chances: Floats
    special_chances: Floats
    twin_chances: Floats
    """That it holds the same thing as each other cell, whatever lies under or over the two."""
    coverage: Floats
    """How much of each pixel of the patch is the piece's, where the cell holds one."""
    patches: Floats

    @property
    def contents(self) -> Indices:
        return np.asarray(self.chances.argmax(axis=2))

    @property
    def obstacles(self) -> int:
        return int(np.isin(self.contents, (Content.BLOCKER, Content.LOCKED)).sum())

    @property
    def flat_patches(self) -> Floats:
        return self.patches.reshape(-1, 3, AREA)

    @property
    def flat_coverage(self) -> Floats:
        return self.coverage.reshape(-1, AREA)

    @property
    def flat_twins(self) -> Floats:
        return self.twin_chances.reshape(self.target_chances.size, -1)

    def part(self, row: int, col: int, rows: int, cols: int) -> "Guess":
        place = np.s_[row : row + rows, col : col + cols]
        guess = Guess(*(getattr(self, field.name)[place] for field in fields(self)))
        return replace(guess, twin_chances=guess.twin_chances[:, :, *place])


def layers_of(picture: Image | Floats, rows: int, cols: int) -> Guess:
    """From a picture that is exactly those cells."""
    view = floats(
        cv2.resize(picture, (cols * VIEW_PX, rows * VIEW_PX), interpolation=cv2.INTER_AREA)[..., :3]
    )
    with _one_at_a_time:
        _model().setInput(np.ascontiguousarray(view.transpose(2, 0, 1)[None]) / 255 - 0.5)
        layers, coverage, twins = (floats(each[0]) for each in _model().forward(OUTPUTS[:3]))
    layers[Content.LOCKED] -= _LOCK_BIAS
    odds = np.exp(layers[:-2] - layers[:-2].max(axis=0)).transpose(1, 2, 0)
    # Its four channels are the pixels of each 2x2 block.
    coverage = (
        coverage.reshape(2, 2, rows, SIDE // 2, cols, SIDE // 2)
        .transpose(2, 4, 3, 0, 5, 1)
        .reshape(rows, cols, AREA)
    )
    small = floats(cv2.resize(view, None, fx=SIDE / VIEW_PX, fy=SIDE / VIEW_PX, interpolation=cv2.INTER_AREA))
    return Guess(
        odds / odds.sum(axis=2, keepdims=True),
        _chance(layers[-2]),
        _chance(layers[-1]),
        _chance(twins).reshape(rows, cols, rows, cols),
        _chance(coverage),
        small.reshape(rows, SIDE, cols, SIDE, 3).transpose(0, 2, 4, 1, 3).reshape(rows, cols, 3, AREA),
    )


def _chance(logits: Floats) -> Floats:
    return floats((1 + np.tanh(logits / 2)) / 2)


@cache
def _model() -> cv2.dnn.Net:
    # From bytes: OpenCV cannot open a Chinese path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(MODEL_PATH.read_bytes(), np.uint8))
