"""Time, real or virtual."""

import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


class RealClock:
    def now(self) -> float:
        # Before Python 3.13, `monotonic` ticks in 15.6 ms on Windows.
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(max(0.0, seconds))


class VirtualClock:
    """Passes only while something sleeps on it."""

    # Keeps a sleep until a deadline from stopping a rounding error short of it.
    _LEAST_SLEEP_S = 1e-6

    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += max(self._LEAST_SLEEP_S, seconds)
