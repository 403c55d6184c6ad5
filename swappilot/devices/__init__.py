"""A screen, its input and a clock, opened as one; and the game's window on it."""

from swappilot.devices.android import Adb, Attached, Speed, attached_devices, installed_scrcpy, open_android
from swappilot.devices.android.finding import SWITCH_ADB_ON
from swappilot.devices.clock import Clock, RealClock, VirtualClock
from swappilot.devices.desktop import open_desktop, practice_window, start_elevated
from swappilot.devices.device import ANDROID, Device, Sight
from swappilot.devices.game_window import GameWindow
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
    "MemoryDesktop",
    "RealClock",
    "Sight",
    "Speed",
    "VirtualClock",
    "attached_devices",
    "binding_for",
    "bound_windows",
    "chosen_window",
    "describe",
    "installed_scrcpy",
    "open_android",
    "open_desktop",
    "practice_window",
    "refuse_to_guess",
    "start_elevated",
]
