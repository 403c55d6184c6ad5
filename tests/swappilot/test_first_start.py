import sys
import zipfile

import pytest

from capture import Window
from fixtures.faults import practice_profile
from swappilot.cli import entry, main
from swappilot.profiles import store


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
