"""Each way of installing gives a `swappilot` that plays the demo far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("actuator/", "capture/", "solver/", "swappilot/", "vision/")
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return result.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What is committed, and nothing else."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, clone, cwd=folder)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(params=["wheel", "git URL"])
def source(request, clone):
    return request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{clone.as_uri()}"


def install_with_pip(source, folder):
    run(sys.executable, "-m", "venv", folder / "venv", cwd=folder)
    run(folder / "venv" / PROGRAMS / "python", "-m", "pip", "install", "--no-compile", source, cwd=folder)
    return folder / "venv" / PROGRAMS / "swappilot"


def install_with_uv(source, folder):
    if not shutil.which("uv"):
        pytest.skip("needs uv on the PATH")
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run("uv", "tool", "install", "--python", sys.executable, source, cwd=folder, **places)
    return folder / "bin" / "swappilot"


def test_the_wheel_has_every_file_of_the_packages_and_no_other(clone, wheel):
    committed = set(run("git", "ls-files", *PACKAGES, cwd=clone).splitlines())
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == committed


@pytest.mark.x11  # On Windows there is always a display, and the demo would take the mouse.
@pytest.mark.parametrize("install", [install_with_pip, install_with_uv])
def test_the_installed_program_plays_the_demo(install, source, tmp_path):
    program = install(source, tmp_path)
    demo = json.loads(run(program, "demo", "--seconds", "3", "--seed", "1", "--json", cwd=tmp_path))
    assert demo["screen"] == "memory"
    assert demo["confirmed"] > 0
