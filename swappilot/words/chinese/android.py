"""Android devices."""

ANDROID = {
    "Android…": "安卓设备…",
    "Android devices": "安卓设备",
    "Look again": "重新查找",
    "Looking for devices…": "正在查找设备…",
    "No device was found.": "没有找到设备。",
    "Open the game on it, and press Start.": "在设备上打开游戏，然后点“开始”。",
    "Waiting for the device": "等待设备",
    "It is locked or disconnected, or another app is in front.": "设备已锁屏、已断开，或前台是别的应用。",
    "Playing through {}.": "连接方式：{}。",
    "plain ADB": "普通 ADB",
    "scrcpy's touch, with screenshots": "scrcpy 触控加截图",
    "Unlock it, and tap Allow when it asks about USB debugging. Or plug it in again.": (
        "请解锁设备，在询问 USB 调试时点“允许”，或重新插拔。"
    ),
    "Plug it in again, or restart the emulator with ADB switched on in its settings.": (
        "请重新插拔，或在模拟器设置中打开 ADB 后重启模拟器。"
    ),
    "On a phone, switch on USB debugging under Settings, Developer options. "
    "In an emulator, switch on ADB in its settings, and restart it.": (
        "手机：在“设置 → 开发者选项”中打开 USB 调试。模拟器：在设置中打开 ADB 并重启。"
    ),
}
