"""Boards composed from 天天爱消除's sprites in ../shared."""

from pathlib import Path
from random import Random

import numpy as np
import PIL.Image

from fixtures.made_up import MadeUpGame, Pose, as_jpeg
from solver import SPECIAL
from vision import Grid, Image

_LETTERS = {"blue": "B", "purple": "P", "red": "R", "white": "W", "brown": "N", "green": "G", "orange": "Y"}


class SpriteBoards:
    def __init__(self, folder: Path) -> None:
        self._pictures = {}
        for path in sorted(folder.glob("*.png")):
            with PIL.Image.open(path) as sprite:
                self._pictures[path.stem] = np.asarray(sprite.convert("RGBA"))[..., [2, 1, 0, 3]]

    def plain_game(self) -> MadeUpGame:
        """One face of each kind, so that seven learned looks read the same frames."""
        sprites = {letter: self._pictures[f"skin1-{name}-a"] for name, letter in _LETTERS.items()}
        return MadeUpGame(sprites, 7, 7, 64, 64, (50, 40, 30))

    def compose(self, random: Random) -> tuple[Image, Grid, tuple[str, ...]]:
        """A JPEG of one skin in all faces, with pigs and rockets; its grid; and what it should read as."""
        skin = random.choice(["skin1", "skin2"])
        names = [name for name in self._pictures if name.startswith((skin, "pig", "rocket"))]
        keys = {chr(256 + index): name for index, name in enumerate(names)}
        cell_px, level = random.randint(30, 200), random.choice([0, 15, 30, 50])
        backdrop = tuple(level + random.randint(0, 45) for _ in range(3))
        sprites = {key: self._pictures[name] for key, name in keys.items()}
        game = MadeUpGame(sprites, 7, 7, cell_px, cell_px, backdrop, chequer=random.choice([0, 14]))
        weights = [1 if name.startswith(skin) else 0.25 for name in names]
        cells = ["".join(random.choices(list(keys), weights, k=7)) for _ in range(7)]
        pose = Pose(scale=random.uniform(0.85, 1))
        image = game.draw(cells, {(row, col): pose for row in range(7) for col in range(7)})
        letters = {key: _LETTERS.get(name.split("-")[1], SPECIAL) for key, name in keys.items()}
        true = tuple("".join(letters[key] for key in row) for row in cells)
        return as_jpeg(image, random.randint(60, 95)), game.grid, true
