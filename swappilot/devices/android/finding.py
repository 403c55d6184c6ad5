"""Which Android devices there are. Unless it is given an address, it looks only on this computer."""

import os
import re
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from swappilot.devices.android.adb import Adb, ClosedError
from swappilot.devices.android.identity import identity_of
from swappilot.errors import BadInputError, SwappilotError
from swappilot.words import printable, tr

_HERE, _INSTANCES, _KNOCK_S = "127.0.0.1", 8, 0.2
_ADDRESS = re.compile(r"[\w.-]+:\d{1,5}", re.ASCII)
_BLUESTACKS_KEY = re.compile(r'^bst\.instance\.(\w+)\.(display_name|status\.adb_port)="(.*)"', re.MULTILINE)
_LONGEST_SERIAL = 200
_SHARED_PORTS = range(5555, 5555 + 2 * _INSTANCES, 2)  # Most emulators answer on one of these too.
_OLD_MUMU_PORT = 7555
_ADB_IS_OFF = "refusing commands"
_FIXES = {
    _ADB_IS_OFF: (
        "ADB is off in the emulator. Switch it on: in BlueStacks, under Settings, Advanced, "
        "Android Debug Bridge."
    ),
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
        "LDPlayer or the like": _SHARED_PORTS,
        "Nox": [62001, *range(62025, 62024 + _INSTANCES)],
        "MEmu": range(21503, 21503 + 10 * _INSTANCES, 10),
    }
    numbered = {port: f"{name} {n}" for name, ports in families.items() for n, port in enumerate(ports, 1)}
    # MuMu takes the next port when its own is in use.
    moved = {port + 1: numbered[port] for port in families["MuMu"]}
    return numbered | moved | {_OLD_MUMU_PORT: "MuMu"} | _bluestacks_ports()


def attached_devices() -> list[Attached]:
    """One that answers to several serials is listed once, by the one that says most of it."""
    adb, ports = Adb(), emulator_ports()
    with ThreadPoolExecutor(max(len(ports), _INSTANCES)) as pool, _explained():
        listening = {port for port, listens in zip(ports, pool.map(_listens, ports), strict=True) if listens}
        listed = {_port_of(serial) for serial in adb.listing()}
        for port in sorted(listening - listed):
            with suppress(OSError):
                adb.connect(f"{_HERE}:{port}")
        found = [_named(serial, *rest, ports) for serial, rest in adb.listing().items()]
        devices: dict[str, Attached] = {}
        for device, identity in pool.map(partial(_identified, adb), sorted(found, key=_vagueness)):
            devices.setdefault(identity, device)
        return list(devices.values())


def ready_device(adb: Adb, serial: str) -> tuple[Attached, str]:
    """With its identity."""
    if not 0 < len(serial := serial.strip()) <= _LONGEST_SERIAL or not serial.isprintable():
        raise BadInputError("that is no serial. `swappilot devices` lists them.")
    with _explained():
        if is_address(serial) and serial not in adb.listing():
            with suppress(OSError):
                adb.connect(serial)
        listed = adb.listing().get(serial)
    if listed is None:
        raise BadInputError(f'there is no device "{serial}"; `swappilot devices` lists them. {SWITCH_ADB_ON}')
    device, identity = _identified(adb, _named(serial, *listed, emulator_ports()))
    if device.fix:
        raise SwappilotError(printable(f'the device "{serial}" is {device.state}. {device.fix}'))
    return device, identity


def _identified(adb: Adb, device: Attached) -> tuple[Attached, str]:
    """One that does not say who it is is known by its serial. With ADB off, BlueStacks is still listed."""
    try:
        if device.state == "device":
            adb.open(device.serial, "exec:sh").close()
            return device, identity_of(adb, device.serial) or device.serial
    except ClosedError:
        device = device._replace(state=_ADB_IS_OFF)
    except OSError:
        pass
    return device, device.serial


def _vagueness(device: Attached) -> tuple[bool, bool]:
    """An emulator's own port names the instance. Several answer on the old ones."""
    port = _port_of(device.serial)
    return port in _SHARED_PORTS, port == _OLD_MUMU_PORT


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
