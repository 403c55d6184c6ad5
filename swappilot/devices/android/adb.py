"""The one way to the adb server, through adbutils. It uses a server that is running, and never ends one.

A serial goes only into adb's own protocol, never into a shell's command.
"""

import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swappilot.errors import BadInputError

_ANSWER_S = 4.0
_SYSTEM_ANSWERS_S = 10.0  # As long as `dumpsys` itself waits for a busy service.


class ClosedError(OSError):
    """The device is there, and turns a service down."""


class Adb:
    """Every method raises OSError when the server or the device does not answer."""

    def __init__(self) -> None:
        try:
            import adbutils

            self._client = adbutils.AdbClient(socket_timeout=_ANSWER_S)
            socket.htons(self._client.port)
        except (ValueError, OverflowError):
            raise BadInputError(
                "ANDROID_ADB_SERVER_PORT is no port. Set it to one such as 5037, or unset it."
            ) from None
        self._errors = (adbutils.AdbError, EOFError, subprocess.SubprocessError)

    @property
    def port(self) -> int:
        return int(self._client.port)

    def listing(self) -> dict[str, tuple[str, str]]:
        """Each serial's state and model."""
        with self._as_os_error():
            devices = self._client.list(extended=True)
        return {each.serial: (each.state, each.tags.get("model", "").replace("_", " ")) for each in devices}

    def connect(self, address: str) -> None:
        with self._as_os_error():
            self._client.connect(address, timeout=_ANSWER_S)

    def reconnect(self, address: str) -> None:
        """By itself the server tries again only every ten seconds."""
        with self._as_os_error():
            self._client.disconnect(address)
        self.connect(address)

    def open(self, serial: str, service: str) -> socket.socket:
        with self._as_os_error():
            connection = self._client.device(serial).open_transport(timeout=_ANSWER_S)
            try:
                connection.send_command(service)
                connection.check_okay()
            except BaseException:
                connection.close()
                raise
        stream: socket.socket = connection.conn
        stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return stream

    def output(self, serial: str, command: str) -> bytes:
        with self.open(serial, f"exec:{command}") as stream, stream.makefile("rb") as answer:
            return answer.read()

    def text(self, serial: str, command: str) -> str:
        """Empty if the command is turned down."""
        try:
            with self.open(serial, f"exec:{command}") as stream, stream.makefile("rb") as answer:
                stream.settimeout(_SYSTEM_ANSWERS_S)
                return answer.read().decode(errors="replace")
        except ClosedError:
            return ""

    def push(self, serial: str, file: Path, to: str) -> None:
        with self._as_os_error():
            self._client.device(serial).sync.push(file, to, mode=0o644)

    @contextmanager
    def _as_os_error(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            raise (ClosedError if str(error) == "closed" else OSError)(str(error)) from error
