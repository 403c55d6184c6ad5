"""The pieces' art, drawn large and shrunk to the cell. Lengths are in cells, from the cell's centre."""

from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from swappilot.practice.pieces import Power
from swappilot.practice.powers import reach_of, way_of
from swappilot.practice.sprite import Colour, Mask, Sprite, stack

MASTER_PX = 192
ICON_PX = 64
WHITE: Colour = (255, 255, 255)
INK: Colour = (52, 30, 38)
COLOURS: dict[str, Colour] = {
    "R": (78, 54, 238),
    "B": (250, 156, 44),
    "G": (84, 204, 72),
    "Y": (64, 226, 252),
    "P": (240, 88, 168),
    "O": (28, 134, 252),
    "W": (240, 234, 230),
}

Layer = tuple[Mask, Colour | Mask]
_TURN = np.linspace(0, 2 * np.pi, 120, endpoint=False)


def _polygon(x: ArrayLike, y: ArrayLike, rounding: float = 0.0) -> Mask:
    fine = np.zeros((MASTER_PX * 2, MASTER_PX * 2), np.uint8)
    points = [((np.column_stack([x, y]) + 0.5) * len(fine)).round().astype(np.int32)]
    cv2.fillPoly(fine, points, 255)
    if rounding:
        cv2.polylines(fine, points, True, 255, round(2 * rounding * len(fine)))
    return np.asarray(
        cv2.resize(fine, (MASTER_PX, MASTER_PX), interpolation=cv2.INTER_AREA) / 255, np.float32
    )


def _oval(x: float, y: float, across: float, down: float | None = None) -> Mask:
    return _polygon(x + across * np.cos(_TURN), y + (down or across) * np.sin(_TURN))


def _star(radii: Sequence[float], rounding: float = 0.0, x: float = 0.0, y: float = 0.0) -> Mask:
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return _polygon(x + np.sin(angles) * radii, y - np.cos(angles) * radii, rounding)


def _outline(letter: str) -> Mask:
    sin, cos = np.sin(_TURN), np.cos(_TURN)
    match letter:
        case "R":  # heart
            dip = 13 * cos - 5 * np.cos(2 * _TURN) - 2 * np.cos(3 * _TURN) - np.cos(4 * _TURN)
            return _polygon(0.35 * sin**3, -0.04 - dip * 0.0215, 0.075)
        case "B":  # drop
            return np.maximum(_oval(0, 0.08, 0.345), _polygon([0, 0.22, -0.22], [-0.4, -0.1, -0.1], 0.04))
        case "G":  # square
            return _polygon([-0.24, 0.24, 0.24, -0.24], [-0.24, -0.24, 0.24, 0.24], 0.125)
        case "Y":  # star
            return _star([0.385, 0.235] * 5, 0.07, y=0.025)
        case "P":  # diamond
            return _star([0.35] * 4, 0.095)
        case "O":  # hexagon
            return _polygon(0.36 * cos[::20], 0.345 * sin[::20], 0.07)
        case _:  # flower
            reach = 0.34 + 0.075 * np.abs(np.cos(3 * _TURN))
            return _polygon(reach * sin, reach * cos)


def _blurred(mask: Mask, cells: float) -> Mask:
    return np.asarray(cv2.GaussianBlur(mask, (0, 0), cells * MASTER_PX), np.float32)


