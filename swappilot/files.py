"""Reading the user's files, and replacing them without ever leaving half of one."""

import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import solver
from swappilot.errors import BadInputError, SwappilotError

# An antivirus holds a new file for a moment, and Windows refuses it to everyone else meanwhile.
_RETRY_WAITS_S = (0.02, 0.05, 0.1, 0.2, 0.4)

_Result = TypeVar("_Result")


def read_start(path: Path, most_bytes: int) -> bytes:
    try:
        with _patiently(lambda: path.open("rb")) as file:
            return file.read(most_bytes)
    except FileNotFoundError:
        raise BadInputError(f"there is no file {path}. Check its name and folder.") from None
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise BadInputError(f"cannot read {path}: {reason}. Choose a file that you can open.") from None


def read_text(path: Path) -> str:
    """In whichever encoding an editor saved it."""
    data = read_start(path, solver.MAX_TEXT_BYTES + 1)
    if data.count(0) == len(data) <= solver.MAX_TEXT_BYTES:
        raise BadInputError(
            f"{path} holds only zeros or nothing, as a power cut can leave a file. Delete it."
        )
    try:
        return solver.decode_text(data)
    except solver.BoardError as error:
        raise BadInputError(f"{path}: {error}") from None


def write_atomically(path: Path, text: str) -> None:
    path = path.resolve()  # Replacing a link would cut it.
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(text.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: draft.replace(path))
    except OSError as error:
        raise SwappilotError(
            f"cannot write {path}: {error.strerror}. Check that the folder is yours and the disk has room."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _patiently(act: Callable[[], _Result]) -> _Result:
    for wait_s in _RETRY_WAITS_S:
        with suppress(PermissionError):
            return act()
        time.sleep(wait_s)
    return act()
