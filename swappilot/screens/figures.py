"""The numbers in the texts round a board, each with what its label calls it."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swappilot.ocr import SURE, Text
from swappilot.screens.vocabulary import Label, label_in, letters, plain

# A multiplier, a bonus and a share are no counts. "3/10" is a goal with seven left.
_FIGURE = re.compile(
    r"(?<![\d×+/])(?<!(?<![a-z])x)(?<!\d[:.,])"
    r"(?:(?P<minutes>\d\d?):(?P<seconds>[0-5]\d)"
    r"|(?P<count>\d{1,3}(?:[,.]\d{3})+|\d{1,9})(?:\s?/\s?(?P<whole>\d{1,9}))?)"
    r"(?![\d%]|[:.,]\d)"
)
# How far a label may stand from its number: across in its letters, and down in the taller one's heights.
_MOST_LETTERS, _MOST_LINES = 5, 1.5
_BEHIND = 0.25  # Of that reach. A label more often comes before its number, or over it.


class Figure(NamedTuple):
    text: Text  # Its own part of one that holds several.
    value: int
    label: Label | None
    is_a_time: bool = False  # In minutes and seconds.


def figures_in(texts: Sequence[Text]) -> list[Figure]:
    """Each label that stands by itself goes to one bare number: the nearest pairs first."""
    sure = [text for text in texts if text.confidence >= SURE]
    figures = [figure for text in sure for figure in _figures_of(text)]
    labels = {text: label_in(text.words) for text in texts if not re.search(r"\d", text.words)}
    pairs = sorted(
        (_distance(text, figure.text), at, text)
        for text, label in labels.items()
        for at, figure in enumerate(figures)
        if label and not letters(figure.text.words)
    )
    for distance, at, text in pairs:
        if distance < math.inf and text in labels and figures[at].label is None:
            figures[at] = figures[at]._replace(label=labels.pop(text))
    return figures


def _figures_of(text: Text) -> Iterator[Figure]:
    words = plain(text.words)
    matches = list(_FIGURE.finditer(words))
    if not matches:
        return
    # Of several in one text, each has the words before it, unless the text begins with a number.
    is_labelled_before = bool(letters(words[: matches[0].start()]))
    cuts = (
        [each.end() for each in matches[:-1]]
        if is_labelled_before
        else [each.start() for each in matches[1:]]
    )
    letter_width = (text.right - text.left) / len(words)
    for match, start, end in zip(matches, [0, *cuts], [*cuts, len(words)], strict=True):
        left, right = text.left + start * letter_width, text.left + end * letter_width
        part = text._replace(words=words[start:end], left=left, right=right)
        # A status bar may run on with words that belong to nothing, so those beside the number come first.
        beside = words[start : match.end()] + " ".join(words[match.end() : end].split(" ")[:2])
        label = label_in(beside) or label_in(part.words)
        if match["minutes"]:
            yield Figure(part, 60 * int(match["minutes"]) + int(match["seconds"]), label, is_a_time=True)
        else:
            count, whole = int(re.sub(r"\D", "", match["count"])), match["whole"]
            yield Figure(part, max(0, int(whole) - count) if whole else count, label)


def _distance(label: Text, number: Text) -> float:
    """As a share of the farthest; infinite unless they are in one row or one column."""
    across = max(label.left - number.right, number.left - label.right)
    down = max(label.top - number.bottom, number.top - label.bottom)
    heights = label.bottom - label.top, number.bottom - number.top
    if down < -min(heights) / 2:
        share = across / (_MOST_LETTERS * (label.right - label.left) / len(label.words))
        is_behind = label.left > number.left
    elif across < 0:
        share, is_behind = down / (_MOST_LINES * max(heights)), label.top > number.top
    else:
        return math.inf
    return share + _BEHIND * is_behind if share <= 1 else math.inf
