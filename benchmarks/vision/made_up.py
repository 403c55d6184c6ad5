"""Made-up games in many styles, to measure vision on art that it was not written for."""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from vision import Grid, Image

Colour = tuple[int, ...]
STYLES = ("shapes", "discs", "shaded", "twins", "tiles", "buttons", "glyphs")
"""Each its own shape; all one shape; lit faces; two shapes a colour; plain fills; rounded; lettered."""
LETTERS = "ABCDEFGHIJKL"
_ART_PX = 96


class Pose(NamedTuple):
    """A piece away from rest; `dx` and `dy` are in cells."""

    dx: float = 0
    dy: float = 0
    scale: float = 1
    opacity: float = 1


@dataclass(frozen=True)
class MadeUpGame:
    sprites: Mapping[str, Image]
    """BGRA pictures of a whole cell, by letter."""
    rows: int
    cols: int
    cell_width: int
    cell_height: int
    backdrop: Colour
    chequer: int = 0
    gradient: int = 0
    margin: int = 30

    @property
    def grid(self) -> Grid:
        size = self.cols * self.cell_width, self.rows * self.cell_height
        return Grid(self.margin, self.margin, *size, self.rows, self.cols)

    def deal(self, random: Random, letters: str = "") -> list[str]:
        """A board with no line of three."""
        cells = [[""] * self.cols for _ in range(self.rows)]
        for row, col in np.ndindex(self.rows, self.cols):
            banned = {cells[row][col - 1]} & {cells[row][col - 2]} | {cells[row - 1][col]} & {
                cells[row - 2][col]
            }
            cells[row][col] = random.choice([each for each in letters or self.sprites if each not in banned])
        return ["".join(row) for row in cells]

    def draw(self, cells: Sequence[str], poses: Mapping[tuple[int, int], Pose] | None = None) -> Image:
        """A space is an empty cell, and '#' one that is not part of the board."""
        width, height, grid = self.cell_width, self.cell_height, self.grid
        surround = [0.5 * channel + 20 for channel in self.backdrop]
        squares = np.indices((self.rows, self.cols)).sum(axis=0)[..., None] % 2 * self.chequer + self.backdrop
        squares[np.array([list(row) for row in cells]) == "#"] = surround
        slope = np.linspace(-self.gradient, self.gradient, grid.height)[:, None, None]
        board = (squares.repeat(height, axis=0) + slope).clip(0, 255).astype(np.uint8).repeat(width, axis=1)
        sized: dict[tuple[str, float], Image] = {}
        for row, col in np.ndindex(self.rows, self.cols):
            letter, pose = cells[row][col], (poses or {}).get((row, col), Pose())
            if letter in self.sprites:
                size = max(1, round(width * pose.scale)), max(1, round(height * pose.scale))
                if (letter, pose.scale) not in sized:
                    sprite = cv2.resize(self.sprites[letter], size, interpolation=cv2.INTER_AREA)
                    sized[letter, pose.scale] = np.asarray(sprite, np.uint8)
                left = round((col + 0.5 + pose.dx) * width - size[0] / 2)
                top = round((row + 0.5 + pose.dy) * height - size[1] / 2)
                lay(board, sized[letter, pose.scale], left, top, pose.opacity)
        side = self.margin
        framed = cv2.copyMakeBorder(board, side, side, side, side, cv2.BORDER_CONSTANT, value=surround)
        return np.asarray(framed, np.uint8)


def lay(picture: Image, sprite: Image, left: int, top: int, opacity: float = 1) -> None:
    """Draw a BGRA sprite on a picture, cut off at its edges."""
    under = picture[
        max(top, 0) : max(top + sprite.shape[0], 0), max(left, 0) : max(left + sprite.shape[1], 0)
    ]
    over = sprite[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
    if under.size:
        alpha = over[..., 3] * np.float32(opacity / 255)
        under[:] = cv2.blendLinear(np.ascontiguousarray(over[..., :3]), under, alpha, 1 - alpha)


def as_jpeg(image: Image, quality: int) -> Image:
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)


