import os

import pytest

from fixtures.android import stand_in_scrcpy
from swappilot.devices import installed_scrcpy

pytestmark = pytest.mark.linux


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}")
    monkeypatch.delenv("SCRCPY_SERVER_PATH", raising=False)
    return tmp_path / "bin"


def move_server(folder, to):
    to.mkdir(parents=True)
    return (folder / "scrcpy-server").rename(to / "scrcpy-server")


@pytest.mark.parametrize(
    ("version", "is_taken"), [("2.7", False), ("3.0", True), ("5.0.1", True), ("10.1-rc1", True)]
)
def test_every_version_from_3_is_tried(on_path, version, is_taken):
    stand_in_scrcpy(on_path, version)
    assert installed_scrcpy() == ((version, on_path / "scrcpy-server") if is_taken else None)


def test_the_server_is_found_behind_scoops_shim(on_path, tmp_path):
    stand_in_scrcpy(on_path, "4.1")
    server = move_server(on_path, tmp_path / "我的 apps/scrcpy/current")
    (on_path / "scrcpy.shim").write_bytes(
        f'path = "{server.with_name("scrcpy.exe")}"\r\n'.encode("utf-8-sig")
    )
    assert installed_scrcpy().server == server


def test_the_server_of_the_right_release_is_found_behind_chocolateys_shim(on_path, tmp_path):
    servers = {}
    for version in ("3.3", "5.0", "4.1"):
        stand_in_scrcpy(on_path, version)
        servers[version] = move_server(on_path, tmp_path / f"lib/scrcpy/tools/scrcpy-win64-v{version}")
        assert installed_scrcpy().server == servers[version]
