"""The process that runs RapidOCR's two networks: pictures in and answers out, pickled, until its input ends.

It loads neither OpenCV nor RapidOCR's own pipeline, with which it would take three times the memory.
"""

import importlib.util
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FINDER, READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
"""RapidOCR's wheel holds these, so nothing is downloaded."""


def path_of(network: str) -> Path | None:
    """None without RapidOCR, or with a version that brings other networks."""
    package = importlib.util.find_spec("rapidocr")
    folders = (package and package.submodule_search_locations) or []
    return next(filter(Path.is_file, (Path(folder, "models", network) for folder in folders)), None)


def _loaded(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Each of these keeps the memory of the largest picture so far.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    return onnxruntime.InferenceSession(str(path_of(name)), options)


def _spelled(chances: NDArray[np.float32], letters: str) -> tuple[str, float]:
    """Each slice of the line names a letter or the blank, which is 0. A run of one letter is that letter."""
    best = chances.argmax(axis=1)
    begins = (best != 0) & (np.diff(best, prepend=0) != 0)
    confidence = float(chances.max(axis=1)[begins].mean()) if begins.any() else 0.0
    return "".join(letters[each - 1] for each in best[begins]), confidence


def main() -> None:
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # The library may print.
    if sys.platform != "win32":
        os.nice(10)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or onnxruntime, once imported, reports to Microsoft.
    # Loading needs spare room, so the larger is first.
    networks = {name: _loaded(name) for name in (READER, FINDER)}
    letters = networks[READER].get_modelmeta().custom_metadata_map["character"].replace("\n", "") + " "
    with suppress(EOFError, OSError):
        while True:
            name, picture = pickle.load(questions)
            planes = picture.transpose(2, 0, 1)[None] / np.float32(127.5) - 1
            chances = networks[name].run(None, {"x": planes})[0][0]
            pickle.dump(_spelled(chances, letters) if name == READER else chances[0], answers)
            answers.flush()


if __name__ == "__main__":
    main()
