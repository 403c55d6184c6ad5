"""Sprites of pieces: plain, special, hinted and blinking."""

import cv2
import numpy as np

from training.layers.brushes import (
    ANGLE,
    PX,
    RADIUS,
    Array,
    Dice,
    X,
    Y,
    colour,
    depth_of,
    dyed,
    edged,
    faded,
    filled,
    moved,
    noise,
    outline,
    over,
    pale,
    rounded,
    soft,
    solid,
    stroke,
    vivid,
)

STYLES = {
    "gem": 0.27,
    "emoji": 0.36,
    "face": 0.07,
    "object": 0.08,
    "one shape": 0.07,
    "button": 0.1,
    "tile": 0.05,
}
"""With how often each is drawn."""


def any_emoji(dice: Dice, emoji: Array, half: float = 0.5) -> Array:
    sprite = emoji[dice.integers(len(emoji))] * np.array([1, 1, 1, 1 / 255], np.float32)
    return moved(sprite, 2 * half, degrees=dice.choice([0, 0, dice.uniform(-40, 40)]))


def kinds(dice: Dice, emoji: Array, style: str, bases: list[Array]) -> list[Array]:
    """One game's pieces, in one hand."""
    half = dice.uniform(0.36, 0.5) if dice.random() < 0.88 else dice.uniform(0.26, 0.36)
    dye = dice.choice([0, dice.uniform(0.5, 1), dice.uniform(0.7, 1)])

    def thing(base: Array, size: float) -> Array:
        return dyed(any_emoji(dice, emoji, size), base, dye)

    def gem(base: Array) -> Array:
        return solid(dice, outline(dice, half * dice.uniform(0.92, 1.05)), base, flat=0.08)

    match style:
        case "emoji":
            sprites = [thing(base, half * dice.uniform(0.94, 1.04)) for base in bases]
        case "one shape":
            shape = gem(bases[0]) if dice.random() < 0.6 else thing(bases[0], half)
            sprites = [dyed(shape, base) for base in bases]
        case "button" | "tile":
            mask = rounded(dice.choice([0.47, 0.6]), 12) if style == "tile" else rounded(half * 0.3 + 0.33, 5)
            blank, is_marked = solid(dice, mask, bases[0], 0.1, 0.5), style == "button" or dice.random() < 0.3
            sprites = [dyed(blank, base) for base in bases]
            if is_marked and dice.random() < 0.5:
                return [over(each, thing(colour(dice), half * 0.75)) for each in sprites]
            return [_with_emblem(dice, each) if is_marked else each for each in sprites]
        case "gem":
            has_emblems = dice.random() < 0.2
            sprites = [_with_emblem(dice, gem(base)) if has_emblems else gem(base) for base in bases]
        case "face":
            sprites = [_animal(dice, half, base) for base in bases]
        case _:
            sprites = [_object(dice, half, base) for base in bases]
    if dice.random() < 0.3:
        sprites = [_fussy(dice, emoji, each) if dice.random() < 0.6 else each for each in sprites]
    if dice.random() < 0.3:
        width, shade = dice.uniform(0.01, 0.04), dice.choice([20, 20, 250])
        sprites = [edged(moved(each, 1 - 2 * width), width, shade) for each in sprites]
    return sprites


def _fussy(dice: Dice, emoji: Array, sprite: Array) -> Array:
    """With line work, a handle or a trinket. Unlike a lock's bars, all of its kind have them."""
    shade = dice.choice([np.full(3, 25), pale(dice), vivid(dice)])
    lines = sum(stroke(dice.uniform(-0.38, 0.38, (3, 2)), 0.03) for _ in range(dice.integers(1, 4)))
    inside = np.maximum(sprite[..., 3], dice.random() < 0.3)
    trinket = moved(any_emoji(dice, emoji), dice.uniform(0.3, 0.55), *dice.uniform(-0.25, 0.25, 2))
    sprite = over(sprite, filled(np.clip(lines, 0, 1) * inside, shade))
    return over(sprite, trinket) if dice.random() < 0.5 else sprite


