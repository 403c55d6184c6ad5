"""Random colours, outlines and surfaces, from which the training levels' art is put together.

A sprite is one cell of BGRA floats: colours from 0 to 255, and opacity from 0 to 1.
"""

import colorsys
from typing import Any

import cv2
import numpy as np

Array = np.ndarray[Any, Any]
Dice = np.random.Generator

PX = 56
Y, X = (np.indices((PX, PX), np.float32) + 0.5) / PX - 0.5
RADIUS, ANGLE = np.hypot(X, Y), np.arctan2(Y, X)


def colour(
    dice: Dice, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0.1, 1)
) -> Array:
    hsv = dice.random(), dice.uniform(*saturation), dice.uniform(*value)
    return np.array(colorsys.hsv_to_rgb(*hsv), np.float32) * 255


def vivid(dice: Dice) -> Array:
    return colour(dice, (0.5, 1), (0.65, 1)) if dice.random() < 0.85 else colour(dice, (0, 0.3), (0.35, 1))


def drab(dice: Dice) -> Array:
    """Stone, wood or any dull colour."""
    wood = np.array([dice.uniform(0, 0.5), dice.uniform(0.5, 0.8), 1], np.float32) * dice.uniform(90, 255)
    return (colour(dice, (0, 0.4), (0.12, 1)), wood, colour(dice, (0.3, 0.95), (0.3, 1)))[dice.integers(3)]


def pale(dice: Dice) -> Array:
    return colour(dice, (0, dice.choice([0.1, 0.45])), (0.85, 1))


def noise(dice: Dice, grains: int, shape: tuple[int, int] = (PX, PX), channels: int = 1) -> Array:
    small = dice.normal(size=(grains, grains, channels)).astype(np.float32)
    return cv2.resize(small, shape[::-1], interpolation=cv2.INTER_CUBIC)


def soft(depth: Array) -> Array:
    """A mask that is 1 where `depth`, in cells, is above 0."""
    return np.asarray(np.clip(depth * PX + 0.5, 0, 1).astype(np.float32))


def rounded(half: float, power: float, x: float = 0, y: float = 0, tall: float = 1) -> Array:
    """From a diamond at power 1, through a disc at 2, to a square."""
    return soft(half - (abs(X - x) ** power + abs((Y - y) / tall) ** power) ** (1 / power))


def stroke(points: Any, width: float) -> Array:
    mask = np.zeros((PX, PX), np.uint8)
    corners = ((np.asarray(points) + 0.5) * PX).astype(np.int32)
    cv2.polylines(mask, [corners], False, 255, max(1, round(width * PX)), cv2.LINE_AA)
    return mask / np.float32(255)


def outline(dice: Dice, half: float, x: float = 0, y: float = 0) -> Array:
    """A disc, box, polygon, star, blob or bean."""
    radius, angle = (
        np.hypot(X - x, Y - y),
        np.arctan2(Y - y, X - x) + dice.choice([np.pi / 2, dice.uniform(0, 7)]),
    )
    sides = int(dice.integers(3, 9))
    match dice.integers(7):
        case 0 | 1:
            power = dice.choice([1.1, 1.5, 2, 2, 2, 3, 5])
            tall = dice.choice([1, 1, dice.uniform(0.7, 1.4)])
            return rounded(half * (0.88 if power > 2 else 1) / max(tall, 1), power, x, y, tall)
        case 2:
            sector = 2 * np.pi / sides
            return soft(
                min(1.1 * np.cos(sector / 2), 0.95) * half
                - radius * np.cos((angle + sector / 2) % sector - sector / 2)
            )
        case 3:
            depth = dice.uniform(0.05, 0.3)
            return soft(half * (1 - depth + depth * np.cos(sides * angle)) - radius)
        case 4 | 5:
            waves = sum(dice.uniform(0, 0.15) * np.cos(n * angle + dice.uniform(0, 7)) for n in range(2, 6))
            return soft(half * (0.85 + waves) - radius)
        case _:
            end = 0.6 * half * np.array([np.cos(turn := dice.uniform(0, 7)), np.sin(turn)])
            return stroke(
                np.array([end, dice.normal(0, half / 6, 2), -end]) + np.array([x, y]),
                half * dice.uniform(0.6, 1),
            )


