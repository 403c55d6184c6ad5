"""Which folder may import which, and what must not load until it is needed."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
MAY_IMPORT = {
    "capture": set(),
    "solver": set(),
    "actuator": set(),
    "vision": {"solver"},
    "swappilot": {"capture", "solver", "actuator", "vision"},
}
OURS = {*MAY_IMPORT, "benchmarks", "fixtures", "tests"}
INPUT_OUTPUT_AND_CLOCKS = {"time", "datetime", "socket", "subprocess", "threading", "logging"}


def imported_by(source):
    """The top-level names that some source imports, anywhere in it."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


def importers(folder, names):
    """The files of a folder that import any of `names`, and which ones."""
    paths = sorted((ROOT / folder).rglob("*.py"))
    assert paths, f"{folder} has no source"
    found = {path.relative_to(ROOT).as_posix(): imported_by(path.read_bytes()) & names for path in paths}
    return {path: used for path, used in found.items() if used}


def test_imports_are_seen_wherever_they_stand():
    source = "import a.b, c\nfrom . import near\ndef f():\n    from d.e import g"
    assert imported_by(source) == {"a", "c", "d"}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(package):
    assert importers(package, OURS - MAY_IMPORT[package] - {package}) == {}


def test_the_solver_has_no_clock_and_talks_to_nobody():
    assert importers("solver", INPUT_OUTPUT_AND_CLOCKS) == {}


def test_the_practice_game_shares_no_rules_with_the_solver():
    assert importers("swappilot/practice", {"solver", "vision"}) == {}


@pytest.mark.parametrize("package", MAY_IMPORT)
@pytest.mark.parametrize("library", ["Xlib", "ctypes"])
def test_each_platforms_calls_sit_in_one_file_of_a_package(library, package):
    assert len(importers(package, {library})) <= 1


@pytest.mark.parametrize(("library", "owner"), [("mss", "capture"), ("pyautogui", "actuator")])
def test_the_screen_and_the_mouse_are_reached_through_one_package_each(library, owner):
    assert [package for package in MAY_IMPORT if importers(package, {library})] == [owner]


@pytest.mark.parametrize("module", ["capture", "actuator", "solver", "vision", "swappilot.cli"])
def test_importing_needs_no_display_and_prints_nothing(module):
    code = f"import sys, {module}; print(sorted({{'pyautogui', 'tkinter'}} & set(sys.modules)))"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout.strip(), result.stderr) == ("[]", "")
