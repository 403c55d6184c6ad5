"""A failed gesture can leave a piece selected, so that a press beside it makes a swap nobody meant."""

from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell


class Selection:
    """A selection can't be seen in every game, so this keeps the cells where one may be."""

    def __init__(self) -> None:
        self._suspects: tuple[Cell, ...] = ()
        self._stubborn: Cell | None = None
        self._failures = 0

    def note_success(self) -> None:
        self._suspects, self._stubborn, self._failures = (), None, 0

    def note_failure(self, pressed: tuple[Cell, ...]) -> None:
        self._failures += 1
        # A press elsewhere ends a selection in most games. In the rest only a click on the piece does,
        # or the press elsewhere is used up by it: so every third failure clicks the piece of the one before.
        self._stubborn = self._suspects[-1] if self._suspects and self._failures % 3 == 0 else None
        self._suspects = pressed

    def note_click(self, cell: Cell) -> None:
        self._suspects, self._stubborn = (cell,), None

    def note_gesture(self) -> None:
        self._suspects = ()

    def is_safe(self, cell: Cell) -> bool:
        """Whether a gesture may begin here whichever suspect is selected."""
        return all(_steps_apart(cell, suspect) > 1 for suspect in self._suspects)

    def order_ends(self, ends: tuple[Cell, ...], unconfirmed: tuple[Cell, ...]) -> list[Cell]:
        """The safer end to begin on first. A gesture that is not yet confirmed may have failed too."""
        return sorted(
            ends,
            key=lambda end: (
                not self.is_safe(end),
                any(_steps_apart(end, cell) <= 1 for cell in unconfirmed),
            ),
        )

    def clearing_click(self, board: Board, wanted: tuple[Cell, ...]) -> Cell | None:
        """The piece to click before a gesture that begins on one of `wanted`, if that is needed."""
        if self._stubborn and self.is_safe(self._stubborn) and _is_plain(board, self._stubborn):
            return self._stubborn
        if any(map(self.is_safe, wanted)):
            return None
        cells = (Cell(row, col) for row in range(board.rows) for col in range(board.cols))
        away = (cell for cell in cells if _is_plain(board, cell) and self.is_safe(cell))
        return max(away, key=lambda cell: _steps_apart(cell, wanted[0]), default=None)


def _is_plain(board: Board, cell: Cell) -> bool:
    return board[cell] not in (UNKNOWN, HOLE, SPECIAL)


def _steps_apart(one: Cell, other: Cell) -> int:
    return abs(one.row - other.row) + abs(one.col - other.col)
