"""The kinds of one game, and the changes that a user can make to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, get_args

import numpy as np

from solver import HOLE, MAX_KINDS, SPECIAL
from vision.grid import Grid
from vision.images import Image
from vision.kinds.ground import SAME_GROUND
from vision.kinds.hsv import as_opencv, mean_hsv_of
from vision.kinds.layers import Content, layers_of
from vision.kinds.light import Light
from vision.kinds.looks import Look, PaletteError
from vision.kinds.matcher import Matcher
from vision.kinds.naming import colour_name, free_letter, free_name
from vision.kinds.shapes import look_of, shows_backdrop
from vision.kinds.twins import TWIN, distances_apart
from vision.patches import (
    SIDE,
    Flags,
    Floats,
    Indices,
    backdrop_of,
    cut_patches,
    floats,
    inner,
    lengths,
    opponent,
)

Role = Literal["piece", "blast", "tap", "cross", "shifter", "swap", "blocker", "hole"]

_SYMBOLS = dict.fromkeys(("tap", "cross", "shifter", "swap"), SPECIAL) | {"blocker": HOLE, "hole": HOLE}
_SAME_LOOK = 5  # Parts two views of one picture from two pictures.


@dataclass(frozen=True)
class Kind:
    """One sort of thing that a cell can hold. A blast has the letter of the piece that it matches."""

    letter: str
    name: str
    role: Role
    looks: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.role not in get_args(Role):
            raise PaletteError(f"{self.name}: the role {self.role!r} is none of {', '.join(get_args(Role))}")
        is_letter = len(self.letter) == 1 and self.letter.isascii() and self.letter.isalnum()
        if not is_letter and self.letter != _SYMBOLS.get(self.role):
            raise PaletteError(f"{self.name}: {self.letter!r} is not one letter or digit")
        if not self.looks:
            raise PaletteError(f"{self.name}: a kind needs at least one look; calibrate again")
        object.__setattr__(self, "looks", tuple(self.looks))
        for look in self.looks:
            Look.decode(look)

    @property
    def symbol(self) -> str:
        """What a cell of this kind reads as."""
        return _SYMBOLS.get(self.role, self.letter)

    @property
    def colour(self) -> tuple[int, int, int]:
        """Red, green and blue."""
        return _rgb(Look.decode(self.looks[0]))

    def picture_on(self, backdrop: tuple[int, int, int]) -> Image:
        """Its first look, a few pixels wide. Both are in BGR."""
        look = Look.decode(self.looks[0])
        laid = look.colours * look.coverage + np.outer(backdrop, 1 - look.coverage)
        return np.ascontiguousarray(laid.T.reshape(SIDE, SIDE, 3).round(), np.uint8)

    @property
    def hsv(self) -> tuple[int, int, int]:
        """The mean over its looks, on OpenCV's scale."""
        return as_opencv(mean_hsv_of([Look.decode(text) for text in self.looks]).mean(axis=1))


