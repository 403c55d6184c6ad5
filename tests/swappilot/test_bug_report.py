"""The zip that the user sends holds nothing of theirs."""

import getpass
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from capture import Window
from swappilot.cli import bug_report
from swappilot.cli.checks import Finding
from swappilot.cli.privacy import public_finding, public_profile
from swappilot.devices import describe
from swappilot.profiles import Button, format_profile, store, tiantian_profile
from swappilot.record import replay

FORMATS = Path(__file__).parents[2] / "fixtures/formats"


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        (describe(Window(1, 'Secret\'s "plan" (2) - Word', "", "word.exe", 0)), "… (word.exe)"),
        ("'Secret plan' is not open.", "… is not open."),
        (r"cannot read C:\Users\Li Secret\a b\game.toml: it is a folder.", "cannot read …: it is a folder."),
        (r"\\secret\share\x.dll is missing.", "… is missing."),
        ("/home/li secret/.config/game.toml has no `version`.", "… has no `version`."),
        ("SECRET9 at 192.168.1.23 is offline, for secret.", "… at … is offline, for …."),
        ("the game's window has 49/49 cells.", "the game's window has 49/49 cells."),
    ],
)
def test_a_check_loses_its_titles_paths_and_names(monkeypatch, said, kept):
    monkeypatch.setattr(getpass, "getuser", lambda: "secret")
    assert public_finding(Finding("window", False, said, said), ["SECRET9"])[2:] == (kept, kept)


def test_nothing_private_is_anywhere_in_the_zip_and_its_record_still_replays(tmp_path, monkeypatch):
    monkeypatch.setattr(bug_report, "_timings", dict)
    folder = Path(shutil.copytree(FORMATS / "record-1", tmp_path / "secret/record"))
    profile = Path(shutil.copy(FORMATS / "profile-3.toml", folder.parent / "my secret.toml"))
    result = json.loads((FORMATS / "results-1.jsonl").read_bytes()) | {"game": "secret"}
    for path, more in [
        (profile, "# secret\n"),
        (folder / "profile.toml", ""),
        (folder / "events.jsonl", json.dumps({"t": 9, "round": result}) + "\n"),
    ]:
        text = path.read_text(encoding="utf-8").replace("swappilot practice", "secret")
        path.write_text(text.replace('["', '["secret ') + more if path == profile else text + more, "utf-8")
    store.note_record(folder)
    findings = [Finding("profile", True, "secret"), Finding("profile", False, "", f"{profile} is not valid")]
    bug_report.write_bug_report(tmp_path / "report.zip", findings, str(profile))
    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        assert [name for name in archive.namelist() if b"secret" in archive.read(name)] == []
        archive.extractall(tmp_path / "sent")
    assert store.load(str(tmp_path / "sent/profile.toml")).kinds == store.load(str(profile)).kinds
    assert replay(tmp_path / "sent/record") == replay(folder)


def test_no_picture_of_a_taught_screen_is_made_public():
    button = Button(name="next", region=(0, 0, 9, 9), window_size=(9, 9), picture="FACE", thumbnail="SCREEN")
    profile = tiantian_profile().changed(buttons=(button,))
    assert "SCREEN" in format_profile(profile)
    assert not re.search("FACE|SCREEN", format_profile(public_profile(profile)))
