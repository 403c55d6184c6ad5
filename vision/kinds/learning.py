"""Learning a game's kinds, and how many there are, from one board."""

from dataclasses import dataclass

import cv2
import numpy as np

from solver import MAX_KINDS
from vision.grid import Grid
from vision.images import Image
from vision.kinds.evidence import Evidence
from vision.kinds.looks import Look
from vision.kinds.matcher import Matcher
from vision.kinds.palette import Palette, with_kind
from vision.kinds.shapes import (
    centred_things,
    levelled,
    look_of,
    relief,
    shows_backdrop,
    silhouettes,
    whole_tiles,
)
from vision.kinds.twins import features, find_twins
from vision.patches import (
    MIDDLE,
    Flags,
    Floats,
    backdrop_of,
    cut_patches,
    floats,
    lengths,
    opponent,
    squared_distances,
    warp,
)

_SAME_PICTURE = 8  # Parts compression noise from another face.
_RARE, _COMMON = 0.28, 0.6  # Of a kind's fair share of the board.
_OTHER_OUTLINE = 0.04  # Parts a halo or a badge from another shape of the same colour.
_OTHER_EMBLEM = 14  # Parts a shadow on the backdrop from another mark on the piece.
_NEAR_TINT = 36
_MOST_HOLE_LOOKS = 24
_SOFTEN = floats(np.mean([warp(dx=dx, dy=dy) for dx in (-0.03, 0.03) for dy in (-0.03, 0.03)], axis=0))
_NUDGES = [
    _SOFTEN @ warp(dx=dx, dy=dy)
    for dx in (-0.03, -0.015, 0, 0.015, 0.03)
    for dy in (-0.03, -0.015, 0, 0.015, 0.03)
]


@dataclass
class _Group:
    """Cells that show one picture."""

    cells: Flags
    patch: Floats
    look: Look

    @property
    def count(self) -> int:
        return int(self.cells.sum())


def learn_palette(image: Image, grid: Grid) -> Palette:
    """The kinds on this board, the commonest first; none at all where the grid holds no board."""
    patches = cut_patches(grid.crop(image), grid.rows, grid.cols)
    twins = find_twins(patches, np.ones((grid.rows, grid.cols), bool))
    palette = Palette(())
    if twins.quality < 0.1 or twins.pieces.mean() < 0.3:
        return palette
    lesson = _Lesson(patches, twins.pieces)
    for kind in lesson.kinds:
        palette = with_kind(palette, [kind.look])
    holes = [Look.whole(patch) for patch in _distinct(patches[lesson.holes.ravel()])]
    return with_kind(palette, holes, "hole") if holes else palette


