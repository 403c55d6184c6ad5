"""Colour casts that cannot be undone: a deep night light loses the blues, and HDR clips or greys them all.

So the palette is put under the cast instead. What is left over is for the `LightMeter`.
"""

import itertools
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vision.kinds.light import Light
from vision.kinds.looks import Look
from vision.kinds.palette import Palette
from vision.patches import AREA, RADIUS, Floats, floats, opponent

_WELL_EXPLAINED, _EXPLAINED = 6.0, 22.0  # In levels of colour, over a piece's body.
_CLEARLY_BETTER = 0.75  # Of the present error.
_FEWEST_CELLS, _FEWEST_KINDS = 8, 3  # A plain panel is any one kind under some cast.
_BODY = np.flatnonzero(RADIUS < 0.36)


class Cast(NamedTuple):
    blue: float = 1
    green: float = 1
    boost: float = 1
    saturation: float = 1
    gamma: float = 1
    lift: float = 0
    """What black becomes."""

    def on(self, colours: Floats) -> Floats:
        """BGR, shaped (..., 3, n)."""
        grey = floats([0.11, 0.59, 0.3])[None] @ colours
        shares = ((grey + self.saturation * (colours - grey)) / 255).clip(0) ** self.gamma * self.boost
        return floats((self.lift + (255 - self.lift) * shares.clip(0, 1)) * [[self.blue], [self.green], [1]])


# From 2700 K down to 1200 K. Programs differ in what they make of a temperature.
_NIGHT_LIGHTS = itertools.product((0, 0.08, 0.16, 0.24, 0.32), (0.33, 0.42, 0.5, 0.58, 0.66), (1, 0.88))
_HDR = itertools.product((1, 0.88, 1.18, 1.38, 1.65, 2), (1, 0.8, 0.6), (1, 0.72, 0.5), (0, 20, 40))
_CASTS = [*(Cast(1, 1, *each) for each in _HDR), *(Cast(*white) for white in _NIGHT_LIGHTS)]


class _Bodies(NamedTuple):
    """The pieces' looks, cut to the pixels that are surely their own."""

    colours: Floats
    weights: Floats
    kinds: Floats

    def fit(self, colours: Floats, patches: Floats) -> tuple[Floats, Floats]:
        """For each set of the looks' `colours`: a typical cell's error, and how many kinds are seen."""
        seen, looks = opponent(patches[:, :, _BODY]), opponent(colours)
        weighted = (looks * self.weights[:, None]).reshape(*looks.shape[:2], -1)
        squares = np.vecdot(weighted, looks.reshape(weighted.shape))[..., None]
        squares = squares - 2 * weighted @ seen.reshape(len(seen), -1).T + self.weights @ (seen**2).sum(1).T
        errors, nearest = np.sqrt(squares.min(axis=1).clip(0)), self.kinds[squares.argmin(axis=1)]
        kinds = (np.diff(np.sort(nearest)) > 0).sum(axis=1) + 1
        return floats(np.sort(errors)[:, : len(seen) * 3 // 4].mean(axis=1)), floats(kinds)


def better_cast(palette: Palette, patches: Floats, present: Cast, light: Light) -> Cast | None:
    """One that explains these cells, where the `present` one under that light does not."""
    bodies = _bodies_of(palette)
    if len(patches) < _FEWEST_CELLS or not len(bodies.kinds):
        return None
    error = bodies.fit((present.on(bodies.colours) * light.gain + light.offset)[None], patches)[0][0]
    if error < _WELL_EXPLAINED and light.is_plain:
        return None
    errors, kinds = bodies.fit(_under_every_cast(palette), patches)
    best = int(errors.argmin())
    is_better = errors[best] < min(_EXPLAINED, _CLEARLY_BETTER * error) and kinds[best] >= _FEWEST_KINDS
    return _CASTS[best] if is_better and _CASTS[best] != present else None


@lru_cache(maxsize=4)
def under(palette: Palette, cast: Cast) -> Palette:
    if cast == Cast():
        return palette

    def seen(text: str) -> str:
        look = Look.decode(text)
        return Look(cast.on(look.colours), look.coverage).encode()

    kinds = tuple(replace(kind, looks=tuple(map(seen, kind.looks))) for kind in palette.kinds)
    targets = cast.on(floats(palette.targets).reshape(-1, 3).T[::-1])[::-1].T.round().astype(int)
    return Palette(kinds, tuple(map(tuple, targets.tolist())))


@lru_cache(maxsize=8)
def _bodies_of(palette: Palette) -> _Bodies:
    looks = [look for _, look in palette.piece_looks]
    weights = floats([look.coverage**4 for look in looks]).reshape(-1, AREA)[:, _BODY]
    return _Bodies(
        floats([look.colours for look in looks]).reshape(-1, 3, AREA)[:, :, _BODY],
        weights / weights.sum(axis=1, keepdims=True),
        floats([index for index, _ in palette.piece_looks]),
    )


@lru_cache(maxsize=2)
def _under_every_cast(palette: Palette) -> Floats:
    return floats([cast.on(_bodies_of(palette).colours) for cast in _CASTS])
