"""The labelled screenshots in ../shared, and how a finding or a reading is scored against a label."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from solver import UNKNOWN
from vision import Grid, Image, load_image

SHARED = Path(__file__).resolve().parents[3] / "shared"
EDGE_TOLERANCE = 0.15  # In cells.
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


def edge_error(found: Grid | None, true: Grid, cut_column: bool = False) -> float:
    """The worst edge's error in cells. `cut_column` allows one more column, which the image cuts short."""
    if found is None or found.rows != true.rows or found.cols - true.cols not in (0, int(cut_column)):
        return float("inf")
    right = found.left + found.width * true.cols / found.cols
    across = max(abs(found.left - true.left), abs(right - true.left - true.width))
    down = max(abs(found.top - true.top), abs(found.top + found.height - true.top - true.height))
    return max(across * true.cols / true.width, down * true.rows / true.height)


def letter_map(read: Sequence[str], true: Sequence[str]) -> dict[str, str]:
    """Each learned letter's labelled one, one to one, the commonest pairs first."""
    pairs = Counter(pair for rows in zip(read, true, strict=True) for pair in zip(*rows, strict=False))
    letters: dict[str, str] = {}
    for (learned, labelled), _ in pairs.most_common():
        if learned.isalnum() and learned not in letters and labelled not in {UNKNOWN, *letters.values()}:
            letters[learned] = labelled
    return letters


def score_cells(read: Sequence[str], true: Sequence[str], letters: dict[str, str]) -> Counter[str]:
    """Counts of cells "right", "misread" and "unread". Giving a labelled kind to a '?' is a misreading."""
    counts: Counter[str] = Counter()
    for rows in zip(read, true, strict=True):
        for learned, labelled in zip(*rows, strict=False):
            if not labelled.isalnum():
                counts["misread" if learned in letters else "right"] += 1
            elif not learned.isalnum():
                counts["unread"] += 1
            else:
                counts["right" if letters.get(learned) == labelled else "misread"] += 1
    return counts
