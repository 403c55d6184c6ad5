"""Asks the solver for a move, passing over those that have just failed."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Move, SetOff, Swap, Tap
from swappilot.learning import Advice, Counts
from swappilot.profiles import PlayChoices

_MOST_GUESSES = 12  # And as many again, once the layers are doubted.
_CLOSING_S = 6.0  # Of a round's clock. It was read a moment ago, and a special takes a second to pay.
_COMBO_SPENT = 0.6  # Of a combo's time. After that no swap is held back for a better one.


class _Bar(NamedTuple):
    board: Board
    until: float
    retry_at: float
    """From then on it may be made if there is no other."""


class Chooser:
    def __init__(self, choices: PlayChoices) -> None:
        self._choices, self._strategy = choices, choices.strategy
        self._advice, self._wanted = Advice(), dict[str, int]()
        self._moves_left: int | None = None
        self._seconds_left: int | None = None
        self._ends_at = self._combo_s = self._moved_at = math.inf
        self._bars: dict[Move, _Bar] = {}
        self._lifted: dict[Move, _Bar] = {}  # By other pieces in their cells, which may have been misread.
        self._forecast = solver.Forecast()
        self._last_question: object = None
        self._last_answer: Move | None = None
        self._has_thought = False

    def allow_for(self, counts: Counts, advice: Advice, now: float) -> None:
        self._advice = advice
        self._moves_left, self._wanted = counts.moves_left, dict(counts.wanted)
        self._combo_s = counts.combo_s or math.inf
        if counts.seconds_left != self._seconds_left:
            self._seconds_left = left = counts.seconds_left
            self._ends_at = math.inf if left is None else now + left

    def has_thought_long(self) -> bool:
        """Since this was last asked."""
        has_thought, self._has_thought = self._has_thought, False
        return has_thought

    def avoid(self, move: Move, board: Board, until: float, retry_at: float = -math.inf) -> None:
        """Pass over `move` until then, or until other pieces are in its cells."""
        self._bars[move] = _Bar(board, until, retry_at)

    def note_success(self, *, lifts_all: bool) -> None:
        """`lifts_all` if the moves that failed were not at fault."""
        self._bars, self._lifted = {} if lifts_all else self._bars, {}

    def note_made(self, move: Move, now: float) -> None:
        """What it will bring down helps to choose the next moves, though only the screen makes one legal."""
        self._forecast.note(move, self._advice.rules)
        self._moved_at = now

    def choose(
        self,
        board: Board,
        now: float,
        unseen: frozenset[Cell],
        shunned: frozenset[Cell] = frozenset(),
        *,
        overlapping: bool,
        is_settled: bool,
    ) -> Move | None:
        """No piece in `unseen` cells is moved. One in `shunned` cells is used only as a last resort."""
        bars = {move: bar for move, bar in (self._lifted | self._bars).items() if now < bar.until}
        self._bars = {move: bar for move, bar in bars.items() if _has_its_pieces(move, bar, board)}
        self._lifted = {move: bar for move, bar in bars.items() if move not in self._bars}
        # Most frames show what the one before did, and a search takes milliseconds.
        is_closing = bool(board.specials) and self._ends_at - now < _CLOSING_S
        may_hold = now - self._moved_at < _COMBO_SPENT * self._combo_s
        aims = self._advice, self._wanted, is_closing, may_hold
        retries = [move for move, bar in self._bars.items() if now >= bar.retry_at]
        question = (board, [*self._bars], retries, unseen, shunned, overlapping, is_settled, aims)
        if question != self._last_question:
            rules, untried, trials, unpressable, *_ = self._advice
            is_limited = unseen or shunned or untried or trials or is_closing or unpressable
            legal = solver.legal_swaps(board, rules) if is_limited else []
            hidden = [swap for swap in legal if not unseen.isdisjoint(swap)]
            avoid = [*self._bars, *hidden, *filter(unpressable.issuperset, legal)]
            plain = solver.legal_swaps(board.without(shunned)) if shunned else []
            first: list[Move] = [it for it in plain if it not in avoid]
            first = first or [it for it in legal if it in trials and it not in avoid]
            first = first or [it for it in legal if not untried.isdisjoint(it)]
            first = self._spending(board, legal) if is_closing else first
            if any(move not in avoid for move in first):
                avoid += [swap for swap in legal if swap not in first]
            self._last_question = question
            self._last_answer = self._search(board, avoid, overlapping, is_settled, may_hold)
            if self._last_answer is None and not hidden and (is_settled or not overlapping):
                self._last_answer = self._oldest_failure(
                    board, [it for it in retries if not unpressable.issuperset(it)]
                )
        return self._last_answer

    def guess(self, guesses: Iterable[Move], *, doubts_layers: bool) -> Move | None:
        """The first that has not failed, unless too many have."""
        has_enough = len(self._bars) >= _MOST_GUESSES * (1 + doubts_layers)
        return None if has_enough else next((move for move in guesses if move not in self._bars), None)

    def _spending(self, board: Board, legal: list[Swap]) -> list[Move]:
        """The moves that set a special off, for one is worth nothing once time is up."""
        taps = (Tap(cell) for cell, each in board.specials.items() if each.set_off is SetOff.TAPPED)
        return [
            *taps,
            *(it for it in legal if board.specials.keys() & solver.cleared_by(board, it, self._advice.rules)),
        ]

    def _search(
        self, board: Board, avoid: list[Move], overlapping: bool, is_settled: bool, may_hold: bool
    ) -> Move | None:
        expected = self._forecast.update(board)
        if overlapping:
            plan = solver.plan_moves(
                board,
                self._strategy,
                rules=self._advice.rules,
                avoid=avoid,
                expected=expected,
                goal=self._choices.goal,
                wanted=self._wanted,
                may_hold=may_hold,
            )
            if plan or not is_settled:
                return plan[0] if plan else None
        self._has_thought = counts_moves = self._moves_left is not None or bool(self._advice.fuse)
        return solver.best_move(
            board,
            self._strategy,
            rules=self._advice.rules,
            avoid=avoid,
            goal=self._choices.goal,
            wanted=self._wanted,
            thorough=counts_moves,
            moves_left=self._moves_left,
            fuse=self._advice.fuse,
        )

    def _oldest_failure(self, board: Board, retries: list[Move]) -> Move | None:
        """When every swap has failed, the gesture is the likelier cause, so they get their turn again."""
        legal = solver.legal_swaps(board, self._advice.rules)
        move = next((move for move in retries if isinstance(move, Swap) and move in legal), None)
        if move:
            del self._bars[move]
        return move


def _has_its_pieces(move: Move, bar: _Bar, board: Board) -> bool:
    """Either way round, for a game may leave a swap that made no match as it lies."""
    had = [bar.board[cell] for cell in move]
    return any(
        all(board[cell] in (UNKNOWN, SPECIAL, HOLE, kind) for cell, kind in zip(move, kinds, strict=True))
        for kinds in (had, had[::-1])
    )
