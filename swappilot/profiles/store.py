"""Profiles' files, and which one is the default. Only the Keeper saves."""

import itertools
import os
import re
from pathlib import Path

import platformdirs

from swappilot.errors import BadInputError
from swappilot.files import read_text, write_atomically
from swappilot.profiles.format import TIANTIAN, Profile, tiantian_profile
from swappilot.profiles.text import format_profile, parse_profile

_LONGEST_NAME = 80
_BARRED_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def home() -> Path:
    return Path(os.environ.get("SWAPPILOT_HOME") or platformdirs.user_config_dir("swappilot", False))


def path_of(name: str) -> Path:
    """`name` is a profile's name, or a path ending in .toml."""
    if name.lower().endswith(".toml"):
        return Path(name).expanduser().absolute()
    too_long = len(name) > _LONGEST_NAME
    if not name.strip() or too_long or _BARRED_IN_NAMES.search(name) or _WINDOWS_DEVICES.fullmatch(name):
        raise BadInputError(
            f'"{name}" cannot name a profile. Use up to {_LONGEST_NAME} letters and digits, '
            "or a path ending in .toml."
        )
    return home() / "profiles" / f"{name}.toml"


def saved_names() -> list[str]:
    return sorted(path.stem for path in (home() / "profiles").glob("*.toml"))


def default_name() -> str | None:
    """The profile that was calibrated last, while it exists."""
    name = recall("last-profile")
    return name if name and path_of(name).is_file() else None


def note_record(folder: Path) -> None:
    remember("last-record", str(folder.resolve()))


def last_record() -> Path | None:
    return Path(folder) if (folder := recall("last-record")) else None


def remember(what: str, line: str) -> None:
    write_atomically(home() / f"{what}.txt", line)


def recall(what: str) -> str | None:
    path = home() / f"{what}.txt"
    return read_text(path).strip() if path.is_file() else None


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


def load_if_sound(name: str) -> Profile | None:
    """For looking through profiles that the user has not asked for."""
    try:
        return load(name)
    except BadInputError:
        return None


def save(name: str, profile: Profile, *, as_default: bool = False) -> Path:
    """A file that is not a profile of ours, or has a mistake in it, is refused rather than replaced."""
    path = path_of(name)
    earlier_text = read_text(path) if path.exists() else None
    if earlier_text is not None:
        parse_profile(earlier_text, str(path))
    write_atomically(path, format_profile(profile, earlier_text))
    if as_default:
        remember("last-profile", str(path) if name.lower().endswith(".toml") else name)
    return path
