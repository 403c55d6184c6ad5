"""What `doctor` prints."""

DOCTOR = {
    "ok": "正常",
    "FAIL": "异常",
    "capture": "截屏",
    "scaling": "缩放",
    "mouse": "鼠标",
    "hotkeys": "热键",
    "profile": "配置",
    "window": "窗口",
    "rights": "权限",
    "board": "棋盘",
    "counters": "文字识别",
    "device": "设备",
    "app": "应用",
    "speed": "速度",
    "frame": "画面",
    "touch": "触控",
    "{}.": "{}。",
    "{} and {}": "{} 和 {}",
    "Wrote {}, which holds:": "已写入 {}，内容如下：",
    "Open the game and run `swappilot calibrate`, or press Start in the panel.": (
        "请打开游戏并运行 `swappilot calibrate`，或在面板里按“开始”。"
    ),
    "there is no display.": "没有桌面。",
    "Run swappilot on a Windows or X11 desktop.": "请在 Windows 或 X11 桌面上运行。",
    "a sample of text is read rightly, on {}.": "样例文字识别正确，使用 {}。",
    "no counter is read, and no button is pressed.": "读不出得分和步数，也不会点任何按钮。",
    "it cannot be loaded.": "无法载入。",
    "there is none yet.": "还没有。",
    "Unlock the screen, and end any remote desktop session.": "请解锁屏幕，并断开远程桌面。",
    "it works, but the whole screen is black.": "可以截屏，但整个屏幕是黑的。",
    "the screen is {},{},{},{}.": "屏幕范围是 {},{},{},{}。",
    "per-monitor": "按每台显示器的缩放",
    "system": "只按主显示器的缩放",
    "unaware": "不感知缩放",
    "{}, so presses may miss on a scaled screen.": "{}，在有缩放的屏幕上可能点偏。",
    'In the program\'s Properties, under Compatibility, untick "Override high DPI scaling behaviour".': (
        "请在程序“属性”的“兼容性”里，取消勾选“替代高 DPI 缩放行为”。"
    ),
    "it is at {},{}.": "位于 {},{}。",
    "Close any other swappilot, and try again.": "请关闭其他 swappilot 后重试。",
    "Close that program, or choose other keys in the profile's [hotkeys].": (
        "请关闭那个程序，或在配置的 [hotkeys] 里另选按键。"
    ),
    "another program holds {}.": "{} 已被其他程序占用。",
    "the swappilot that is open holds {}.": "{} 正由已打开的 swappilot 使用。",
    "{} and {} are free.": "{} 和 {} 可用。",
    "no profile names one.": "还没有配置指明窗口。",
    "{!r} is not open.": "{!r} 没有打开。",
    "Start the game.": "请启动游戏。",
    "{} is minimised.": "{} 已最小化。",
    "Restore it.": "请还原窗口。",
    "{} windows match: close the others, or choose with --window.": (
        "有 {} 个窗口相符：请关闭其余的，或用 --window 指定。"
    ),
    "{} runs as administrator.": "{} 以管理员身份运行。",
    "Start swappilot so too.": "请同样以管理员身份启动 swappilot。",
    "no game runs as administrator above us.": "没有游戏以更高的权限运行。",
    "it needs the profile's window.": "要先打开配置里的窗口。",
    "Show the game's window.": "请显示游戏窗口。",
    "the window comes back black.": "截到的窗口是黑的。",
    "Start a round and uncover the window. If the game's look has changed, calibrate again.": (
        "请开始一局，不要挡住窗口。如果游戏换了样子，请重新校准。"
    ),
    "no board is recognised.": "没有认出棋盘。",
    "{} of {} cells are read.": "已认出 {} 格，共 {} 格。",
    "Unlock the device, and show the game.": "请解锁设备并打开游戏。",
    "it cannot be used.": "无法使用。",
    "none is in front.": "前台没有应用。",
    "the device does not say which is in front, so only the board guards touches.": (
        "设备不报告前台应用，只能靠认出棋盘来防止误触。"
    ),
    "the home screen is in front.": "前台是主屏幕。",
    "{} is in front.": "前台是 {}。",
    "{} is in front, on display {}.": "前台是 {}，在 {} 号屏幕上。",
    "Try another renderer in the emulator's settings, or scrcpy 4.": (
        "请在模拟器设置里更换渲染模式，或改用 scrcpy 4。"
    ),
    "{}, as scrcpy fails on this device.": "{}，因为 scrcpy 在这台设备上不可用。",
    "scrcpy 3 or later (`winget install scrcpy`)": ("scrcpy 3 或更新的版本（`winget install scrcpy`）"),
    "PyAV (`pip install av`)": "PyAV（`pip install av`）",
    "For timed rounds, install {}.": "要玩限时模式，请安装 {}。",
    "{} In an emulator, change the renderer. Some apps forbid screenshots.": (
        "{}模拟器请更换渲染模式。有些应用禁止截图。"
    ),
    "frames come back black.": "截到的画面是黑的。",
    "there is none.": "没有画面。",
    "a frame takes {:.0f} ms.": "每帧用时 {:.0f} 毫秒。",
    "a frame takes {:.0f} ms, and the video lags by some tens more.": (
        "每帧用时 {:.0f} 毫秒，视频另有几十毫秒的延迟。"
    ),
    "Install scrcpy and PyAV, or lower the device's resolution.": (
        "请安装 scrcpy 和 PyAV，或调低设备的分辨率。"
    ),
    "touches do not get through.": "触控无法送达。",
    "a touch takes {:.0f} ms.": "每次触控用时 {:.0f} 毫秒。",
    "touches are allowed, and go through scrcpy.": "允许触控，经 scrcpy 发送。",
}