def plain_game(style: str = "shapes", kinds: int = 6, rows: int = 8, cols: int = 8) -> MadeUpGame:
    """A game of square cells on a dark backdrop."""
    return MadeUpGame(_sprites(Random(0), style, kinds), rows, cols, 48, 48, (52, 40, 34))


def random_game(random: Random, style: str) -> MadeUpGame:
    rows = random.choice([4, 5, 6, 7, 7, 8, 8, 8, 9, 9, 10, 12, 16])
    cols = rows if random.random() < 0.6 else min(16, max(4, rows + random.randint(-3, 3)))
    kinds = min(random.choice([3, 4, 5, 5, 6, 6, 6, 7, 7, 8, 10, 12]), rows * cols // 4)
    width = random.randint(26, min(90, 900 // max(rows, cols)))
    height = width if random.random() < 0.7 else round(width * random.uniform(0.8, 1.25))
    level = random.choice([0, 20, 40, 70, 205])
    backdrop = tuple(level + random.randint(0, 30) for _ in range(3))
    game = MadeUpGame(_sprites(random, style, kinds), rows, cols, width, height, backdrop)
    return replace(
        game,
        chequer=random.choice([0, 0, 12, 25]),
        gradient=random.choice([0, 0, 15]),
        margin=random.choice([0, 8, 40, 120]),
    )


def _sprites(random: Random, style: str, kinds: int) -> dict[str, Image]:
    hues = -(-kinds // 2) if style == "twins" else kinds
    start, saturation = random.random(), random.uniform(0.6, 0.9)
    colours = [
        colorsys.hsv_to_rgb((start + i / hues) % 1, saturation, 0.65 if hues > 7 and i % 2 else 0.92)
        for i in range(hues)
    ]
    fill, first_shape = random.uniform(0.7, 0.95), random.randrange(6)
    sprites = {}
    for index, letter in enumerate(LETTERS[:kinds]):
        sprite = np.zeros((_ART_PX, _ART_PX, 4), np.uint8)
        sprite[..., :3] = [255 * channel for channel in colours[index // 2 if style == "twins" else index]]
        if style == "tiles":
            sprite[..., 3] = 255
        elif style in ("buttons", "glyphs"):
            sprite[..., 3] = _outline(-1, 0.94)
        else:
            sprite[..., 3] = _outline(0 if style == "discs" else (first_shape + index) % 6, fill)
        if style == "glyphs":
            cv2.putText(sprite, letter, (30, 66), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (255, 255, 255, 255), 5)
        if style == "shaded":
            lit = np.linspace(1.2, 0.6, _ART_PX)[:, None, None] * sprite[..., :3]
            sprite[..., :3] = lit.clip(0, 255)
            for x in (38, 58):
                cv2.circle(sprite, (x, 50), 5, (20, 20, 20, 255), cv2.FILLED)
        sprites[letter] = sprite
    return sprites


def _outline(shape: int, fill: float) -> Image:
    """A disc, triangle, square, diamond, star or cross; or, for -1, a rounded tile."""
    y, x = (np.indices((_ART_PX, _ART_PX)) + 0.5 - _ART_PX / 2) / (fill * _ART_PX / 2)
    radius, side = np.hypot(x, y), np.maximum(abs(x), abs(y))
    inside = (
        radius < 1,
        (y < 0.85) & (abs(x) < (y + 0.95) * 0.55),
        side < 0.9,
        abs(x) + abs(y) < 1,
        radius < 0.75 + 0.27 * np.cos(5 * np.arctan2(x, -y)),
        (side < 1) & (np.minimum(abs(x), abs(y)) < 0.36),
        x**8 + y**8 < 1,
    )[shape]
    return np.asarray(inside * 255, np.uint8)
