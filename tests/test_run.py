"""run.py, the one-line start. CI uses it for real; these are its refusals and its shortcuts."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run

NOT_LISTED = "ERROR: Could not find a version (from versions: none)\nERROR: No matching distribution found"
NO_NETWORK = "WARNING: Retrying (Retry(total=4)) after connection broken\n" + NOT_LISTED
SLOW = "ReadTimeoutError: Read timed out."
NO_COMPILER = "error: subprocess-exited-with-error"
DISK_FULL = "ERROR: Could not install packages due to an OSError: No space left on device"


class Steps(list):
    """What run.py asks of pip, none of it carried out. It fails on the packages in `failures`."""

    failures = ()

    def __call__(self, *command):
        self.append(command)
        return next((said for package, said in self.failures if command in self.installs(package)), None)

    def installs(self, package):
        return [command for command in self if any(str(word).startswith(package) for word in command)]


@pytest.fixture
def steps(tmp_path, monkeypatch):
    shutil.copy(run.ROOT / "pyproject.toml", tmp_path)
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(run, "succeeds", lambda *command: True)
    monkeypatch.setattr(run, "complaints_of_pip", Steps())
    return run.complaints_of_pip


def test_an_old_python_is_told_which_one_is_needed():
    source = f"import runpy, sys; sys.version_info = (3, 9, 7); runpy.run_path({run.__file__!r})"
    result = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert "3.11 or later, and this is 3.9" in result.stderr


def test_it_needs_no_library():
    subprocess.run([sys.executable, "-S", "-c", "import run"], cwd=Path(run.__file__).parent, check=True)


def test_it_installs_once_and_again_when_the_dependencies_change(steps, tmp_path):
    for extra in ("test", "test", None):
        run.install(extra)
    assert [len(steps.installs(each)) for each in ("numpy", "pytest", "av>", "swappilot[")] == [1, 1, 1, 0]
    with (tmp_path / "pyproject.toml").open("a") as project:
        project.write("# Changed")
    run.install(None)
    assert [len(steps.installs(each)) for each in ("numpy", "pytest")] == [2, 1]


def test_a_python_with_no_onnxruntime_gets_the_networks_and_is_told_that_opencv_reads(steps, capsys):
    steps.failures = [("onnxruntime", NOT_LISTED)]
    run.install(None)
    [networks] = steps.installs("rapidocr")
    assert "--no-deps" in networks
    assert not any(";" in str(word) for word in networks), "a marker would leave some Pythons without them"
    assert "OpenCV will read text" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("package", "said", "advice"),
    [
        ("numpy", NO_NETWORK, "global.index-url"),
        ("numpy", NOT_LISTED, "global.index-url"),
        ("numpy", SLOW, "global.index-url"),
        ("onnxruntime", NO_NETWORK, "global.index-url"),
        ("numpy", NO_COMPILER, "no build for this Python"),
        ("numpy", DISK_FULL, "Mend that"),
    ],
)
def test_a_failed_installation_names_its_cause_and_is_tried_again_next_time(steps, package, said, advice):
    steps.failures = [(package, said)]
    with pytest.raises(SystemExit, match=advice):
        run.main(["demo"])
    steps.failures = []
    run.install(None)
    assert len(steps.installs(package)) == 2


def test_a_python_without_venv_is_told_what_to_install(steps, monkeypatch):
    monkeypatch.setattr(run, "succeeds", lambda *command: False)
    with pytest.raises(SystemExit, match="python3-venv"):
        run.install(None)


def test_advice_names_a_command_that_runs_from_the_users_folder(tmp_path, monkeypatch):
    project = tmp_path / "my games"
    project.mkdir()
    (project / "run.py").write_text("import sys; print(sys.argv[1])")
    (project / "swappilot.bat").write_text("@echo %1")
    monkeypatch.setattr(run, "ROOT", project)
    (tmp_path / "elsewhere").mkdir()
    for folder in (project, tmp_path, tmp_path / "elsewhere"):
        monkeypatch.chdir(folder)
        assert subprocess.check_output(f"{run.own_command()} doctor", shell=True, text=True) == "doctor\n"
