"""The commands that advice names, as this user has to type them.

Only some ways of installing put a `swappilot` on the PATH, and a bare `pip` may be another Python's.
"""

import os
import re
import sys
from pathlib import Path

LAUNCHER_VARIABLE = "SWAPPILOT_COMMAND"
"""run.py sets it to the command that starts run.py."""


def as_typed(advice: str, *, has_fields: bool = False) -> str:
    """Rewrites each `swappilot ...` and `pip install ...` that stands in backticks."""

    def typed(match: re.Match[str]) -> str:
        command = _own_command() if match[0] == "swappilot" else f"{typed_path(Path(sys.executable))} -m pip"
        return command.replace("{", "{{").replace("}", "}}") if has_fields else command

    return re.sub("(?<=`)(swappilot(?=[ `])|pip(?= install))", typed, advice)


def typed_path(program: Path) -> str:
    """In a form that bash, cmd and PowerShell all run. To PowerShell an opening quote would mean text."""
    start = Path.cwd() if program.is_relative_to(Path.cwd()) else Path(program.anchor)
    rest = Path(*(f'"{part}"' if " " in part else part for part in program.relative_to(start).parts))
    return f".{os.sep}{rest}" if start == Path.cwd() else f"{program.anchor}{rest}"


def _own_command() -> str:
    if getattr(sys, "frozen", False):
        return typed_path(Path(sys.executable))
    return os.environ.get(LAUNCHER_VARIABLE, "swappilot")
