import sys
import zipfile
from contextlib import ExitStack

import pytest

from actuator import Hotkeys
from actuator.keys import Chord
from capture import Window
from fixtures.faults import practice_profile
from swappilot.cli import checks, entry, main
from swappilot.profiles import Keys, store
from swappilot.words import tr


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        (
            ImportError("DLL load failed while importing _umath: An Application Control policy has blocked"),
            "Smart App",
        ),
        (
            ImportError("DLL load failed while importing cv2: The specified module could not be found."),
            "Media Feature",
        ),
        (RuntimeError("Can't find a usable init.tcl in the following directories"), "later Python"),
        (MemoryError(), "out of memory"),
    ],
)
def test_what_keeps_it_from_starting_is_named_with_its_fix(error, fix, monkeypatch, capsys):
    def fail(_):
        raise error

    monkeypatch.setattr(entry, "_run", fail)
    monkeypatch.setattr(sys, "version_info", (3, 13, 0))
    assert main([]) == 1
    assert fix in capsys.readouterr().err


@pytest.mark.parametrize(
    ("program", "class_name", "emulator"),
    [
        ("Androws.exe", "", "Tencent"),
        ("client.exe", "CROSVM_1", "Google Play Games"),
        ("BlueStacks X.exe", "", None),
        ("BlueStacksServices.exe", "", None),
        ("HD-Player.exe", "", "BlueStacks"),
    ],
)
def test_emulators_are_told_from_their_stores(program, class_name, emulator):
    assert Window(1, "", class_name, program, 0).emulator == emulator


def test_the_doctors_report_lists_what_it_holds_and_replaces_no_file(xvfb, tmp_path):
    store.save("game", practice_profile(), as_default=True)
    main(["doctor", "--report", str(tmp_path / "report.zip")])
    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        listed = [line.partition(":")[0] for line in archive.read("CONTENTS.txt").decode().splitlines()]
        assert (
            listed
            == archive.namelist()[1:]
            == ["checks.json", "versions.json", "timings.json", "profile.toml"]
        )
    assert main(["doctor", "--report", str(tmp_path / "report.zip")]) == 2


def test_advice_names_the_command_that_started_the_program(monkeypatch, capsys):
    monkeypatch.setenv("SWAPPILOT_COMMAND", "python3 {games}/run.py")
    assert main(["play", "--profile", "absent"]) == 2
    assert "`python3 {games}/run.py calibrate`" in capsys.readouterr().err
    assert (
        tr("Run `swappilot doctor` on {name}").format(name="it")
        == "Run `python3 {games}/run.py doctor` on it"
    )


@pytest.mark.x11  # On Windows there is always a display, and the demo would take the mouse.
def test_the_demo_ends_by_saying_what_to_do_next(monkeypatch, capsys):
    monkeypatch.setenv("SWAPPILOT_COMMAND", "python run.py")
    assert main(["demo", "--seconds", "1", "--seed", "1"]) == 0
    assert "open your own game and run `python run.py`" in capsys.readouterr().out.splitlines()[-1]


def test_the_doctor_tells_our_own_panels_hotkey_from_another_programs(screen, monkeypatch):
    with Hotkeys({"F8": print}):
        assert checks.check_hotkeys(Keys())[1:3] == (True, "the swappilot that is open holds F8.")
    with monkeypatch.context() as another_program, ExitStack() as stack:
        another_program.setattr(Chord, "badge", "another program")
        stack.enter_context(Hotkeys({"F8": print}))
        another_program.undo()
        assert checks.check_hotkeys(Keys())[1:3] == (False, "another program holds F8.")
