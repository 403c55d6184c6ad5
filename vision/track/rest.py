"""Which cells are at rest, judged from readings over time rather than from raw pixels."""

import math
import statistics
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, with_cells_above
from vision.read import Reading

# An unknown cell that has been still this long holds a piece that we can't read, not one in flight.
_STILL_UNKNOWN_S = 0.4
# No clear or fall takes this long: a gap, a line or a restless unknown cell that lasts is part of the board.
_LONGEST_ANIMATION_S = 1.5
# A clear takes three cells. Fewer unknown ones, with no gap, are a floating score or a hint.
_LEAST_CLEAR = 3
# Animations pause for up to this long, so a few unknown cells count as harmless only after it.
_ANIMATION_PAUSE_S = 0.25
# A piece that flashes as it clears can pass for a piece to tap, but not for this long.
_PROVEN_SPECIAL_S = 0.15
# Changes this far apart are a slow game's frames; farther, they are two animations.
_SLOW_GAME_S, _LONGEST_FRAME_S = 0.06, 0.6
_LONGEST_LULL_S = 4.0  # In a cascade, with new pieces in too few cells. What stirs for longer only flickers.
# Of the pieces. Parts a board that has come out of a cascade from a new one, where a quarter may be alike.
_SAME_DEAL = 0.4


@dataclass
class _History:
    symbol: str
    symbol_since: float
    stirred_at: float
    last_kind: str
    turned_at: float = -math.inf  # When another kind last came.


