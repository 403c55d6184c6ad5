import os

import pytest

from fixtures.android import adb_server
from swappilot.devices.android import finding
from swappilot.session import live


@pytest.fixture
def private_adb(tmp_path, monkeypatch):
    """A server of our own, which looks for no emulator; scrcpy is there only if it is put in `tmp_path`."""
    monkeypatch.setattr(finding, "emulator_ports", dict)
    monkeypatch.setattr(live, "is_ocr_installed", lambda: False)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.defpath}")
    with adb_server(tmp_path) as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield
