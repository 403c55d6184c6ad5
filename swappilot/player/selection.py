"""A failed gesture can leave a piece selected, so that a press beside it makes a swap nobody meant."""

import math
from typing import NamedTuple

from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell
from vision import Reading

# A selection's mark may pulse, and a blink passes for one. So marks are averaged over about this long.
_MARK_MEMORY_S = 0.3
_MARKED_SHARE = 0.5
# A mark goes within this of the click that ends its selection.
_DESELECTS_S = 0.25


class _Pressed(NamedTuple):
    """A piece that had no mark when it was pressed, and is still there. Being unreadable counts as a mark."""

    symbol: str
    partner: Cell
    marked_share: float = 0


class Selection:
    """A selection can't be seen in every game, so this also keeps the cells where one may be."""

    def __init__(self) -> None:
        self._suspects: tuple[Cell, ...] = ()
        self._pressed: dict[Cell, _Pressed] = {}
        self._marks: frozenset[Cell] = frozenset()
        self._may_deselect = False  # Once after each failure, as a mark may be only the pointer's light.
        self._is_deselecting = False
        self._began_on_a_suspect = False  # Whether a piece may have been selected before the last gesture.
        self._has_clicked = self._began_after_a_click = False
        self._now = self._deselected_at = -math.inf

    @property
    def is_ending(self) -> bool:
        """Whether the screen has yet to show what came of a click on the selected piece."""
        return self._now - self._deselected_at < _DESELECTS_S

    def update(self, reading: Reading, now: float) -> None:
        was_ending, kept = self.is_ending, math.exp((self._now - now) / _MARK_MEMORY_S)
        self._now, self._marks = now, reading.marked
        self._pressed = {
            cell: _Pressed(
                symbol, partner, kept * share + (1 - kept) * (cell in self._marks or shown != symbol)
            )
            for cell, (symbol, partner, share) in self._pressed.items()
            if (shown := reading.board[cell]) in (symbol, UNKNOWN)
        }
        if was_ending and not self.is_ending:
            self._suspects = tuple(cell for cell in self._suspects if cell in self._marks)

    def note_order(self, board: Board, cells: tuple[Cell, ...]) -> None:
        self._is_deselecting = cells == (self.deselecting_click(board),)
        for cell, partner in zip(cells, reversed(cells), strict=True):
            if cell not in self._marks and _is_plain(board, cell):
                self._pressed[cell] = _Pressed(board[cell], partner)

    def note_gesture(self) -> None:
        self._began_on_a_suspect, self._suspects = bool(self._suspects), ()
        self._began_after_a_click, self._has_clicked = self._has_clicked, False

    def note_success(self) -> None:
        self._suspects, self._may_deselect = (), False

    def note_failure(self, pressed: tuple[Cell, ...]) -> None:
        self._suspects, self._may_deselect = pressed, True

    def note_click(self, cell: Cell) -> None:
        if self._is_deselecting:
            self._deselected_at = self._now
        self._suspects, self._may_deselect, self._has_clicked = (cell,), False, True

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
        """A far piece to click first, if a gesture on `wanted` might complete an unseen selection."""
        # In some games that click's own selection spoils the next gesture, so it is not made twice running.
        if any(map(self.is_safe, wanted)) or self._began_after_a_click:
            return None
        cells = (Cell(row, col) for row in range(board.rows) for col in range(board.cols))
        away = (cell for cell in cells if _is_plain(board, cell) and self.is_safe(cell))
        return max(away, key=lambda cell: _steps_apart(cell, wanted[0]), default=None)

    def is_half_made(self, board: Board, start: Cell, end: Cell) -> bool:
        """Whether a drag has only selected its first piece, so that a click on the other makes the swap."""
        first = self._pressed.get(start)  # The other may have the pointer's light.
        return first is not None and first.marked_share > _MARKED_SHARE and _is_plain(board, end)

    def third_click(self, board: Board, start: Cell, end: Cell) -> Cell | None:
        """For two clicks that show nothing, once.

        In some games a click that ends a selection does no more. The second click has then begun another,
        and so would every later pair's.
        """
        may_be_selected, self._began_on_a_suspect = self._began_on_a_suspect, False
        cell = end if self.is_half_made(board, start, end) else start
        return cell if may_be_selected and _is_plain(board, cell) else None

    def deselecting_click(self, board: Board) -> Cell | None:
        """The piece to click where a failed gesture has left a mark.

        A press elsewhere ends a selection in most games, but in the rest only a click on the piece does.
        What can't be read may be an offer, so then a click on its partner finishes the swap instead.
        """
        for cell, pressed in self._pressed.items() if self._may_deselect else ():
            if pressed.marked_share > _MARKED_SHARE:
                return next((each for each in (cell, pressed.partner) if _is_plain(board, each)), None)
        return None


def _is_plain(board: Board, cell: Cell) -> bool:
    return board[cell] not in (UNKNOWN, HOLE, SPECIAL)


def _steps_apart(one: Cell, other: Cell) -> int:
    return abs(one.row - other.row) + abs(one.col - other.col)
