"""Readable names and letters for kinds, from their colours."""

import colorsys
import math
import string
from collections.abc import Collection, Mapping

import numpy as np

_LETTERS = {
    "red": "R", "orange": "O", "brown": "N", "yellow": "Y", "green": "G", "cyan": "C", "blue": "B",
    "purple": "P", "magenta": "M", "pink": "I", "white": "W", "grey": "E", "black": "K",
}  # fmt: skip
# Each name reaches up to this hue, in degrees.
_HUES = (
    (17, "red"), (42, "orange"), (70, "yellow"), (165, "green"), (192, "cyan"), (252, "blue"),
    (295, "purple"), (335, "magenta"), (361, "red"),
)  # fmt: skip
_NUDGE = 14 / 360


def colour_name(rgb: tuple[int, int, int], taken: Mapping[str, tuple[int, int, int]] | None = None) -> str:
    """Where another kind has the name, this one takes the next hue's, or is told by its shade."""
    name = _plain_name(rgb)
    if not taken or name not in taken:
        return name
    (hue, saturation, value), other = (
        colorsys.rgb_to_hsv(*np.divide(each, 255)) for each in (rgb, taken[name])
    )
    turn = (hue - other[0] + 0.5) % 1 - 0.5
    beyond = colorsys.hsv_to_rgb((hue + math.copysign(_NUDGE, turn)) % 1, saturation, value)
    neighbour = _plain_name((round(beyond[0] * 255), round(beyond[1] * 255), round(beyond[2] * 255)))
    if abs(turn) > _NUDGE / 2 and neighbour not in taken:
        return neighbour
    return f"{'light' if value - saturation / 2 > other[2] - other[1] / 2 else 'dark'} {name}"


def _plain_name(rgb: tuple[int, int, int]) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
    if value < 0.2:
        return "black"
    if saturation < 0.18:
        return "white" if value > 0.72 else "grey"
    name = next(name for limit, name in _HUES if hue * 360 < limit)
    if name in ("red", "orange") and value < (0.5 if name == "red" else 0.62):
        return "brown"
    if name in ("red", "magenta") and saturation < 0.5 and value > 0.8:
        return "pink"
    return name


def free_letter(name: str, taken: Collection[str]) -> str:
    """The colour's usual letter or, when that is taken, one that no colour uses."""
    spare = [letter for letter in string.ascii_uppercase if letter not in _LETTERS.values()]
    wanted = [_LETTERS.get(name, spare[0]), *spare, *string.digits, *string.ascii_letters]
    return next(letter for letter in wanted if letter not in taken)


def free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if choice not in taken)
