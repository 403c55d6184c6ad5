"""Screens of levels with their truth: those in ../shared, the arena's, and the first screens of JAG."""

import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.arena import recordings
from benchmarks.arena.tools import harness
from benchmarks.vision.screenshots import SHARED
from vision import Grid, Image, load_image

Spots = frozenset[tuple[int, int]]

_JAG_ART = Path("/usr/share/games/jag/data/schemes/default")
_JAG_PIECE_PX, _JAG_SAME_PIECE = 56, 32
_JAG_NUDGES = ((0, 0), (0, 1), (0, -1))
_JAG_TOP_WITH_NO_TITLE_BAR = {21: 12}  # The harness allows for half of one.
_JAG_HELD_OUT = range(22, 51, 2)
_JAG_TARGET, _JAG_CHAIN = 2 | 4, 8 | 16


@dataclass(frozen=True)
class LevelScreen:
    """In `cells`, # is no cell, % a blocker, _ an empty cell, and ? a thing of no kind."""

    path: Path
    game: str
    grid: Grid
    cells: tuple[str, ...]
    is_held_out: bool
    locked: Spots = frozenset()
    targets: Spots = frozenset()
    swaps: tuple[Spots, ...] = ()

    @property
    def name(self) -> str:
        return self.path.parent.name if self.path.stem == "00000" else self.path.stem

    @property
    def free(self) -> Spots:
        spots = np.ndindex(self.grid.rows, self.grid.cols)
        return frozenset((row, col) for row, col in spots if self.cells[row][col].isalnum()) - self.locked

    def load(self) -> Image:
        return load_image(self.path)


def shared_levels() -> list[LevelScreen]:
    screens = []
    for path in [*sorted(SHARED.glob("levels/*.jpg")), *sorted(SHARED.glob("cases/screens/*.jpg"))]:
        label = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        grid = Grid(*label["board"], **{key: label[key] for key in ("rows", "cols")})
        locked, targets = (_spots(label.get(key, ())) for key in ("locked", "targets"))
        swaps = tuple(map(_spots, label.get("swaps", ())))
        screens.append(
            LevelScreen(path, label["game"], grid, tuple(label["cells"]), False, locked, targets, swaps)
        )
    return screens


def recorded_levels() -> list[LevelScreen]:
    """The first frame of each of the arena's recordings. Odd levels may be tuned on."""
    screens = []
    for index in sorted(recordings.CACHE.glob(f"*/{recordings.INDEX_FILE}")):
        recording = recordings.load(index.parent)
        (game, _, level), (at, frame) = recording.entry.partition(":"), recording.frames[0]
        truth = recording.rest_at(at)[1]
        assert truth, "a recording begins at rest"
        cells = tuple("".join(map(_symbol_of, row)) for row in truth.cells)
        known = {place: cell for place in truth.places if (cell := truth[place])}
        screens.append(
            LevelScreen(
                index.parent / frame,
                game,
                replace(truth.grid, left=0, top=0),
                cells,
                int(level or 1) % 2 == 0,
                frozenset(place for place, cell in known.items() if cell.is_locked),
                frozenset(place for place, cell in known.items() if cell.is_target),
            )
        )
    return screens


def _symbol_of(cell: recordings.TrueCell | None) -> str:
    if cell is None:
        return "#"
    if cell.is_locked is None or cell.holds == recordings.NO_KIND:
        return "?"
    return chr(ord("a") + cell.holds) if isinstance(cell.holds, int) else cell.holds


def jag_levels(folder: Path, numbers: Iterable[int]) -> list[LevelScreen]:
    """A screen that `folder` lacks is taken, in about ten seconds."""
    return [_jag_level(folder / f"{number}.png", number) for number in numbers]


def _spots(pairs: Iterable[Iterable[int]]) -> Spots:
    return frozenset((row, col) for row, col in pairs)


def _jag_level(path: Path, number: int) -> LevelScreen:
    """The layout is the level file's. Each kind is the game's own sprite that fits the cell best."""
    if not path.exists():
        with harness().Desktop() as desktop:
            corner = harness().Jag(desktop, number).corner
            shot = "import mss, sys; mss.MSS().shot(output=sys.argv[1])"
            subprocess.run([sys.executable, "-c", shot, path], env=desktop.env, check=True)
            path.with_suffix(".json").write_text(json.dumps(corner))
    image, flags = load_image(path), np.array(harness().Jag.layout(number)[1])
    (left, top), (width, height) = json.loads(path.with_suffix(".json").read_text()), harness().Jag.CELL_PX
    top = _JAG_TOP_WITH_NO_TITLE_BAR.get(top, top)
    grid = Grid(left, top, width * flags.shape[1], height * flags.shape[0], *flags.shape)
    cells = np.full(flags.shape, "#")
    for row, col in np.argwhere(flags).tolist():
        cell = Grid(left + col * width + 7, top + row * height + 4, _JAG_PIECE_PX, _JAG_PIECE_PX, 1, 1)
        views = [cell.moved(dx, dy).crop(image)[::2, ::2].astype(np.float32) for dx, dy in _JAG_NUDGES]
        errors = [
            min(np.sqrt(np.mean((view[mask] - art) ** 2)) for view in views) for art, mask in _jag_sprites()
        ]
        is_chained = flags[row, col] & _JAG_CHAIN
        cells[row, col] = (
            str(np.argmin(errors)) if min(errors) < _JAG_SAME_PIECE else "?" if is_chained else "_"
        )
    locked, targets = (_spots(np.argwhere(flags & bits).tolist()) for bits in (_JAG_CHAIN, _JAG_TARGET))
    return LevelScreen(
        path, "jag", grid, tuple(map("".join, cells)), number in _JAG_HELD_OUT, locked, targets
    )


@cache
def _jag_sprites() -> list[tuple[Any, Any]]:
    sprites = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(_JAG_ART.glob("item?.png")))
    sized = [cv2.resize(np.asarray(sprite), (_JAG_PIECE_PX,) * 2)[::2, ::2] for sprite in sprites]
    return [(each[each[..., 3] > 250, :3], each[..., 3] > 250) for each in sized]
