"""Starts the server of the user's own scrcpy on a device, for its video and its touch."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from swappilot.devices.android.adb import Adb

_OLDEST, _NEWEST_KNOWN = 3, 4
_VERSION = re.compile(rb"scrcpy ((\d+)\.[\w.+-]+)\s")
_SHIM_PATH = re.compile(r'^path\s*=\s*"?([^"\n]+)', re.MULTILINE)
_SERVER = "scrcpy-server"
_KEPT_LOG_BYTES = 1 << 13
_STARTS_S, _NAME_BYTES = 5.0, 64
# A longer side costs decoding and shows the reader nothing more.
_OPTIONS = (
    "tunnel_forward=true audio=false clipboard_autosync=false power_on=false cleanup=false max_size=1280"
)


class Scrcpy(NamedTuple):
    version: str
    server: Path

    @property
    def is_newer_than_known(self) -> bool:
        return int(self.version.partition(".")[0]) > _NEWEST_KNOWN


def installed_scrcpy() -> Scrcpy | None:
    """Version 3 or later. Its server starts only when it is told its own version exactly."""
    if (program := shutil.which("scrcpy")) is None:
        return None
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.run(
            [program, "--version"], capture_output=True, stdin=subprocess.DEVNULL, timeout=_STARTS_S
        )
        if (found := _VERSION.search(said.stdout)) and int(found[2]) >= _OLDEST:
            version = found[1].decode()
            server = next(filter(Path.is_file, _places(Path(program), version)), None)
            return Scrcpy(version, server) if server else None
    return None


def _places(program: Path, version: str) -> Iterator[Path]:
    """Where its server may be. What is on the PATH may be a package manager's link or shim."""
    folder = program.resolve().parent
    yield Path(os.getenv("SCRCPY_SERVER_PATH", ""))
    yield folder / _SERVER
    yield folder.parent / "share/scrcpy" / _SERVER
    with suppress(OSError):  # Scoop writes the real program's path beside its shim.
        if target := _SHIM_PATH.search(program.with_suffix(".shim").read_text("utf-8-sig", "replace")):
            yield Path(target[1]).with_name(_SERVER)
    # Chocolatey unpacks each release beside the last.
    unpacked = folder.parent.glob(f"lib/scrcpy*/**/{_SERVER}")
    yield from sorted(unpacked, key=lambda server: not server.parent.name.endswith(version))


class Server:
    """Raises OSError if it does not start. Its file is removed at once, and it ends when this is closed."""

    def __init__(self, adb: Adb, serial: str, scrcpy: Scrcpy, display: int, *, with_video: bool) -> None:
        self.log = b""  # Its end, as far as `has_ended` has read it.
        self._adb, self._serial, self._name = adb, serial, f"{secrets.randbits(31):08x}"
        file = f"/data/local/tmp/swappilot-{self._name}.jar"
        command = (
            f"CLASSPATH={file} app_process / com.genymobile.scrcpy.Server {scrcpy.version} "
            f"scid={self._name} display_id={display} video={str(with_video).lower()} {_OPTIONS}"
        )
        with ExitStack() as streams:
            try:
                adb.push(serial, scrcpy.server, file)
                self._shell = streams.enter_context(adb.open(serial, f"shell:{command}"))
                first = streams.enter_context(self._connect())
                _skip(first, 1)
                self.video = first if with_video else None
                self.control = streams.enter_context(self._connect()) if with_video else first
                _skip(first, _NAME_BYTES)
            finally:
                with suppress(OSError):
                    adb.output(serial, f"rm -f {file}")
            first.settimeout(None if with_video else _STARTS_S)
            self._streams = streams.pop_all()

    @property
    def has_ended(self) -> bool:
        self._shell.setblocking(False)
        try:
            while more := self._shell.recv(_KEPT_LOG_BYTES):
                self.log = self.log[-_KEPT_LOG_BYTES:] + more
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def close(self) -> None:
        with suppress(OSError):
            if self.video:
                self.video.shutdown(socket.SHUT_RDWR)  # Closing alone would not wake its reader.
        self._streams.close()

    def _connect(self) -> socket.socket:
        deadline = time.perf_counter() + _STARTS_S
        while time.perf_counter() < deadline and not self.has_ended:
            with suppress(OSError):
                return self._adb.open(self._serial, f"localabstract:scrcpy_{self._name}")
            time.sleep(0.05)
        raise OSError("scrcpy's server did not start")


def _skip(stream: socket.socket, count: int) -> None:
    while count:
        if not (received := stream.recv(count)):
            raise ConnectionError
        count -= len(received)
