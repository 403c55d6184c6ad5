"""Profiles' files, and which one is the default. Only the Keeper saves."""

import itertools
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from solver import MAX_TEXT_BYTES
from swappilot.errors import BadInputError, SwappilotError
from swappilot.files import read_text, write_atomically
from swappilot.profiles.format import TIANTIAN, Profile, tiantian_profile
from swappilot.profiles.text import format_profile, is_outdated, parse_profile

_LONGEST_NAME = 80
_LOCK_WAIT_S = 10  # Calibrating holds it while each saved profile is tried on the board.
_BARRED_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def home() -> Path:
    return Path(os.environ.get("SWAPPILOT_HOME") or platformdirs.user_config_dir("swappilot", False))


@contextmanager
def locked() -> Iterator[None]:
    """Keeps other threads and programs from saving. The system lifts it if its holder is killed."""
    with ExitStack() as stack:
        try:
            home().mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(home() / ".lock", _LOCK_WAIT_S, is_singleton=True))
        except filelock.Timeout:
            raise SwappilotError("another swappilot is saving, and does not finish. Close it.") from None
        except OSError as error:
            raise SwappilotError(
                f"cannot write in {home()}: {error.strerror}. Check that the folder is yours."
            ) from None
        yield


def path_of(name: str) -> Path:
    """`name` is a profile's name, or a path ending in .toml."""
    if name.lower().endswith(".toml"):
        return Path(name).expanduser().absolute()
    if not _can_name_a_profile(name):
        raise BadInputError(
            f'"{name}" cannot name a profile. Use up to {_LONGEST_NAME} letters and digits, '
            "or a path ending in .toml."
        )
    return home() / "profiles" / f"{name}.toml"


def _can_name_a_profile(name: str) -> bool:
    is_barred = _BARRED_IN_NAMES.search(name) or _WINDOWS_DEVICES.fullmatch(name)
    return bool(name.strip()) and len(name) <= _LONGEST_NAME and not is_barred


def saved_names() -> list[str]:
    names = (path.stem for path in (home() / "profiles").glob("*.toml") if path.is_file())
    return sorted(filter(_can_name_a_profile, names))


def default_name() -> str | None:
    """The profile that was calibrated last, while it exists."""
    with suppress(BadInputError, OSError):
        if (name := recall("last-profile")) and path_of(name).is_file():
            return name
    return None


def note_record(folder: Path) -> None:
    remember("last-record", str(folder.resolve()))


def last_record() -> Path | None:
    folder = Path(recall("last-record") or "")
    return folder if folder.is_absolute() else None


def remember(what: str, line: str) -> None:
    write_atomically(home() / f"{what}.txt", line)


def recall(what: str) -> str | None:
    """None too for what a power cut has left of it: these notes are only a convenience."""
    with suppress(BadInputError):
        return read_text(home() / f"{what}.txt").strip()
    return None


def unused_name(title: str) -> str:
    """A name for a new profile, made from a window's title or a file's name."""
    stem = "-".join(re.findall(r"\w+", title.casefold()))[:40] or "game"
    stem = f"{stem}-game" if stem == TIANTIAN or _WINDOWS_DEVICES.fullmatch(stem) else stem
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if not path_of(name).exists())


def load(name: str) -> Profile:
    path = path_of(name)
    if path.exists() or name.lower().endswith(".toml"):
        return parse_profile(read_text(path), str(path))
    if name == TIANTIAN:
        return tiantian_profile()
    choices = ", ".join(dict.fromkeys([*saved_names(), TIANTIAN]))
    raise BadInputError(
        f'there is no profile "{name}". Choose one of {choices}, or run `swappilot calibrate`.'
    )


def is_of_an_earlier_format(name: str) -> bool:
    return path_of(name).exists() and is_outdated(read_text(path_of(name)))


def save(name: str, profile: Profile, *, as_default: bool = False) -> Path:
    """A file that is not a profile of ours, or has a mistake in it, is refused rather than replaced."""
    path = path_of(name)
    earlier_text = read_text(path) if path.exists() else None
    if earlier_text is not None:
        parse_profile(earlier_text, str(path))
    text = format_profile(profile, earlier_text)
    if len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise SwappilotError(
            f"{path} would grow too large to open. Delete the buttons that you no longer use."
        )
    write_atomically(path, text)
    if as_default:
        remember("last-profile", str(path) if name.lower().endswith(".toml") else name)
    return path
