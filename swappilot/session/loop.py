"""The loop, the same on every device: frame, reading, order, guard, gesture."""

import math
from concurrent.futures import Executor

from actuator import InputError
from swappilot.devices import Device, Sight
from swappilot.record import Recorder, Result, log_result
from swappilot.screens import CounterReader, ScreenWatch
from swappilot.session.buttons import Buttons
from swappilot.session.controls import Controls, Plan, Settings
from swappilot.session.guard import Guard
from swappilot.session.messages import Messenger
from swappilot.session.mouse import SharedMouse
from swappilot.session.moves import Moves
from swappilot.session.restarts import Restarts
from swappilot.session.rounds import Rounds
from swappilot.session.scorer import Scorer
from swappilot.session.status import Notice, Progress, State, Status, Stop
from swappilot.session.view import BoardView

_WAITING_PERIOD_S = 0.04
_LIFELESS_PERIOD_S = 0.4  # Most of a night may pass so, and the stop key must still be heard.
# A board that is gone for less than this was only hidden by an effect: no reason to search.
_LOST_S = 0.25
_THINKING_S = 0.5
# When time is up, swaps in flight get this long to be confirmed.
_LAST_SWAPS_S = 0.4


class Session:
    """`run` blocks until play stops. Meanwhile any thread may read `status`."""

    def __init__(
        self,
        device: Device,
        plan: Plan,
        settings: Settings,
        controls: Controls,
        recorder: Recorder | None = None,
        counters: CounterReader | None = None,
        background: Executor | None = None,
        messenger: Messenger | None = None,
    ) -> None:
        """With no `background`, screens are read only for `settings.rounds`, and the loop waits for each."""
        self._clock, self.controls, self._seconds = device.clock, controls, settings.seconds or math.inf
        self.progress = progress = Progress(State.STARTING if controls.playing else State.WAITING_FOR_START)
        self._view, self._mouse = view, mouse = BoardView(device, plan, progress), SharedMouse(device)
        guard = Guard(view, device.clock, controls)
        self._recorder, self._keeps_a_log = recorder, plan.keeper.saves
        self._scorer = scorer = Scorer(view, device.clock, progress, counters, self._keep_result, controls)
        self._moves = Moves(view, guard, mouse, device.clock, settings, progress, scorer, recorder)
        watch = ScreenWatch(background, is_on=bool(background or settings.rounds))
        buttons = Buttons(plan.keeper, controls, device.clock, view, guard, mouse, progress, watch)
        self._rounds = Rounds(settings, device.clock, view, progress, scorer, watch, buttons)
        self._buttons = buttons
        self._restarts = Restarts(
            device.remote if settings.restarts else None, device.clock, progress, self._begin_anew
        )
        self._period_s, self._has_started, self._was_playing = device.period_s, False, False
        self._seen_at = self._ends_at = -math.inf
        self._messenger, self._is_unattended = messenger, settings.rounds is not None

    @property
    def status(self) -> Status:
        return self.progress.status

    @property
    def _lost_s(self) -> float:
        return _LOST_S + 2 * self._view.frame_s

    def run(self) -> Status:
        self._ends_at = self._clock.now() + self._seconds
        try:
            with self.controls.heeding_ctrl_c():
                while not self.controls.stop:
                    self._tick()
                    self._keep_user_told()
        except KeyboardInterrupt:
            self.controls.quit(Stop.INTERRUPTED)
        except InputError:
            # The mouse refuses to work in the corner, and the user may get there between two frames.
            if not self._mouse.is_in_corner:
                raise
            self.controls.quit(Stop.FAIL_SAFE)
        finally:
            self._mouse.hand_back()
            self._rounds.finish()
            self._save()
        if self._recorder:
            self._recorder.note(self._clock.now(), tally={"played_s": self.status.played_s})
        self.progress.show(stopped=self.controls.stop)
        self._keep_user_told()
        return self.status

    def _keep_user_told(self) -> None:
        if self._messenger:
            self._messenger.follow(self.status, self._clock.now(), is_unattended=self._is_unattended)
            if self._messenger.has_failed:
                self.progress.notify(Notice.NOT_SENT)

    def _tick(self) -> None:
        began_at = self._clock.now()
        if not self._should_play(began_at):
            self._mouse.user_took_over()
            self._clock.sleep(0 if self.controls.stop else _WAITING_PERIOD_S)
            return
        sight = self._view.see()
        if isinstance(sight, Sight):
            self._play(sight)
        else:
            self._wait_for_board(sight)
        now = self._clock.now()
        is_quick = self._mouse.exists and now - self._seen_at < _LOST_S
        is_lifeless = self.status.state is State.OUT_OF_LIVES
        period_s = self._period_s if is_quick else _LIFELESS_PERIOD_S if is_lifeless else _WAITING_PERIOD_S
        self._mouse.work(began_at + period_s, now - began_at)

    def _play(self, sight: Sight) -> None:
        now = self._clock.now()
        self._scorer.note_board()
        self._restarts.note_board()
        self.progress.add(
            "played_s", now - self._seen_at if now - self._seen_at < self._lost_s + _THINKING_S else 0
        )
        self._seen_at = now
        if self._moves.are_held_up:
            self._mouse.lend()
        if self._mouse.user_took_over():
            self.controls.pause()
            self._pause(State.PAUSED_BY_MOUSE)
            if self._mouse.is_in_corner:
                self.controls.quit(Stop.FAIL_SAFE)
            return
        self._moves.keep_to(sight.grid)
        # A round may end under a small dialog, with its board still in view.
        is_held_up = self._moves.are_held_up
        if not is_held_up:
            self._rounds.note_board()
        if order := self._moves.decide(sight, self._rounds.obstacle, is_time_up=now >= self._ends_at):
            self._scorer.read(is_at_rest=self._moves.is_only_one(order))
            self._moves.carry_out(order, sight.grid)
        elif not self._mouse.is_busy:
            self._view.keep_up_with_level(sight)
            self._scorer.read(is_at_rest=False)
        if self._moves.are_ignored and not self._restarts.restart():
            self.controls.quit(Stop.IGNORED)
        elif is_held_up and not self._mouse.is_busy:
            self._between_rounds()

    def _begin_anew(self) -> None:
        self._moves.forget_player()
        self._buttons.reset()

    def _between_rounds(self) -> State | None:
        if stop := self._rounds.go_on():
            self.controls.quit(stop)
        return self._rounds.obstacle

    def _wait_for_board(self, obstacle: State) -> None:
        gone_s = self._clock.now() - self._seen_at
        self._mouse.note_no_board(gone_s)
        self._moves.keep_to(None)
        if gone_s < self._lost_s or self._mouse.is_busy:
            return
        if self.status.sight:
            self._scorer.note_no_board()
            self._save()
        if obstacle is State.NO_BOARD:
            obstacle = self._between_rounds() or obstacle
        self._restarts.follow(is_deaf=self._buttons.is_sighted and obstacle is State.UNKNOWN_SCREEN)
        has_a_lead = not self._mouse.is_busy and self._view.search()
        state = State.STARTING if has_a_lead and not self._rounds.obstacle else obstacle
        self.progress.show(state=state, sight=None, next_move=None)

    def _should_play(self, now: float) -> bool:
        """Follows the clock and the user's controls."""
        if now >= self._ends_at + (_LAST_SWAPS_S if self._moves.are_pending else 0):
            self.controls.quit(
                Stop.NO_BOARD if self._has_started and self._seen_at == -math.inf else Stop.TIME
            )
            return False
        is_playing = self.controls.playing
        if is_playing and not self._was_playing:
            self._has_started = self._was_playing = True
            self._save()
            self._view.start()
        elif self._was_playing and not is_playing:
            self._pause(State.PAUSED)
        return is_playing

    def _pause(self, state: State) -> None:
        self._was_playing = False
        self._mouse.hand_back()
        self._save()
        self.progress.show(state=state, next_move=None)

    def _save(self) -> None:
        self._view.game.save(self._moves.is_piece, counters=self._scorer.places, **self._moves.learned)
        self._buttons.save()

    def _keep_result(self, result: Result) -> None:
        if self._recorder:
            self._recorder.note(self._clock.now(), round=result.model_dump(mode="json"))
        if self._keeps_a_log:
            with self._view.game.warning_if_not_saved():
                log_result(result)
