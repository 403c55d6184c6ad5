"""Sprites of what a level is made of besides pieces: blockers, locks and grounds."""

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
    drab,
    dyed,
    edged,
    faded,
    filled,
    lit,
    noise,
    outline,
    over,
    pale,
    relief,
    rounded,
    soft,
    solid,
    stroke,
    vivid,
)
from training.layers.pieces import any_emoji

_THICKEST = 0.8  # As the opacity of a film over its piece.


def blocker(dice: Dice, emoji: Array) -> Array:
    """A crate, a rock, a slab, icing, a cube of gum or ice, or a dull round thing."""
    if dice.random() < 0.3:
        return _slab(dice, emoji)
    base = (drab, drab, pale, vivid)[dice.integers(4)](dice)
    half, power = dice.uniform(0.45, 0.52), dice.choice([3, 4, 5, 6, 8, 14])
    mask, form = rounded(half, power), dice.random()
    if form < 0.1:
        return dyed(any_emoji(dice, emoji, half), colour(dice, (0, 0.35), (0.12, 0.75)), dice.uniform(0.8, 1))
    if form < 0.17:
        disc = solid(dice, rounded(dice.uniform(0.4, 0.5), 2), colour(dice, (0, 0.3), (0.08, 0.4)), rough=1)
        spiral = soft(np.sin(ANGLE * dice.integers(2) + RADIUS * dice.uniform(25, 50)) / 30 - 0.01)
        return over(disc, filled(spiral * disc[..., 3] * dice.random(), drab(dice)))
    if form < 0.35:  # Four of one thing, or four turns of it.
        part = solid(dice, rounded(0.52, dice.choice([2.2, 3, 6])), base, rough=0.6, flat=0)
        part = cv2.resize(part, (PX // 2,) * 2, interpolation=cv2.INTER_AREA)
        turns = [np.rot90(part, turn * (form < 0.28)) for turn in (0, 3, 1, 2)]
        sprite = np.vstack([np.hstack(turns[:2]), np.hstack(turns[2:])])
        return over(filled(rounded(0.4, 4), base * 0.75), sprite)
    if form < 0.42:
        mask = soft(half * (0.97 + 0.06 * noise(dice, 5)) - (abs(X) ** 3 + abs(Y) ** 3) ** (1 / 3))
    sprite = solid(dice, mask, base, rough=0.85, flat=0)
    if dice.random() < 0.3:  # Another's lights and darks, as the grain.
        grain = cv2.resize(any_emoji(dice, emoji)[14:42, 14:42], (PX, PX))
        sprite = over(sprite, faded(dyed(grain, base), mask * dice.uniform(0.3, 0.8)))
    if dice.random() < 0.3:  # A paler or darker heart, as of amber, gum or a crate's panel.
        heart = cv2.blur(outline(dice, dice.uniform(0.28, 0.42)), (int(dice.choice([1, 5, 11])),) * 2)
        sprite = over(sprite, solid(dice, heart * mask * 0.8, base * 0.7 + dice.uniform(-10, 90), rough=0.8))
    if dice.random() < 0.25:
        sprite = over(sprite, filled(soft(relief(dice) / 20) * mask * dice.uniform(0.3, 0.9), drab(dice)))
    if dice.random() < 0.35:
        sprite = _braced(dice, sprite, base * dice.uniform(0.8, 1.15))
    return sprite


def _slab(dice: Dice, emoji: Array) -> Array:
    """Of one stuff all through: bevelled, swirled like cream, chequered, or stamped with a picture."""
    base = (drab, drab, pale, vivid)[dice.integers(4)](dice)
    mask = rounded(dice.uniform(0.46, 0.52), dice.choice([4, 6, 10, 20]))
    sprite = solid(dice, mask, base, rough=0, flat=0.3)
    match dice.integers(6):
        case 0 | 1:  # A bright one would be an empty cell's tile.
            bevel = soft(dice.uniform(0.06, 0.16) - depth_of(mask)) * np.where(abs(X) > abs(Y), -X / 2, -Y)
            dark = dyed(sprite, drab(dice) * dice.uniform(0.4, 0.8))
            sprite[..., :3] = lit(dark[..., :3], bevel * dice.uniform(0.4, 1))
        case 2 | 3:
            swirl = np.sin(ANGLE * dice.integers(1, 7) + RADIUS * dice.uniform(6, 24) * dice.choice([-1, 1]))
            sprite[..., :3] = lit(sprite[..., :3], (swirl + dice.uniform(0, 1)) * dice.uniform(0.06, 0.3))
        case 4:
            squares = np.sign(np.prod(np.sin((np.array([X, Y]) + 0.5) * np.pi * dice.integers(3, 7)), axis=0))
            sprite[..., :3] = lit(sprite[..., :3], squares * dice.uniform(0.06, 0.25))
        case _:
            sprite = over(sprite, dyed(any_emoji(dice, emoji, dice.uniform(0.3, 0.42)), base, dice.random()))
    return sprite


def another_layer(dice: Dice, sprite: Array) -> Array:
    """The same blocker or ground with a layer more or less: dyed, cracked or braced."""
    match dice.integers(4):
        case 0:
            return dyed(sprite, colour(dice, (0.1, 0.8), (0.5, 1)), dice.uniform(0.3, 0.9))
        case 1:
            return over(sprite, faded(dyed(sprite, vivid(dice)), soft(relief(dice) / 20)))
        case 2:
            return over(sprite, filled(_cracks(dice) * sprite[..., 3], dice.choice([30, 255])))
        case _:
            return _braced(dice, sprite, drab(dice))


def _braced(dice: Dice, sprite: Array, base: Array, most_parts: int = 3) -> Array:
    mask = soft(sprite[..., 3] - 0.1)
    frame = mask * soft(dice.uniform(0.08, 0.18) - depth_of(mask))
    bar = stroke([(-0.33, 0.33), (0.33, -0.33)], dice.uniform(0.12, 0.3))
    for part in (frame, bar, bar[::-1])[: dice.integers(most_parts) + 1]:
        sprite = over(sprite, solid(dice, part * mask, base.clip(0, 255), flat=0))
    return sprite


def _cracks(dice: Dice) -> Array:
    lines = sum(stroke(dice.uniform(-0.45, 0.45, (3, 2)), 0.025) for _ in range(dice.integers(1, 5)))
    return np.asarray(np.clip(lines * dice.uniform(0.3, 0.9), 0, 1))


def lock(dice: Dice) -> Array:
    return (_film, _bars, _creeper)[dice.choice(3, p=[0.38, 0.47, 0.15])](dice)


def _creeper(dice: Dice) -> Array:
    """Leaves that wreathe a piece, or tendrils that wind across it."""
    green = np.array([dice.uniform(0, 0.45), 1, dice.uniform(0.1, 0.8)], np.float32) * dice.uniform(100, 230)
    along, sprite = np.linspace(-0.46, 0.46, 12), filled(np.zeros_like(X), 0)
    for height in np.linspace(-0.4, 0.4, dice.integers(4, 7))[1:-1]:
        waves = dice.uniform(0.02, 0.12) * np.sin(along * dice.uniform(4, 14) + dice.uniform(0, 7))
        points = np.column_stack([along, height + waves + along * dice.normal(0, 0.4)])
        sprite = over(sprite, solid(dice, stroke(points, dice.uniform(0.04, 0.09)), green, flat=0.5))
    for turn in np.linspace(0, 2 * np.pi, dice.choice([0, 5, 8, 12]), endpoint=False):
        x, y = dice.uniform(0.28, 0.45) * np.array([np.cos(turn), np.sin(turn)]) + dice.normal(0, 0.04, 2)
        leaf = rounded(dice.uniform(0.07, 0.16), 1.5, x, y)
        sprite = over(sprite, solid(dice, leaf, (green * dice.uniform(0.7, 1.3)).clip(0, 255), rough=0))
    return sprite


def _film(dice: Dice) -> Array:
    """Ice, honey, jam or a bubble, over the whole piece."""
    tile = rounded(dice.uniform(0.44, 0.51), dice.choice([2, 3, 4, 6, 12]))
    rim = tile * soft(dice.uniform(0.02, 0.1) - depth_of(tile))
    base = pale(dice) if dice.random() < 0.45 else colour(dice, (0.3, 1), (0.55, 1))
    thicker = dice.uniform(0, 2.4) * RADIUS ** dice.uniform(1, 2.5) + dice.uniform(0, 0.5) * rim
    opacity = dice.uniform(0.2, 0.7) + thicker + dice.uniform(0, 0.12) * noise(dice, 6)
    if dice.random() < 0.2:  # Honey or jam: thick and bright round the piece, and a tint over it.
        opacity = dice.uniform(0.15, 0.4) + (RADIUS - dice.uniform(0.15, 0.3)).clip(0) * dice.uniform(3, 6)
        return faded(solid(dice, tile, colour(dice, (0.6, 1), (0.85, 1)), rough=0.3, flat=0), opacity)
    if dice.random() < 0.3:  # Frosted glass, through which the piece barely shows.
        return faded(
            solid(dice, tile, base * dice.uniform(0.6, 1), 0, 0.6), dice.uniform(0.5, _THICKEST) + rim / 4
        )
    # With its piece hidden it would be a blocker.
    opacity = np.minimum(opacity, _THICKEST + (RADIUS - 0.33).clip(0) * 3)
    sprite = faded(solid(dice, tile, base, rough=0.6, flat=0.05), opacity)
    glints = np.exp(-(((X + Y + dice.uniform(-0.5, 0.5)) / 0.08) ** 2)) * 0.5
    return over(sprite, filled((_cracks(dice) if dice.random() < 0.6 else glints) * tile, 255))


def _bars(dice: Dice) -> Array:
    """Chains, a cage, a net, a web or vines."""
    width, end = dice.uniform(0.04, dice.choice([0.08, 0.15])), dice.uniform(0.38, 0.5)
    rising, falling = [(-end, end), (end, -end)], [(-end, -end), (end, end)]
    upright = [[(x, -0.5), (x, 0.5)] for x in np.linspace(-0.5, 0.5, dice.integers(4, 7))[1:-1]]
    level = [[point[::-1] for point in bar] for bar in upright]
    net = [[(x - 0.5, -side), (x + 0.5, side)] for x in (-0.6, -0.2, 0.2, 0.6) for side in (-0.5, 0.5)]
    plus = [[(0, -end), (0, end)], [(-end, 0), (end, 0)]]
    ring = [(0.3 * np.cos(turn), 0.3 * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 9)]
    vines = [np.column_stack([np.linspace(-0.5, 0.5, 5), dice.uniform(-0.4, 0.4, 5)]) for _ in range(2)]
    cross = [rising, falling]
    forms = (
        cross,
        cross,
        cross,
        [rising],
        [rising],
        [rising],
        [falling],
        vines,
        vines,
        plus,
        upright,
        upright,
        upright + level,
        net,
        [*cross, *plus, ring],
        vines,
    )
    bars = forms[dice.integers(len(forms))]
    tile = rounded(dice.uniform(0.45, 0.5), dice.choice([4, 6, 12]))
    rim = tile * soft(dice.uniform(0.04, 0.14) - depth_of(tile)) * (dice.random() < 0.3)
    strokes = (stroke(bar, width * (0.5 if len(bars) > 3 else 1)) for bar in bars)
    mask = np.maximum.reduce([*strokes, rim, rounded(dice.uniform(0.1, 0.2), 3) * (dice.random() < 0.2)])
    sprite = solid(dice, mask, colour(dice, (0, dice.choice([0.15, 0.15, 0.9])), (0.03, 1)), flat=0.2)
    if bars is vines or dice.random() < 0.1:  # Leaves.
        leaves = soft(noise(dice, 9) / 20 - 0.03) * cv2.dilate(mask, np.ones((9, 9), np.uint8))
        green = np.array([dice.uniform(0, 0.4), 1, dice.uniform(0.1, 0.8)], np.float32) * dice.uniform(
            110, 230
        )
        sprite = dyed(over(sprite, solid(dice, leaves, vivid(dice))), green, dice.choice([0, 1]))
    elif dice.random() < 0.5:  # Links.
        links = np.sin((X - Y) * dice.uniform(25, 45)) * np.sin((X + Y) * dice.uniform(25, 45))
        sprite[..., :3] = lit(sprite[..., :3], 0.45 * links)
    if dice.random() < 0.25:
        sprite = edged(sprite, 0.015, dice.choice([15, 15, 240]))
    return over(
        filled(tile * dice.choice([0, 0, 0, dice.uniform(0.15, 0.45)]), dice.choice([10, 240])), sprite
    )


def ground(dice: Dice, base: Array, opacity: float, is_tile: bool) -> Array:
    mask = rounded(dice.uniform(0.46, 0.5), dice.choice([5, 8, 14])) if is_tile else np.ones_like(X)
    sprite = solid(dice, mask, base, rough=0, flat=0.45 if is_tile else 0.85)
    if not is_tile and dice.random() < 0.35:  # Grid lines.
        sprite[0, :, :3] = sprite[:, 0, :3] = sprite[-1, :, :3] = sprite[:, -1, :3] = colour(dice, (0, 0.4))
    if is_tile and dice.random() < 0.3:
        sprite[..., :3] *= 1.1 - dice.uniform(0.3, 1.2) * (X * X + Y * Y)[..., None]
    return faded(sprite.clip(0, 255), opacity)


def target(dice: Dice) -> Array:
    """Jelly, ice, grass, a plate or a coloured tile, to be laid on the plain ground. It may be faint."""
    form = dice.choice(["jelly", "tile", "plate"], p=[0.43, 0.38, 0.19])
    base = (
        pale(dice) if form == "jelly" else drab(dice) if form == "plate" else colour(dice, (0.5, 1), (0.6, 1))
    )
    mask = rounded(dice.uniform(0.46, 0.52), dice.choice([2, 4, 5, 6, 8, 8, 14, 14]))
    sprite = solid(dice, mask, base, rough={"jelly": 0.2, "tile": 0.05, "plate": 0.5}[form], flat=0.03)
    if form == "plate" and dice.random() < 0.5:  # Carved.
        carving = noise(dice, int(dice.integers(6, 16)))
        sprite[..., :3] = lit(
            sprite[..., :3], np.tanh(carving + carving[::-1, ::-1]) * dice.uniform(0.1, 0.45)
        )
    if form == "plate" and dice.random() < 0.5:
        sprite = _braced(dice, sprite, drab(dice), most_parts=1)
    if form == "tile" and dice.random() < 0.5:
        sprite[..., :3] = (sprite[..., :3] + dice.normal(0, 70, 3) * Y[..., None]).clip(0, 255)
    rim = soft(dice.uniform(0.02, 0.08) - depth_of(mask)) * dice.choice([0, dice.uniform(0.1, 0.5)])
    sprite = faded(
        sprite, (dice.uniform(0.25, 0.9) if form == "jelly" else min(dice.uniform(0.6, 1.5), 1)) + rim
    )
    return (
        over(sprite, filled(_cracks(dice) * mask, 255)) if form == "jelly" and dice.random() < 0.3 else sprite
    )
