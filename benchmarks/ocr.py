"""Reads generated dialogs on both runtimes, and by RapidOCR's own pipeline, for time and for errors."""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from swappilot.ocr.lines import read_lines
from swappilot.ocr.networks import ONNXRUNTIME, OPENCV, Networks
from vision import Image

_FONTS = ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc", "NotoSerifCJK-Bold.ttc")
_PHRASES = (
    *("Level {} won!", "Continue for {} coins", "Only ${}.99", "Score {}", "{}", "Out of moves! Buy {} more"),
    *("第{}关", "消耗{}钻石继续", "仅需{}元", "本局得分{}", "再来一次", "点击确定即同意支付{}元"),
)
_STYLES = {
    "8 px": (8, 0),
    "10 px": (10, 0),
    "13 px": (13, 0),
    "20 px": (20, 0),
    "32 px": (32, 0),
    "tilted": (18, 15),
}
"""The type's size, and its tilt in degrees."""
_WIDTH_PX, _ROW_PX = 496, 94


def dialog(rng: random.Random) -> tuple[Image, dict[str, str]]:
    """A picture with one line of each style, and those lines."""
    paper, ink = (tuple(rng.randrange(*shades) for _ in range(3)) for shades in ((170, 256), (0, 100)))
    paper, ink = rng.sample([paper, ink], 2)
    rows, lines = [], {}
    for style, (size_px, degrees) in rng.sample(list(_STYLES.items()), len(_STYLES)):
        lines[style] = rng.choice(_PHRASES).format(rng.randrange(10 ** rng.randint(1, 4)))
        row, font = (
            Pillow.new("RGB", (_WIDTH_PX, _ROW_PX), paper),
            ImageFont.truetype(rng.choice(_FONTS), size_px),
        )
        middle = (_WIDTH_PX // 2 + rng.randint(-20, 20), _ROW_PX // 2 + rng.randint(-5, 5))
        ImageDraw.Draw(row).text(middle, lines[style], ink, font, anchor="mm")
        rows.append(row.rotate(rng.choice((-1, 1)) * degrees, Pillow.Resampling.BICUBIC, fillcolor=paper))
    return np.vstack([np.asarray(row) for row in rows]), lines


def readers() -> dict[str, Callable[[Image], list[str]]]:
    def ours(networks: Networks, picture: Image) -> list[str]:
        return [text.words for text in read_lines(networks, picture, False)]

    both = {runtime: partial(ours, Networks(runtime)) for runtime in (ONNXRUNTIME, OPENCV)}
    from rapidocr import RapidOCR  # Only now, with the telemetry off.

    pipeline = RapidOCR(
        params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    )
    return {**both, "RapidOCR": lambda picture: list(getattr(pipeline(picture), "txts", None) or [])}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ocr", description=__doc__)
    parser.add_argument("--dialogs", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    rng = random.Random(arguments.seed)
    dialogs, readings = [dialog(rng) for _ in range(arguments.dialogs)], {}
    for name, read in readers().items():
        times_s, right, readings[name] = [], Counter[str](), list[list[str]]()
        for picture, lines in dialogs:
            began_at = time.process_time()
            readings[name].append(read(picture))
            times_s.append(time.process_time() - began_at)
            whole = {words.replace(" ", "") for words in readings[name][-1]}
            right.update(style for style, line in lines.items() if line.replace(" ", "") in whole)
        by_style = ", ".join(f"{style} {right[style]}" for style in _STYLES)
        print(f"{name}: {1000 * statistics.median(times_s):.0f} ms a dialog; lines read exactly: {by_style}")
    alike = sum(ours == theirs for ours, theirs in zip(readings[ONNXRUNTIME], readings[OPENCV], strict=True))
    print(f"The two runtimes read {alike} of {len(dialogs)} dialogs alike.")


if __name__ == "__main__":
    main()
