"""Which app is in front on each of a device's displays, from `dumpsys window`."""

import re
from typing import NamedTuple

from swappilot.devices.android.adb import Adb

# The cheapest first. From Android 10 the focus is in the first; up to 9 in the second.
_QUESTIONS = ("dumpsys window displays", "dumpsys window windows", "dumpsys window")
_HOME = "cmd package resolve-activity --brief -a android.intent.action.MAIN -c android.intent.category.HOME"
# For two hours after an "app not responding", the whole dump opens with a copy of that moment.
_FROZEN = re.compile(
    r"WINDOW MANAGER LAST ANR.*?Last ANR continued\s+WINDOW MANAGER.*?(?=WINDOW MANAGER|\Z)", re.DOTALL
)
_FIELD = re.compile(
    r"Display: mDisplayId=(?P<display>\d+)|(?P<section>WINDOW MANAGER )|\bcur=(?P<width>\d+)x(?P<height>\d+)"
    r"|\bmCurrentFocus=(?P<window>.*)|\bmFocusedApp=(?P<activity>.*)"
)
# Makers put fields of their own round the user, as in `Window{8b15 mode=0 u0 PACKAGE/ACTIVITY}`.
_APP = re.compile(r"(?:\bu(\d+) .*?)?\b([A-Za-z]\w*(?:\.\w+)+)/")
_FAILED = re.compile(r"Application (?:Error|Not Responding): ([\w.]+)")


class App(NamedTuple):
    package: str
    user: int = 0  # A cloned app, with another account in it, runs as another user.


UNKNOWN_APP = App("")


class Front(NamedTuple):
    """Of one display. A lock screen, a dialog of the system and the moment between two apps are no app."""

    app: App | None
    has_focus: bool = True
    size: tuple[int, int] | None = None  # In the pixels of touches, as it is turned now.
    failed: str = ""  # The package whose crash or hang the system's dialog reports.


def read_fronts(dump: str) -> dict[int, Front]:
    """By display. Empty if the dump does not give the focus."""
    live = _FROZEN.sub("", dump).rpartition("WINDOW MANAGER DISPLAY CONTENTS")[2]
    display, sizes, windows, activities = 0, {}, dict[int, str](), dict[int, str]()
    for field in _FIELD.finditer(live):
        if field["display"] or field["section"]:
            display = int(field["display"] or 0)
        elif field["width"]:
            sizes[display] = int(field["width"]), int(field["height"])
        else:
            (activities if field["window"] is None else windows)[display] = field[0].partition("=")[2].strip()
    focused = {display for display, window in windows.items() if window != "null"}
    # One display may have the only focus. The others still show their apps, and take touches.
    shown = windows | {
        display: activities.get(display, "") for display in windows.keys() - focused if focused
    }
    return {
        each: Front(_app_in(text), each in focused, sizes.get(each), "".join(_FAILED.findall(text)))
        for each, text in shown.items()
    }


def _app_in(text: str) -> App | None:
    found = _APP.search(text)
    return App(found[2], int(found[1] or 0)) if found else None


def home_package(adb: Adb, serial: str) -> str | None:
    app = _app_in(adb.text(serial, _HOME))
    return app.package if app else None


class Focus:
    """Keeps to the first question that the device answers."""

    def __init__(self, adb: Adb, serial: str) -> None:
        self._adb, self._serial = adb, serial
        self._question: str | None = None

    def ask(self) -> dict[int, Front]:
        """A device that has never said is taken to show an unknown app."""
        for question in [self._question] if self._question else _QUESTIONS:
            if fronts := read_fronts(self._adb.text(self._serial, question)):
                self._question = question
                return fronts
        return {} if self._question else {0: Front(UNKNOWN_APP)}
