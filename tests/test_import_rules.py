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
LAYERS = {
    "vision": "images grid patches kinds read find track",
    "swappilot": "errors files words ocr profiles practice devices calibration learning player "
    "screens record session gui.widgets gui.calibration gui.panel cli",
}
OURS = {*MAY_IMPORT, "benchmarks", "fixtures", "tests", "training"}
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


def modules_imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import hides which folder it enters"
            yield node.module


def part_of(module, parts):
    return next((part for part in parts if f"{module}.".startswith(f"{part}.")), None)


@pytest.mark.parametrize("package", LAYERS)
def test_a_folder_uses_only_those_above_it_and_enters_them_by_their_init(package):
    parts, faults = [f"{package}.{name}" for name in LAYERS[package].split()], []
    for path in (ROOT / package).rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        own = part_of(module, parts)
        if own is None:
            assert path.name in ("__init__.py", "__main__.py"), f"{module} has no place in the layout"
            continue
        for imported in modules_imported_by(path):
            other = part_of(imported, parts)
            if other not in (None, own) and (imported != other or parts.index(other) > parts.index(own)):
                faults.append(f"{module} imports {imported}")
    assert faults == []


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_is_entered_by_its_init(package):
    others = [path for each in MAY_IMPORT if each != package for path in (ROOT / each).rglob("*.py")]
    assert [path for path in others if f"from {package}." in path.read_text(encoding="utf-8")] == []


def test_tests_import_nothing_from_benchmarks():
    assert (
        importers("tests", {"benchmarks"}) | importers("fixtures", {"benchmarks", "tests", "training"}) == {}
    )


@pytest.mark.parametrize(
    ("call", "owner"),
    [
        ("capture.Screen(", "devices/desktop.py"),
        ("capture.open_desktop(", "devices/desktop.py"),
        ("actuator.Mouse(", "devices/desktop.py"),
        ("store.save(", "profiles/keeper.py"),
    ],
)
def test_a_device_is_opened_and_a_profile_saved_in_one_place(call, owner):
    paths = (ROOT / "swappilot").rglob("*.py")
    assert [path for path in paths if call in path.read_text(encoding="utf-8")] == [
        ROOT / "swappilot" / owner
    ]


@pytest.mark.parametrize("folder", ["swappilot/player", "swappilot/learning", "vision/track", "solver"])
def test_what_decides_has_no_clock_and_talks_to_nobody(folder):
    assert importers(folder, INPUT_OUTPUT_AND_CLOCKS) == {}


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
