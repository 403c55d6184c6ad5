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
    "ADB is off in the emulator. Switch it on: in BlueStacks, under Settings, Advanced, "
    "Android Debug Bridge.": "模拟器的 ADB 没有打开。BlueStacks：在“设置 → 高级”中打开 Android 调试桥。",
    'the device refuses touches. On Xiaomi, switch on "USB debugging (Security settings)" '
    "under Developer options, and restart it.": (
        "设备拒绝触控。小米手机：在开发者选项中打开“USB 调试（安全设置）”，然后重启。"
    ),
    "swappilot is already playing on this device, perhaps under another serial. Stop that first.": (
        "swappilot 已经在这台设备上运行（可能用的是另一个序列号）。请先停止它。"
    ),
    "Warning: {}": "警告：{}",
    "the device gives no picture. Some apps forbid screenshots.": "设备没有给出画面。有些应用禁止截图。",
    "the game is on a display that screenshots do not reach. "
    "Install scrcpy and PyAV, or switch off the emulator's option to keep apps alive.": (
        "游戏所在的屏幕无法截图。请安装 scrcpy 和 PyAV，或关闭模拟器的“后台保活”。"
    ),
    "Unlock the device, or change the emulator's renderer. Some apps forbid screenshots.": (
        "请解锁设备，或更换模拟器的渲染模式。有些应用禁止截图。"
    ),
    "Another app is in front of the game.": "游戏前面有别的应用。",
    "A screenshot takes over a second. Install scrcpy, or lower the device's resolution.": (
        "截图一次超过一秒。请安装 scrcpy，或调低设备的分辨率。"
    ),
    "The game took no swap. A setting of the device may block touches over ADB.": (
        "游戏没有接受任何交换。请检查设备的设置是否禁止了 ADB 触控。"
    ),
}
