"""The board: an immutable grid with one character a cell."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from solver.moves import Cell
from solver.rules import Special
from solver.symbols import MAX_SIDE, UNKNOWN, BoardError, Layers
from solver.text import read_text, write_text

_NO_SPECIALS: Mapping[Cell, Special] = MappingProxyType({})
_NO_LAYERS = Layers()


class Board:
    """Rows of cells, top first. A cell is a kind's letter or digit, UNKNOWN, HOLE or SPECIAL."""

    __slots__ = ("_cells", "_layers", "_specials")

    def __init__(
        self,
        cells: Sequence[str],
        specials: Mapping[Cell, Special] = _NO_SPECIALS,
        layers: Layers = _NO_LAYERS,
    ) -> None:
        self._cells, self._layers = tuple(cells), layers
        self._specials = MappingProxyType(dict(specials)) if specials else _NO_SPECIALS
        if len(set(map(len, self._cells))) != 1 or not self._cells[0]:
            raise BoardError("a board needs at least one row, and rows of one length")
        if max(self.rows, self.cols) > MAX_SIDE:
            raise BoardError(f"{self.rows}x{self.cols} cells, but the most is {MAX_SIDE}x{MAX_SIDE}")
        for row, col in itertools.chain(self._specials, *layers):
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                raise BoardError(f"the cell at row {row + 1}, column {col + 1} is off the board")

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Read a board as people type one, or raise BoardError with the line at fault."""
        return cls(*read_text(text))

    @property
    def cells(self) -> tuple[str, ...]:
        return self._cells

    @property
    def specials(self) -> Mapping[Cell, Special]:
        return self._specials

    @property
    def layers(self) -> Layers:
        return self._layers

    @property
    def rows(self) -> int:
        return len(self._cells)

    @property
    def cols(self) -> int:
        return len(self._cells[0])

    @property
    def unread(self) -> frozenset[Cell]:
        """The UNKNOWN cells that are not empty, locked or to be brought down."""
        rows = enumerate(self._cells)
        unknown = (
            Cell(row, col) for row, symbols in rows for col, symbol in enumerate(symbols) if symbol == UNKNOWN
        )
        return frozenset(unknown) - self._layers.empty - self._layers.locked - self._layers.drops

    def label(self, cell: Cell) -> str:
        """The cell's symbol as people are shown it: % for a blocker, and _ for an empty cell."""
        return "%" if cell in self._layers.blockers else "_" if cell in self._layers.empty else self[cell]

    def without(self, cells: Iterable[Cell]) -> "Board":
        """This board with those cells UNKNOWN."""
        return self.showing(dict.fromkeys(cells, UNKNOWN))

    def showing(self, symbols: Mapping[Cell, str]) -> "Board":
        """This board with those symbols in place of what its cells held."""
        if not symbols:
            return self
        grid = [list(row) for row in self._cells]
        for (row, col), symbol in symbols.items():
            grid[row][col] = symbol
        specials = {cell: special for cell, special in self._specials.items() if cell not in symbols}
        return Board(["".join(row) for row in grid], specials, self._layers)

    def __getitem__(self, cell: tuple[int, int]) -> str:
        return self._cells[cell[0]][cell[1]]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._cells, self._specials, self._layers) == (other._cells, other._specials, other._layers)

    def __hash__(self) -> int:
        return hash((self._cells, frozenset(self._specials.items()), self._layers))

    def __reduce__(self) -> tuple[type["Board"], tuple[tuple[str, ...], dict[Cell, Special], Layers]]:
        # A mapping proxy can be neither pickled nor copied.
        return Board, (self._cells, dict(self._specials), self._layers)

    def __str__(self) -> str:
        return write_text(self._cells, self._specials, self._layers)

    def __repr__(self) -> str:
        specials = ", ".join(f"{cell!r}: Special.{special.name}" for cell, special in self._specials.items())
        parts = [repr(list(self._cells)), f"{{{specials}}}", repr(self._layers)]
        return f"Board({', '.join(parts[: 3 if any(self._layers) else 2 if specials else 1])})"
