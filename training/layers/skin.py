"""One made-up game's art, ready to lay."""

import colorsys

import cv2
import numpy as np

from training.layers import obstacles, pieces
from training.layers.brushes import Array, Dice, colour, faded, over, pale, vivid
from training.layers.canvas import ready

BLOCKER_LAYERS = 2
_NAMED_HUES = [0, 28, 52, 110, 180, 215, 280, 325]  # Red, orange, yellow and so on, in degrees.


class Skin:
    def __init__(self, dice: Dice, emoji: Array) -> None:
        self.emoji, self.cell_px = emoji, int(dice.integers(21, 30))
        style = str(dice.choice(list(pieces.STYLES), p=list(pieces.STYLES.values())))
        self.are_tiles, self.has_ground = style in ("tile", "button"), dice.random() < 0.88
        bases = _colours(dice, int(dice.integers(4, 9)))
        plain = pieces.kinds(dice, emoji, style, bases)
        self.pieces = self._ready(plain)
        self.specials = self._ready(
            [pieces.special(dice, emoji, *each) for each in zip(plain, bases, strict=True)]
        )
        self.hinted = self._ready([pieces.hinted(dice, each) for each in plain])
        self.kindless = self._ready([pieces.kindless(dice, emoji) for _ in range(3)])
        self.shadow = dice.choice([0, dice.uniform(0.2, 0.7)])

        blockers = [obstacles.blocker(dice, emoji) for _ in range(3)]
        self.blockers = self._ready(
            [it for each in blockers for it in (each, obstacles.another_layer(dice, each))]
        )
        """Each sort's layers stand together."""
        locks = [obstacles.lock(dice) for _ in range(2)]
        self.locks = self._ready([*locks, over(locks[0], locks[0][:, ::-1])])

        is_dark, is_tile = dice.random() < 0.68, dice.random() < 0.35
        self.ground_colour = (
            colour(dice, (0, 0.7), (0.05, 0.6)) if is_dark else colour(dice, (0, 0.3), (0.6, 1))
        )
        self.opacity = float(dice.choice([1, dice.uniform(0.25, 0.9), dice.uniform(0.5, 0.9)]))
        if dice.random() < 0.04:  # Glass, through which the backdrop shows as if it were jelly.
            self.ground_colour, self.opacity, is_tile = pale(dice), dice.uniform(0.15, 0.4), True
        ground = obstacles.ground(dice, self.ground_colour, self.opacity, is_tile)
        other = (ground + np.array([dice.choice([0, 0, dice.uniform(5, 30)])] * 3 + [0])).clip(0, 255)
        self.grounds = self._ready([ground, faded(other, dice.choice([1, 1, 0.8]))])
        target = obstacles.target(dice)
        deeper = (over(target, target), obstacles.another_layer(dice, target), obstacles.target(dice))
        self.targets = self._ready([target, deeper[dice.integers(3)]])

    def shadow_of(self, layer: Array) -> Array:
        shadow = np.zeros_like(layer)
        shadow[..., 3] = cv2.blur(layer[..., 3], (3, 3)) * self.shadow
        return shadow

    def _ready(self, sprites: list[Array]) -> list[Array]:
        return [ready(each, self.cell_px) for each in sprites]


def _colours(dice: Dice, count: int) -> list[Array]:
    """Mostly spread round the wheel, as a designer picks them; and one may be white, grey or dark."""
    if dice.random() < 0.15:
        return [vivid(dice) for _ in range(count)]
    hues = dice.permutation((np.arange(count) + dice.uniform(-0.35, 0.35, count)) / count + dice.random()) % 1
    if dice.random() < 0.6:
        hues = (dice.permutation(_NAMED_HUES)[:count] + dice.normal(0, 6, count)) / 360 % 1
    saturation = dice.choice([dice.uniform(0.8, 1), dice.uniform(0.35, 0.8)], p=[0.75, 0.25])
    value = dice.choice([1, dice.uniform(0.7, 1)])
    shades = np.column_stack([hues, np.array([saturation, value]) * dice.uniform(0.8, 1, (count, 2))])
    bases = [np.array(colorsys.hsv_to_rgb(*each)[::-1], np.float32) * 255 for each in shades]
    if dice.random() < 0.4:
        bases[0] = colour(dice, (0, 0.25), (0.25, 1))
    return bases
