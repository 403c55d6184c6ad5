"""One move, from its gesture until the screen shows what came of it."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

import solver
from actuator import Gesture
from solver import UNKNOWN, Board, Cell, Move, Reach, Rules, Swap
from swappilot.learning import GestureRecord, Pay

# Longer than a game that freezes for half a second takes to answer, so that nothing is sent twice.
_PATIENCE_S = 0.95
# A probe that a prompt game has not begun to show by then is far likelier too tight than caught in a freeze.
_PROBE_PATIENCE_S = 0.35
# Even a game that queues swaps behind a long cascade has answered by now.
_LONGEST_WAIT_S = 2.5
# A slow game may have just begun to show the swap.
_STILL_SPREADING_S = 0.4
# A piece is read a little before its swap has ended.
_ARRIVING_S = 0.015
# A special changes at least this many other cells, and a hint or a selection fewer.
_LEAST_SPECIAL_EFFECT = 3
_LEAST_FALL = 2  # Cells with another known piece in them. No cover or glint does that.


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    IGNORED = "ignored"  # Nothing moved.
    REJECTED = "rejected"  # The pieces moved and came back.
    UNCLEAR = "unclear"  # Something else disturbed the cells, or the board went away.


@dataclass
class Attempt:
    move: Move
    before: Board
    gesture: Gesture
    rested_s: float  # How long its own pieces had been at rest.
    quiet_s: float  # How long the whole board had; negative while other pieces were in flight.
    is_a_probe: bool  # Of a tighter timing.
    ordered_at: float
    rules: Rules = solver.PLAIN_RULES
    is_a_guess: bool = False  # At what an unread cell holds.
    believed: Board | None = None  # `before`, with the specials that play has shown it to have.
    sent_at: float | None = None
    reacted_at: float | None = None
    is_fair: bool = True  # False when its gesture was cut short.
    verdict: Verdict | None = None
    was_upstaged: bool = field(init=False, default=False)  # Other pieces fell while its own line stood.
    began_in_flight: bool = field(init=False, default=False)  # Others still were when it began to show.
    was_queued: bool = field(init=False, default=False)  # It began to show only after the others had.
    was_followed: bool = field(init=False, default=False)  # By another swap, before its line had cleared.
    ends: tuple[Cell, ...] = field(init=False, default=())  # Of a swap, as the hand takes them.
    blast: frozenset[Cell] = field(init=False, default=frozenset())  # Of a special that is only supposed.
    _cleared: frozenset[Cell] = field(init=False)
    _proof: frozenset[Cell] = field(init=False)  # The cells that change if the game takes it.
    _makes_a_line: bool = field(init=False)
    _arrived_at: float = field(init=False, default=math.inf)
    _spread_at: float = field(init=False, default=-math.inf)
    _has_arrived: bool = field(init=False, default=False)
    _changed: set[Cell] = field(init=False, default_factory=set)
    _was_exchanged: bool = field(init=False, default=False)
    _traded: frozenset[Cell] = field(init=False, default=frozenset())

    def __post_init__(self) -> None:
        self._cleared = solver.cleared_by(self.before, self.move, self.rules)
        # Not what a blast should clear: its reach differs between games, and a plain piece can pass for one.
        is_swap = isinstance(self.move, Swap)
        sure = (
            solver.cleared_by(Board(self.before.cells), self.move, self.rules) if is_swap else self._cleared
        )
        self._proof, self._makes_a_line = sure.union(self.move), is_swap and bool(sure)

    @property
    def overlapped(self) -> bool:
        return self.quiet_s < 0

    @property
    def record(self) -> GestureRecord:
        return GestureRecord(self.gesture, self.ordered_at, self.rested_s, self.quiet_s, self.was_followed)

    @property
    def reserved(self) -> frozenset[Cell]:
        """The cells that it may yet disturb. A piece that is only pushed aside rests before the line goes."""
        return self.blast | (self._cleared if self._has_arrived else self._cleared | self._proof)

    @property
    def disturbed(self) -> set[Cell]:
        """The cells that it may change before any cascade."""
        return solver.with_cells_above(self._cleared | self._proof)

    @property
    def line(self) -> frozenset[Cell]:
        """The cells that it clears for certain. A lock may spare its piece."""
        return self._cleared & self._proof - self.before.layers.locked

    @property
    def went_back(self) -> bool:
        """A piece was seen in the other's place, and then in its own again."""
        has_moved = self._arrived_at < math.inf and UNKNOWN not in map(self.before.__getitem__, self.move)
        return self.verdict is Verdict.REJECTED and has_moved

    @property
    def exchanged_unknowns(self) -> frozenset[Cell]:
        """The unknown things that were seen to change places with a piece, and then went back."""
        return frozenset() if self.verdict is Verdict.CONFIRMED else self._traded

    @property
    def kind(self) -> str:
        """The kind that it matches."""
        kinds = [self.before[cell] for cell in sorted(self._proof.difference(self.move))]
        return kinds[0] if kinds and self._makes_a_line else UNKNOWN

    @property
    def pay(self) -> Pay:
        return Pay(1, *solver.foreseen_events(self.believed or self.before, self.move, self.rules))

    def observe(
        self, board: Board, now: float, is_settled: bool, lag_s: float = 0, *, is_prompt: bool = False
    ) -> None:
        """Set the verdict once the screen gives one. `lag_s` is how long this game takes to show a swap."""
        touched, differing = tuple(self.move), self._note_changes(board, now)
        if not (self.overlapped or self.was_upstaged) and self._changed.issubset(touched):
            self.was_upstaged = self._makes_a_line and self._shows_a_fall(board)
        # A guess may swap a piece with one that stays hidden.
        if differing.issuperset(
            cell for cell in touched if not self.is_a_guess or self.before[cell] != UNKNOWN
        ):
            self.reacted_at = self.reacted_at or now
            self._was_exchanged = True
        pairs = list(zip(touched, reversed(touched), strict=True))
        if differing == set(touched) and all(board[cell] == self.before[other] for cell, other in pairs):
            self._traded = self.before.unread.intersection(touched)
        if any(cell not in self._cleared and board[cell] == self.before[other] for cell, other in pairs):
            self._arrived_at = min(self._arrived_at, now)
        self._has_arrived = now - self._arrived_at >= _ARRIVING_S
        if self.sent_at is None:
            return
        waited_s = now - self.sent_at - 2 * lag_s
        is_settled &= now - self._spread_at > _STILL_SPREADING_S
        if self._took(board):
            self.verdict = Verdict.CONFIRMED
        elif is_prompt and self.is_a_probe and waited_s > _PROBE_PATIENCE_S and not self._changed:
            self.verdict = Verdict.IGNORED
        elif waited_s > _PATIENCE_S and not differing:
            self.verdict = Verdict.REJECTED if self._was_exchanged else Verdict.IGNORED
        elif waited_s > _LONGEST_WAIT_S or (waited_s > _PATIENCE_S and is_settled):
            self.verdict = self._judge_late(board)

    def shows_late(self, board: Board, now: float) -> bool:
        """After a verdict of IGNORED: whether the game was only slow."""
        if now - (self.sent_at or now) >= _LONGEST_WAIT_S:
            return False
        self._note_changes(board, now)
        return self._took(board)

    def _note_changes(self, board: Board, now: float) -> set[Cell]:
        freed = self._proof & self.before.layers.locked - board.layers.locked
        differing = {cell for cell in self._proof if board[cell] != self.before[cell] or cell in freed}
        if not differing <= self._changed:
            self._changed, self._spread_at = self._changed | differing, now
        return differing

    def _took(self, board: Board) -> bool:
        if self._makes_a_line and self._changed == self._proof:
            return True  # The line's other pieces take no part in a swap that goes back.
        if self._makes_a_line:
            # A game may not show the swap itself, and a refill may be of the kind that it replaces.
            is_cleared = not self.overlapped and self._changed >= self._proof.difference(self.move)
            return is_cleared and self._shows_a_fall(board)
        if self.is_a_guess:  # Most are wrong, and sparks hide pieces while one goes there and back.
            return self._shows_a_fall(board)
        # A special that we cannot read leaves a gap that we cannot read. Alone, what it clears is the proof.
        touched = [cell for cell in self.move if self.overlapped or self.before[cell] != UNKNOWN]
        if not self._changed.issuperset(touched):
            return False
        if self.blast:  # It may be none, and on a board that sparkles some cells are always unread.
            near = (
                each
                for each in self._others_changed(board)
                if any(_may_reach(end, each) for end in self.move)
            )
            return self._shows_a_fall(board) or len([*near]) >= _LEAST_SPECIAL_EFFECT
        return len(self._others_changed(board)) >= _LEAST_SPECIAL_EFFECT

    def _shows_a_fall(self, board: Board) -> bool:
        return sum(board[cell] != UNKNOWN for cell in self._others_changed(board)) >= _LEAST_FALL

    def _others_changed(self, board: Board) -> list[Cell]:
        """The cells that held something else, the move's own apart."""
        return [
            Cell(row, col)
            for row, pair in enumerate(zip(self.before.cells, board.cells, strict=True))
            for col, (then, now) in enumerate(zip(*pair, strict=True))
            if then not in (UNKNOWN, now) and (row, col) not in self.move
        ]

    def _judge_late(self, board: Board) -> Verdict:
        replaced = {cell for cell in self._proof if board[cell] not in (UNKNOWN, self.before[cell])}
        if not replaced:
            # A selection mark can make a piece unreadable without anything having moved.
            return Verdict.REJECTED if self._was_exchanged else Verdict.IGNORED
        # A game with no animation may refill a cell with the same kind, so that it never seems to change.
        alone_and_cleared = not self.overlapped and replaced - set(self.move)
        return Verdict.CONFIRMED if alone_and_cleared else Verdict.UNCLEAR


def _may_reach(special: Cell, cell: Cell) -> bool:
    return Reach.CROSS.covers(special, cell) or Reach.AREA.covers(special, cell)
