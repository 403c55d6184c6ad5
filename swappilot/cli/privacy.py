"""The checks, a profile and a record as a bug report holds them: with no name, title, path or address."""

import getpass
import re
from collections.abc import Iterable
from contextlib import suppress

from swappilot.cli.checks import Finding
from swappilot.profiles import Profile
from swappilot.record import Event

_HIDDEN = "…"
# From the first quote to the last, as a title may hold any. A folder's name may hold spaces.
_QUOTED = r"""(?<!\w)["'].*["'](?!\w)"""
_PATH = r"(?:\b[A-Za-z]:[\\/]|\\\\|(?<![\w/])~?/)(?:[^\\/:]*[\\/])*[^\s:]*"
_ADDRESS = r"\b\d{1,3}(?:\.\d{1,3}){3}\b"


def public_finding(finding: Finding, private: Iterable[str]) -> Finding:
    """Titles and devices' names are always quoted. `private` are those that are not, such as a serial."""
    if finding.check == "profile" and finding.ok:  # It is named after a window or a file.
        return finding._replace(found="it opens.")
    words = list(private)
    with suppress(OSError, KeyError, ImportError):  # An account may have no name.
        words.append(getpass.getuser())
    known = (
        rf"(?<!\w){re.escape(word)}(?!\w)" for word in sorted(filter(None, words), key=len, reverse=True)
    )
    pattern = re.compile("|".join([_QUOTED, *known, _PATH, _ADDRESS]), re.DOTALL | re.IGNORECASE)
    return finding._replace(found=pattern.sub(_HIDDEN, finding.found), fix=pattern.sub(_HIDDEN, finding.fix))


def public_profile(profile: Profile) -> Profile:
    """A button's pictures and its screen's words may show the player's name."""
    blank = {"picture": "", "thumbnail": "", "screen": ()}
    return profile.changed(
        window=profile.window.model_copy(update={"title": ""}) if profile.window else None,
        buttons=tuple(button.model_copy(update=blank) for button in profile.buttons),
    )


def public_event(event: Event) -> Event:
    if isinstance(event.get("round"), dict):
        return event | {"round": event["round"] | {"game": ""}}
    return event | {"title": ""} if "title" in event else event