class Rest:
    def __init__(self, reading: Reading, now: float) -> None:
        self._board = board = reading.board
        self._histories = {
            Cell(row, col): _History(symbol, now, now, symbol)
            for row, symbols in enumerate(board.cells)
            for col, symbol in enumerate(symbols)
        }
        self._lines_since = dict.fromkeys(solver.standing_lines(board), now)
        self._held_at = dict.fromkeys(self._histories, now)
        self._held: set[Cell] = set(self._histories)
        self._now = self._busy_at = self._rearranged_at = self._changed_at = self._refilled_at = now
        self._game_frames_s = deque[float]([0], maxlen=15)
        self._lull_s, self._news_at, self._calm_at = 0.0, now, now
        self._masked: set[Cell] = set()
        self._looks, self._looks_since = _looks(reading), now

    def is_of(self, board: Board) -> bool:
        return (board.rows, board.cols) == (self._board.rows, self._board.cols)

    def is_back(self, board: Board) -> bool:
        """Whether a board that was out of sight is the one that was being played, and no new deal."""
        if not self.is_of(board):
            return False
        known = [cell for cell in self._histories if board[cell] not in (UNKNOWN, HOLE)]
        return sum(self._histories[cell].last_kind == board[cell] for cell in known) > _SAME_DEAL * len(known)

    @property
    def in_flight(self) -> set[Cell]:
        return self._held

    def update(self, reading: Reading, now: float, frame_s: float) -> None:
        """`frame_s` is how far apart the readings come."""
        self._now = now
        if reading.board != self._board:
            self._note_symbols(reading.board)
        if (looks := _looks(reading)) != self._looks:
            self._looks, self._looks_since = looks, now
        if len(reading.moving) >= _LEAST_CLEAR:
            self._note_game_frame(frame_s)
        for cell in reading.moving:
            self._histories[cell].stirred_at = now
        unread = {cell for cell, history in self._histories.items() if self._is_in_flight(history)}
        unread -= reading.board.layers.empty
        clearing = {cell for cell, since in self._lines_since.items() if now - since < _LONGEST_ANIMATION_S}
        gaps = {
            cell
            for cell in reading.gaps | reading.board.layers.empty
            if self._is_recent(self._histories[cell])
            and (cell not in reading.board.layers.empty or self._awaits_a_refill(cell))
        }
        if clearing or gaps:
            self._refilled_at = now
        if clearing or gaps or len(unread) >= _LEAST_CLEAR:
            self._rearranged_at = now
        if now - self._rearranged_at < _ANIMATION_PAUSE_S and (unread or clearing or gaps):
            self._busy_at = now
            self._held = with_cells_above(self._falling(unread, clearing | gaps) | clearing | gaps)
        else:
            self._held = set()
        if now - self._busy_at > _LONGEST_ANIMATION_S + _ANIMATION_PAUSE_S:
            self._calm_at = now
        self._masked = {cell for cell in unread - self._held if cell in self._masked or self._is_new(cell)}
        if self._held and self._only_flickers:
            self._held &= unread | clearing | gaps  # Nothing falls into them.
        for cell in self._held:
            self._held_at[cell] = now

    @property
    def masked(self) -> dict[Cell, str]:
        """The kinds of the pieces at rest that something passing hides."""
        return {cell: self._histories[cell].last_kind for cell in self._masked}

    @property
    def lately_seen(self) -> dict[Cell, str]:
        """The plain pieces that are in view, or were until a moment ago."""
        return {
            cell: history.last_kind
            for cell, history in self._histories.items()
            if history.last_kind not in (UNKNOWN, HOLE, SPECIAL)
            and (history.symbol != UNKNOWN or self._is_recent(history))
        }

    @property
    def is_stagnant(self) -> bool:
        """Whether no piece comes or goes, though sparks may keep the board from seeming settled."""
        return self._now - self._refilled_at > _STILL_UNKNOWN_S

    @property
    def looks_kept_s(self) -> float:
        """How long every cell has been read as it is now. Sparks change that, though nothing moves."""
        return self._now - self._looks_since

    def quiet_s(self) -> float:
        """How long the whole board has been settled; negative while it is not."""
        if self._only_flickers:
            return self._now - self._news_at
        busy_at = max(self._busy_at, self._changed_at + self._lull_s) if self._lull_s else self._busy_at
        return self._now - busy_at if busy_at < self._now else -1.0

    def rested_s(self, cells: Iterable[Cell]) -> float:
        """How long the most recently disturbed of these cells has been at rest."""
        # Pixels are no guide for a piece that can be read: many blink or bob for ever.
        since = (max(self._held_at[cell], self._histories[cell].symbol_since) for cell in cells)
        return self._now - max(since)

    def unusable(self, rest_s: float) -> set[Cell]:
        """Cells that are in flight, may yet fall, or came to rest less than `rest_s` ago."""
        cells = self._held | self._lines_since.keys()
        if rest_s > 0:
            since = self._now - rest_s
            cells.update(cell for cell, at in self._held_at.items() if at > since)
            cells.update(cell for cell, history in self._histories.items() if history.symbol_since > since)
        return {cell for cell in cells if self._histories[cell].symbol != HOLE}

    @property
    def _only_flickers(self) -> bool:
        """As a pulsing thing does that is misread now and then. No wait for it would ever end."""
        return self._now - self._news_at > _LONGEST_LULL_S and self._now - self._calm_at > _LONGEST_LULL_S

    def _note_game_frame(self, frame_s: float) -> None:
        """A slow game shows each frame of a fall for longer than another takes to settle."""
        if (apart_s := self._now - self._changed_at) < _LONGEST_FRAME_S:
            self._game_frames_s.append(apart_s)
            usual_s = statistics.median_low(self._game_frames_s)
            self._lull_s = 2 * usual_s if usual_s > max(_SLOW_GAME_S, 1.5 * frame_s) else 0
        self._changed_at = self._now

    def _note_symbols(self, board: Board) -> None:
        self._board = board
        for cell, history in self._histories.items():
            symbol = board.cells[cell.row][cell.col]
            if symbol == history.symbol:
                continue
            history.symbol, history.symbol_since, history.stirred_at = symbol, self._now, self._now
            if symbol not in (UNKNOWN, history.last_kind):
                history.last_kind, history.turned_at = symbol, self._now
                self._busy_at = self._rearranged_at = self._refilled_at = self._now
        turns = sorted(history.turned_at for history in self._histories.values())
        self._news_at = max([self._news_at, *turns[-_LEAST_CLEAR:][:1]])
        self._lines_since = {
            cell: self._lines_since.get(cell, self._now) for cell in solver.standing_lines(board)
        }

    def _falling(self, unread: set[Cell], going: set[Cell]) -> set[Cell]:
        """In a busy board too, a spark that hides a piece at rest brings nothing down."""
        if sum(map(self._is_new, unread)) > _LEAST_CLEAR:  # A special may clear cells that lie far apart.
            return unread
        astir = going | self._held & unread
        return {
            cell
            for cell in unread
            if self._board[cell] == SPECIAL
            or any((cell.row + step, cell.col) in astir for step in (-1, 0, 1))
            or _is_in_a_run(cell, unread | going)
        }

    def _awaits_a_refill(self, empty: Cell) -> bool:
        """Some games refill late, and are deaf until then. Under a blocker or a lock a cell stays empty."""
        above = (self._board[Cell(row, empty.col)] for row in range(empty.row))
        blockers = (cell for cell in self._board.layers.blockers if cell.col == empty.col)
        is_open = set(above) <= {UNKNOWN, HOLE} and not any(cell.row < empty.row for cell in blockers)
        return is_open and self._histories[empty].last_kind not in (UNKNOWN, HOLE)

    def _is_new(self, cell: Cell) -> bool:
        """Whether it held a plain piece until this reading."""
        history = self._histories[cell]
        return history.symbol_since == self._now and history.last_kind not in (UNKNOWN, HOLE, SPECIAL)

    def _is_recent(self, history: _History) -> bool:
        return self._now - history.symbol_since < _LONGEST_ANIMATION_S

    def _is_in_flight(self, history: _History) -> bool:
        if history.symbol == SPECIAL:
            return self._now - history.symbol_since < _PROVEN_SPECIAL_S
        return (
            history.symbol == UNKNOWN
            and self._is_recent(history)
            and self._now - history.stirred_at < _STILL_UNKNOWN_S
        )


def _looks(reading: Reading) -> object:
    return reading.board.cells, reading.unknowns, reading.emblems


def _is_in_a_run(cell: Cell, cells: set[Cell]) -> bool:
    """As the cells of a clear are. A floating score lies across two."""
    return any(
        all((cell.row + step * down, cell.col + step * across) in cells for step in range(first, first + 3))
        for down, across in ((0, 1), (1, 0))
        for first in (-2, -1, 0)
    )
