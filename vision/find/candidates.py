"""The boards that an image may hold, the likeliest first."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from solver import MAX_SIDE, MIN_SIDE
from vision.find.extent import Extent, in_phase, level_round, on_cells
from vision.find.lattice import Lattice, fit, grow, judge, refitted, trimmed
from vision.find.periods import Pyramid, Seed, find_seeds
from vision.kinds import Content, find_twins

_MOST_SEEDS = 60
_MOST_OCTAVES = 40  # Seeds that are tried at half and twice their pitch too, where nothing else is found.
_MOST_LEVEL_SEEDS = 24
_LEAST_PITCH_PX = 14
_LEAST_QUALITY, _LEAST_SEEN = 0.3, 0.3
_LEAST_FILLED = 0.55  # The part of its box that an irregular board fills.
_FEW_PIECES, _NEARLY_FULL = 20, 0.85  # So few twins, with unknowns between them, occur among any icons.
_THINGS = [Content.PIECE, Content.BLOCKER, Content.LOCKED]


@dataclass(frozen=True)
class Candidate:
    lattice: Lattice
    quality: float
    pieces: int
    """Those with twins."""
    cells: int
    """Those where a piece is expected."""

    @classmethod
    def full(cls, pyramid: Pyramid, lattice: Lattice) -> "Candidate":
        twins = judge(pyramid, lattice)
        return cls(lattice, twins.quality, int(twins.pieces.sum()), twins.pieces.size)

    @classmethod
    def level(cls, extent: Extent) -> "Candidate":
        twins = find_twins(extent.pieces, extent.free, extent.guess.obstacles)
        cells = extent.free.sum() + (extent.guess.contents == Content.COVERED).sum()
        return cls(extent.lattice, twins.quality, int((twins.pieces & extent.free).sum()), max(int(cells), 1))

    @property
    def filled(self) -> float:
        return self.pieces / self.cells

    @property
    def score(self) -> float:
        return float(self.quality * self.pieces**0.5 * self.filled**2)

    @property
    def is_convincing(self) -> bool:
        is_among_unknowns = self.pieces <= _FEW_PIECES and self.cells == self.lattice.rows * self.lattice.cols
        least_filled = _NEARLY_FULL if is_among_unknowns else _LEAST_FILLED
        return self.filled >= least_filled and self.quality * self.filled >= _LEAST_QUALITY


def candidates(pyramid: Pyramid) -> Iterator[Candidate]:
    """Twins alone find the crowded part of a board, cheaply. The model finds the rest, and sparse boards.

    The last to come convince no one by themselves, but a palette may know their pieces.
    """
    seeds = find_seeds(pyramid)
    found: list[Candidate] = []
    unlikely: list[Candidate] = []
    for seed in seeds[:_MOST_SEEDS]:
        if not _explains(found + unlikely, seed) and (crowd := _crowd_at(pyramid, seed)):
            whole = whole_level(pyramid, crowd)
            (found if _is_seen(pyramid, whole) else unlikely).append(whole)
    yield from sorted(found, key=_rank)
    doubtful: list[Candidate] = []
    for number, seed in enumerate(seeds[:_MOST_LEVEL_SEEDS] + _octaves(seeds[: _MOST_LEVEL_SEEDS // 3])):
        if found and number >= _MOST_LEVEL_SEEDS // 3:
            break
        if not _explains(found + doubtful, seed, by_pitch=True) and (level := _level_at(pyramid, seed)):
            (found if level.is_convincing else doubtful).append(level)
            if level.is_convincing:
                yield level
    yield from sorted(unlikely, key=_rank)
    crowds = (_crowd_at(pyramid, seed) for seed in _octaves(seeds[:_MOST_OCTAVES]) if not found)
    yield from sorted((whole_level(pyramid, crowd) for crowd in crowds if crowd), key=_rank)
    yield from doubtful


def whole_level(pyramid: Pyramid, crowd: Candidate) -> Candidate:
    """The crowd itself, unless the model sees a larger level round it."""
    extent, own = level_round(pyramid, on_cells(pyramid, crowd.lattice)), crowd.lattice
    level = Candidate.level(extent) if extent else None
    if extent is None or level is None or not level.is_convincing:
        return crowd
    if level.pieces + extent.guess.obstacles < 0.8 * crowd.pieces:
        return crowd
    # A plain margin passes for a row of empty cells.
    is_one_line_more = level.lattice.rows + level.lattice.cols == own.rows + own.cols + 1
    if is_one_line_more and np.isin(extent.guess.contents, _THINGS).sum() <= crowd.pieces == crowd.cells:
        return crowd
    is_better = level.lattice.offset_from(own) > 0.5 or level.score > 1.2 * crowd.score
    return level if is_better or not _is_seen(pyramid, crowd) else crowd


def _is_seen(pyramid: Pyramid, found: Candidate) -> bool:
    """Foliage and rows of digits have twins too, but the model sees no pieces there."""
    return bool(Extent.of(pyramid, found.lattice).free.sum() >= _LEAST_SEEN * found.pieces)


def _rank(found: Candidate) -> float:
    """A game is larger than a thumbnail of it."""
    return -found.score * math.sqrt(min(found.lattice.pitch_x, found.lattice.pitch_y))


def _explains(boards: list[Candidate], seed: Seed, by_pitch: bool = False) -> bool:
    return any(
        board.lattice.holds(seed.x, seed.y)
        and (
            (board.quality > 0.6 and board.filled > _NEARLY_FULL)
            or (by_pitch and abs(np.log(seed.pitch_x / board.lattice.pitch_x)) < 0.2)
        )
        for board in boards
    )


def _octaves(seeds: list[Seed]) -> list[Seed]:
    """A chequer repeats every second cell, and a symmetrical piece twice in one."""
    return [
        replace(seed, pitch_x=seed.pitch_x * factor, pitch_y=seed.pitch_y * factor)
        for seed in seeds
        for factor in (0.5, 2)
        if min(seed.pitch_x, seed.pitch_y) * factor >= _LEAST_PITCH_PX
    ]


def _round(seed: Seed) -> Lattice:
    left, top = max(0, seed.x - 2.5 * seed.pitch_x), max(0, seed.y - 2.5 * seed.pitch_y)
    return Lattice(left, top, seed.pitch_x, seed.pitch_y, 5, 5)


def _level_at(pyramid: Pyramid, seed: Seed) -> Candidate | None:
    lattice = in_phase(pyramid, refitted(pyramid, _round(seed), 0.12))
    extent = level_round(pyramid, lattice) if lattice else None
    return Candidate.level(extent) if extent else None


def _crowd_at(pyramid: Pyramid, seed: Seed) -> Candidate | None:
    lattice = fit(pyramid, _round(seed), 0.12)
    for _ in range(5):
        grown = grow(pyramid, lattice, 4)
        if grown is None:
            return None
        settled = grown.offset_from(lattice) < 0.5
        lattice = fit(pyramid, grown, 0.04)
        if settled:
            break
    lattice = trimmed(lattice, judge(pyramid, lattice).pieces)
    if min(lattice.rows, lattice.cols) < MIN_SIDE or max(lattice.rows, lattice.cols) > MAX_SIDE:
        return None
    found = Candidate.full(pyramid, lattice)
    return found if found.is_convincing else None
