"""Measurements, each run as `python -m benchmarks.NAME`."""

from swappilot.cli.entry import use_one_thread

use_one_thread()
