"""Which Android devices there are. Unless it is given an address, it looks only on this computer."""

import os
import re
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from swappilot.devices.android.adb import Adb
from swappilot.errors import BadInputError, SwappilotError
from swappilot.words import printable, tr

_HERE, _INSTANCES, _KNOCK_S = "127.0.0.1", 8, 0.2
_ADDRESS = re.compile(r"[\w.-]+:\d{1,5}", re.ASCII)
_BLUESTACKS_KEY = re.compile(r'^bst\.instance\.(\w+)\.(display_name|status\.adb_port)="(.*)"', re.MULTILINE)
_LONGEST_SERIAL = 200
_FIXES = {
    "unauthorized": "Unlock it, and tap Allow when it asks about USB debugging. Or plug it in again.",
    "offline": "Plug it in again, or restart the emulator with ADB switched on in its settings.",
}
SWITCH_ADB_ON = (
    "On a phone, switch on USB debugging under Settings, Developer options. "
    "In an emulator, switch on ADB in its settings, and restart it."
)


class Attached(NamedTuple):
    serial: str
    name: str
    state: str

    @property
    def fix(self) -> str:
        """Empty when it is ready."""
        return "" if self.state == "device" else tr(_FIXES.get(self.state, SWITCH_ADB_ON))


def is_address(serial: str) -> bool:
    return _ADDRESS.fullmatch(serial) is not None


def emulator_ports() -> dict[int, str]:
    """Where each emulator's instances listen, with their names."""
    families = {
        "MuMu": range(16384, 16384 + 32 * _INSTANCES, 32),
        "LDPlayer or the like": range(5555, 5555 + 2 * _INSTANCES, 2),
        "Nox": [62001, *range(62025, 62024 + _INSTANCES)],
        "MEmu": range(21503, 21503 + 10 * _INSTANCES, 10),
    }
    numbered = {port: f"{name} {n}" for name, ports in families.items() for n, port in enumerate(ports, 1)}
    return numbered | {7555: "MuMu"} | _bluestacks_ports()


def attached_devices() -> list[Attached]:
    adb, ports = Adb(), emulator_ports()
    with ThreadPoolExecutor(len(ports) or 1) as pool, _explained():
        listening = {port for port, listens in zip(ports, pool.map(_listens, ports), strict=True) if listens}
        listed = {_port_of(serial) for serial in adb.listing()}
        # MuMu 12 answers on the older port too.
        for port in sorted(listening - listed - ({7555} if 16384 in listening else set())):
            with suppress(OSError):
                adb.connect(f"{_HERE}:{port}")
        return [_named(serial, *rest, ports) for serial, rest in adb.listing().items()]


def ready_device(adb: Adb, serial: str) -> Attached:
    if not 0 < len(serial := serial.strip()) <= _LONGEST_SERIAL or not serial.isprintable():
        raise BadInputError("that is no serial. `swappilot devices` lists them.")
    with _explained():
        if is_address(serial) and serial not in adb.listing():
            with suppress(OSError):
                adb.connect(serial)
        listed = adb.listing().get(serial)
    if listed is None:
        raise BadInputError(f'there is no device "{serial}"; `swappilot devices` lists them. {SWITCH_ADB_ON}')
    device = _named(serial, *listed, emulator_ports())
    if device.fix:
        raise SwappilotError(printable(f'the device "{serial}" is {device.state}. {device.fix}'))
    return device


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SwappilotError(
            f"the adb server does not answer: {error}. Start the emulator, or run `adb start-server`."
        ) from None


def _named(serial: str, state: str, model: str, ports: dict[int, str]) -> Attached:
    emulator = ports.get(_port_of(serial))
    return Attached(
        serial, f"{emulator} ({model})" if emulator and model else emulator or model or serial, state
    )


def _port_of(serial: str) -> int:
    """adb names an emulator that it found itself by the port before its own. 0 if it is not local."""
    local = re.fullmatch(r"(emulator-|127\.0\.0\.1:|localhost:)(\d+)", serial)
    return int(local[2]) + (local[1] == "emulator-") if local else 0


def _listens(port: int) -> bool:
    with suppress(OSError, OverflowError), socket.create_connection((_HERE, port), _KNOCK_S):
        return True
    return False


def _bluestacks_ports() -> dict[int, str]:
    """It writes a new one down at each start."""
    ports = {}
    for path in (
        Path(folder).glob("BlueStacks_*/bluestacks.conf") if (folder := os.getenv("PROGRAMDATA")) else ()
    ):
        with suppress(OSError):
            found = _BLUESTACKS_KEY.findall(path.read_text("utf-8-sig", "replace"))
            names = {instance: value for instance, key, value in found if key == "display_name"}
            for instance, key, value in found:
                if key != "display_name" and value.isdecimal():
                    ports[int(value)] = f"BlueStacks: {names.get(instance, instance)}"
    return ports
