"""The command line: runs one command, and turns whatever goes wrong into a message and an exit status."""

import importlib
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from swappilot.cli.first_start import explained
from swappilot.errors import SwappilotError
from swappilot.words import as_typed

# By name, so that a command imports only the packages that it needs: `solve` has half a second in all.
_EXIT_STATUSES = {
    "BoardError": 2,
    "ImageError": 2,
    "PaletteError": 2,
    "NoDisplayError": 2,
    "CaptureError": 1,
    "InputError": 1,
    "PracticeError": 1,
    "TclError": 1,
}


def use_one_thread() -> None:
    """Call before numpy loads. Our matrices are tiny, and its idle threads spin on the game's cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(argv: Sequence[str] | None = None) -> int:
    use_one_thread()
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console's code page may lack a title's characters.
    try:
        return _run(words)
    except (KeyboardInterrupt, BrokenPipeError):
        return 1
    except Exception as error:
        cause = explained(error)
        status = (2 if isinstance(error, ModuleNotFoundError) else 1) if cause else _exit_status(error)
        if status is None:
            raise
        message = as_typed(cause or str(error))
        with suppress(OSError):
            print(f"error: {message}", file=sys.stderr)
            if "--json" in words:
                print(json.dumps({"error": message}))
        return status


def _run(words: list[str]) -> int:
    if words[:1] == ["practice"]:  # It has its own flags.
        from swappilot.practice import run_window

        return run_window(words[1:])
    from swappilot.cli.arguments import parse_arguments

    arguments = parse_arguments(words)
    status: int = importlib.import_module(f"swappilot.cli.commands.{arguments.command}").run(arguments)
    return status


def _exit_status(error: Exception) -> int | None:
    if isinstance(error, SwappilotError):
        return error.exit_status
    names = (family.__name__ for family in type(error).__mro__)
    return next((_EXIT_STATUSES[name] for name in names if name in _EXIT_STATUSES), None)
