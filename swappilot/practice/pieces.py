"""Pieces, and the patterns that they form."""

import random
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

Spot = tuple[int, int]  # row, column
Power = str  # "blast", "cross" or "shifter"; or a way and a reach, as in "tapped row"
Motion = Literal["rest", "swap", "return", "clear", "fall", "shuffle"]

KINDLESS = "*"
SHIFT_S = 0.5  # how long a shifting piece shows each colour


class Piece(NamedTuple):
    """A piece, kept at the spot where its motion ends."""

    letter: str
    power: Power | None = None
    motion: Motion = "rest"
    start_s: float = 0.0
    end_s: float = 0.0
    origin: tuple[float, float] = (0, 0)  # the row and column where the motion began
    leaves: Power | None = None  # the special that stays behind when this piece has cleared

    def at_rest(self) -> "Piece":
        return Piece(self.letter, self.power)

    def moving(self, motion: Motion, origin: tuple[float, float], now: float, for_s: float) -> "Piece":
        return Piece(self.letter, self.power, motion, now, now + for_s, origin)

    def progress(self, now: float) -> float:
        return min(1.0, max(0.0, (now - self.start_s) / (self.end_s - self.start_s)))

    def position(self, spot: Spot, now: float) -> tuple[float, float]:
        if self.motion == "rest":
            return spot
        done, (row, col) = self.progress(now), self.origin
        return row + (spot[0] - row) * done, col + (spot[1] - col) * done


def shifter_letter(letters: str, now: float) -> str:
    """The kind that a shifting piece shows, and would clear."""
    return letters[int(now / SHIFT_S) % len(letters)]


def lines(letters: Mapping[Spot, str], rows: int, cols: int) -> Iterator[list[Spot]]:
    """Every run of three or more among the given spots."""
    across = [[(row, col) for col in range(cols)] for row in range(rows)]
    for lane in (*across, *zip(*across, strict=True)):
        for letter, group in groupby(lane, letters.get):
            if letter is not None and letter != KINDLESS and len(run := list(group)) >= 3:
                yield run


def squares(letters: Mapping[Spot, str]) -> Iterator[list[Spot]]:
    for (row, col), letter in letters.items():
        square = [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)]
        if letter != KINDLESS and all(letters.get(spot) == letter for spot in square):
            yield square


def _in_line(letters: Mapping[Spot, str], spot: Spot) -> bool:
    (row, col), letter = spot, letters[spot]
    for down, right in ((0, 1), (1, 0)):
        length = 1
        for sign in (1, -1):
            step = sign
            while letters.get((row + down * step, col + right * step)) == letter:
                length, step = length + 1, step + sign
        if length >= 3:
            return letter != KINDLESS
    return False


def has_swap(letters: Mapping[Spot, str], locks: Collection[Spot] = ()) -> bool:
    """Whether any swap makes a line, found by trying them all."""
    trial = dict(letters)
    for first in letters:
        for second in ((first[0], first[1] + 1), (first[0] + 1, first[1])):
            if second in letters and first not in locks and second not in locks:
                trial[first], trial[second] = letters[second], letters[first]
                if _in_line(trial, first) or _in_line(trial, second):
                    return True
                trial[first], trial[second] = letters[first], letters[second]
    return False


def deal(
    rng: random.Random, kinds: str, spots: Collection[Spot], locks: Collection[Spot] = ()
) -> dict[Spot, str]:
    """A board with no line and at least one swap."""
    while True:
        letters: dict[Spot, str] = {}
        for spot in sorted(spots):
            letters[spot] = rng.choice(kinds)
            while _in_line(letters, spot):
                letters[spot] = rng.choice(kinds)
        if has_swap(letters, locks):
            return letters


def spots_of(rows: int, cols: int) -> set[Spot]:
    return {(row, col) for row in range(rows) for col in range(cols)}
