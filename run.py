"""Runs swappilot from this folder with nothing but Python, installing into .venv the first time.

python run.py [ARGUMENTS]         swappilot itself: `python run.py demo`, or alone for the panel
python run.py test [ARGUMENTS]    the tests, with pytest's arguments
python run.py build               the program that needs no Python, in dist/swappilot
"""

# An old Python must get as far as being told so: no new syntax here, and the standard library only.
from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON, WELL_SERVED_PYTHON = (3, 11), "3.13"
if sys.version_info < OLDEST_PYTHON:
    needed, found = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
    sys.exit(f"error: swappilot needs Python {needed} or later, and this is {found}. See python.org")

from swappilot.words import LAUNCHER_VARIABLE, tr, typed_path  # noqa: E402 (It needs no library.)

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each is named after the extra in pyproject.toml that it needs.
TASKS = {"test": ["pytest"], "build": ["PyInstaller", "--noconfirm", "packaging/swappilot.spec"]}
OCR_PACKAGES = ("onnxruntime", "rapidocr")
# What pip says.
CUT_OFF = "after connection broken|timed out|HTTP error|incomplete-download"
NOT_LISTED, NOT_COMPILED = "No matching distribution", "subprocess-exited-with-error"


def report(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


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
    report(tr("Installing into {folder}. This downloads about 120 MB, once.").format(folder=ENVIRONMENT))
    if not succeeds(PYTHON, "-c", "import importlib.util as u; raise SystemExit(not u.find_spec('pip'))"):
        create_environment()
    install_packages(requirements(extra))
    receipt.write_text(wanted)
    (ENVIRONMENT / "installed-swappilot").write_text(wanted)


def requirements(extra: str | None) -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    if extra is None:
        return list(project["dependencies"])
    found = requirements(None)
    for each in project["optional-dependencies"][extra]:
        other_extra = re.fullmatch(r"swappilot\[(\w+)]", each)
        found += requirements(other_extra[1]) if other_extra else [each]
    return list(dict.fromkeys(found))


def install_packages(wanted: list[str]) -> None:
    """In steps, so that every Python gets OCR. Some have no build of onnxruntime, which is not needed, or of
    libraries that RapidOCR asks for, though only its networks are used."""
    runtime, networks = (next(each for each in wanted if each.startswith(name)) for name in OCR_PACKAGES)
    step = tr("Step {number} of 3: {what}")
    report(step.format(number=1, what=tr("the libraries")))
    libraries = (each for each in wanted if each not in (runtime, networks))
    stop_for(complaints_of_pip("--prefer-binary", *libraries))
    report(step.format(number=2, what=tr("onnxruntime, which reads text faster")))
    complaints = complaints_of_pip("--only-binary=:all:", runtime.partition(";")[0])
    if complaints and NOT_LISTED in complaints and not re.search(CUT_OFF, complaints):
        report(tr("onnxruntime has no build for this Python. OpenCV will read text instead."))
    else:
        stop_for(complaints)
    report(step.format(number=3, what=tr("swappilot, and the networks that read text")))
    stop_for(complaints_of_pip("--no-deps", networks.partition(";")[0], "--editable", "."))


def complaints_of_pip(*arguments: str) -> str | None:
    """Installs, showing progress. None for success; pip's status does not tell one failure from another."""
    quieter = ("--disable-pip-version-check", "--no-warn-conflicts", "--no-warn-script-location")
    command = [str(PYTHON), "-m", "pip", "install", *quieter, *arguments]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as pip:
        complaints = ""
        for line in pip.stderr or ():
            report(line.rstrip())
            complaints += line
    return complaints if pip.returncode else None


def stop_for(complaints: str | None) -> None:
    if complaints is None:
        return
    if re.search(CUT_OFF, complaints) or "from versions: none" in complaints:
        advice = tr(
            "the download failed, as pip says above. Check the network, and run this again. If the package "
            "index is slow or blocked where you are, name a nearer mirror of it first: "
            "`{python} -m pip config --user set global.index-url ADDRESS`"
        ).format(python=typed_path(PYTHON))
    elif NOT_LISTED in complaints or NOT_COMPILED in complaints:
        advice = no_build_advice()
    else:
        advice = tr("the installation failed, as pip says above. Mend that, and run this again")
    sys.exit(f"error: {advice}")


def no_build_advice() -> str:
    advice = tr(
        "a library that pip names above has no build for this Python, which is {version} for {platform}. "
        "Install Python {known} (64-bit, x64) from python.org, delete {folder}, and run `{python} run.py`"
    )
    return advice.format(
        version=sys.version.split()[0],
        platform=sysconfig.get_platform(),
        known=WELL_SERVED_PYTHON,
        folder=ENVIRONMENT,
        python=f"py -{WELL_SERVED_PYTHON}-64" if os.name == "nt" else f"python{WELL_SERVED_PYTHON}",
    )


def own_command() -> str:
    """On Windows `python` may be no command, as python.org's installer leaves it off the PATH."""
    if os.name == "nt":
        return typed_path(ROOT / "swappilot.bat")
    python = Path(sys.executable)
    script = typed_path(ROOT / "run.py").removeprefix("./")
    return f"{python.name if shutil.which(python.name) else typed_path(python)} {script}"


def create_environment() -> None:
    if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit(
            f"error: could not create {ENVIRONMENT}. The folder must be one that you can write to, "
            "and Debian and Ubuntu need: sudo apt install python3-venv python3-tk"
        )


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments and arguments[0] in TASKS else None
    install(task)
    if task:
        os.chdir(ROOT)
    else:
        os.environ[LAUNCHER_VARIABLE] = own_command()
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
