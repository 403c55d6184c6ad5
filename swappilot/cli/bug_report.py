"""One zip on how swappilot fares on a user's computer. It has nothing of the screen but the board."""

import importlib.metadata
import json
import platform
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import actuator
import capture
from swappilot.cli.checks import Finding, median_ms
from swappilot.devices import open_desktop
from swappilot.errors import BadInputError
from swappilot.profiles import store

_LIBRARIES = (
    "swappilot",
    "adbutils",
    "av",
    "mss",
    "rapidocr",
    "numpy",
    "opencv-python",
    "opencv-python-headless",
    "pillow",
    "pyautogui",
    "pydantic",
)
_SAMPLES, _BOARD_PX = 15, 500
_LAST_FRAMES = 300  # About a round's.
_RECORD = ("events.jsonl", "profile.toml")


def write_bug_report(path: Path, findings: Sequence[Finding], profile_name: str | None) -> list[str]:
    """Returns a line on each thing that it holds."""
    notes = {
        "checks.json": (
            "what doctor found, with the game window's title",
            [each._asdict() for each in findings],
        ),
        "versions.json": ("the versions of the system, Python and the libraries", _versions()),
        "timings.json": ("how long a capture and a call to the mouse take, in ms", _timings()),
    }
    listing = [f"{name}: {about}" for name, (about, _) in notes.items()]
    files: dict[str, Path] = {}
    if (name := profile_name or store.default_name()) and store.path_of(name).is_file():
        files["profile.toml"] = store.path_of(name)
        listing.append("profile.toml: the game's profile")
    if (record := store.last_record()) and (record / _RECORD[0]).is_file():
        kept = [*(record / each for each in _RECORD), *sorted(record.glob("frames/*.jpg"))[-_LAST_FRAMES:]]
        files |= {f"record/{each.relative_to(record).as_posix()}": each for each in kept if each.is_file()}
        listing.append("record/: the last play with --record, and its last pictures, of the board alone")
    try:
        with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr("CONTENTS.txt", "\n".join(listing) + "\n")
            for name, (_, content) in notes.items():
                archive.writestr(name, json.dumps(content, indent=1))
            for name, file in files.items():
                archive.write(file, name)
    except OSError as error:
        raise BadInputError(
            f"cannot write {path}: {error.strerror}. Give --report a new file's name."
        ) from None
    return listing


def _versions() -> dict[str, str]:
    versions = {"system": platform.platform(), "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(importlib.metadata.PackageNotFoundError):
            versions[library] = importlib.metadata.version(library)
    return versions


def _timings() -> dict[str, float]:
    """A press would land somewhere, so the pointer is sent to where it is: that takes the same path."""
    timings = {}
    with suppress(capture.CaptureError), open_desktop() as device:
        area = device.screen.bounds()._replace(width=_BOARD_PX, height=_BOARD_PX)
        timings["grab"] = median_ms(lambda: device.screen.grab(area), _SAMPLES)
    with suppress(capture.CaptureError, actuator.InputError), open_desktop(with_mouse=True) as device:
        if pointer := device.pointer:
            timings["mouse"] = median_ms(lambda: pointer.move(*pointer.position()), _SAMPLES)
    return timings
