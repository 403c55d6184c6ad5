"""Measure vision/kinds/tiantian.json from the sprites in ../shared."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import PIL.Image

from benchmarks.vision.screenshots import SHARED
from vision import Kind, Role
from vision.kinds.looks import Look
from vision.patches import AREA, SIDE, floats

_FILL = 0.93  # Of the cell. The matcher tries each look a little larger and smaller as well.
_BLOCKS = 5
_KINDS: tuple[tuple[str, str, Role], ...] = (
    ("B", "blue", "piece"),
    ("P", "purple", "piece"),
    ("R", "red", "piece"),
    ("W", "white", "piece"),
    ("N", "brown", "piece"),
    ("G", "green", "piece"),
    ("Y", "orange", "piece"),
    ("*", "pig", "cross"),
    ("*", "rocket", "tap"),
)


def _look(path: Path) -> str:
    cell_px = 20 * SIDE
    sprite_px = round(cell_px * _FILL)
    cell = PIL.Image.new("RGBA", (cell_px, cell_px))
    with PIL.Image.open(path) as sprite:
        cell.paste(sprite.convert("RGBA").resize((sprite_px, sprite_px)), ((cell_px - sprite_px) // 2,) * 2)
    means = floats(np.asarray(cell.reduce(cell_px // SIDE))).reshape(AREA, 4).T
    return Look(means[2::-1], means[3] / 255).encode(_BLOCKS)


def measure(sprites: Path) -> list[Kind]:
    return [
        Kind(letter, name, role, tuple(map(_look, sorted(sprites.glob(f"*{name}-?.png")))))
        for letter, name, role in _KINDS
    ]


if __name__ == "__main__":
    text = json.dumps([asdict(kind) for kind in measure(SHARED / "sprites")], indent=1)
    (Path(__file__).parents[2] / "vision/kinds/tiantian.json").write_text(text + "\n", encoding="ascii")
