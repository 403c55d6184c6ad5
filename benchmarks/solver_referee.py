"""Plain rules to tally a strategy by, sharing no code with the solver that is being measured."""

import random
from collections.abc import Iterator
from itertools import groupby

Place = tuple[int, int]


class Referee:
    """A game of one swap at a time, with random refills. A dead board is dealt again."""

    def __init__(self, rows: int, cols: int, kinds: int, seed: int) -> None:
        self._rows, self._cols, self._kinds = rows, cols, "ABCDEFGHIJKL"[:kinds]
        self._rng = random.Random(seed)
        self.deal()

    def deal(self) -> None:
        self._grid = [self._rng.choices(self._kinds, k=self._cols) for _ in range(self._rows)]
        while matched := set(self._matched()):
            for row, col in sorted(matched):
                self._grid[row][col] = self._rng.choice(self._kinds)

    def cells(self) -> list[str]:
        return ["".join(row) for row in self._grid]

    def swap(self, first: Place, second: Place) -> int:
        """The pieces that it clears, cascades included."""
        grid, (row, col), (row2, col2) = self._grid, first, second
        grid[row][col], grid[row2][col2] = grid[row2][col2], grid[row][col]
        pieces = 0
        while matched := set(self._matched()):
            pieces += len(matched)
            self._remove(matched)
        if not pieces or abs(row - row2) + abs(col - col2) != 1:
            raise ValueError(f"{first} with {second} is no legal swap")
        return pieces

    def _matched(self) -> Iterator[Place]:
        across = [[(row, col) for col in range(self._cols)] for row in range(self._rows)]
        for lane in (*across, *zip(*across, strict=True)):
            for _, group in groupby(lane, lambda place: self._grid[place[0]][place[1]]):
                if len(run := list(group)) >= 3:
                    yield from run

    def _remove(self, matched: set[Place]) -> None:
        for col in range(self._cols):
            kept = [self._grid[row][col] for row in range(self._rows) if (row, col) not in matched]
            column = self._rng.choices(self._kinds, k=self._rows - len(kept)) + kept
            for row, kind in enumerate(column):
                self._grid[row][col] = kind