def depth_of(mask: Array) -> Array:
    """How far inside the mask each pixel is, in cells."""
    return cv2.distanceTransform(np.pad(mask > 0.5, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1] / PX


def relief(dice: Dice) -> Array:
    """Planks, bricks, swirls, rings, facets, cracks or grain, from about -1 to 1."""
    turn = dice.choice([0, np.pi / 2, np.pi / 4, dice.uniform(0, 3)])
    along, count = X * np.cos(turn) + Y * np.sin(turn), int(dice.integers(2, 7))
    match dice.integers(7):
        case 0:
            return np.asarray(along * count % 1 * 2 - 1)
        case 1:
            return np.asarray(
                np.minimum(*(soft(abs((each + 0.5) * count % 1 - 0.5) / count - 0.015) for each in (X, Y)))
                * 2
                - 1.5
            )
        case 2:
            return np.asarray((ANGLE / np.pi / 2 * (count + 2) + RADIUS * dice.uniform(0, 5)) % 1 * 2 - 1)
        case 3:
            power = dice.choice([2, 3, 8])
            return np.asarray(np.sin((abs(X) ** power + abs(Y) ** power) ** (1 / power) * count * 12))
        case 4:
            sectors = ((ANGLE + np.pi) / np.pi / 2 * (count + 2)).astype(int) * (
                dice.uniform(0, 0.25) < RADIUS
            )
            return np.asarray(dice.uniform(-1, 1, 10)[sectors])
        case 5:
            return np.asarray(
                dice.choice([-2, 2]) * sum(stroke(dice.uniform(-0.5, 0.5, (4, 2)), 0.02) for _ in range(2))
            )
        case _:
            return noise(dice, int(dice.integers(4, 16)))


def solid(dice: Dice, mask: Array, base: Array, rough: float = 0.4, flat: float = 0.15) -> Array:
    """A sprite of that outline and colour: flat, or lit, bevelled, patterned, edged and glossy."""
    paint = np.broadcast_to(base, (PX, PX, 3)).copy()
    if dice.random() > flat:
        depth = depth_of(mask)
        light = -Y * dice.uniform(0, 0.7) + (
            np.minimum(depth / dice.uniform(0.04, 0.25), 1) - 1
        ) * dice.uniform(-0.2, 0.5)
        light = light + (dice.random() < rough) * dice.uniform(0.08, 0.4) * relief(dice)
        paint = lit(paint, light)
        if dice.random() < 0.45:
            edge = soft(dice.uniform(0.02, 0.06) - depth)[..., None]
            paint += (dice.choice([base * 0.5, base * 0.15, 150 + base * 0.4]) - paint) * edge
        if dice.random() < 0.55:
            gloss = rounded(
                dice.uniform(0.05, 0.2), 2, dice.uniform(-0.2, 0.1), dice.uniform(-0.3, -0.1), 0.6
            )
            paint += (255 - paint) * cv2.blur(gloss, (3, 3))[..., None] * dice.uniform(0.3, 0.9)
    return np.dstack([paint.clip(0, 255), mask]).astype(np.float32)


def filled(mask: Array, base: Any) -> Array:
    sprite = np.empty((PX, PX, 4), np.float32)
    sprite[..., :3], sprite[..., 3] = base, mask
    return sprite


def over(lower: Array, upper: Array) -> Array:
    above = np.ascontiguousarray(upper[..., 3], np.float32)
    below = (lower[..., 3] * (1 - above)).astype(np.float32)
    both: Array = cv2.blendLinear(upper.astype(np.float32), lower.astype(np.float32), above, below)
    both[..., 3] = above + below
    return both


def faded(sprite: Array, opacity: Any) -> Array:
    fainter = sprite.copy()
    fainter[..., 3] = (sprite[..., 3] * opacity).clip(0, 1)
    return fainter


def moved(sprite: Array, scale: float = 1, x: float = 0, y: float = 0, degrees: float = 0) -> Array:
    """Scaled and turned about its middle, and then moved by parts of a cell."""
    matrix = cv2.getRotationMatrix2D(((PX - 1) / 2,) * 2, degrees, scale)
    matrix[:, 2] = matrix[:, 2] + np.array([x, y]) * PX
    colours = cv2.warpAffine(sprite, matrix, (PX, PX), borderMode=cv2.BORDER_REPLICATE)
    colours[..., 3] = cv2.warpAffine(sprite[..., 3], matrix, (PX, PX))
    return colours


def dyed(sprite: Array, base: Array, strength: float = 1) -> Array:
    """In shades of one colour, with its own lights and darks."""
    grey = sprite[..., :3] @ np.array([0.25, 0.45, 0.3], np.float32)
    light = ((grey - (grey * sprite[..., 3]).sum() / (sprite[..., 3].sum() + 1)) / 150).clip(-1, 1)
    return np.dstack([sprite[..., :3] * (1 - strength) + lit(base, light) * strength, sprite[..., 3]])


def lit(paint: Array, light: Array) -> Array:
    """Black at a light of -1, and white at 1."""
    light = light.astype(np.float32)[..., None]
    return np.asarray(paint * (1 - abs(light)) + 255 * np.maximum(light, 0))


def edged(sprite: Array, width: float, shade: Any) -> Array:
    side = 2 * max(1, round(width * PX)) + 1
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    return over(filled(cv2.dilate(sprite[..., 3], brush), shade), sprite)
