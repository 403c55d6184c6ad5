"""Android devices, over ADB."""

from swappilot.devices.android.adb import Adb
from swappilot.devices.android.finding import SWITCH_ADB_ON, Attached, attached_devices, ready_device
from swappilot.devices.android.link import Speed, best_speed
from swappilot.devices.android.phone import Phone, open_android
from swappilot.devices.android.scrcpy import installed_scrcpy

__all__ = [
    "SWITCH_ADB_ON",
    "Adb",
    "Attached",
    "Phone",
    "Speed",
    "attached_devices",
    "best_speed",
    "installed_scrcpy",
    "open_android",
    "ready_device",
]
