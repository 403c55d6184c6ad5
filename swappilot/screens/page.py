"""The texts round a board, kept up to date by reading only where the picture has changed."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from swappilot.ocr import SURE, Text
from vision import Grid, Image

_CHANGE = 40  # Parts another digit from a stream's noise and a slow glow.
_MARGIN_PX, _LEAST_PX = 20, 14
_LONGEST_SIDE_PX = 1280


class Page:
    def __init__(self, read: Callable[[Image, bool], list[Text]]) -> None:
        """`read` is `read_text`."""
        self._read = read
        self._picture: Image = np.zeros(0, np.uint8)
        self._texts: list[Text] = []

    def texts(self, image: Image, board: Grid) -> list[Text]:
        """Their places are in percent of the image."""
        scale = min(1.0, _LONGEST_SIDE_PX / max(image.shape[:2]))
        if scale < 1:
            image = np.asarray(
                cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8
            )
        picture = image[..., :3]
        if picture.shape != self._picture.shape:
            self._picture, self._texts = picture ^ np.uint8(128), []
        height, width = picture.shape[:2]
        left, top = max(0, round(board.left * scale)), max(0, round(board.top * scale))
        right, bottom = (round(side * scale) for side in (board.left + board.width, board.top + board.height))
        # A counter at the side may stand level with the board's edge, so a wide margin runs the whole height.
        sides = [(0, left), (right, width)] if max(left, width - right) > height - (bottom - top) else []
        first, last = (left, right) if sides else (0, width)
        strips = [(*side, 0, height) for side in sides] + [
            (first, last, 0, top),
            (first, last, bottom, height),
        ]
        strips += [] if sides else [(0, left, top, bottom), (right, width, top, bottom)]
        for first, last, upper, lower in strips:
            if min(last - first, lower - upper) < _LEAST_PX:
                continue
            strip = np.s_[upper:lower, first:last]
            changed = cv2.absdiff(picture[strip], self._picture[strip]).max(axis=(1, 2)) > _CHANGE
            for start, end in self._bands(changed, upper):
                if end - start >= _LEAST_PX:
                    self._read_again(picture, first, start, last, end)
        across, down = 100 / width, 100 / height
        return [
            Text(words, left * across, top * down, right * across, bottom * down, confidence)
            for words, left, top, right, bottom, confidence in self._texts
        ]

    def _bands(self, changed: np.ndarray, upper: int) -> Iterator[tuple[int, int]]:
        rows = np.convolve([*changed, 0], np.ones(2 * _MARGIN_PX + 1))[_MARGIN_PX : -_MARGIN_PX - 1] > 0
        for text in self._texts:  # A text is read whole or not at all.
            if (own := rows[max(0, int(text.top) - upper) : max(0, int(text.bottom) - upper)]).any():
                own[:] = True
        edges = upper + np.flatnonzero(np.diff(rows, prepend=False, append=False))
        return zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True)

    def _read_again(self, picture: Image, left: int, top: int, right: int, bottom: int) -> None:
        part = self._picture[top:bottom, left:right] = picture[top:bottom, left:right]
        area = Text("", left, top, right, bottom, 0)
        old = [text for text in self._texts if area.holds_the_middle_of(text)]
        new = [text.moved(left, top) for text in self._read(np.ascontiguousarray(part), False)]
        # The search for text misses about half of all lone digits, so a number's old place is read anyway.
        kept: list[Text] = []
        for number in filter(_is_a_short_number, old):
            there = [text for text in new if text.holds_the_middle_of(number)]
            is_read = any(text.confidence >= SURE and any(map(str.isdigit, text.words)) for text in there)
            if not (is_read or any(text.holds_the_middle_of(number) for text in kept)):
                kept.append(self._read_in_place(picture, number))
        self._texts = [text for text in self._texts if text not in old] + new + kept

    def _read_in_place(self, picture: Image, number: Text) -> Text:
        """Where none shows, the place is kept with no confidence."""
        part = picture[int(number.top) : int(number.bottom) + 1, int(number.left) : int(number.right) + 1]
        seen = next(filter(_is_a_short_number, self._read(np.ascontiguousarray(part), True)), None)
        return number._replace(words=(seen or number).words, confidence=seen.confidence if seen else 0)


def _is_a_short_number(text: Text) -> bool:
    return text.words.isdecimal() and len(text.words) <= 2
