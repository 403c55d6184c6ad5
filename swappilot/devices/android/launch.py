"""Ending an app, and opening it as its icon does."""

import shlex

from swappilot.devices.android.adb import Adb
from swappilot.devices.android.focus import App

_LAUNCHER = "android.intent.category.LAUNCHER"
_AS_ITS_ICON = f"-a android.intent.action.MAIN -c {_LAUNCHER}"


def force_stop(adb: Adb, serial: str, app: App) -> None:
    adb.text(serial, f"am force-stop --user {app.user} {shlex.quote(app.package)}")


def launch(adb: Adb, serial: str, app: App) -> None:
    """One that still runs comes back as it was left."""
    package, user = shlex.quote(app.package), f"--user {app.user}"
    answer = adb.text(serial, f"cmd package resolve-activity --brief {user} {_AS_ITS_ICON} {package}")
    if activity := next((word for word in answer.split() if word.startswith(f"{app.package}/")), None):
        adb.text(serial, f"am start {user} {_AS_ITS_ICON} -n {shlex.quote(activity)}")
    elif app.user == 0:  # It would open another account's copy for any other.
        adb.text(serial, f"monkey -p {package} -c {_LAUNCHER} 1")
