"""Runs swappilot from this folder with nothing but Python, installing into .venv the first time.

python run.py [ARGUMENTS]         swappilot itself: `python run.py demo`, or alone for the panel
python run.py test [ARGUMENTS]    the tests, with pytest's arguments
python run.py build               the program that needs no Python, in dist/swappilot
"""

# An old Python must get as far as being told so: no new syntax here, and the standard library only.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each is named after the extra in pyproject.toml that it needs.
TASKS = {"test": ["pytest"], "build": ["PyInstaller", "--noconfirm", "packaging/swappilot.spec"]}


def succeeds(*command: str | Path) -> bool:
    """Run a step of the installation. Standard output stays clear for `--json`."""
    try:
        words = [str(word) for word in command]
        return subprocess.call(words, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0
    except OSError:
        return False


def install(extra: str | None) -> None:
    """Install, unless that was done for these dependencies, in this place, by a Python that is still here."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    receipt = ENVIRONMENT / f"installed-{extra or 'swappilot'}"
    if receipt.exists() and receipt.read_text() == wanted and succeeds(PYTHON, "-S", "-c", ""):
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr, flush=True)
    if not succeeds(PYTHON, "-c", "import importlib.util as u; raise SystemExit(not u.find_spec('pip'))"):
        create_environment()
    project = f".[{extra}]" if extra else "."
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project):
        sys.exit("error: the installation failed, as pip says above. Check the network, and run this again")
    receipt.write_text(wanted)
    (ENVIRONMENT / "installed-swappilot").write_text(wanted)


def create_environment() -> None:
    if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit(
            f"error: could not create {ENVIRONMENT}. The folder must be one that you can write to, "
            "and Debian and Ubuntu need: sudo apt install python3-venv python3-tk"
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
        sys.exit(f"error: swappilot needs Python {needed} or later, and this is {found}. See python.org")
    task = arguments[0] if arguments and arguments[0] in TASKS else None
    install(task)
    if task:
        os.chdir(ROOT)
    command = [str(PYTHON), "-m", *(TASKS[task] + arguments[1:] if task else ["swappilot", *arguments])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The program hears Ctrl+C too, and we wait for it.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish installing.")
