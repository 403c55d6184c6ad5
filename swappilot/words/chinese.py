"""The windows' texts and every status in Simplified Chinese, by its English."""

_KIND_WORDS = {
    "red": "红",
    "orange": "橙",
    "brown": "棕",
    "yellow": "黄",
    "green": "绿",
    "cyan": "青",
    "blue": "蓝",
    "purple": "紫",
    "magenta": "品红",
    "pink": "粉",
    "white": "白",
    "grey": "灰",
    "black": "黑",
    "light": "浅",
    "dark": "深",
    "pig": "小猪",
    "rocket": "火箭",
    "blast": "爆炸",
    "tap": "点击",
    "cross": "十字",
    "swap": "交换",
    "shifter": "变色",
    "blocker": "障碍",
    "hole": "空位",
}

_CALIBRATION = {
    "swappilot calibration": "swappilot 校准",
    "Accept (Enter)": "确定 (Enter)",
    "Cancel (Esc)": "取消 (Esc)",
    "Grid": "网格",
    "Rows": "行数",
    "Columns": "列数",
    "Whole picture": "显示全图",
    "Zoom to board": "放大棋盘",
    "Snap the box to the board": "方框自动对齐棋盘",
    "Kinds": "棋子种类",
    "Name": "名称",
    "Merge with": "合并",
    "Mark as": "标记为",
    "Split in two": "拆成两种",
    "Remove": "删除",
    "Learn again": "重新识别",
    "Undo": "撤销",
    "Ordinary piece": "普通棋子",
    "Blasting piece": "爆炸棋子",
    "Piece to tap": "需点击的棋子",
    "Tap: clears row and column": "点击后消除整行整列",
    "Swap it with any piece": "与任意棋子交换",
    "Tap: clears one kind": "点击后消除一种棋子",
    "Blocker": "障碍物",
    "Hole in the board": "棋盘空位",
    "A new kind": "新的种类",
    "Row {row}, column {col} is:": "第 {row} 行第 {col} 列是：",
    "The pieces of this kind all look alike here.": "这种棋子在此棋盘上看起来都一样。",
    "That cannot be done.": "无法执行此操作。",
    "Drag a box round the board.": "请拖动鼠标框出棋盘。",
    "A rough one will do: it snaps to the grid.": "大致框住即可，方框会自动对齐。",
    "There is no board in this box.": "方框里没有棋盘。",
    "Drag a new box round it, or correct the rows and columns.": "请重新框选，或修改行数和列数。",
    "{rows} × {cols}, {kinds} kinds. Cells not read: {unread}.": (
        "{rows} × {cols}，{kinds} 种棋子，{unread} 格未识别。"
    ),
    "Click a cell marked ? to say what it is, or accept: unread cells are left alone.": (
        "点击带 ? 的格子可指明它是什么；也可直接确定，未识别的格子不会被操作。"
    ),
    "{rows} × {cols}, {kinds} kinds. Every cell is read.": "{rows} × {cols}，{kinds} 种棋子，全部识别。",
    "Click a cell to correct it. Arrow keys move the box; with Shift they resize it.": (
        "点击格子可更正。方向键移动方框，按住 Shift 则调整大小。"
    ),
    "Teach a button": "指定按钮",
    "It shows at any time": "任何时候都可能出现",
    "It shows after a win": "获胜后出现",
    "It shows after a loss": "失败后出现",
    "Drag a box round the button. Never teach one that costs money.": (
        "请拖动鼠标框出按钮。切勿指定要付费的按钮。"
    ),
    "Leave out anything that changes, such as a count of lives. The wheel zooms.": (
        "不要框入会变化的内容，例如剩余体力。滚轮可缩放。"
    ),
}

