"""The command line, a thin front."""

from swappilot.cli.entry import main

__all__ = ["main"]
