"""RapidOCR's two networks, on either of two runtimes.

onnxruntime is the faster. OpenCV serves where that has no build, or lacks Microsoft's C++ runtime.
"""

import importlib.util
import os
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import Image

DETECTOR, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
"""RapidOCR's wheel holds these, so nothing is downloaded."""
ONNXRUNTIME, OPENCV = "onnxruntime", "OpenCV"

Tensor = NDArray[np.float32]


def path_of(network: str) -> Path | None:
    """None without RapidOCR, or with a version that brings other networks."""
    package = importlib.util.find_spec("rapidocr")
    folders = (package and package.submodule_search_locations) or []
    return next(filter(Path.is_file, (Path(folder, "models", network) for folder in folders)), None)


def is_ocr_installed() -> bool:
    return bool(path_of(DETECTOR) and path_of(RECOGNISER))


class Networks:
    def __init__(self, runtime: str) -> None:
        """Raises ImportError where that runtime cannot be loaded."""
        self.runtime = runtime
        load = {ONNXRUNTIME: _on_onnxruntime, OPENCV: _on_opencv}[runtime]
        detector, recogniser = path_of(DETECTOR), path_of(RECOGNISER)
        assert detector and recogniser
        self._recognise, self._detect = load(recogniser), load(detector)
        self.alphabet = ["", *_alphabet_of(recogniser.read_bytes()), " "]

    def detect(self, picture: Image) -> Tensor:
        """For each pixel, the chance that it lies in the core of a line."""
        return np.asarray(self._detect(_as_input(picture))[0, 0])

    def recognise(self, line: Image) -> Tensor:
        """For each slice of the line, the chance of each entry of `alphabet`."""
        return np.asarray(self._recognise(_as_input(line))[0])


def _as_input(picture: Image) -> Tensor:
    return np.asarray(cv2.dnn.blobFromImage(picture, 1 / 127.5, mean=(127.5, 127.5, 127.5)), np.float32)


def _on_onnxruntime(model: Path) -> Callable[[Tensor], Tensor]:
    # It reports to Microsoft otherwise. The Linux build heeds the variable, and the Windows build the call.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Each of these keeps the memory of the largest picture so far.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return lambda planes: session.run(None, {"x": planes})[0]


def _on_opencv(model: Path) -> Callable[[Tensor], Tensor]:
    weights = np.fromfile(model, np.uint8)  # OpenCV opens no Chinese path on Windows.

    def run(planes: Tensor) -> Tensor:
        # Anew each time: its Windows build can crash when a network is given a wider input than before.
        network = cv2.dnn.readNetFromONNX(weights)
        network.setInput(planes)
        return np.asarray(network.forward(), np.float32)

    return run


def _alphabet_of(model: bytes) -> list[str]:
    """From the model's metadata, which OpenCV does not give: a protobuf key, a varint length, the lines."""
    entry = model.rpartition(b"\n\tcharacter\x12")[2]
    start = next(at for at, byte in enumerate(entry, 1) if byte < 0x80)
    length = sum((byte & 0x7F) << 7 * at for at, byte in enumerate(entry[:start]))
    return entry[start : start + length].decode().removesuffix("\n").split("\n")
