"""Learning a game's kinds, and how many there are, from one board."""

from dataclasses import dataclass

import numpy as np

from solver import MAX_KINDS
from vision.grid import Grid
from vision.images import Image
from vision.kinds.clusters import SAME_INSIDE, pieces_apart
from vision.kinds.evidence import Evidence
from vision.kinds.layers import SURELY_TWINS, Content, Guess, layers_of
from vision.kinds.layout import are_arranged, by_layout
from vision.kinds.looks import Look
from vision.kinds.matcher import Matcher
from vision.kinds.palette import Palette, with_kind
from vision.kinds.shapes import (
    centred_things,
    look_of,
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
_PLENTY = {1: 9.2, 2: 11.2}  # The fair share at which one deal in 1,000 gives a kind so few pieces.
_LIKE_A_PIECE = 0.6  # As the model's chance.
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
    picture = grid.crop(image)
    seen, palette = cut_patches(picture, grid.rows, grid.cols), Palette(())
    guess = by_layout(layers_of(picture, grid.rows, grid.cols))
    free = guess.contents == Content.PIECE
    # The model can take a part of a piece for ground. A full, plain board needs none taken away.
    is_plain = free.all() and guess.target_chances.max() < 0.5
    ways = [seen] * bool(is_plain) + [pieces_apart(seen, guess)]
    # A gradient behind the pieces can split a kind, so one kind more must account for more cells.
    kinds = max((_kinds_among(way, guess) for way in ways), key=lambda each: _cells_in(each) - len(each))
    plain_chances = np.maximum(guess.chances[..., Content.PIECE], is_plain) * (1 - guess.special_chances)
    for kind in _beyond_doubt(_as_dealt(kinds), plain_chances):
        # No board rests with a kind in lines of three.
        palette = with_kind(
            palette, [kind.look], "blocker" if _lines(kind.cells) > 0.4 * kind.count else "piece"
        )
    return palette


def _cells_in(kinds: list[_Group]) -> int:
    return sum(kind.count for kind in kinds)


def _as_dealt(kinds: list[_Group]) -> list[_Group]:
    """Less the one that was placed by design. Where several were, the whole board was. Blockers stay."""
    placed = [
        kind
        for kind in kinds
        if are_arranged({(row, col) for row, col in np.argwhere(kind.cells).tolist()}, kind.cells.shape[1])
        and not _lines(kind.cells)
    ]
    return [kind for kind in kinds if len(placed) != 1 or kind is not placed[0]]


def _beyond_doubt(kinds: list[_Group], piece_chances: Floats) -> list[_Group]:
    """Without what is too rare to have been dealt, or is both scarce and unlike a piece."""
    # The twins that a typical piece has. Unlike a mean over the kinds, odd things hardly lower it.
    fair_share = sum(kind.count * (kind.count - 1) for kind in kinds) / max(1, _cells_in(kinds))
    return [
        kind
        for kind in kinds
        if fair_share < _PLENTY.get(kind.count, np.inf)
        and (kind.count > _COMMON * fair_share or piece_chances[kind.cells].mean() > _LIKE_A_PIECE)
    ]


def _kinds_among(patches: Floats, guess: Guess) -> list[_Group]:
    free = guess.contents == Content.PIECE
    twins = find_twins(patches, free, guess.obstacles)
    if twins.quality < 0.1 or (twins.pieces & free).sum() < 0.3 * free.sum():
        return []
    return _Lesson(patches, twins.pieces & free, guess).kinds


class _Lesson:
    """Sorts the free pieces' groups, the largest first, into kinds, other faces of those, and oddities."""

    def __init__(self, patches: Floats, pieces: Flags, guess: Guess) -> None:
        """`pieces` are the free ones that have twins."""
        sure, free = patches[pieces.ravel()], guess.contents == Content.PIECE
        self._twin_chances = guess.twin_chances
        self._on_backdrop, self._backdrop = shows_backdrop(sure), backdrop_of(sure)
        self._are_tiles = whole_tiles(sure).mean() > 0.8
        self._is_shaped = not free.all()
        groups = self._groups(patches, free)
        # The size of the group that a typical piece is in.
        self._fair_share = float(
            np.median([group.count for group in groups for _ in range((group.cells & pieces).sum())])
        )
        self.kinds: list[_Group] = []
        for group in groups:
            if not self._is_face_of_a_kind(group) and self._is_kind(group, pieces):
                self.kinds.append(group)
        del self.kinds[MAX_KINDS:]

    def _groups(self, patches: Floats, free: Flags) -> list[_Group]:
        apart, left = _distances(patches, patches), free.flatten()
        alike = apart < max(_SAME_PICTURE, 2.5 * float(np.median(np.sort(apart[left][:, left])[:, 1])))
        groups = []
        while left.any():
            members = alike[((alike & left).sum(axis=1) * left).argmax()] & left
            patch = floats(np.median(patches[members], axis=0))
            groups.append(_Group(members.reshape(free.shape), patch, look_of(patch, self._on_backdrop)))
            left &= ~members
        return groups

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
        # No board rests with three of a kind in a line.
        makes_lines = _lines(group.cells | kind.cells) > _lines(group.cells) + _lines(kind.cells)
        if not makes_lines and self._twin_chances[group.cells][:, kind.cells].mean() > SURELY_TWINS:
            return False
        has_other_outline, apart = reshaped > _OTHER_OUTLINE, _distances(group.patch[None], kind.patch[None])
        if not has_other_outline and is_read and apart < _OTHER_EMBLEM:
            return False
        # A gradient behind the pieces parts a kind into several groups, each of which may seem rare.
        twins = (self._twin_chances[group.cells].mean(axis=0) > SURELY_TWINS) & ~kind.cells
        share = int((twins | group.cells).sum()) / self._fair_share
        if reshaped > 5 * _OTHER_OUTLINE and self._fair_share < 7:  # On a small board any kind may be rare.
            return True
        if self._is_shaped and apart < SAME_INSIDE and share < _COMMON and not makes_lines:
            return False  # A ground or a neighbour has marred its outline.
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