def _jelly(outline: Mask, fill: Colour | Mask) -> list[Layer]:
    """A shape with a shadow, a darker rim and a sheen."""
    depth = cv2.distanceTransform((outline > 0.5).astype(np.uint8), cv2.DIST_L2, 5) / MASTER_PX
    inner = np.clip((depth - 0.025) * 120, 0, 1).astype(np.float32)
    height = np.linspace(-0.5, 0.5, MASTER_PX, dtype=np.float32)[:, None]
    sheen = np.clip((depth - 0.055) * 90, 0, 1) * np.clip(-0.07 - height, 0, 0.25) * 2.2
    return [
        (_blurred(np.roll(outline, MASTER_PX // 36, axis=0), 0.014) * np.float32(0.5), (12, 6, 8)),
        (outline, np.asarray(fill, np.float32) * np.float32(0.66)),
        (inner, fill),
        (inner * np.clip(height - 0.08, 0, 1) * np.float32(0.5), INK),
        (sheen.astype(np.float32), WHITE),
    ]


def _eyes(y: float, apart: float = 0.115) -> list[Layer]:
    return [
        (_oval(-apart, y, 0.036, 0.048) + _oval(apart, y, 0.036, 0.048), INK),
        (_oval(-apart - 0.01, y - 0.018, 0.013) + _oval(apart - 0.01, y - 0.018, 0.013), WHITE),
    ]


def _plain(letter: str) -> list[Layer]:
    y = {"R": -0.04, "B": 0.05}.get(letter, 0.0)
    smile = _polygon(0.055 * np.cos(_TURN[:61]), y + 0.075 + 0.055 * np.sin(_TURN[:61]), 0.004)
    return [*_jelly(_outline(letter), COLOURS[letter]), *_eyes(y), (smile, INK)]


def _blast(letter: str) -> list[Layer]:
    glow = np.clip(_blurred(_outline(letter), 0.03) * 1.8, 0, 0.85).astype(np.float32)
    spark = _star([0.17, 0.05] * 4, 0.008, x=0.26, y=-0.26)
    return [(glow, (190, 245, 255)), *_plain(letter), (_blurred(spark, 0.015), INK), (spark, WHITE)]


def _pig() -> list[Layer]:
    ears = [_polygon([s * 0.34, s * 0.12, s * 0.32], [-0.35, -0.27, -0.1], 0.055) for s in (-1, 1)]
    return [
        *_jelly(np.maximum.reduce([_oval(0, 0.04, 0.41, 0.365), *ears]), (200, 164, 255)),
        *_eyes(-0.07, 0.18),
        (_oval(0, 0.11, 0.175, 0.125), (140, 92, 228)),
        (_oval(-0.062, 0.11, 0.028, 0.048) + _oval(0.062, 0.11, 0.028, 0.048), (76, 40, 130)),
    ]


def _shifter(letter: str) -> list[Layer]:
    """A colour wheel whose hub shows the kind that a tap would clear."""
    y, x = np.mgrid[-1 : 1 : MASTER_PX * 1j, -1 : 1 : MASTER_PX * 1j]
    hue = (np.degrees(np.arctan2(y, x) + 2 * np.hypot(x, y)) % 360).astype(np.float32)
    wheel = cv2.cvtColor(cv2.merge([hue, np.full_like(hue, 0.7), np.ones_like(hue)]), cv2.COLOR_HSV2BGR)
    return [
        *_jelly(_oval(0, 0, 0.42), np.asarray(wheel * 255, np.float32)),
        (_oval(0, 0, 0.23), (70, 44, 40)),
        (_star([0.13, 0.06] * 4, 0.012), COLOURS[letter]),
    ]


def _orb(power: Power) -> list[Layer]:
    """Of the rules that are drawn at random: each has a sign of its own."""
    row, column = _polygon([-0.26, 0.26], [0, 0], 0.07), _polygon([0, 0], [-0.26, 0.26], 0.07)
    signs = {"row": row, "column": column, "cross": np.maximum(row, column), "area": _box(0.2, 0.04)}
    sign = signs.get(reach_of(power), _star([0.3, 0.08] * 6, 0.012))
    fill = (150, 140, 20) if way_of(power) == "tapped" else (60, 80, 130)
    return [*_jelly(_oval(0, 0, 0.42), fill), (sign, WHITE)]


@cache
def _master(letter: str, power: Power | None) -> Sprite:
    if power is None:
        return stack(*_plain(letter))
    if way_of(power) == "matched":
        return stack(*_blast(letter))
    return stack(*(_pig() if power == "cross" else _shifter(letter) if power == "shifter" else _orb(power)))


@lru_cache(maxsize=512)
def piece_sprite(letter: str, power: Power | None, side_px: int) -> Sprite:
    """For a shifting piece, `letter` is the kind that it shows."""
    return _master(letter, power).resized(side_px)


@lru_cache(maxsize=32)
def burst(progress: float, side_px: int) -> Sprite:
    """The ring of sparks round a piece that is clearing."""
    reach, size = 0.26 + 0.17 * progress, 0.075 * (1 - 0.7 * progress)
    sparks = [_star([size, size / 2.5] * 4, 0, reach * np.cos(a), reach * np.sin(a)) for a in _TURN[7::15]]
    return stack((np.maximum.reduce(sparks), (200, 246, 255))).resized(side_px)


@lru_cache(maxsize=4)
def selection_mark(side_px: int) -> Sprite:
    return stack((_box(0.49, 0.12) - _box(0.445, 0.075), WHITE)).resized(side_px)


def _box(half: float, rounding: float) -> Mask:
    corners = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]]) * (half - rounding)
    return _polygon(corners[0], corners[1], rounding)


@lru_cache(maxsize=4)
def target(side_px: int) -> Sprite:
    return stack((_box(0.48, 0.1), (214, 196, 128)), (_box(0.43, 0.08), (170, 140, 70))).resized(side_px)


@lru_cache(maxsize=4)
def stone(side_px: int) -> Sprite:
    joints = [([-0.45, 0.45], [y, y]) for y in (-0.16, 0.16)]
    joints += [([x, x], [y, y + 0.3]) for x, y in ((0, -0.46), (-0.22, -0.15), (0.22, -0.15), (0, 0.16))]
    mortar = np.maximum.reduce([_polygon(x, y, 0.018) for x, y in joints])
    return stack(*_jelly(_box(0.48, 0.07), (140, 146, 156)), (mortar, (70, 72, 82))).resized(side_px)


@lru_cache(maxsize=4)
def lock(side_px: int) -> Sprite:
    def bars(width: float) -> Mask:
        return np.maximum(*(_polygon([-0.42, 0.42], [-end, end], width) for end in (-0.42, 0.42)))

    return stack((bars(0.055), INK), (bars(0.032), (196, 190, 186))).resized(side_px)


def icon_png() -> bytes:
    """The star, as the windows' icon."""
    star = piece_sprite("Y", None, ICON_PX)
    cover = 255 - star.clearness
    colours = cv2.divide(star.paint, cover, scale=255)
    return cv2.imencode(".png", np.dstack([colours, cover[..., 0]]))[1].tobytes()
