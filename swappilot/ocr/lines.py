"""From the networks' outputs to lines of text: DBNet's boxes (Liao et al. 2020), then greedy CTC decoding.

RapidOCR's own code for this imports pyclipper, which needs Microsoft's C++ runtime and has no build for
ARM64 Windows or the newest Python. So of that library only the networks are used.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from swappilot.ocr.networks import Networks, Tensor
from swappilot.ocr.text import Text
from vision import Image

# The settings that RapidOCR gives these networks.
_THINNEST_CORE_PX, _UNCLIP_RATIO, _LEGIBLE = 3, 1.6, 0.5
_STRIDE_PX, _LINE_HEIGHT_PX = 32, 48

_SEARCHED_PX, _MOST_ENLARGEMENT = (500_000, 1280 * 720), 2.0
"""Print of 8 px is often missed at its own size, and the search takes time and memory by the pixel."""
_CORE = 0.5  # As a chance. At RapidOCR's 0.3 a label runs into the price under it.
_LOWEST_BOX_PX = 12  # A thin core would give a box that cuts through small print.
_SHORTEST_LINE_PX, _LONGEST_LINE_PX = 96, 2400
_LEAST_TILTED_ASPECT = 1.5  # The outline of one letter shows no direction.
_LEAST_RISE = 0.3  # From end to end, in heights of the core. Less comes of tall and low letters.


class _Box(NamedTuple):
    middle: tuple[float, float]
    size: tuple[float, float]
    degrees: float


def read_lines(networks: Networks, picture: Image, is_one_line: bool) -> list[Text]:
    """From the top down."""
    height, width = picture.shape[:2]
    whole = _Box((width / 2, height / 2), (width, height), 0)
    texts = []
    for box in [whole] if is_one_line else _boxes(networks, picture):
        words, confidence = _decoded(networks.recognise(_as_a_line(picture, box)), networks.alphabet)
        if words and confidence >= _LEGIBLE:
            corners = cv2.boxPoints(box).round().clip(0, (width, height))
            left, top, right, bottom = map(int, (*corners.min(axis=0), *corners.max(axis=0)))
            texts.append(Text(words, left, top, right, bottom, confidence))
    return sorted(texts, key=lambda text: (text.top, text.left))


def _boxes(networks: Networks, picture: Image) -> Iterator[_Box]:
    """The network marks each line's core, which is then widened to the whole."""
    size = np.array(picture.shape[1::-1])
    scale = min(_MOST_ENLARGEMENT, math.sqrt(np.clip(size.prod(), *_SEARCHED_PX) / size.prod()))
    width, height = (size * scale).round().clip(1).astype(int).tolist()
    searched = cv2.resize(
        picture, (width, height), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    searched = cv2.copyMakeBorder(
        searched, 0, -height % _STRIDE_PX, 0, -width % _STRIDE_PX, cv2.BORDER_REPLICATE
    )
    chances = networks.detect(np.asarray(searched, np.uint8))[:height, :width]
    cores = cv2.dilate((chances > _CORE).view(np.uint8), np.ones((2, 2), np.uint8))
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (across, down), (wide, high), degrees = _box_round(outline)
        if min(wide, high) >= _THINNEST_CORE_PX:
            growth = max(_UNCLIP_RATIO * wide * high / (wide + high), _LOWEST_BOX_PX * scale - high)
            yield _Box(
                (across / scale, down / scale), ((wide + growth) / scale, (high + growth) / scale), degrees
            )


def _box_round(outline: cv2.typing.MatLike) -> _Box:
    """Tilted only for a line that clearly is, as on a price tag."""
    (across, down), (wide, high), degrees = cv2.minAreaRect(outline)
    quarter_turns = round(degrees / 90)
    degrees -= 90 * quarter_turns
    wide, high = (high, wide) if quarter_turns % 2 else (wide, high)
    rise = wide * abs(math.sin(math.radians(degrees)))
    if rise >= _LEAST_RISE * high and wide >= _LEAST_TILTED_ASPECT * high:
        return _Box((across, down), (wide, high), degrees)
    left, top, wide, high = cv2.boundingRect(outline)
    return _Box((left + (wide - 1) / 2, top + (high - 1) / 2), (wide - 1, high - 1), 0)


def _as_a_line(picture: Image, box: _Box) -> Image:
    """As the network was trained: level, of one height, and filled out with grey."""
    wide, high = (max(1, round(side)) for side in box.size)
    levelling = cv2.getRotationMatrix2D((box.middle[0] - 0.5, box.middle[1] - 0.5), box.degrees, 1)
    levelling[:, 2] = (levelling[:, 2] + (wide / 2, high / 2) - box.middle).round()
    level = cv2.warpAffine(picture, levelling, (wide, high), borderMode=cv2.BORDER_REPLICATE)
    width = min(math.ceil(_LINE_HEIGHT_PX * wide / high), _LONGEST_LINE_PX)
    line = np.full((_LINE_HEIGHT_PX, max(width, _SHORTEST_LINE_PX), 3), 128, np.uint8)
    interpolation = cv2.INTER_AREA if high > _LINE_HEIGHT_PX else cv2.INTER_LINEAR
    line[:, :width] = cv2.resize(level, (width, _LINE_HEIGHT_PX), interpolation=interpolation)
    return line


def _decoded(chances: Tensor, alphabet: list[str]) -> tuple[str, float]:
    """Each slice of the line names a letter or the blank, which is 0. A run of one letter is that letter."""
    best = chances.argmax(axis=1)
    begins = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    confidence = float(chances[begins, best[begins]].mean()) if begins.size else 0.0
    return "".join(alphabet[each] for each in best[begins]).strip(), confidence
