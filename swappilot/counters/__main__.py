"""The process that reads text: pictures in and texts out, pickled, until its input ends."""

import os
import pickle
import sys
from contextlib import suppress

from swappilot.counters.ocr import Text


def main() -> None:
    pictures, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # The libraries may print.
    if sys.platform != "win32":
        os.nice(10)
    import cv2
    import numpy as np
    from rapidocr import RapidOCR

    cv2.setNumThreads(1)
    # Its wheel holds these models, so nothing is downloaded.
    engine = RapidOCR(
        params={
            "Global.use_cls": False,
            "Global.use_vertical_padding": False,
            "Global.log_level": "critical",
            "Det.limit_type": "max",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )
    with suppress(EOFError, OSError):
        while True:
            picture, is_one_line = pickle.load(pictures)
            found = engine(picture, use_det=not is_one_line)
            whole = np.array([[(0, 0), picture.shape[1::-1]]])
            parts = [getattr(found, name, None) for name in ("txts", "boxes", "scores")]
            parts[1] = whole if is_one_line else parts[1]
            texts = [
                Text._make((words, *box.min(axis=0).tolist(), *box.max(axis=0).tolist(), float(score)))
                for words, box, score in zip(*(() if part is None else part for part in parts), strict=False)
            ]
            pickle.dump(texts, answers)
            answers.flush()


main()
