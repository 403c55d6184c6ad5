"""The scripts in ../shared/tools that put a game on a private screen."""

import importlib
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT.parent / "shared" / "tools"


def harness(name: str = "real_games") -> Any:
    """That script, or `web_games`, as a module."""
    if not (TOOLS / f"{name}.py").is_file():
        sys.exit(f"This needs {TOOLS / name}.py, and the Debian packages that it names.")
    if str(TOOLS) not in sys.path:
        sys.path.append(str(TOOLS))
    return importlib.import_module(name)
