"""Sprites for the training levels: pieces, blockers, locks and grounds."""

import cv2
import numpy as np

from training.layers.brushes import (
    PX,
    Array,
    Dice,
    X,
    Y,
    colour,
    depth_of,
    drab,
    filled,
    noise,
    outline,
    over,
    relief,
    rounded,
    soft,
    solid,
    stroke,
    vivid,
)

PIECE_STYLES = ("gem",) * 7 + ("face",) * 3 + ("object",) * 5 + ("button",) * 2 + ("tile",)


def piece(dice: Dice, style: str, half: float, base: Array, is_inked: bool = False) -> Array:
    """An inked one is outlined and scribbled over, as line art is."""
    sprite = _body(dice, style, half, base)
    if not is_inked or style == "tile":
        return sprite
    lines = [
        stroke(dice.uniform(-half, half, 2) * 0.7 + dice.normal(0, 0.09, (4, 2)), 0.02) for _ in range(5)
    ]
    ink = np.maximum.reduce([*lines, soft(0.03 - depth_of(sprite[..., 3]))])
    return over(sprite, filled(ink * sprite[..., 3] * 0.85, 20))


def _body(dice: Dice, style: str, half: float, base: Array) -> Array:
    if style == "tile":
        sprite = filled(rounded(0.47 if half < 0.4 else 0.6, 12), base)
        return _with_emblem(dice, sprite) if dice.random() < 0.3 else sprite
    if style == "button":
        sprite = solid(dice, rounded(half * 0.3 + 0.33, 5), base, 0.1, 0.4)
        return (
            _with_face(dice, _with_emblem(dice, sprite), 0.3)
            if dice.random() < 0.5
            else _with_emblem(dice, sprite)
        )
    if style == "object":
        sprite = solid(dice, outline(dice, half * dice.uniform(0.6, 0.95), *dice.normal(0, 0.05, 2)), base)
        for _ in range(dice.integers(1, 5)):
            x, y = dice.uniform(-0.62, 0.62, 2) * half
            mask = outline(dice, half * dice.uniform(0.25, 0.55), x, y)
            if dice.random() < 0.25:
                mask = stroke([(x, y), (0, 0), dice.uniform(-half, half, 2)], 0.04)
            part = solid(dice, mask, base if dice.random() < 0.4 else colour(dice))
            sprite = over(sprite, part) if dice.random() < 0.6 else over(part, sprite)
        return sprite
    sprite = solid(dice, outline(dice, half), base)
    if style == "gem":
        return _with_emblem(dice, sprite) if dice.random() < 0.15 else sprite
    ears = np.maximum(*(rounded(half * 0.35, 2, side * half * 0.65, -half * 0.7) for side in (-1, 1)))
    ears = solid(dice, ears * (dice.random() < 0.7), base if dice.random() < 0.7 else colour(dice))
    return _with_face(
        dice, over(ears, over(solid(dice, rounded(half * 0.95, 2.4, 0, 0.03, 0.9), base), sprite)), half
    )


def _with_emblem(dice: Dice, sprite: Array) -> Array:
    mask = outline(dice, dice.uniform(0.12, 0.36))
    if dice.random() < 0.3:
        mask = stroke(dice.uniform(-0.22, 0.22, (5, 2)), 0.06)
    return over(
        sprite, solid(dice, mask * sprite[..., 3], colour(dice, (0, dice.random()), (0.5, 1)), flat=0.5)
    )


def _with_face(dice: Dice, sprite: Array, half: float) -> Array:
    size, apart = half * dice.uniform(0.1, 0.28), half * dice.uniform(0.3, 0.5)
    muzzle = rounded(half * dice.uniform(0.3, 0.8), 2, 0, half * 0.3, 0.7) * (dice.random() < 0.6)
    sprite = over(sprite, filled(muzzle, colour(dice, (0, 0.3), (0.85, 1))))
    for scale, shade in ((1.5, dice.choice([250, 30])), (1, 20), (0.35, 255)):
        sprite = over(
            sprite,
            filled(np.maximum(*(rounded(size * scale, 2, side * apart, -0.04) for side in (-1, 1))), shade),
        )
    return over(sprite, filled(stroke([(-0.08, half * 0.4), (0, half * 0.5), (0.08, half * 0.4)], 0.03), 40))


def special(dice: Dice, sprite: Array, base: Array) -> Array:
    """The piece striped, wrapped, glowing or with a badge."""
    match dice.integers(4):
        case 0:
            stripes = soft(np.sin((X, Y)[dice.integers(2)] * dice.uniform(25, 45)) / 30)
            return over(sprite, filled(stripes * sprite[..., 3] * 0.9, 255))
        case 1:
            return over(solid(dice, rounded(0.38, 6) * 0.85, base * 0.7 + 70, 0.7), sprite)
        case 2:
            glow = np.clip(cv2.GaussianBlur(sprite[..., 3], (0, 0), PX / 16) * 1.6, 0, 0.9)
            return over(filled(glow, colour(dice, (0, 0.7), (0.9, 1))), sprite * (1.15, 1.15, 1.15, 1))
        case _:
            return over(sprite, solid(dice, outline(dice, 0.15, *dice.choice([-0.28, 0.28], 2)), vivid(dice)))


