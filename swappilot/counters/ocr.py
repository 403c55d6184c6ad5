"""Text in pictures, by RapidOCR. It has a process of its own, where it takes no time from the hand."""

import importlib.util
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

from vision import Image

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0

SURE = 0.9
"""As a text's confidence."""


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
    return all(map(importlib.util.find_spec, ("rapidocr", "onnxruntime")))


class Ocr:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", "swappilot.counters"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is for the player.
            creationflags=_CREATION_FLAGS,
        )

    def read(self, picture: Image, is_one_line: bool = False) -> list[Text]:
        """Raises OSError once the process has gone."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((picture, is_one_line), self._process.stdin)
            self._process.stdin.flush()
            texts: list[Text] = pickle.load(self._process.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError) as error:
            raise OSError("the text reader has stopped") from error
        return texts

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass
