"""What the player keeps for one round, and what each verdict changes: whom it blames, and what it bars."""

import math

from solver import Swap, Tap, legal_swaps
from swappilot.learning import Answer, InputModel, Learner
from swappilot.player.attempt import Attempt, Verdict
from swappilot.player.chooser import Chooser
from swappilot.player.guesses import DeadBoard
from swappilot.player.selection import Selection
from swappilot.player.show import Show
from swappilot.player.watchdog import Watchdog
from swappilot.profiles import PlayChoices

# A round may open with a countdown, during which the board shows but nothing is heard.
_COUNTDOWN_S = 3.0
_OPENING_S = 6.0  # Longer than from one of a round's first swaps to the next.
# After the guard refuses a press, the move is left alone this long.
_REFUSED_S = 0.3
_RETRY_S = 8.0  # For a swap that went back. Its gesture was heard, so guesses come first.
_FAILURES_TO_DOUBT = 2  # In a row. The one true move may be among those that were taken to be locked.


class Round:
    """The learner, the input model and the watchdog are the game's, and outlive it."""

    def __init__(
        self, choices: PlayChoices, learner: Learner, model: InputModel, watchdog: Watchdog, now: float
    ) -> None:
        self._learner, self._input, self._watchdog, self._began_at = learner, model, watchdog, now
        self.chooser, self.selection, self.show = Chooser(choices), Selection(), Show()
        self.dead_board = DeadBoard(now)

    def note_not_begun(self, attempt: Attempt, now: float) -> None:
        self._learner.note_result(attempt.move, is_taken=False, is_fair=False)
        self.chooser.avoid(attempt.move, attempt.before, until=now + _REFUSED_S)

    def note_verdict(self, attempt: Attempt, now: float, *, was_last: bool) -> None:
        is_taken = attempt.verdict is Verdict.CONFIRMED
        # Until a game has taken a swap, the gesture is the likelier cause.
        is_in_a_show = self.show.note_result(attempt, now) and self._watchdog.ever
        is_trial = self._learner.note_result(
            attempt.move, is_taken=is_taken, is_fair=attempt.is_fair, exchanged=attempt.exchanged_unknowns
        )
        if is_taken:
            self._note_success(attempt)
        elif attempt.was_followed and attempt.verdict is Verdict.REJECTED and not is_trial:
            self._input.learn(attempt.record, Answer.UNDONE)
            self.chooser.avoid(attempt.move, attempt.before, until=now + _REFUSED_S)
        elif (is_trial and not attempt.is_a_guess) or is_in_a_show:
            self.selection.note_failure(tuple(attempt.move))
        else:
            self._note_failure(attempt, now, was_last=was_last)

    def _note_success(self, attempt: Attempt) -> None:
        self.dead_board.note_success()
        self.chooser.note_success(lifts_all=self._watchdog.failures_in_a_row > 1)
        self._watchdog.note_success()
        self.selection.note_success()
        self._learner.level.note_taken(attempt.kind, attempt.line)
        self._learn_input(attempt)

    def _learn_input(self, attempt: Attempt) -> None:
        if isinstance(attempt.move, Tap):
            return
        if attempt.was_queued or (attempt.overlapped and attempt.verdict is Verdict.UNCLEAR):
            self._input.learn(attempt.record, Answer.QUEUED)
        elif attempt.verdict is Verdict.CONFIRMED:
            self._input.learn(
                attempt.record, Answer.TAKEN_IN_FLIGHT if attempt.began_in_flight else Answer.TAKEN
            )
        elif attempt.verdict is Verdict.IGNORED:
            self._input.learn(attempt.record, Answer.IGNORED)

    def _note_failure(self, attempt: Attempt, now: float, *, was_last: bool) -> None:
        watchdog, move, is_ignored = self._watchdog, attempt.move, attempt.verdict is Verdict.IGNORED
        if was_last and is_ignored:
            self.selection.note_failure(tuple(move))
        in_countdown = attempt.ordered_at - self._began_at < _COUNTDOWN_S and not watchdog.this_round
        if isinstance(move, Swap) or attempt.is_a_guess or move.cell in attempt.before.specials:
            until = now + _COUNTDOWN_S if in_countdown or watchdog.is_in_doubt else math.inf
            retry_at = now + _RETRY_S * (attempt.went_back and watchdog.this_round)
            self.chooser.avoid(move, attempt.believed or attempt.before, until, retry_at)
        if isinstance(move, Swap) and is_ignored and not watchdog.this_round:
            self._keep_away_from(attempt)
            if not (watchdog.ever or watchdog.is_in_doubt):
                self._learn_input(attempt)
        # A wrong guess says nothing of the game, unless it is ignored beside a cover.
        is_wrong_guess = attempt.is_a_guess and not (watchdog.is_in_doubt and is_ignored)
        if not (in_countdown or is_wrong_guess) and attempt.is_fair:
            self._blame(attempt, now)

    def _blame(self, attempt: Attempt, now: float) -> None:
        """Something in the level, or else the gesture."""
        watchdog, move, level = self._watchdog, attempt.move, self._learner.level
        stands_alone = watchdog.this_round and not (watchdog.failures_in_a_row or attempt.is_a_probe)
        watchdog.note_failure(now)
        if watchdog.failures_in_a_row > _FAILURES_TO_DOUBT:
            level.forgive()
        if isinstance(move, Tap) or watchdog.is_in_doubt or not watchdog.ever:
            return
        is_refusal = stands_alone and attempt.verdict is not Verdict.UNCLEAR
        if not (is_refusal and level.blame(move, attempt.before, attempt.kind, attempt.line)):
            self._learn_input(attempt)

    def _keep_away_from(self, failed: Attempt) -> None:
        """A round's first presses are too few to spend one on ending a selection that may not be there."""
        for swap in legal_swaps(failed.before):
            if not any(map(self.selection.is_safe, swap)):
                self.chooser.avoid(swap, failed.before, failed.ordered_at + _OPENING_S)
