"""Starts the server of the user's own scrcpy on a device, for its video and its touch."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from swappilot.devices.android.adb import Adb

_VERSION = re.compile(rb"scrcpy ([34](?:\.\d+)+)\s")
_STARTS_S, _NAME_BYTES = 5.0, 64
# A longer side costs decoding and shows the reader nothing more.
_OPTIONS = (
    "tunnel_forward=true audio=false clipboard_autosync=false power_on=false cleanup=false max_size=1280"
)


class Scrcpy(NamedTuple):
    version: str
    server: Path

    @property
    def major_version(self) -> int:
        return int(self.version.partition(".")[0])


def installed_scrcpy() -> Scrcpy | None:
    """Version 3 or 4. Its server starts only when it is told its own version exactly."""
    if (program := shutil.which("scrcpy")) is None:
        return None
    folder = Path(program).resolve().parent
    places = [
        Path(os.getenv("SCRCPY_SERVER_PATH", "")),
        folder / "scrcpy-server",
        folder.parent / "share/scrcpy/scrcpy-server",
    ]
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.run(
            [program, "--version"], capture_output=True, stdin=subprocess.DEVNULL, timeout=_STARTS_S
        )
        if (version := _VERSION.search(said.stdout)) and (server := next(filter(Path.is_file, places), None)):
            return Scrcpy(version[1].decode(), server)
    return None


class Server:
    """Raises OSError if it does not start. Its file is removed at once, and it ends when this is closed."""

    def __init__(self, adb: Adb, serial: str, scrcpy: Scrcpy, *, with_video: bool) -> None:
        self._adb, self._serial, self._name = adb, serial, f"{secrets.randbits(31):08x}"
        file = f"/data/local/tmp/swappilot-{self._name}.jar"
        command = (
            f"CLASSPATH={file} app_process / com.genymobile.scrcpy.Server {scrcpy.version} "
            f"scid={self._name} video={str(with_video).lower()} {_OPTIONS}"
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
            return not self._shell.recv(1 << 16)  # Its log.
        except OSError as error:
            return not isinstance(error, BlockingIOError)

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
