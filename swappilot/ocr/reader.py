"""Text in pictures, by RapidOCR's networks. In a process of their own, they take no time from the hand."""

import importlib.util
import math
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np

from swappilot import text_networks
from swappilot.errors import SwappilotError
from swappilot.text_networks import FINDER, READER, path_of
from vision import Image

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0

SURE = 0.9
"""As a text's confidence."""

# The settings that RapidOCR gives these networks.
_CORE, _LEGIBLE, _WIDENING, _THINNEST_CORE_PX = 0.3, 0.5, 0.8, 4
_STRIDE_PX, _LONGEST_SEARCHED_PX, _LINE_HEIGHT_PX = 32, 736, 48
_SHORTEST_LINE_PX = 160  # Half of its own, which reads as well in half the time.
# Each takes about 10 MB to run.
_MOST_PX_AT_ONCE, _LONGEST_LINE_PX = 80_000, 640
_GIVE_MEMORY_BACK = {"MALLOC_MMAP_THRESHOLD_": "32768"}  # Or glibc keeps some 50 MB of freed blocks.


class Text(NamedTuple):
    words: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float

    def holds_the_middle_of(self, other: "Text") -> bool:
        across, down = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= across < self.right and self.top <= down < self.bottom

    def moved(self, across: int, down: int) -> "Text":
        return self._replace(
            left=self.left + across, right=self.right + across, top=self.top + down, bottom=self.bottom + down
        )


def is_ocr_installed() -> bool:
    return bool(importlib.util.find_spec("onnxruntime") and path_of(FINDER) and path_of(READER))


class OcrError(SwappilotError):
    """Text cannot be read here."""


_turn = threading.Lock()


@cache
def _shared() -> "Ocr":
    return Ocr()


def warm_up() -> None:
    """Start loading the networks, without waiting for them."""
    if is_ocr_installed():
        with _turn:
            _shared()


def read_text(picture: Image, is_one_line: bool = False) -> list[Text]:
    """Any thread may call it, with a BGR picture. Raises OcrError where text cannot be read."""
    try:
        with _turn:
            return _shared().read(picture, is_one_line)
    except OSError as error:
        raise OcrError(str(error)) from error


class Ocr:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", text_networks.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _GIVE_MEMORY_BACK,
            start_new_session=True,  # Ctrl+C is for the player.
            creationflags=_CREATION_FLAGS,
        )

    def read(self, picture: Image, is_one_line: bool = False) -> list[Text]:
        """Raises OSError once the process has gone."""
        height, width = picture.shape[:2]
        texts = []
        for left, top, right, bottom in [(0, 0, width, height)] if is_one_line else self._boxes(picture):
            words, confidence = self._ask(READER, _as_a_line(picture[top:bottom, left:right]))
            if confidence >= _LEGIBLE:
                texts.append(Text(words, left, top, right, bottom, confidence))
        return texts

    def _boxes(self, picture: Image) -> Iterator[tuple[int, int, int, int]]:
        """The network marks each line's core, which is then widened to the whole."""
        size = np.array(picture.shape[1::-1])
        scale = min(1.0, _LONGEST_SEARCHED_PX / size.max())
        searched = (size * scale / _STRIDE_PX).round().clip(1).astype(int) * _STRIDE_PX
        chances = self._chances_of_text(cv2.resize(picture, searched.tolist()))
        cores = cv2.dilate((chances > _CORE).view(np.uint8), np.ones((2, 2), np.uint8))
        for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, wide, high = cv2.boundingRect(outline)
            core = chances[y : y + high, x : x + wide]
            if min(wide, high) < _THINNEST_CORE_PX or core.mean() < _LEGIBLE:
                continue
            margin = _WIDENING * (wide - 1) * (high - 1) / (wide + high - 2)
            corners = np.array([(x - margin, y - margin), (x + wide - 1 + margin, y + high - 1 + margin)])
            left, top, right, bottom = map(int, (corners * size / searched).round().clip(0, size).flat)
            yield left, top, right, bottom

    def _chances_of_text(self, picture: Any) -> Any:
        """A large picture goes in halves that overlap. Shrinking it would lose small numbers."""
        if picture.shape[0] * picture.shape[1] <= _MOST_PX_AT_ONCE:
            return self._ask(FINDER, picture)
        axis = int(picture.shape[1] > picture.shape[0])
        half = picture.shape[axis] // (2 * _STRIDE_PX) * _STRIDE_PX
        first = self._chances_of_text(np.split(picture, [half + _STRIDE_PX], axis)[0])
        second = self._chances_of_text(np.split(picture, [half - _STRIDE_PX], axis)[1])
        return np.concatenate(
            [np.split(first, [half], axis)[0], np.split(second, [_STRIDE_PX], axis)[1]], axis
        )

    def _ask(self, network: str, picture: Image) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((network, picture), self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError) as error:
            raise OSError("the text reader has stopped") from error

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass


def _as_a_line(picture: Image) -> Image:
    """As the network was trained: of one height, and filled out with grey."""
    width = min(math.ceil(_LINE_HEIGHT_PX * picture.shape[1] / picture.shape[0]), _LONGEST_LINE_PX)
    line = np.full((_LINE_HEIGHT_PX, max(width, _SHORTEST_LINE_PX), 3), 128, np.uint8)
    line[:, :width] = cv2.resize(picture, (width, _LINE_HEIGHT_PX))
    return line