def _object(dice: Dice, half: float, base: Array) -> Array:
    sprite = solid(dice, outline(dice, half * dice.uniform(0.6, 0.95), *dice.normal(0, 0.05, 2)), base)
    for _ in range(dice.integers(1, 4)):
        x, y = dice.uniform(-0.62, 0.62, 2) * half
        mask = outline(dice, half * dice.uniform(0.25, 0.55), x, y)
        part = solid(dice, mask, base if dice.random() < 0.4 else colour(dice))
        sprite = over(sprite, part) if dice.random() < 0.6 else over(part, sprite)
    return sprite


def _with_emblem(dice: Dice, sprite: Array) -> Array:
    mask = outline(dice, dice.uniform(0.12, 0.36))
    if dice.random() < 0.3:
        mask = stroke(dice.uniform(-0.22, 0.22, (5, 2)), 0.06)
    shade = colour(dice, (0, dice.random()), (0.5, 1))
    return over(sprite, solid(dice, mask * sprite[..., 3], shade, flat=0.5))


def _animal(dice: Dice, half: float, base: Array) -> Array:
    ears = np.maximum(*(rounded(half * 0.35, 2, side * half * 0.65, -half * 0.7) for side in (-1, 1)))
    sprite = solid(dice, ears * (dice.random() < 0.7), base if dice.random() < 0.7 else colour(dice))
    sprite = over(sprite, solid(dice, rounded(half * 0.95, dice.uniform(2, 4), 0, 0.03, 0.9), base))
    size, apart = half * dice.uniform(0.1, 0.28), half * dice.uniform(0.3, 0.5)
    muzzle = rounded(half * dice.uniform(0.3, 0.8), 2, 0, half * 0.3, 0.7) * (dice.random() < 0.6)
    sprite = over(sprite, filled(muzzle, pale(dice)))
    for scale, shade in ((1.5, dice.choice([250, 30])), (1, 20), (0.35, 255)):
        eyes = np.maximum(*(rounded(size * scale, 2, side * apart, -0.04) for side in (-1, 1)))
        sprite = over(sprite, filled(eyes, shade))
    return over(sprite, filled(stroke([(-0.08, half * 0.4), (0, half * 0.5), (0.08, half * 0.4)], 0.03), 40))


def special(dice: Dice, emoji: Array, sprite: Array, base: Array) -> Array:
    """The piece striped, wrapped, burning, or with a badge, an emblem or arrows. It keeps its kind."""
    along, across = ((X, Y), (Y, X))[dice.integers(2)]
    match dice.integers(8):
        case 0 | 1:
            bend = across**2 * dice.uniform(-0.5, 0.5)
            stripes = soft((np.sin((along + bend) * dice.uniform(18, 42)) - dice.uniform(-0.1, 0.6)) / 30)
            return over(sprite, filled(stripes * sprite[..., 3] * dice.uniform(0.6, 1), 255))
        case 2:
            wrapper = rounded(dice.uniform(0.34, 0.45), dice.choice([2, 6])) * dice.uniform(0.6, 1)
            wrapped = solid(dice, wrapper, base * 0.7 + 70, 0.7)
            return over(over(wrapped, moved(sprite, dice.uniform(0.7, 1))), faded(wrapped, 0.3))
        case 3:
            rays = 1 + dice.choice([0, 0.6]) * np.sin(ANGLE * dice.integers(4, 14))
            halo = filled(((0.55 - RADIUS) * 8 * rays).clip(0, 0.95), colour(dice, (0, 0.9), (0.9, 1)))
            return over(over(halo, sprite), faded(halo, dice.uniform(0, 0.35)))
        case 4:
            return over(
                sprite, moved(any_emoji(dice, emoji), dice.uniform(0.3, 0.5), *dice.choice([-0.26, 0.26], 2))
            )
        case 5:
            return over(
                sprite, edged(any_emoji(dice, emoji, dice.uniform(0.16, 0.27)), 0.02, dice.choice([20, 255]))
            )
        case 6:
            return over(_rays(dice), moved(sprite, dice.uniform(0.75, 1)))
        case _:
            heads = soft(0.48 - abs(along) - abs(across)) * soft(abs(along) - 0.3)
            shaft = soft(dice.uniform(-0.03, 0.05) - abs(across)) * soft(0.4 - abs(along))
            return over(sprite, filled(np.maximum(heads, shaft), pale(dice)))


