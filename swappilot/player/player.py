"""Decides, reading by reading, what the hand does next. It believes the screen, never its own forecast."""

import math
import statistics
from collections import deque
from dataclasses import dataclass

from actuator import Gesture, Outcome, Style
from solver import HOLE, UNKNOWN, Board, Cell, Move, Tap, cleared_by, combines, legal_swaps
from swappilot.learning import PATIENT_HOLD_S, Answer, Counts, InputModel, Learner, Trial
from swappilot.player.attempt import Attempt
from swappilot.player.guesses import guesses
from swappilot.player.pace import is_a_level, is_a_race
from swappilot.player.pending import Pending
from swappilot.player.round import Round
from swappilot.player.watchdog import Activity, Watchdog
from swappilot.profiles import Pace, PlayChoices, Timing, WordedRules
from vision import Reading, Rest, Tracker

SLOW_FRAME_S = 0.09
"""With frames farther apart than this, a piece in flight may be seen as at rest, and play is careful."""
_DEAR_FRAME_S = 0.2
# A board that comes back after this long is a new round; sooner, an effect passed over it.
_BETWEEN_ROUNDS_S = 1.0
_LONGEST_EFFECT_S = 4.0  # The same, in a race whose clock has time left.
_LONGEST_THOUGHT_S = 4.0  # No reading comes during a search, on a slow machine for this long.
_FLOATS_AWAY_S, _SPARKS_PAUSE_S = 1.6, 0.25
_SWAP_SHOWS_S = 0.6  # A game that has taken a swap has begun to show it by then.


@dataclass(frozen=True)
class Order:
    """For the hand: swap `start` with `end`, or click `start`. `move` is None for a clearing click."""

    start: Cell
    end: Cell | None
    gesture: Gesture
    move: Move | None


