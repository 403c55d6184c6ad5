"""A device's own identity, whatever serial it is reached by; and one player for each."""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from swappilot.devices.android.adb import Adb
from swappilot.errors import SwappilotError

# Neither does alone: an emulator's clones share the second, and containers on one kernel the first.
_QUESTIONS = ("cat /proc/sys/kernel/random/boot_id", "settings get secure android_id")
_ID = re.compile(r"^[0-9a-f-]{12,}\s*$", re.MULTILINE | re.IGNORECASE)


def identity_of(adb: Adb, serial: str) -> str:
    """Holds until the device restarts. Empty if it does not say."""
    ids = [found[0].strip() for each in _QUESTIONS if (found := _ID.search(adb.text(serial, each)))]
    return " ".join([*ids, adb.text(serial, "getprop ro.serialno").strip()]) if ids else ""


@contextmanager
def sole_player(adb: Adb, identity: str) -> Iterator[None]:
    """Among all threads and processes. A kill frees the place too."""
    import filelock

    name = hashlib.sha256(f"{adb.port} {identity}".encode()).hexdigest()[:16]
    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(Path(tempfile.gettempdir(), f"swappilot-{name}.lock"), 0))
        except (filelock.Timeout, PermissionError):
            raise SwappilotError(
                "swappilot is already playing on this device, perhaps under another serial. Stop that first."
            ) from None
        yield