class _Lesson:
    """Sorts a board's groups, the largest first, into kinds, other faces of those, holes and oddities."""

    def __init__(self, patches: Floats, pieces: Flags) -> None:
        sure = patches[pieces.ravel()]
        self._on_backdrop, self._backdrop = shows_backdrop(sure), backdrop_of(sure)
        self._are_tiles = whole_tiles(sure).mean() > 0.8
        self._relief = float(np.median(relief(opponent(sure))))
        groups = self._groups(
            levelled(patches, self._backdrop) if self._on_backdrop else patches, pieces.shape
        )
        # The size of the group that a typical piece is in.
        self._fair_share = float(
            np.median([group.count for group in groups for _ in range((group.cells & pieces).sum())])
        )
        self.kinds: list[_Group] = []
        self.holes, scenery = np.zeros((2, *pieces.shape), bool)
        for group in groups:
            if self._is_hole(group):
                self.holes |= group.cells
            elif self._is_face_of_a_kind(group):
                continue
            elif self._is_kind(group, pieces):
                self.kinds.append(group)
            elif not self._is_centred(group):
                scenery |= group.cells
        del self.kinds[MAX_KINDS:]
        self.holes |= _in_corners(scenery)

    def _groups(self, patches: Floats, shape: tuple[int, ...]) -> list[_Group]:
        apart = _distances(patches, patches)
        alike = apart < max(_SAME_PICTURE, 2.5 * float(np.median(np.sort(apart)[:, 1])))
        groups, free = [], np.ones(len(patches), bool)
        while free.any():
            members = alike[((alike & free).sum(axis=1) * free).argmax()] & free
            patch = floats(np.median(patches[members], axis=0))
            groups.append(_Group(members.reshape(shape), patch, look_of(patch, self._on_backdrop)))
            free &= ~members
        return groups

    def _is_hole(self, group: _Group) -> bool:
        plainness = float(relief(opponent(group.patch[None]))[0])
        if self._on_backdrop:
            is_vivid = np.hypot(*opponent(group.look.colour[:, None])[1:, 0]) > 30
            return plainness < (0.15 if is_vivid else 0.35) * self._relief
        # Among plain tiles only its places tell a hole.
        is_mirrored = group.count >= 4 and (group.cells == group.cells[:, ::-1]).all()
        return plainness < 7 and bool(is_mirrored or _lines(group.cells) > 0.3 * group.count)

    def _is_face_of_a_kind(self, group: _Group) -> bool:
        """Whether it is a kind that is blinking, glowing, special or on another backdrop."""
        for kind in sorted(self.kinds, key=lambda kind: float(abs(kind.patch - group.patch).sum())):
            evidence, is_read = _compared(group, kind, self._backdrop)
            is_rare = group.count <= _RARE * self._fair_share
            if (
                is_read
                or group.look.shares_colour_with(kind.look)
                or (is_rare and evidence.tint[0] < _NEAR_TINT)
            ):
                reshaped = max(evidence.reshaped[0], _compared(kind, group, self._backdrop)[0].reshaped[0])
                if not self._stand_apart(group, kind, is_read, reshaped):
                    kind.cells = kind.cells | group.cells
                    return True
        return False

    def _stand_apart(self, group: _Group, kind: _Group, is_read: bool, reshaped: float) -> bool:
        """Whether two groups of much the same colour are two kinds."""
        has_other_outline = reshaped > _OTHER_OUTLINE
        if (
            not has_other_outline
            and is_read
            and _distances(group.patch[None], kind.patch[None]) < _OTHER_EMBLEM
        ):
            return False
        # No board rests with three of a kind in a line.
        makes_lines = _lines(group.cells | kind.cells) > _lines(group.cells) + _lines(kind.cells)
        share = group.count / self._fair_share
        if reshaped > 5 * _OTHER_OUTLINE and self._fair_share < 7:  # On a small board any kind may be rare.
            return True
        if has_other_outline or not is_read:
            return makes_lines or (share > _RARE and (has_other_outline or group.count > 1))
        return group.count > 2 and (
            makes_lines or (share > _COMMON and share + kind.count / self._fair_share > 1.7)
        )

    def _is_kind(self, group: _Group, pieces: Flags) -> bool:
        if group.count > 1 and (group.cells & pieces).any():
            return self._is_centred(group) or group.count > _RARE * self._fair_share
        # A lone piece must be as plain in colour as the others; a colour bomb or a picture is not.
        usual = max((_motley(kind.patch) for kind in self.kinds), default=0)
        if _motley(group.patch) > 1.3 * usual + 4:
            return False
        return self._is_centred(group)

    def _is_centred(self, group: _Group) -> bool:
        patch = group.patch[None]
        shape = silhouettes(lengths(opponent(patch - self._backdrop)))
        return bool(centred_things(shape)[0] or (self._are_tiles and whole_tiles(patch)[0]))


def _compared(group: _Group, kind: _Group, backdrop: Floats) -> tuple[Evidence, bool]:
    matcher = Matcher([[kind.look]], ["A"])
    match = matcher.match_on(matcher.expect(backdrop), group.patch[None])
    return match.evidence, bool(match.kinds[0] == 0)


def _distances(first: Floats, second: Floats) -> Floats:
    """Between patches, each pair at its best fit: a grid is never exact to the pixel."""
    points = features(first @ _SOFTEN)
    return floats(np.sqrt(np.min([squared_distances(points, features(second @ n)) for n in _NUDGES], axis=0)))


def _motley(patch: Floats) -> float:
    """How far the middle's hues stray from its main one."""
    _, red, yellow = opponent(patch[:, MIDDLE])
    hue = np.arctan2(np.median(yellow), np.median(red))
    return float(np.quantile(abs(yellow * np.cos(hue) - red * np.sin(hue)), 0.7))


def _lines(cells: Flags) -> int:
    return sum(int((mask[2:] & mask[1:-1] & mask[:-2]).sum()) for mask in (cells, cells.T))


def _in_corners(cells: Flags) -> Flags:
    """The cells that join up with the grid's corners: the scenery round an irregular board."""
    regions = cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[1]
    corners = regions[[0, 0, -1, -1], [0, -1, 0, -1]]
    return cells & np.isin(regions, corners) & (np.count_nonzero(corners) >= 2)


def _distinct(patches: Floats) -> list[Floats]:
    kept: list[Floats] = []
    for patch in patches:
        if all(lengths(opponent(patch - other)).mean() > _SAME_PICTURE for other in kept):
            kept.append(patch)
    return kept[:_MOST_HOLE_LOOKS]
