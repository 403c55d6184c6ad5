"""The kind of piece that is pictured beside each of the numbers round a board."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from capture import Rect
from swappilot.ocr import Text
from swappilot.screens.screen import middle, padded, part_of
from vision import Grid, Image, Palette, icons_in

_LEAST_PX, _LEAST_SIDE = 14, 0.7  # The second in its number's heights.
_MOST_SIDE, _REACH = 1.3, 1.5  # In cells of the board.
_MOST_GAP = 0.7  # In its own sides.
_BEHIND = 0.15  # The same. An icon more often comes before its number, or over it.
_AFTER_SWAPS = (0, 2)  # A level's opening banner may hide them at first.

Pictured = Callable[[Sequence[Text]], Mapping[Text, str]]
"""Gives the letter of the kind that is pictured beside each of those numbers, where one is."""


class Icons:
    """A round's. They are dear to find, so that is done as it begins, and again when a kind is learned."""

    def __init__(self) -> None:
        self._letters, self._since = frozenset[str](), 0

    def search(self, window: Image, board: Grid, palette: Palette, swaps: int) -> Pictured | None:
        """None unless one is due, after so many swaps."""
        if palette.letters != self._letters:
            self._letters, self._since = palette.letters, swaps
        if swaps - self._since not in _AFTER_SWAPS:
            return None
        return partial(pictured_beside, window=window, board=board, palette=palette)


def pictured_beside(numbers: Sequence[Text], window: Image, board: Grid, palette: Palette) -> dict[Text, str]:
    """The numbers' places are in percent of the window. An icon goes to one number, the nearest."""
    (height, width), cell_px = window.shape[:2], board.width / board.cols
    boxes, masked = {text: _in_pixels(text, width, height) for text in numbers}, window[..., :3].copy()
    part_of(masked, Rect(*board.box))[:] = 0
    gaps: dict[Text, tuple[float, str]] = {}
    for box in boxes.values():
        area = padded(box, _REACH * cell_px).intersection(Rect(0, 0, width, height)) or box
        least_px = max(_LEAST_PX, _LEAST_SIDE * box.height)
        for letter, left, top, side, _ in icons_in(
            part_of(masked, area), palette, least_px, _MOST_SIDE * cell_px
        ):
            place = Rect(*map(round, (area.left + left, area.top + top, side, side)))
            gap, text = min((_gap(place, other), text) for text, other in boxes.items())
            is_its_badge = padded(place, -side / 10).contains(*middle(boxes[text]))
            if gap <= _MOST_GAP and not is_its_badge:
                gaps[text] = min(gaps.get(text, (math.inf, "")), (gap, letter))
    return {text: letter for text, (_, letter) in gaps.items()}


def _in_pixels(text: Text, width: int, height: int) -> Rect:
    left, right = (round(each * width / 100) for each in (text.left, text.right))
    top, bottom = (round(each * height / 100) for each in (text.top, text.bottom))
    return Rect(left, top, right - left, bottom - top)


def _gap(icon: Rect, number: Rect) -> float:
    across = max(0, icon.left - number.left - number.width, number.left - icon.left - icon.width)
    down = max(0, icon.top - number.top - number.height, number.top - icon.top - icon.height)
    is_behind = icon.left > number.left + number.width / 2 or icon.top > number.top + number.height / 2
    return math.hypot(across, down) / icon.width + _BEHIND * is_behind
