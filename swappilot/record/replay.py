"""Runs a record's readings through today's player, and compares the decisions."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from actuator import Outcome
from swappilot.player import Attempt, Player, Verdict
from swappilot.profiles import PlayChoices, Timing, WordedRules
from swappilot.record import events
from swappilot.record.events import Event
from swappilot.record.results import Result
from vision import Reading


class Difference(NamedTuple):
    """The two orders are in the record's form, and None where there was none."""

    at_s: float
    recorded: Event | None
    replayed: Event | None


class _Replay:
    def __init__(self) -> None:
        self._player: Player | None = None
        self._reading: Reading | None = None
        self._recorded: Event | None = None
        self._first_at: float | None = None
        self.swaps = 0
        self.differences: list[Difference] = []
        self.attempts: list[Attempt] = []

    def take(self, event: Event) -> None:
        if start := event.get("begin"):
            self._player = Player(
                PlayChoices(**start["play"]),
                Timing(**start["timing"]),
                WordedRules(**start.get("rules", {})),
                *(frozenset(start.get(key, ())) for key in ("chosen", "doubted_blockers")),
            )
        elif "tally" in event:
            float(event["tally"]["played_s"])
        elif self._player is None:
            raise ValueError("no player has begun")
        elif "outcome" in event:
            outcome = Outcome(event["outcome"])
            self._player.report(outcome, event["t"])
            self.swaps += bool(
                self._recorded and self._recorded["is_move"] and outcome is not Outcome.NOT_BEGUN
            )
        elif "counts" in event:
            self._player.counts = events.counts_from_json(event["counts"])
        elif "round" in event:
            Result.model_validate(event["round"])
        elif "verdict" in event:
            Verdict(event["verdict"])  # Raises on one that no player gives.
        else:
            self._step(self._player, event)

    def _step(self, player: Player, event: Event) -> None:
        if "reading" in event:
            self._reading = events.reading_from_json(event["reading"])
        if self._reading is None:
            raise ValueError("nothing has been read")
        now, recorded = float(event["t"]), event.get("order")
        self._first_at = now if self._first_at is None else self._first_at
        order = player.step(
            self._reading, now, may_act=event.get("may_act", True), is_proved=event.get("is_proved", True)
        )
        self.attempts += player.take_finished()
        replayed = events.order_to_json(order) if order else None
        self._recorded = recorded or self._recorded
        if replayed != recorded:
            self.differences.append(Difference(now - self._first_at, recorded, replayed))
            # What follows in the record is the result of the recorded gesture, not of this one.
            player.report(Outcome.NOT_BEGUN, now)


def replay(folder: Path) -> tuple[int, list[Difference]]:
    """The number of swaps in the record, and where the player now decides otherwise."""
    run = _Replay()
    for _ in _steps(run, folder):
        run.attempts.clear()
    return run.swaps, run.differences


def attempts_in(folder: Path) -> Iterator[Attempt]:
    """The moves that got a verdict, each with the board that the player believed in."""
    run = _Replay()
    for _ in _steps(run, folder):
        yield from run.attempts
        run.attempts.clear()


def _steps(run: _Replay, folder: Path) -> Iterator[None]:
    for number, event in events.read_events(folder):
        try:
            run.take(event)
        except (LookupError, TypeError, ValueError):
            raise events.damaged(folder, number) from None
        yield
