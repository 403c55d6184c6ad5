"""Cluttered desktops, full of things that repeat and are no board."""

import string
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from vision import Grid, Image

_FONT = cv2.FONT_HERSHEY_SIMPLEX


def cluttered_desktop(random: Random, width: int, height: int, pictures: Sequence[Image] = ()) -> Image:
    """A wallpaper under windows of icons, tables, text and any of `pictures`."""
    blots = np.random.default_rng(random.getrandbits(32)).integers(0, 200, (6, 9, 3), np.uint8)
    desktop = np.asarray(cv2.resize(blots, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8)
    _icons(random, desktop[:, : width // 4])
    for fill in random.sample([_icons, _table, _text, _table, _text, _icons], 6):
        left, top = random.randrange(width - 300), random.randrange(height - 250)
        window = desktop[
            top : top + random.randint(250, height // 2), left : left + random.randint(300, width // 2)
        ]
        window[:] = random.choice([250, 240, 35])
        window[:28] = _colour(random)
        fill(random, window[28:])
    for picture in random.sample(pictures, min(2, len(pictures))):
        window = desktop[random.randrange(height - 200) :, random.randrange(width - 200) :][:500, :600]
        window[:] = cv2.resize(picture, (window.shape[1], window.shape[0]))
    return desktop


def paste(random: Random, desktop: Image, image: Image, grid: Grid, scale: float) -> Grid:
    """Put the board and its surroundings on the desktop, smaller than `scale` only if it would not fit."""
    height, width = desktop.shape[:2]
    scale = min(scale, 0.98 * height / grid.height, 0.98 * width / grid.width)
    smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    left, top = max(grid.left - 120, 0), max(grid.top - 120, 0)
    around = image[top : grid.top + grid.height + 120, left : grid.left + grid.width + 120]
    window = cv2.resize(around, None, fx=scale, fy=scale, interpolation=smoothing)
    box_width, box_height = round(grid.width * scale), round(grid.height * scale)
    x, y = random.randint(0, width - box_width), random.randint(0, height - box_height)
    left, top = x - round((grid.left - left) * scale), y - round((grid.top - top) * scale)
    shown = window[max(-top, 0) : height - top, max(-left, 0) : width - left]
    desktop[max(top, 0) :, max(left, 0) :][: shown.shape[0], : shown.shape[1]] = shown
    return Grid(x, y, box_width, box_height, grid.rows, grid.cols)


def _colour(random: Random) -> tuple[int, ...]:
    return tuple(random.randrange(256) for _ in range(3))


def _word(random: Random) -> str:
    return "".join(random.choices(string.ascii_lowercase, k=random.randint(2, 8)))


def _icons(random: Random, window: Image) -> None:
    """As in a file manager: a few icons that recur, among many that do not."""
    pitch = random.randint(56, 100)
    common = [(_colour(random), _colour(random)) for _ in range(3)]
    for top in range(8, window.shape[0] - pitch, pitch):
        for left in range(8, window.shape[1] - pitch, pitch):
            outer, inner = (
                random.choice(common) if random.random() < 0.4 else (_colour(random), _colour(random))
            )
            x, y, half = left + pitch // 2, top + pitch // 3, pitch // 4
            cv2.rectangle(window, (x - half, y - half), (x + half, y + half), outer, cv2.FILLED)
            cv2.circle(window, (x, y), half // 2, inner, cv2.FILLED)
            cv2.putText(window, _word(random), (left + 6, top + pitch - 14), _FONT, 0.4, (128, 128, 128))


def _table(random: Random, window: Image) -> None:
    across = random.choice([24, 32, 64, 80])
    down = random.choice([20, 24, across])
    window[::down] = window[:, ::across] = 170
    for top in range(0, window.shape[0], down):
        for left in range(0, window.shape[1], across):
            number = str(random.randrange(10 ** (across // 20)))
            cv2.putText(window, number, (left + 6, top + down - 6), _FONT, 0.45, (110, 110, 110))


def _text(random: Random, window: Image) -> None:
    for top in range(20, window.shape[0], random.randint(16, 26)):
        line = " ".join(_word(random) for _ in range(random.randint(3, 30)))
        cv2.putText(window, line, (8, top), _FONT, 0.5, (120, 120, 120))