def blocker(dice: Dice) -> Array:
    base, half = drab(dice) if dice.random() < 0.65 else vivid(dice), dice.uniform(0.45, 0.52)
    mask = rounded(half, dice.choice([2.3, 3, 4, 5, 6, 8, 14]))
    if dice.random() < 0.15:
        mask = np.maximum.reduce(
            [rounded(half * 0.56, 2.3, x, y) for x in (-0.21, 0.21) for y in (-0.21, 0.21)]
        )
    sprite = solid(dice, mask, base, rough=1, flat=0)
    if dice.random() < 0.3:  # A paler or darker heart, as of amber, gum or a crate's panel.
        heart = cv2.blur(outline(dice, dice.uniform(0.28, 0.42)), (int(dice.choice([1, 5, 11])),) * 2)
        sprite = over(sprite, solid(dice, heart * mask * 0.8, base * 0.7 + dice.uniform(-10, 90), rough=0.8))
    if dice.random() < 0.35:
        sprite = over(sprite, filled(soft(relief(dice) / 20) * mask * dice.uniform(0.3, 0.9), drab(dice)))
    if dice.random() < 0.4:
        frame = mask * soft(dice.uniform(0.08, 0.18) - depth_of(mask))
        bar = stroke([(-0.33, 0.33), (0.33, -0.33)], dice.uniform(0.15, 0.3)) * (dice.random() < 0.5)
        for part in (frame, bar):
            sprite = over(sprite, solid(dice, part, base * dice.uniform(0.8, 1.15), flat=0))
    return sprite


def lock(dice: Dice) -> Array:
    """Ice or honey over the whole cell; or chains, bars or a cage."""
    tile = rounded(dice.uniform(0.45, 0.5), dice.choice([4, 6, 12]))
    rim = tile * soft(dice.uniform(0.02, 0.1) - depth_of(tile))
    if dice.random() < 0.55:
        sprite = solid(dice, tile, colour(dice, (0, 0.9), (0.55, 1)), rough=0.7, flat=0)
        thicker = dice.uniform(0, 1.3) * np.hypot(X, Y) + 0.35 * rim + 0.08 * noise(dice, 6)
        sprite[..., 3] *= np.clip(dice.uniform(0.2, 0.55) + thicker, 0, 1)
        glints = sum(stroke(dice.uniform(-0.42, 0.42, (3, 2)), 0.03) for _ in range(dice.integers(1, 4)))
        return over(sprite, filled(np.clip(glints * dice.uniform(0, 0.7), 0, 1) * tile, 255))
    width, end = dice.uniform(0.06, 0.14), dice.uniform(0.4, 0.5)
    rising, falling = [(-end, end), (end, -end)], [(-end, -end), (end, end)]
    upright = [[(x, -0.5), (x, 0.5)] for x in np.linspace(-0.5, 0.5, dice.integers(4, 6))[1:-1]]
    level = [[point[::-1] for point in bar] for bar in upright]
    vines = [np.column_stack([np.linspace(-0.5, 0.5, 5), dice.uniform(-0.4, 0.4, 5)]) for _ in range(2)]
    bars = ([rising, falling], [rising, falling], [rising], [falling], upright, upright + level, vines)[
        dice.integers(7)
    ]
    mask = np.maximum.reduce([stroke(bar, width * (0.6 if len(bars) > 3 else 1)) for bar in bars])
    mask = np.maximum.reduce([mask, rim * (dice.random() < 0.35), rounded(0.13, 3) * (dice.random() < 0.3)])
    sprite = solid(dice, mask, colour(dice, (0, dice.choice([0.15, 0.15, 0.9]))), flat=0.2)
    if dice.random() < 0.5:  # Links.
        links = (
            np.sin((X - Y) * dice.uniform(25, 45)) * np.sin((X + Y) * dice.uniform(25, 45))
            + noise(dice, 20) / 2
        )
        sprite[..., :3] = (sprite[..., :3] + 60 * links[..., None]).clip(0, 255)
    return over(filled(tile * dice.choice([0, 0, 0.3]), 10), sprite)


def ground(dice: Dice, base: Array, opacity: float, is_tile: bool) -> Array:
    mask = rounded(dice.uniform(0.46, 0.5), dice.choice([5, 8, 14])) if is_tile else np.ones_like(X)
    sprite = solid(dice, mask, base, rough=0, flat=0.3 if is_tile else 0.8)
    if is_tile and dice.random() < 0.4:
        sprite[..., :3] += dice.normal(0, 60, 3) * Y[..., None]
    if is_tile and dice.random() < 0.5:
        sprite[..., :3] *= 1.1 - dice.uniform(0.3, 1.6) * (X * X + Y * Y)[..., None]
    sprite[..., 3] *= opacity
    return sprite.clip(0, 255)