@dataclass(frozen=True)
class Palette:
    """Every kind that is known. Each change gives a new palette; an index is one into `kinds`."""

    kinds: tuple[Kind, ...]
    targets: tuple[tuple[int, int, int], ...] = ()
    """The red, green and blue of each ground that play has proved to be a target."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "kinds", tuple(self.kinds))
        if len(self.letters) > MAX_KINDS:
            raise PaletteError(f"{len(self.letters)} kinds, but the most is {MAX_KINDS}; merge or remove one")

    @cached_property
    def letters(self) -> frozenset[str]:
        """The letters of the kinds that can be matched."""
        return frozenset(kind.letter for kind in self.kinds if kind.role not in _SYMBOLS)

    @cached_property
    def piece_looks(self) -> list[tuple[int, Look]]:
        """Every look of each plain kind, with that kind's index."""
        pieces = ((index, kind) for index, kind in enumerate(self.kinds) if kind.role == "piece")
        return [(index, Look.decode(text)) for index, kind in pieces for text in kind.looks]

    @cached_property
    def is_piece(self) -> Flags:
        """By index, and last for -1: whether it is neither a blocker nor a hole."""
        return np.array([kind.symbol != HOLE for kind in self.kinds] + [False])

    def marks_a_target(self, grounds: Floats) -> Flags:
        """`grounds` are opponent colours, shaped (cells, 3, 1)."""
        known = opponent(floats(self.targets).reshape(-1, 3).T[::-1])
        return np.asarray((lengths(grounds - known) < SAME_GROUND).any(axis=1))

    def taught(
        self, image: Image, grid: Grid, cell: tuple[int, int], role: Role, letter: str | None = None
    ) -> "Palette":
        """Learn what one cell shows. `letter` is the kind that it is another look, or the blast, of."""
        if not (0 <= cell[0] < grid.rows and 0 <= cell[1] < grid.cols):
            raise PaletteError(f"row {cell[0] + 1}, column {cell[1] + 1} is off the board")
        patches, found, on_backdrop = self._read(image, grid)
        at = cell[0] * grid.cols + cell[1]
        look = look_of(patches[at], on_backdrop and _SYMBOLS.get(role) != HOLE)
        if role == "blast" and letter is None:
            letter = self.kinds[found[at]].letter if found[at] >= 0 else None
            letter = letter if letter in self.letters else self._nearest_letter(look)
        looks = [look, *_looks_of_twins(patches, at)] if _SYMBOLS.get(role) == HOLE else [look]
        # The newest lesson wins over any that gave the same picture another meaning.
        others = []
        for kind in self.kinds:
            # But a blast may be no more than its piece with a spark, and needs that piece.
            is_needed = (role, kind.role, kind.letter) == ("blast", "piece", letter)
            if kept := _unlike(kind.looks, looks) or kind.looks * is_needed:
                others.append(replace(kind, looks=kept))
        for index, kind in enumerate(others):
            if kind.role == role and (role in _SYMBOLS or kind.letter == letter):
                others[index] = replace(kind, looks=(*kind.looks, *(each.encode() for each in looks)))
                return self._of(tuple(others))
        return with_kind(self._of(tuple(others)), looks, role, letter)

    def merged(self, keep: int, other: int) -> "Palette":
        """Make `other` one more look of `keep`."""
        if keep == other:
            return self
        kept, gone = self.kinds[keep], self.kinds[other]
        kinds = self._with(keep, replace(kept, looks=kept.looks + gone.looks)).removed(other).kinds
        if gone.role != "piece" or kept.role in _SYMBOLS:
            return self._of(kinds)
        return self._of(
            tuple(replace(k, letter=kept.letter) if k.letter == gone.letter else k for k in kinds)
        )

    def joined(self, kind: Kind) -> "Palette":
        """With a kind of piece that was taught elsewhere, unless it is known here. It gets a free letter."""
        looks = [Look.decode(text) for text in kind.looks]
        if any(_unlike(known.looks, looks) != known.looks for known in self.kinds):
            return self
        letter = free_letter(colour_name(kind.colour), [known.letter for known in self.kinds])
        name = free_name(kind.name, [known.name for known in self.kinds])
        return self._of((*self.kinds, replace(kind, letter=letter, name=name)))

    def split(self, index: int, image: Image, grid: Grid) -> "Palette":
        """Part a kind in two, by the two most different of its pieces on this board."""
        patches, found, on_backdrop = self._read(image, grid)
        kind, own = self.kinds[index], patches[found == index]
        halves = _halves(own) if len(own) > 1 else []
        if not halves:
            raise PaletteError(f"{kind.name} cannot be split: its pieces on this board all look alike")
        first, second = (look_of(half, on_backdrop) for half in halves)
        return with_kind(self._with(index, replace(kind, looks=(first.encode(),))), [second])

    def renamed(self, index: int, name: str) -> "Palette":
        if not name.strip():
            raise PaletteError("a kind's name cannot be empty")
        return self._with(index, replace(self.kinds[index], name=name.strip()))

    def marked(self, index: int, role: Role) -> "Palette":
        """Give a kind another role. A blast takes the letter of the piece nearest to it in colour."""
        kind, rest = self.kinds[index], self.removed(index)
        letter = kind.letter
        is_taken = any((other.role, other.letter) == ("piece", letter) for other in rest.kinds)
        if role == "blast" and kind.role != "blast":
            letter = rest._nearest_letter(Look.decode(kind.looks[0]))
        elif role != kind.role and (not letter.isalnum() or (role == "piece" and is_taken)):
            letter = free_letter(colour_name(kind.colour), [other.letter for other in rest.kinds])
        return self._with(index, replace(kind, role=role, letter=letter))

    def removed(self, index: int) -> "Palette":
        kinds = list(self.kinds)
        del kinds[index]
        return self._of(tuple(kinds))

    def _of(self, kinds: tuple[Kind, ...]) -> "Palette":
        return replace(self, kinds=kinds)

    def _with(self, index: int, kind: Kind) -> "Palette":
        kinds = list(self.kinds)
        kinds[index] = kind
        return self._of(tuple(kinds))

    def _read(self, image: Image, grid: Grid) -> tuple[Floats, Indices, bool]:
        """The patches in this palette's light, each one's kind, and whether ground shows round pieces."""
        picture, matcher = grid.crop(image), matcher_for(self)
        patches = cut_patches(picture, grid.rows, grid.cols)
        free = layers_of(picture, grid.rows, grid.cols).contents.ravel() == Content.PIECE
        pieces = patches[free] if free.any() else patches
        light = matcher.light_meter.measure(pieces, backdrop_of(pieces), Light())
        kinds = matcher.match_on(
            matcher.expect(light.undone(backdrop_of(pieces))), light.undone(patches)
        ).kinds
        return light.undone(patches), kinds, not matcher.has_tiles if self.letters else shows_backdrop(pieces)

    def _nearest_letter(self, look: Look) -> str:
        pieces = [kind for kind in self.kinds if kind.role == "piece"]
        if not pieces:
            raise PaletteError("a blast belongs to a kind of piece; teach that piece first")
        return min(
            pieces, key=lambda kind: float(np.linalg.norm(np.subtract(kind.colour, _rgb(look))))
        ).letter


