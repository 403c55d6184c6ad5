"""A window between rounds, as lines of text and the plates of even colour that they stand on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from capture import Rect
from swappilot.ocr import SURE, Text, read_text
from swappilot.profiles import Line
from swappilot.screens.vocabulary import letters
from vision import Image

# Of 255, between neighbouring pixels. A gradient has less than the first, and noise than the second.
_FAINT_EDGE, _EDGE, _INK = 4, 14, 50
_LEAST_LETTER_PX = 6
_MOST_CLOSER_LOOKS = 4  # At buttons whose small print was missed.
_MOST_MARKS = 16  # That are read one by one, in 5 ms each.
_TALLEST_FACE = 4  # In heights of its words. A taller plate is a dialog.
_THIRD_COLOUR = 9  # Print on paper has two colours, and its pixels deviate less than this from their blends.
_WORD_GAP = 0.7  # In heights of the text. Two buttons' words stand farther apart.
_ICON_CONTRAST = 25  # The deviation of a square beside a number, above which something is drawn there.
_HEADLINE = 0.85  # Of the tallest line's height.


@dataclass(frozen=True, eq=False)
class Screen:
    image: Image
    lines: tuple[Line, ...]

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.image.shape[1], self.image.shape[0])

    def paper_under(self, *boxes: Rect) -> Rect:
        """The smallest plate that holds them all; else the window."""
        return _smallest(self._plates, boxes) or self.area

    def face_under(self, line: Line) -> Rect | None:
        """Of the button that a line is written on. A white one on pale paper has only a faint edge."""
        faces = (_smallest(plates, [box_of(line)]) for plates in (self._plates, self._faint_plates))
        return next((face for face in faces if face and face.height <= _TALLEST_FACE * line.height), None)

    def small_print(self, area: Rect, tallest_px: float) -> list[Rect]:
        """What stands there unread, and is of a letter's size. OCR's search misses a lone digit."""
        ink = (self._edges > _INK).view(np.uint8)
        for line in self.lines:
            part_of(ink, padded(box_of(line), 1))[:] = 0
        area = area.intersection(self.area) or Rect(0, 0, 1, 1)
        stats = cv2.connectedComponentsWithStats(part_of(ink, area))[2][1:].tolist()
        marks = (
            Rect(area.left + left, area.top + top, width, height) for left, top, width, height, _ in stats
        )
        return [
            mark
            for mark in marks
            if _LEAST_LETTER_PX <= mark.height <= tallest_px and padded(area, -1).intersection(mark) == mark
        ]

    def is_on_an_outline(self, mark: Rect, tallest_px: int) -> bool:
        """Whether fainter edges run on from its strokes, round something that is larger than any letter."""
        _, labels, boxes, _ = cv2.connectedComponentsWithStats((self._edges > _INK // 2).view(np.uint8))
        own = part_of(labels, mark)[part_of(self._edges, mark) > _INK]
        return bool(len(own) and boxes[own, 2:4].max(axis=1).min() > 2 * tallest_px)

    @cached_property
    def _edges(self) -> Image:
        steps = cv2.morphologyEx(self.image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        return np.asarray(steps.max(axis=2), np.uint8)

    @cached_property
    def _plates(self) -> list[Rect]:
        return self._plates_within(_EDGE)

    @cached_property
    def _faint_plates(self) -> list[Rect]:
        return self._plates_within(_FAINT_EDGE)

    def _plates_within(self, edge: int) -> list[Rect]:
        stats = cv2.connectedComponentsWithStats((self._edges < edge).view(np.uint8), connectivity=4)[2][1:]
        least_px = min((line.height for line in self.lines), default=0) ** 2
        return [Rect(*each[:4]) for each in stats[stats[:, 4] >= least_px].tolist()]


def _smallest(plates: list[Rect], boxes: Sequence[Rect]) -> Rect | None:
    cores = [padded(box, -min(box.width, box.height) // 4) for box in boxes]
    holding = (each for each in plates if all(each.intersection(core) == core for core in cores))
    return min(holding, key=lambda plate: plate.width * plate.height, default=None)


def read_screen(picture: Image) -> Screen:
    """Raises OcrError where text cannot be read."""
    image = np.ascontiguousarray(picture[..., :3])
    texts = [text for text in read_text(image) if _is_writing(text)]
    screen = _screen_of(image, texts)
    faces = dict.fromkeys(filter(None, map(screen.face_under, screen.lines)))
    unread = [face for face in faces if screen.small_print(face, face.height / 2)][:_MOST_CLOSER_LOOKS]
    closer = [text.moved(*face[:2]) for face in unread for text in read_text(part_of(image, face).copy())]
    missed = [
        new for new in closer if _is_writing(new) and not any(old.holds_the_middle_of(new) for old in texts)
    ]
    screen = _screen_of(image, texts := texts + missed) if missed else screen
    digits = _lone_digits(screen)
    return _screen_of(image, texts + digits) if digits else screen


def _lone_digits(screen: Screen) -> list[Text]:
    """Such as a price beside a coin. A coin alone reads as a nought, and a scrap of an outline unsurely."""
    papers = dict.fromkeys(screen.paper_under(box_of(line)) for line in screen.lines)
    if screen.area in papers:  # A dialog's edge may be too faint to find. It holds the words, at least.
        corners = [
            (line.left + x * line.width, line.top + x * line.height) for line in screen.lines for x in (0, 1)
        ]
        papers[Rect(*cv2.boundingRect(np.array(corners, np.int32)))] = None
    tallest_px = max((line.height for line in screen.lines), default=0)
    marks = dict.fromkeys(
        padded(mark, mark.height / 8, mark.height / 4).intersection(screen.area) or mark
        for paper in papers
        if paper != screen.area
        for mark in screen.small_print(paper, tallest_px)
    )
    return [
        text.moved(*mark[:2])
        for mark in sorted(marks, key=lambda mark: mark.height)[:_MOST_MARKS]
        for text in read_text(part_of(screen.image, mark).copy(), is_one_line=True)
        if re.search("[1-9]", text.words)
        and (text.confidence >= SURE or not screen.is_on_an_outline(mark, tallest_px))
    ]


def _screen_of(image: Image, texts: list[Text]) -> Screen:
    lines = [_as_line(text, image) for text in _joined(texts)]
    return Screen(image, tuple(sorted(lines, key=lambda line: (line.top, line.left))))


def box_of(line: Line) -> Rect:
    return Rect(line.left, line.top, line.width, line.height)


def middle(box: Rect | Line) -> tuple[int, int]:
    return box.left + box.width // 2, box.top + box.height // 2


def padded(box: Rect, across: float, down: float | None = None) -> Rect:
    x, y = round(across), round(across if down is None else down)
    return Rect(box.left - x, box.top - y, box.width + 2 * x, box.height + 2 * y)


def part_of(image: np.ndarray, box: Rect) -> np.ndarray:
    bottom, right = max(0, box.top + box.height), max(0, box.left + box.width)
    return image[max(0, box.top) : bottom, max(0, box.left) : right]


def lines_in(box: Rect, lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if box.contains(*middle(line))]


def words_of(lines: Iterable[Line]) -> str:
    return " ".join(line.words for line in lines)


def headlines(lines: Sequence[Line]) -> list[Line]:
    """The largest words."""
    worded = [line for line in lines if len(letters(line.words)) > 1]
    tallest = max((line.height for line in worded), default=0)
    return [line for line in worded if line.height >= _HEADLINE * tallest]


def label_of(number: Line, lines: Iterable[Line]) -> str:
    """The nearest words before a number on its row, or else just over it."""
    x, y = middle(number)
    worded = [line for line in lines if line != number and letters(line.words)]
    before = [line for line in worded if line.left < number.left and line.top <= y <= line.top + line.height]
    reach = padded(box_of(number), 0, max([number.height, *(line.height for line in before)]))
    over = [line for line in worded if middle(line)[1] < number.top and reach.intersection(box_of(line))]
    unnumbered = (line for line in before or over if not re.search(r"\d", line.words))
    nearest = min(unnumbered, key=lambda line: abs(middle(line)[0] - x) + y - line.top, default=None)
    return nearest.words if nearest else ""


def _is_writing(text: Text) -> bool:
    """A star, a face or a piece is often read as one letter, and a pair of eyes as one letter twice."""
    if re.fullmatch(r"([A-Za-z])\W*\1", text.words):
        return False
    # Any digit is kept, however unsure, as it may be a price.
    return len(re.findall(r"[^\W_]", text.words)) > 1 or bool(re.search(r"[\d$¥￥€£]", text.words))


def _joined(texts: Iterable[Text]) -> list[Text]:
    """OCR parts a line at a wide space in one picture, and not in the next."""
    lines: list[Text] = []
    for text in sorted(texts, key=lambda text: text.left):
        for at, line in enumerate(lines):
            height = min(text.bottom - text.top, line.bottom - line.top)
            is_level = abs(text.top + text.bottom - line.top - line.bottom) < height
            if is_level and -height < text.left - line.right < _WORD_GAP * height:
                top, bottom = min(line.top, text.top), max(line.bottom, text.bottom)
                # Boxes that overlap both read the sign between them.
                is_doubled = text.words[0] == line.words[-1] and not text.words[0].isalnum()
                lines[at] = Text(
                    line.words + (text.words[1:] if is_doubled else f" {text.words}"),
                    line.left,
                    top,
                    text.right,
                    bottom,
                    1,
                )
                break
        else:
            lines.append(text)
    return lines


def _as_line(text: Text, image: Image) -> Line:
    left, top, right, bottom = (round(side) for side in text[1:5])
    height = bottom - top
    rows = image[top + height // 4 : bottom - height // 4]
    sides = (rows[:, max(0, left - height) : left], rows[:, right : right + height])
    has_icon = any(side.size and side.std(axis=(0, 1)).max() > _ICON_CONTRAST for side in sides)
    colours = part_of(image, Rect(left, top, right - left, height)).reshape(-1, 3)
    has_icon = has_icon or (len(colours) > 1 and np.linalg.eigvalsh(np.cov(colours.T))[1] > _THIRD_COLOUR**2)
    return Line(text.words.strip(), left, top, right - left, height, bool(has_icon))
