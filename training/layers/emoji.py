"""Openly licensed emoji, as art that no program of ours could draw. training/README.md has the credits."""

import json
import subprocess
import tarfile
from pathlib import Path

import cv2
import numpy as np

from training.layers.brushes import PX, Array

# An npm package, and where each picture lies in it. The first also lists their categories.
_SETS = {
    "emoji-datasource-google@16.0.0": "img/google/64/{}.png",
    "emoji-datasource-twitter@16.0.0": "img/twitter/64/{}.png",
    "@lobehub/fluent-emoji-3d@1.1.0": "assets/{}.webp",
}
_UNLIKE_A_GAME = {"People & Body", "Flags", "Component"}
_LEAST_BODY = 0.33  # Of its box. Less is a sign or a thin tool, which no game deals.


def load_emoji(cache: Path) -> Array:
    """Sprites as bytes, each cut to its outline and centred. npm fetches what `cache` lacks."""
    folders = {package: _unpacked(package, cache) for package in _SETS}
    listed = json.loads((next(iter(folders.values())) / "emoji.json").read_text("utf-8"))
    names = [Path(each["image"]).stem for each in listed if each["category"] not in _UNLIKE_A_GAME]
    paths = (folders[package] / pattern.format(name) for package, pattern in _SETS.items() for name in names)
    pictures = (np.asarray(cv2.imread(str(path), cv2.IMREAD_UNCHANGED)) for path in paths if path.exists())
    sprites = np.array([_squared(each) for each in pictures if each.shape[2:] == (4,)])
    return np.asarray(sprites[sprites[..., 3].mean(axis=(1, 2)) > 255 * _LEAST_BODY])


def _unpacked(package: str, cache: Path) -> Path:
    folder = cache / package.replace("/", "-")
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        name = subprocess.check_output(["npm", "pack", "--silent", package], cwd=cache, text=True).strip()
        with tarfile.open(cache / name) as archive:
            archive.extractall(folder, filter="data")
    return folder / "package"


def _squared(picture: Array) -> Array:
    left, top, width, height = cv2.boundingRect((picture[..., 3] > 32).astype(np.uint8))
    side = max(width, height)
    square = np.zeros((side, side, 4), np.uint8)
    square[(side - height) // 2 :, (side - width) // 2 :][:height, :width] = picture[top:, left:][
        :height, :width
    ]
    return cv2.resize(square, (PX, PX), interpolation=cv2.INTER_AREA)
