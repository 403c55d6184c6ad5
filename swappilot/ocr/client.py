"""Asks the process that reads, and keeps one going. There, reading takes no time from the hand."""

import atexit
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from swappilot.errors import SwappilotError
from swappilot.ocr.networks import ONNXRUNTIME, OPENCV, is_ocr_installed
from swappilot.ocr.text import Text
from swappilot.words import tr
from vision import Image

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0

_ATTEMPTS = ((ONNXRUNTIME, 15.0), (ONNXRUNTIME, 60.0), (OPENCV, 60.0))
"""A runtime and the seconds to wait for it. What seemed a hang may have been a busy machine, and
onnxruntime crashes where Microsoft's C++ runtime is too old."""
_RETRY_AFTER_S = 30.0
_SAMPLE = "Score 49750"


class OcrError(SwappilotError):
    """Text cannot be read here."""


class _Answer(NamedTuple):
    texts: list[Text]
    runtime: str


def warm_up() -> None:
    """Start loading the networks, without waiting for them."""
    _ocr.warm_up()


def read_text(picture: Image, is_one_line: bool = False) -> list[Text]:
    """The lines in a BGR picture, from the top down. Any thread may call it. Raises OcrError."""
    return _ocr.read(picture[..., :3], is_one_line).texts if picture.size else []


def read_sample() -> str:
    """Read a picture whose text is known, and name the runtime that did. Raises OcrError."""
    picture = np.full((64, 288, 3), 255, np.uint8)
    cv2.putText(picture, _SAMPLE, (16, 44), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)
    texts, runtime = _ocr.read(picture, False)
    words = " ".join(text.words for text in sorted(texts, key=lambda text: text.left))
    if words.replace(" ", "") != _SAMPLE.replace(" ", ""):
        raise _failure(tr("it read {sample!r} as {words!r}").format(sample=_SAMPLE, words=words))
    return runtime


def _failure(cause: str) -> OcrError:
    if getattr(sys, "frozen", False):
        fix = tr("Unpack swappilot again, and see that no antivirus holds back its files.")
    else:
        fix = tr('Install the OCR networks: `pip install --force-reinstall --no-deps "rapidocr==3.10.*"`')
    return OcrError(tr("Text cannot be read: {cause}. {fix}").format(cause=cause.rstrip("."), fix=fix))


class _Process:
    def __init__(self, runtime: str) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 (`close` closes it.)
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "swappilot.ocr.server", runtime],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,  # Ctrl+C is for the player.
            creationflags=_CREATION_FLAGS,
        )

    def ask(self, picture: Image, is_one_line: bool, patience_s: float) -> _Answer:
        """Raises OSError, with the cause, if the process dies or hangs."""
        assert self._popen.stdin and self._popen.stdout
        watchdog = threading.Timer(patience_s, self.kill)
        watchdog.daemon = True
        began_at = time.perf_counter()
        watchdog.start()
        try:
            pickle.dump((picture, is_one_line), self._popen.stdin)
            self._popen.stdin.flush()
            return _Answer(*pickle.load(self._popen.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if time.perf_counter() - began_at >= patience_s:
                raise TimeoutError(tr("its process gives no answer")) from error
            raise ChildProcessError(self._last_words()) from error
        finally:
            watchdog.cancel()

    def _last_words(self) -> str:
        status = self._popen.wait()
        self._complaints.seek(0)
        lines = self._complaints.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else tr("its process ends with status {status}").format(status=status)

    def kill(self) -> None:
        self._popen.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._complaints, self._popen:
            pass


class _Ocr:
    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._process: _Process | None = None
        self._cause, self._retry_at = "", 0.0
        self._has_ended = False

    def warm_up(self) -> None:
        if self._turn.acquire(blocking=False):  # Or it is reading already.
            try:
                with suppress(OSError):  # The first reading will say why.
                    self._running(ONNXRUNTIME)
            finally:
                self._turn.release()

    def read(self, picture: Image, is_one_line: bool) -> _Answer:
        with self._turn:
            if time.perf_counter() < self._retry_at:
                raise _failure(self._cause)
            for runtime, patience_s in _ATTEMPTS:
                try:
                    return self._running(runtime).ask(picture, is_one_line, patience_s)
                except OSError as error:
                    self._cause = str(error)
                    self._discard()
                except BaseException:  # After Ctrl+C, its answer would pass for that of the next question.
                    self._discard()
                    raise
            self._retry_at = time.perf_counter() + _RETRY_AFTER_S
            raise _failure(self._cause)

    def end(self) -> None:
        """A thread that is reading gets an OcrError."""
        self._has_ended = True
        if process := self._process:
            process.kill()
        with self._turn:
            self._discard()

    def _running(self, runtime: str) -> _Process:
        if self._process is None:
            if self._has_ended:
                raise ChildProcessError(tr("the program is ending"))
            if not is_ocr_installed():
                raise FileNotFoundError(tr("RapidOCR's networks are not installed"))
            self._process = _Process(runtime)
        return self._process

    def _discard(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


def _begin() -> None:
    global _ocr
    _ocr = _Ocr()


_ocr = _Ocr()
atexit.register(lambda: _ocr.end())
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_begin)  # Two programs must not share one pipe.
