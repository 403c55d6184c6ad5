"""A screen, its input and a clock, opened as one; and the game's window on it."""

from swappilot.devices.android import (
    SWITCH_ADB_ON,
    Adb,
    Attached,
    Phone,
    Speed,
    attached_devices,
    best_speed,
    installed_scrcpy,
    open_android,
    ready_device,
)
from swappilot.devices.clock import Clock, RealClock, VirtualClock
from swappilot.devices.desktop import open_desktop, practice_window, start_elevated
from swappilot.devices.device import ANDROID, Device, Remote, Sight
from swappilot.devices.game_window import GameWindow
from swappilot.devices.masked import MaskedScreen
from swappilot.devices.memory import MemoryDesktop
from swappilot.devices.window_choice import (
    binding_for,
    bound_windows,
    chosen_window,
    describe,
    refuse_to_guess,
)

__all__ = [
    "ANDROID",
    "SWITCH_ADB_ON",
    "Adb",
    "Attached",
    "Clock",
    "Device",
    "GameWindow",
    "MaskedScreen",
    "MemoryDesktop",
    "Phone",
    "RealClock",
    "Remote",
    "Sight",
    "Speed",
    "VirtualClock",
    "attached_devices",
    "best_speed",
    "binding_for",
    "bound_windows",
    "chosen_window",
    "describe",
    "installed_scrcpy",
    "open_android",
    "open_desktop",
    "practice_window",
    "ready_device",
    "refuse_to_guess",
    "start_elevated",
]
