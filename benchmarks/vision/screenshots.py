"""The labelled screenshots in ../shared."""

import json
from dataclasses import dataclass
from pathlib import Path

from vision import Grid, Image, load_image

SHARED = Path(__file__).resolve().parents[3] / "shared"
_COVERED = ("ttaxc-2", "anipang-5")


@dataclass(frozen=True)
class Screenshot:
    path: Path
    game: str
    grid: Grid | None
    cells: tuple[str, ...] | None

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_settled(self) -> bool:
        """Whether it shows a whole board at rest."""
        return self.cells is not None and self.name not in _COVERED

    def load(self) -> Image:
        return load_image(self.path)


def screenshots(shared: Path = SHARED) -> list[Screenshot]:
    found = []
    for path in sorted((shared / "screenshots").iterdir()):
        if path.suffix != ".json":
            label = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
            grid = (
                Grid(*label["board"], **{k: label[k] for k in ("rows", "cols")}) if label["board"] else None
            )
            found.append(Screenshot(path, label["game"], grid, label["cells"] and tuple(label["cells"])))
    return found