class Player:
    """Call `step` with every reading, and `report` when the hand has finished each order."""

    def __init__(
        self,
        choices: PlayChoices,
        timing: Timing,
        rules: WordedRules | None = None,
        chosen: frozenset[str] = frozenset(),
        doubted_blockers: frozenset[str] = frozenset(),
    ) -> None:
        """The last two are as in a `Profile`."""
        self._choices, self._given_overlap, self._is_level = choices, timing.overlap, False
        self._input, self._watchdog = InputModel(timing, chosen), Watchdog()
        self._learner = Learner(choices, rules or WordedRules(), chosen, doubted_blockers)
        self._round = Round(choices, self._learner, self._input, self._watchdog, -math.inf)
        self._tracker: Tracker | None = None
        self.counts = Counts()
        self._pending = Pending()
        self._in_hand: Order | None = None
        self._seen_at = -math.inf
        self._frames_s = deque[float]([0, 0], maxlen=5)
        self._awaits_rest = self._has_drops = False
        self.activity = Activity.PLAYING
        self.hint: Move | None = None

    @property
    def timing(self) -> Timing:
        """A pace that the user set is not tried against the counters, so nothing is concluded from it."""
        timing, is_auto = self._input.proven, self._choices.pace is Pace.AUTO
        return timing if is_auto else timing.model_copy(update={"overlap": self._given_overlap})

    @property
    def worded_rules(self) -> WordedRules:
        return self._learner.worded_rules

    @property
    def is_piece(self) -> dict[str, bool]:
        """By letter, for the kinds of which play has proved it either way. The goal's is not given up."""
        proved = self._learner.level.is_piece.items()
        return {letter: verdict for letter, verdict in proved if verdict or letter != self._choices.goal}

    @property
    def has_fallen_back(self) -> bool:
        """Whether this round is played carefully because the game drops or queues overlapped swaps."""
        return self._input.has_fallen_back

    @property
    def has_pending(self) -> bool:
        return bool(self._pending)

    @property
    def is_heard(self) -> bool:
        """Whether this round has taken a swap. Until then, it makes one at a time."""
        return self._watchdog.this_round

    @property
    def knows_the_gesture(self) -> bool:
        return self._watchdog.ever or self._input.has_learned

    @property
    def is_overlapping(self) -> bool:
        return self._pending.overlap

    @property
    def _frame_s(self) -> float:
        return statistics.median(self._frames_s)

    @property
    def _is_unhurried(self) -> bool:
        """Where moves are counted, time is not. Nor is it known to be before a game's first swap."""
        return self.counts.moves_left is not None or not (self._watchdog.ever or self._choices.specials)

    def take_finished(self) -> list[Attempt]:
        """The attempts that got their verdict since the last call."""
        return self._pending.take_finished()

    def step(
        self, reading: Reading, now: float, *, may_act: bool = True, is_proved: bool = True
    ) -> Order | None:
        """Without `may_act` it only watches and hints. Until a board `is_proved`, it gets few presses."""
        if not reading.is_board:
            return None
        tracker = self._watch(reading, now)
        rest = tracker.rest
        is_settled = rest.quiet_s() > 0
        self._pending.note_flight(rest.in_flight)
        judged = self._pending.judge(reading.board, now, is_settled, self._is_unhurried, reading.marked)
        for attempt, was_last in judged:
            self._round.note_verdict(attempt, now, was_last=was_last)
        self._learner.note_tracks(tracker.follow(self._pending.promised))
        if is_settled and not self._pending:
            # A round does not turn into a level: what looks like one later is a banner or an effect.
            self._is_level = is_a_level(reading.board) and (self._is_level or not self._watchdog.this_round)
        if self.counts.moves_left is not None:
            self._input.note_counted_moves()
        obstacle, watchdog = self._watchdog.obstacle, self._watchdog
        self.activity = Activity.PLAYING if obstacle is None or self._pending else obstacle
        self._round.show.update(reading.board, self.counts, rest.quiet_s(), now)
        if obstacle or self._in_hand or self._round.selection.is_ending or self._round.show.is_on:
            return None
        if may_act and (click := self._finishing_click(reading, now)):
            self._in_hand = click
            return click
        may_overlap = may_act and self._may_overlap()
        # A failed trial may cost a move, and in a level moves are counted.
        may_probe = watchdog.this_round and self.counts.moves_left is None and not self.counts.may_count_moves
        may_probe &= not (watchdog.is_in_doubt or any(each.is_a_probe for each in self._pending.attempts))
        may_probe &= may_overlap or not self._is_level
        trial = self._input.next_trial(may_probe=may_probe, is_overlapping=may_overlap)
        # Until a game has taken a swap, presses are too few to spend one before a drag.
        may_deselect = (
            may_act and not reading.is_dim and (watchdog.ever or trial.gesture.style is Style.CLICKS)
        )
        if may_deselect and (selected := self._round.selection.deselecting_click(reading.board)):
            self._input.note_selection()
            self._in_hand = self._click(reading.board, selected, trial)
            return self._in_hand
        # Few presses are not for an odd piece, which may be held, nor a blast, which proves no board.
        shunned = frozenset(
            () if is_proved and watchdog.this_round else {*reading.emblems, *reading.unknowns}
        )
        board, believed, move = self._choose(reading, rest, trial, shunned, now, may_overlap=may_overlap)
        self.hint = move or (self._pending.attempts[-1].move if self._pending else None)
        if move is None or not may_act:
            return None
        self._in_hand = self._order(board, believed, move, rest, trial, now)
        return self._in_hand

    def report(self, outcome: Outcome, now: float) -> None:
        order, self._in_hand = self._in_hand, None
        if order is None:
            return
        if order.move and outcome is not Outcome.NOT_BEGUN:
            self._watchdog.note_press()
        attempt = self._pending.unsent
        if attempt is None:
            if outcome is not Outcome.NOT_BEGUN:
                self._round.selection.note_click(order.start)
        elif outcome is Outcome.NOT_BEGUN:
            self._pending.attempts.remove(attempt)
            self._round.note_not_begun(attempt, now)
        elif outcome is Outcome.CUT_SHORT:
            # The game may have taken it even so: wait and see, but blame nothing on its timing.
            attempt.sent_at, attempt.is_fair = now, False
            self._round.selection.note_failure(tuple(attempt.move))
        else:
            self._pending.note_sent(attempt, now)
            self._round.selection.note_gesture()

    def _watch(self, reading: Reading, now: float) -> Tracker:
        away_s, tracker = now - self._seen_at, self._tracker
        is_in_a_race = self._may_overlap() and (self.counts.seconds_left or 0) > away_s
        between_s = (_LONGEST_EFFECT_S if is_in_a_race else _BETWEEN_ROUNDS_S) + 3 * self._frame_s
        between_s += _LONGEST_THOUGHT_S * self._round.chooser.has_thought_long()
        if not (tracker and tracker.rest.is_of(reading.board) and away_s <= between_s):
            # An effect can hide a level for seconds, and a special that it left is not one that was dealt.
            if tracker and tracker.rest.is_back(reading.board):
                tracker.resume(reading, now)
            else:
                self._tracker = tracker = Tracker(reading, now)
                self._learner.begin_level(tracker)
            self._begin_round(now)
        self._seen_at = now
        self._frames_s.append(min(away_s, _BETWEEN_ROUNDS_S))
        tracker.update(reading, now, self._frame_s)
        self._round.selection.update(reading, now)
        self._watchdog.update(reading, now)
        return tracker

    def _begin_round(self, now: float) -> None:
        self._pending.abandon()
        self._round = Round(self._choices, self._learner, self._input, self._watchdog, now)
        self._watchdog.begin_round()
        self._input.begin_round(retries_overlap=self._choices.pace is Pace.FAST)

    def _may_overlap(self) -> bool:
        known = self._input.proven.overlap
        is_fast = is_a_race(
            self._choices.pace, self.counts, known, is_level=self._is_level, has_drops=self._has_drops
        )
        is_fast &= self._frame_s < SLOW_FRAME_S and self._input.may_overlap(
            beside_another=bool(self._pending)
        )
        # While the game may not be listening, one swap at a time finds that out with the least waste.
        is_heard = self._watchdog.this_round and self._watchdog.failures_in_a_row < 2
        # A guess is likely to go back.
        return is_fast and is_heard and not (self._round.dead_board.is_guessing and self._pending)

    def _choose(
        self,
        reading: Reading,
        rest: Rest,
        trial: Trial,
        shunned: frozenset[Cell],
        now: float,
        *,
        may_overlap: bool,
    ) -> tuple[Board, Board, Move | None]:
        """The cells that may be used, those as play has shown them to be, and the move."""
        board = reading.board
        is_settled = not self._pending and rest.quiet_s() >= trial.rest_s + self._patience_s(reading, rest)
        # Where a frame is dear, a swap among the cells that two frames agree on saves one.
        may_hurry = self._frame_s > _DEAR_FRAME_S and not (rest.in_flight or self._pending)
        may_hurry &= self.counts.moves_left is None and not board.layers.are_to_be_worn
        if not (is_settled or may_overlap or may_hurry):
            self._round.dead_board.had_move_at = now
            if not self._pending and rest.quiet_s() > 0 and not board.unread:
                self._think_ahead(board, trial, shunned, now)
            return board, board, None
        promised = self._pending.promised
        unusable = rest.unusable(trial.rest_s) | promised
        board = board.without(cell for cell in unusable if board[cell] != HOLE)
        # A piece under a floating score may be matched, though never pressed.
        masked = {cell: kind for cell, kind in rest.masked.items() if may_overlap and cell not in promised}
        board = board.showing(masked)
        style, learner = trial.gesture.style, self._learner
        if is_settled:
            learner.note_rest(reading.board, self.counts)
        believed = learner.believed(
            board, unusable, self.counts, now, is_dragged=style is Style.DRAG, is_racing=may_overlap
        )
        self._has_drops = bool(believed.layers.drops)
        # What a special clears shows only in a move that is made alone.
        self._awaits_rest = bool(learner.advice.untried) or (self._awaits_rest and not is_settled)
        if self._awaits_rest and not is_settled:
            self._round.dead_board.had_move_at = now
            return board, board, None
        self._round.chooser.allow_for(self.counts, learner.advice, now)
        move = self._round.chooser.choose(
            believed,
            now,
            frozenset(masked),
            shunned,
            overlapping=may_overlap,
            is_settled=is_settled,
        )
        if move or self._pending or not (is_settled or rest.is_stagnant):
            self._round.dead_board.had_move_at = now
        elif self._round.dead_board.is_dead(now):
            move = self._guess(reading, believed.without(masked), rest, now, is_dragged=style is Style.DRAG)
        return board, believed, move

    def _guess(
        self, reading: Reading, seen: Board, rest: Rest, now: float, *, is_dragged: bool
    ) -> Move | None:
        dead_board, move = self._round.dead_board, None
        self._learner.level.forgive()
        if not reading.is_dim:
            doubts = dead_board.doubts_layers = dead_board.doubts_layers or dead_board.is_unshuffled(now)
            lately_seen, advice = rest.lately_seen, self._learner.advice
            moves = guesses(
                seen, lately_seen, reading.unknowns, advice, is_dragged=is_dragged, doubts_layers=doubts
            )
            move = self._round.chooser.guess(moves, doubts_layers=doubts)
        is_in_vain = dead_board.is_unshuffled(now) and reading.board.unread and not move
        self.activity = Activity.UNREADABLE if is_in_vain else Activity.NO_MOVES
        return move

    def _think_ahead(self, board: Board, trial: Trial, shunned: frozenset[Cell], now: float) -> None:
        """While the game is deaf, so that the chooser has its answer by the time that it listens."""
        learner, is_dragged = self._learner, trial.gesture.style is Style.DRAG
        believed = learner.believed(board, set(), self.counts, now, is_dragged=is_dragged, is_racing=False)
        self._round.chooser.allow_for(self.counts, learner.advice, now)
        self._round.chooser.choose(believed, now, frozenset(), shunned, overlapping=False, is_settled=True)

    def _patience_s(self, reading: Reading, rest: Rest) -> float:
        """What a glow, sparks or a floating score hides is waited for, if there is time."""
        # A target that the last move has worn would be aimed at again, and that may cost a move.
        may_count = self.counts.may_count_moves is not False and not self._may_overlap()
        is_stale = may_count and reading.unstudied and reading.board.layers.targets
        is_sparkling = self._watchdog.ever and rest.looks_kept_s < _SPARKS_PAUSE_S
        is_hidden = self._is_unhurried and (is_sparkling or reading.board.unread.difference(reading.unknowns))
        return _FLOATS_AWAY_S if is_stale or is_hidden else 0

    def _finishing_click(self, reading: Reading, now: float) -> Order | None:
        """A gesture that has only selected one of its pieces is finished by a click on the other."""
        attempt = self._pending.attempts[-1] if self._pending else None
        if self._watchdog.is_in_doubt or not (attempt and attempt.ends) or attempt.reacted_at:
            return None
        if now - (attempt.sent_at or now) <= _SWAP_SHOWS_S + 2 * self._frame_s:
            return None
        if attempt.gesture.style is Style.CLICKS:
            is_listening = self._watchdog.this_round and not attempt.overlapped
            cell = self._round.selection.third_click(reading.board, *attempt.ends) if is_listening else None
        else:
            cell = self._after_half_made_drag(attempt, reading.board)
        if cell is None:
            return None
        attempt.sent_at = None
        return Order(cell, None, attempt.gesture, None)

    def _after_half_made_drag(self, attempt: Attempt, board: Board) -> Cell | None:
        """Until drags are proved, one that only selects is made into two clicks, and so is not wasted."""
        if Style.DRAG in self._input.styles_taken or not self._round.selection.is_half_made(
            board, *attempt.ends
        ):
            return None
        self._input.learn(attempt.record, Answer.IGNORED)
        self._input.note_selection()
        attempt.gesture = Gesture(
            Style.CLICKS, attempt.gesture.hold_s if self._watchdog.ever else PATIENT_HOLD_S
        )
        return None if attempt.ends[1] in self._learner.advice.unpressable else attempt.ends[1]

    def _click(self, board: Board, cell: Cell, trial: Trial) -> Order:
        self._round.selection.note_order(board, (cell,))
        return Order(cell, None, Gesture(Style.CLICKS, trial.gesture.hold_s), None)

    def _order(
        self, board: Board, believed: Board, move: Move, rest: Rest, trial: Trial, now: float
    ) -> Order:
        cells = tuple(move)
        if self._watchdog.this_round and (clearing := self._round.selection.clearing_click(board, cells)):
            return self._click(board, clearing, trial)
        ends = self._round.selection.order_ends(
            cells, tuple(self._pending.attempts[-1].move) if self._pending else ()
        )
        overlapped = (self._may_overlap() and rest.quiet_s() < 0) or self._pending.may_be_unseen(now)
        quiet_s, rules = -1 if overlapped else max(0, rest.quiet_s()), self._learner.advice.rules
        attempt = Attempt(
            move, board, trial.gesture, rest.rested_s(cells), quiet_s, trial.is_a_probe, now, rules
        )
        self._round.dead_board.is_guessing = is_guessing = self.activity is Activity.NO_MOVES
        attempt.believed, attempt.is_a_guess = believed, is_guessing and move not in legal_swaps(board)
        self._pending.attempts.append(attempt)
        self._round.chooser.note_made(move, now)
        if self._learner.note_order(believed, move):
            attempt.blast = cleared_by(believed, move, rules)
        self._round.selection.note_order(board, cells)
        if isinstance(move, Tap):
            return Order(move.cell, None, trial.gesture, move)
        if combines(believed, move, rules):
            ends = list(move)  # They go off where the drag ends.
        else:
            # A drag then presses only the known piece.
            ends.sort(key=lambda end: board[end] in (UNKNOWN, HOLE))
        ends.sort(key=self._learner.advice.unpressable.__contains__)
        attempt.ends = tuple(ends)
        return Order(ends[0], ends[1], trial.gesture, move)
