"""Android devices, over ADB."""

from swappilot.devices.android.adb import Adb
from swappilot.devices.android.finding import Attached, attached_devices
from swappilot.devices.android.phone import Speed, open_android
from swappilot.devices.android.scrcpy import installed_scrcpy

__all__ = ["Adb", "Attached", "Speed", "attached_devices", "installed_scrcpy", "open_android"]
