"""Reading the user's files, and replacing them without ever leaving half of one."""

import os
import tempfile
from pathlib import Path

import solver

from .errors import BadInputError, SwappilotError


def read_start(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most_bytes)
    except FileNotFoundError:
        raise BadInputError(f"there is no file {path}. Check its name and folder.") from None
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise BadInputError(f"cannot read {path}: {reason}. Choose a file that you can open.") from None


def read_text(path: Path) -> str:
    """In whichever encoding an editor saved it."""
    try:
        return solver.decode_text(read_start(path, solver.MAX_TEXT_BYTES + 1))
    except solver.BoardError as error:
        raise BadInputError(f"{path}: {error}") from None


def write_atomically(path: Path, text: str) -> None:
    path = path.resolve()  # Replacing a link would cut it.
    draft: Path | None = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
        draft = Path(name)
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SwappilotError(
            f"cannot write {path}: {error.strerror}. Check that the folder is yours and the disk has room."
        ) from None
    finally:
        if draft:
            draft.unlink(missing_ok=True)