_PANEL = {
    "Game": "游戏",
    "Practice game": "练习游戏",
    "Profile": "配置",
    "Pace": "节奏",
    "Strategy": "策略",
    "Rounds": "局数",
    "Automatic": "自动",
    "Careful": "稳妥",
    "Fast": "快速",
    "Look ahead (strongest)": "向前推演（最强）",
    "Biggest clear now": "当前消除最多",
    "First swap found": "最先找到的一步",
    "Hints only": "只提示",
    "Calibrate…": "校准…",
    "Teach a button…": "指定按钮…",
    "Goal": "目标",
    "Targets, locks and blockers": "清除目标、锁和障碍",
    "As many pieces as it can": "尽量多消棋子",
    "Keys": "热键",
    "Restart as administrator": "以管理员身份重启",
    "Start": "开始",
    "Pause": "暂停",
    "Go on": "继续",
    "Stop": "停止",
    "swaps a minute": "每分钟交换",
    "swaps": "交换次数",
    "time played": "已玩时间",
    "Ready": "准备就绪",
    "Choose the game and press Start. swappilot finds the board by itself.": (
        "选好游戏后点击“开始”，程序会自动找到棋盘。"
    ),
    "Looking at the game…": "正在查看游戏画面…",
    "Calibrated": "校准完成",
    "Saved as the profile “{name}”.": "已保存为配置“{name}”。",
    "Button learned": "已记住按钮",
    "Now choose how many rounds to play.": "现在可以选择连玩的局数了。",
    "That did not work": "未能完成",
    "For more than one round, first teach the buttons that show when a round has ended.": (
        "要连玩多局，请先指定一局结束后出现的按钮。"
    ),
    "Play or calibrate one round first, and teach the button when it has ended.": (
        "请先玩一局或完成校准，待该局结束后再指定按钮。"
    ),
    "Wait until the round has ended and the button shows.": "请等本局结束、按钮出现后再试。",
    "That window has closed. Choose the game again.": "该窗口已关闭，请重新选择游戏。",
}

_STATES = {
    "Press {start} to start, {quit} to quit.": "按 {start} 开始，按 {quit} 退出。",
    "Starting": "正在启动",
    "Finding the board.": "正在寻找棋盘。",
    "Paused": "已暂停",
    "Press {start} to go on, {quit} to quit.": "按 {start} 继续，按 {quit} 退出。",
    "You moved the mouse. Press {start} to go on.": "你移动了鼠标。按 {start} 继续。",
    "Waiting for the game's window": "等待游戏窗口",
    "Open the game.": "请打开游戏。",
    "It is minimised.": "窗口已最小化。",
    "Cannot see the screen": "无法获取屏幕画面",
    "The capture failed. Trying again.": "截屏失败，正在重试。",
    "The capture is black": "截到的画面是黑的",
    "Leave full screen, keep the game on the screen, or change the emulator's renderer.": (
        "请退出全屏并让游戏留在屏幕内，或更换模拟器的渲染模式。"
    ),
    "Waiting for a board": "等待棋盘出现",
    'No board in "{window}". Start a round; the mouse is yours.': (
        "“{window}”里没有棋盘。请开始一局；现在可以随意使用鼠标。"
    ),
    "The board is covered": "棋盘被遮挡",
    "Move the window that is over it.": "请移开挡在上面的窗口。",
    "Board found": "已找到棋盘",
    "Let go of the mouse, away from the screen's corners.": "请松开鼠标，不要停在屏幕角落。",
    "No moves": "没有可走的步",
    "Waiting for the game to shuffle.": "等待游戏重新洗牌。",
    "Showing hints": "正在提示",
    "The mouse is yours.": "鼠标由你操作。",
    "Playing": "正在游戏",
    "Move the mouse or press {start} to pause.": "移动鼠标或按 {start} 即可暂停。",
    "Finished": "已完成",
    "Time is up.": "时间到。",
    "Stopped": "已停止",
    "You ended play.": "你结束了游戏。",
    "Play was interrupted.": "游戏被中断。",
    "The mouse went to a corner of the screen.": "鼠标移到了屏幕角落。",
    "The last round has ended.": "最后一局已结束。",
    "No board showed": "棋盘没有出现",
    "Start a round, or run `swappilot doctor` while one shows.": (
        "请开始一局，或在棋盘显示时运行 `swappilot doctor`。"
    ),
    "Input ignored": "游戏不响应鼠标",
    "The game took no swap. If the emulator runs as administrator, start swappilot so too.": (
        "游戏没有接受任何交换。如果模拟器以管理员身份运行，请同样启动 swappilot。"
    ),
    "Calibrated: the board is {}.": "已自动校准，棋盘为 {}。",
    "Learned a new kind of piece; there are {} now.": "认识了一种新棋子，现在共 {} 种。",
    "This game needs a still board: falling back to careful pace.": ("此游戏要等棋盘静止，已改用稳妥节奏。"),
    "Warning: the game runs as administrator. Start swappilot so too.": (
        "警告：游戏以管理员身份运行，请同样启动 swappilot。"
    ),
    "Warning: another program holds {}. Choose other keys in the panel or the profile.": (
        "警告：{} 已被其他程序占用。请在面板或配置里另选按键。"
    ),
    "Capture is slow here: playing at careful pace.": "截屏较慢，已改用稳妥节奏。",
    'Pressed "{}".': "已点击“{}”。",
    "Round {} was won.": "第 {} 局获胜。",
    "Round {} was lost.": "第 {} 局失败。",
    "It has lost as many rounds as you allowed.": "失败局数已达到你设定的上限。",
    "It cannot read the cells at {unread}. Make a move, or teach them.": (
        "无法识别 {unread} 处的格子。请手动走一步，或在校准窗口里指明。"
    ),
    "Waiting": "等待中",
    "Something lies over the board, and the game takes no swap. Close it.": (
        "棋盘上有遮挡物，游戏不接受交换。请关闭它。"
    ),
    "The board is dimmed, and takes no swap.": "棋盘变暗，且不接受交换。",
    "Cannot play": "无法游戏",
    "A capture takes over a second. Close other programs, or shrink the game.": (
        "一次截屏超过一秒。请关闭其他程序，或缩小游戏窗口。"
    ),
    "The pieces do not come to rest where a swap is.": "可交换的棋子一直没有停稳。",
    "A screen that it does not know": "遇到不认识的画面",
    "Go on by hand, or press “Teach a button…” in the panel. In a terminal: `calibrate --button NAME`.": (
        "请手动继续，或点击面板上的“指定按钮…”。终端命令：`calibrate --button 名称`。"
    ),
    "The record or the disk is full. Play goes on.": "记录或磁盘已满，游戏继续。",
    "Warning: what was learned could not be saved: {}": "警告：学到的内容未能保存：{}",
    "{}. {}": "{}。{}",
    "{} swaps, {} confirmed, {:.0f} a minute.": ("交换 {} 次，成功 {} 次，每分钟 {:.0f} 次。"),
    "Best swap: {}": "最佳交换：{}",
}