@lru_cache(maxsize=8)
def matcher_for(palette: Palette) -> Matcher:
    """The matcher whose answers are indices into `palette.kinds`."""
    return Matcher(
        [[Look.decode(text) for text in kind.looks] for kind in palette.kinds],
        [kind.symbol for kind in palette.kinds],
    )


def with_kind(
    palette: Palette, looks: Sequence[Look], role: Role = "piece", letter: str | None = None
) -> Palette:
    """The palette and one more kind, named after its colour or its role."""
    rivals = {kind.name: kind.colour for kind in palette.kinds if kind.role == "piece" == role}
    colour = colour_name(_rgb(looks[0]), rivals)
    name = {"piece": colour, "blast": f"{colour} blast"}.get(role, role)
    kind = Kind(
        _SYMBOLS.get(role)
        or letter
        or free_letter(colour.split()[-1], [kind.letter for kind in palette.kinds]),
        free_name(name, [kind.name for kind in palette.kinds]),
        role,
        tuple(look.encode() for look in looks),
    )
    return replace(palette, kinds=(*palette.kinds, kind))


def _rgb(look: Look) -> tuple[int, int, int]:
    blue, green, red = (int(channel) for channel in look.colour)
    return red, green, blue


def _looks_of_twins(patches: Floats, at: int) -> list[Look]:
    """Like things differ a little with their place, and what is no piece must fit its look closely."""
    apart, kept = distances_apart(patches), [at]
    for twin in np.flatnonzero(apart[at] < 2 * TWIN).tolist():
        if apart[twin, kept].min() > TWIN / 2:
            kept.append(twin)
    return [Look.whole(patches[twin]) for twin in kept[1:]]


def _unlike(texts: Sequence[str], looks: Sequence[Look]) -> tuple[str, ...]:
    def is_alike(one: Look, other: Look) -> bool:
        difference = opponent(other.colours - one.colours) * np.minimum(other.coverage, one.coverage)
        is_part = max(one.coverage.min(), other.coverage.min()) > 0.99 or one.outline_distance(other) < 0.02
        return is_part and bool(inner(difference, difference) < (2 * _SAME_LOOK) ** 2)

    return tuple(text for text in texts if not any(is_alike(look, Look.decode(text)) for look in looks))


def _halves(patches: Floats) -> list[Floats]:
    """The median patches of two groups, the larger first; none where all patches are alike."""
    points = opponent(patches)
    apart = inner(points[:, None] - points, points[:, None] - points)
    first, second = np.unravel_index(apart.argmax(), apart.shape)
    if apart[first, second] < _SAME_LOOK**2:
        return []
    nearer_first = apart[first] < apart[second]
    groups = sorted((patches[nearer_first], patches[~nearer_first]), key=len, reverse=True)
    return [floats(np.median(group, axis=0)) for group in groups]
