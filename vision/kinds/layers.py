"""A small model's guess at each cell's layers, for any game. `python -m training.layers` trains it."""

import threading
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.images import Image
from vision.patches import AREA, SIDE, Floats, Indices, floats

MODEL_PATH = Path(__file__).with_name("layers.onnx")
VIEW_PX = 20
"""The side of a cell as the model sees it."""

_one_at_a_time = threading.Lock()


class Content(IntEnum):
    NO_CELL = 0
    EMPTY = 1
    PIECE = 2
    BLOCKER = 3
    LOCKED = 4
    COVERED = 5


@dataclass(frozen=True)
class Guess:
    """Each array is shaped (rows, cols, ...)."""

    chances: Floats
    """Of each Content."""
    target_chances: Floats
    coverage: Floats
    """How much of each pixel of the patch is the piece's, where the cell holds one."""
    patches: Floats

    @property
    def contents(self) -> Indices:
        return np.asarray(self.chances.argmax(axis=2))

    @property
    def flat_patches(self) -> Floats:
        return self.patches.reshape(-1, 3, AREA)

    @property
    def flat_coverage(self) -> Floats:
        return self.coverage.reshape(-1, AREA)

    def part(self, row: int, col: int, rows: int, cols: int) -> "Guess":
        place = np.s_[row : row + rows, col : col + cols]
        return Guess(
            self.chances[place], self.target_chances[place], self.coverage[place], self.patches[place]
        )


def guess_layers(picture: Image | Floats, rows: int, cols: int) -> Guess:
    """From a picture that is exactly those cells."""
    view = floats(
        cv2.resize(picture, (cols * VIEW_PX, rows * VIEW_PX), interpolation=cv2.INTER_AREA)[..., :3]
    )
    with _one_at_a_time:
        _model().setInput(np.ascontiguousarray(view.transpose(2, 0, 1)[None]) / 255 - 0.5)
        layers, coverage = (floats(each[0]) for each in _model().forward(["layers", "coverage"]))
    odds = np.exp(layers[:-1] - layers[:-1].max(axis=0)).transpose(1, 2, 0)
    # Its four channels are the pixels of each 2x2 block.
    coverage = (
        coverage.reshape(2, 2, rows, SIDE // 2, cols, SIDE // 2)
        .transpose(2, 4, 3, 0, 5, 1)
        .reshape(rows, cols, AREA)
    )
    small = floats(cv2.resize(view, None, fx=SIDE / VIEW_PX, fy=SIDE / VIEW_PX, interpolation=cv2.INTER_AREA))
    patches = small.reshape(rows, SIDE, cols, SIDE, 3).transpose(0, 2, 4, 1, 3).reshape(rows, cols, 3, AREA)
    return Guess(odds / odds.sum(axis=2, keepdims=True), _chance(layers[-1]), _chance(coverage), patches)


def _chance(logits: Floats) -> Floats:
    return floats((1 + np.tanh(logits / 2)) / 2)


@cache
def _model() -> cv2.dnn.Net:
    # From bytes: OpenCV cannot open a Chinese path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(MODEL_PATH.read_bytes(), np.uint8))
