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
from swappilot.cli.privacy import public_event, public_finding, public_profile
from swappilot.devices import open_desktop
from swappilot.errors import BadInputError
from swappilot.files import read_start
from swappilot.profiles import format_profile, store
from swappilot.record import EVENTS_FILE, HEADING, PROFILE_FILE, event_line, read_events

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
_MOST_FRAME_BYTES = 1_000_000


def write_bug_report(
    path: Path, findings: Sequence[Finding], profile_name: str | None, serial: str | None = None
) -> list[str]:
    """Returns a line on each thing that it holds."""
    name = profile_name or store.default_name()
    private = [str(store.path_of(name)) if name else "", serial or ""]
    notes = {
        "checks.json": (
            "what doctor found, without titles, paths or names",
            [public_finding(each, private)._asdict() for each in findings],
        ),
        "versions.json": ("the versions of the system, Python and the libraries", _versions()),
        "timings.json": ("how long a capture and a call to the mouse take, in ms", _timings()),
    }
    listing = [f"{name}: {about}" for name, (about, _) in notes.items()]
    files: dict[str, str | bytes] = {name: json.dumps(note, indent=1) for name, (_, note) in notes.items()}
    if name and (profile := _profile_text(name)):
        files["profile.toml"] = profile
        listing.append("profile.toml: the game's profile, without its title, comments, or buttons' screens")
    if (folder := store.last_record()) and (record := _record_files(folder)):
        files |= {f"record/{name}": content for name, content in record.items()}
        listing.append("record/: the last play with --record, and its last pictures, of the board alone")
    try:
        with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
            for name, content in ({"CONTENTS.txt": "\n".join(listing) + "\n"} | files).items():
                archive.writestr(name, content)
    except OSError as error:
        raise BadInputError(
            f"cannot write {path}: {error.strerror}. Give --report a new file's name."
        ) from None
    return listing


def _profile_text(name: str) -> str | None:
    """None for a damaged one, in which what is private cannot be found."""
    try:
        return format_profile(public_profile(store.load(name)))
    except BadInputError:
        return None


def _record_files(folder: Path) -> dict[str, str | bytes]:
    """Of a damaged record, as much as can be read."""
    lines = []
    with suppress(BadInputError, OSError):
        for _, event in read_events(folder):
            lines.append(event_line(public_event(event)))
    if not lines:
        return {}
    files: dict[str, str | bytes] = {EVENTS_FILE: b"".join([event_line(HEADING), *lines])}
    if profile := _profile_text(str(folder / PROFILE_FILE)):
        files[PROFILE_FILE] = profile
    for frame in sorted(folder.glob(f"frames/{'[0-9]' * 6}.jpg"))[-_LAST_FRAMES:]:
        with suppress(BadInputError):
            files[f"frames/{frame.name}"] = read_start(frame, _MOST_FRAME_BYTES)
    return files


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
