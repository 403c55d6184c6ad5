"""Waiting on a condition, so that no test depends on how fast the machine is."""

import time


def wait_for(condition, what, seconds=30):
    """Give the first true value of `condition()`, or fail and say what never happened."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {seconds} s for {what}")
        time.sleep(0.01)
    return value
