"""run.py, the one-line start. CI uses it for real; these are its refusals and its shortcuts."""

import sys

import pytest

import run


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """The commands that run.py gives, in a folder of its own, with none of them carried out."""
    given = []
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(run, "succeeds", lambda *command: given.append(command) or True)
    return given


def installed(steps):
    return [command[-1] for command in steps if "install" in command]


def test_an_old_python_is_told_which_one_is_needed(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or later, and this is 3\.9"):
        patch.setattr(sys, "version_info", (3, 9, 7))
        run.main(["demo"])


def test_it_installs_once_and_again_when_the_dependencies_change(steps, tmp_path):
    for extra in ("test", "test", None):
        run.install(extra)
    assert installed(steps) == [".[test]"]
    (tmp_path / "pyproject.toml").write_text("second")
    run.install(None)
    assert installed(steps) == [".[test]", "."]


def test_a_failed_installation_is_tried_again_next_time(steps, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Check the network"):
        patch.setattr(run, "succeeds", lambda *command: "install" not in command)
        run.install(None)
    run.install(None)
    assert installed(steps) == ["."]


def test_a_python_without_venv_is_told_what_to_install(steps, monkeypatch):
    monkeypatch.setattr(run, "succeeds", lambda *command: False)
    with pytest.raises(SystemExit, match="python3-venv"):
        run.install(None)
