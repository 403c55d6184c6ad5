"""Reads counters on a thread of its own, so that the loop never waits for them."""

import threading
import time
from collections import deque
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from solver import Cell
from swappilot.learning import Matched
from swappilot.ocr import OcrError, read_text
from swappilot.player import Counts, Pay
from swappilot.profiles import CounterPlaces
from swappilot.screens.fuses import Fuses
from swappilot.screens.icons import Icons
from swappilot.screens.number import SwapTally
from swappilot.screens.page import Page
from swappilot.screens.roles import Roles
from vision import Grid, Image, Palette

__all__ = ["CounterReader", "Snapshot", "SwapTally"]

_MOST_WAITING = 4
_IDLE_SHARE = 3.0  # Of the time that a reading took. The game needs the processor too.


class Snapshot(NamedTuple):
    window: Image
    board: Grid
    swaps: SwapTally | None
    """None while the board is in motion."""
    round_number: int
    places: CounterPlaces
    pay: Pay | None = None
    """Of all the round's moves so far."""
    made: int = 0
    """How many swaps the round has had."""
    chosen: frozenset[str] = frozenset()
    """As in the `Profile`."""
    at: float = 0
    palette: Palette | None = None
    matches: tuple[Matched, ...] = ()
    odd: Mapping[Cell, int] = MappingProxyType({})
    """The looks of unknown things, and of pieces with an emblem."""
    targets: int = 0
    """How many show on the board."""


class CounterReader:
    """Any thread may read `counts` and `places`. While text cannot be read, there are no counts."""

    def __init__(self) -> None:
        self.places: CounterPlaces | None = None
        self._counts = (-1, Counts())
        self._shown = (-1, 0, Counts())
        self.at_rest = (-1, 0, Counts())
        """The last reading of a board at rest: its round, the swaps made by then, and what it showed."""
        self._waiting = deque[Snapshot](maxlen=_MOST_WAITING)
        self._changed = threading.Condition()
        self._is_busy = self._is_hurried = self._has_ended = False
        self._thread = threading.Thread(target=self._work, name="counters", daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()
        if self._thread.is_alive():
            self._thread.join()

    @property
    def is_idle(self) -> bool:
        return not (self._is_busy or self._waiting or self._has_ended)

    def counts_of(self, round_number: int) -> Counts:
        return self._counts[1] if self._counts[0] == round_number else Counts()

    def counts_after(self, round_number: int, swaps: int) -> Counts:
        """Only those that were read when so many swaps had been made."""
        number, made, counts = self._shown
        return counts if (number, made) == (round_number, swaps) else Counts()

    def offer(self, snapshot: Snapshot) -> None:
        if self._thread.ident is None:
            self._thread.start()
        with self._changed:
            self._waiting.append(snapshot)
            self._changed.notify_all()

    def catch_up(self, longest_s: float) -> None:
        with self._changed:
            self._is_hurried = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.is_idle or self._has_ended, longest_s)
            self._is_hurried = False

    def _work(self) -> None:
        page, roles, given = Page(read_text), Roles(CounterPlaces()), None
        fuses, icons = Fuses(read_text), Icons()
        while snapshot := self._next():
            began_at = time.perf_counter()
            if snapshot.places not in (given, roles.places):  # Another game's, or the user's correction.
                roles = Roles(snapshot.places)
            given, roles.chosen, roles.targets = snapshot.places, snapshot.chosen, snapshot.targets
            if snapshot.round_number != self._counts[0]:
                roles.begin_round()
                icons = Icons()
            pictured = None
            if snapshot.palette and snapshot.swaps is not None:
                pictured = icons.search(snapshot.window, snapshot.board, snapshot.palette, snapshot.made)
            lit: dict[Cell, int] = {}
            try:
                texts = page.texts(snapshot.window, snapshot.board)
                roles.take(texts, snapshot.swaps, snapshot.pay, snapshot.at, pictured, snapshot.matches)
                if snapshot.swaps is not None:
                    lit = fuses.read(snapshot.window, snapshot.board, snapshot.odd)
            except OcrError:
                page = Page(read_text)
                roles.begin_round()
            counts = roles.counts._replace(has_bombs=fuses.are_seen, bomb_looks=fuses.looks)
            self._counts, self.places = (snapshot.round_number, counts), roles.places
            self._shown = snapshot.round_number, snapshot.made, roles.shown
            if snapshot.swaps is not None:
                self.at_rest = (
                    snapshot.round_number,
                    snapshot.made,
                    roles.shown._replace(fuses=(*lit.items(),)),
                )
            del snapshot  # It holds a whole window.
            with self._changed:
                idle_s = _IDLE_SHARE * (time.perf_counter() - began_at)
                self._changed.wait_for(lambda: self._is_hurried or self._has_ended or self._waiting, idle_s)

    def _next(self) -> Snapshot | None:
        with self._changed:
            self._is_busy = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._has_ended)
            self._is_busy = True
            return None if self._has_ended else self._waiting.popleft()