_PRACTICE = {
    "SCORE": "得分",
    "TIME": "时间",
    "Combo {}": "连击 {}",
    "Ready {}": "准备 {}",
    "practice": "练习游戏",
    "Time's up!": "时间到！",
    "Level won!": "过关！",
    "Play again": "再来一局",
    "Buy": "购买",
    "Special offer!": "限时特惠！",
    "Five more lives": "再加五点体力",
}

# The core's messages that a user of the panel is likely to meet.
_ERRORS = {
    "that box is too small or too plain to recognise. Put it round the whole button.": (
        "方框太小或内容太单一，无法识别。请框住整个按钮。"
    ),
    "the game's window is closed or minimised. Show it, and try again.": (
        "游戏窗口已关闭或最小化，请显示后重试。"
    ),
    "another swappilot is already playing on this desktop. Quit that one first": (
        "另一个 swappilot 正在运行，请先退出它。"
    ),
}

_ANDROID = {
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

_RESULTS = {
    "Results…": "战绩…",
    "Results": "战绩",
    "Won": "胜",
    "Lost": "负",
    "{} points": "{} 分",
    "{} moves left": "剩 {} 步",
    "Record play": "记录对局",
    "Open the last report": "打开上次的报告",
}

_RULES = {
    "Rules…": "规则…",
    "Rules": "规则",
    "Close": "关闭",
    "Four in a line leave": "四连留下",
    "Five in a line leave": "五连留下",
    "An L or a T leaves": "L 形或 T 形留下",
    "A square leaves": "田字形留下",
    "Pieces fall": "棋子下落",
    "How the special is set off, and what it clears. Play finds out what is unknown.": (
        "特殊棋子如何触发、消除什么。未知的会在游戏中自行学会。"
    ),
    "unknown": "未知",
    "nothing": "无",
    "matched": "连线触发",
    "tapped": "点击触发",
    "swapped": "交换触发",
    "area": "周围",
    "row": "整行",
    "column": "整列",
    "kind": "同类",
    "straight": "垂直",
    "diagonal": "可斜落",
    "Two specials go off": "两个特效互换",
    "apart": "各自生效",
    "combined": "合成更强效果",
    "Blockers are": "障碍物",
    "Targets are": "目标格",
    "single": "单层",
    "layered": "多层",
    "Points in a cascade are": "连消得分",
    "flat": "不变",
    "rising": "逐次递增",
}

CHINESE = _KIND_WORDS | _RULES | _CALIBRATION | _PANEL | _STATES | _PRACTICE | _ERRORS | _ANDROID | _RESULTS