def kindless(dice: Dice, emoji: Array) -> Array:
    """A colour bomb, a rocket, arrows, a thing to bring down: bare, before rays, or in a glass."""
    thing, setting = _kindless_thing(dice, emoji), dice.random()
    if setting < 0.4:
        return over(_rays(dice), moved(thing, dice.uniform(0.7, 1)))
    if setting < 0.52:
        ball = rounded(dice.uniform(0.42, 0.5), 2)
        rim = soft(dice.uniform(0.02, 0.07) - depth_of(ball)) * dice.uniform(0.1, 0.6)
        glass = faded(solid(dice, ball, pale(dice), rough=0), dice.uniform(0.05, 0.35) + rim)
        return over(glass, moved(thing, dice.uniform(0.55, 0.8)))
    return thing


def _kindless_thing(dice: Dice, emoji: Array) -> Array:
    if (form := dice.random()) < 0.55:
        return any_emoji(dice, emoji, dice.uniform(0.38, 0.5))
    if form < 0.72:
        return moved(solid(dice, _arrows(dice), vivid(dice), 0, 0.4), degrees=dice.choice([0, 90]))
    ball = solid(dice, outline(dice, dice.uniform(0.38, 0.48)), colour(dice))
    confetti = (128 + 110 * noise(dice, int(dice.integers(2, 12)), channels=3)).clip(0, 255)
    confetti_mask = soft(noise(dice, 11) / 20 + dice.uniform(-0.06, 0.1)) * ball[..., 3]
    return over(ball, filled(confetti_mask, confetti))


def _arrows(dice: Dice) -> Array:
    """Two that point apart, in one line or side by side."""
    apart, tip, width = (
        dice.choice([0, dice.uniform(0.1, 0.2)]),
        dice.uniform(0.36, 0.48),
        dice.uniform(0.05, 0.12),
    )
    head = soft(tip - Y - abs(X - apart)) * soft(Y - tip + dice.uniform(0.18, 0.3))
    arrow = np.maximum(head, soft(width - abs(X - apart)) * soft(tip - 0.12 - abs(Y)))
    return np.asarray(np.maximum(arrow, arrow[::-1, ::-1]))


def _rays(dice: Dice) -> Array:
    """They may reach the corners as a cage's bars do, but lie behind the piece."""
    turn = ANGLE * dice.integers(4, 15) + dice.uniform(0, 7)
    spokes = (
        np.sin(turn) + dice.choice([0, 0.7]) * np.sin(ANGLE * dice.integers(2, 7)) - dice.uniform(-0.4, 0.6)
    )
    fading = ((dice.uniform(0.48, 0.8) - RADIUS) * dice.uniform(3, 12)).clip(0, dice.uniform(0.6, 1))
    shade = pale(dice) if dice.random() < 0.7 else vivid(dice)
    return filled((spokes * dice.choice([1.5, 6])).clip(0, 1) * fading, shade)


def hinted(dice: Dice, sprite: Array) -> Array:
    """Lit, swollen, rocking, framed or blinking. It is the plain piece still."""
    scale, (x, y) = dice.uniform(0.9, 1.12), dice.normal(0, 0.025, 2)
    sprite = moved(sprite, scale, x, y, dice.normal(0, 6))
    match dice.integers(5):
        case 0 | 1:
            glow = (cv2.GaussianBlur(sprite[..., 3], (0, 0), PX / 18) * dice.uniform(0.5, 2)).clip(0, 0.9)
            lit = over(sprite, filled(sprite[..., 3] * dice.uniform(0.1, 0.55), pale(dice)))
            return over(filled(glow, pale(dice)), lit)
        case 2:
            square = rounded(0.49, dice.choice([2, 6, 14]))
            frame = square * soft(dice.uniform(0.03, 0.08) - depth_of(square))
            corners = soft(np.minimum(abs(X), abs(Y)) - dice.choice([-1, 0.2]))
            return over(sprite, filled(frame * corners, colour(dice, (0, 0.9), (0.9, 1))))
        case 3:
            glint = np.exp(-(((X + Y - dice.uniform(-0.4, 0.4)) / 0.12) ** 2))
            return over(sprite, filled(glint * sprite[..., 3] * 0.8, 255))
        case _:
            return sprite
