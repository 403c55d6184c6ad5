"""Each status, and the errors that a user of the panel is likely to meet."""

STATUSES = {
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
    "Start a round, and keep the game's window in view.": ("请开始一局，并让游戏窗口保持可见。"),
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
    "This may be no board": "这可能不是棋盘",
    "It is left alone until it changes. If it is one, make a swap by hand.": (
        "画面不变就不再点。若是棋盘，请手动走一步。"
    ),
    "Cannot play": "无法游戏",
    "A capture takes over a second. Close other programs, or shrink the game.": (
        "一次截屏超过一秒。请关闭其他程序，或缩小游戏窗口。"
    ),
    "The pieces do not come to rest where a swap is.": "可交换的棋子一直没有停稳。",
    "A screen that it does not know": "遇到不认识的画面",
    "The record or the disk is full. Play goes on.": "记录或磁盘已满，游戏继续。",
    "Warning: what was learned could not be saved: {}": "警告：学到的内容未能保存：{}",
    "{}. {}": "{}。{}",
    "{} swaps, {} confirmed, {:.0f} a minute.": ("交换 {} 次，成功 {} 次，每分钟 {:.0f} 次。"),
    "Best swap: {}": "最佳交换：{}",
    "that box is too small or too plain to recognise. Put it round the whole button.": (
        "方框太小或内容太单一，无法识别。请框住整个按钮。"
    ),
    "the game's window is closed or minimised. Show it, and try again.": (
        "游戏窗口已关闭或最小化，请显示后重试。"
    ),
    "another swappilot is already playing on this desktop. Quit that one first": (
        "另一个 swappilot 正在运行，请先退出它。"
    ),
    "Teach it the button to press here, or go on by hand.": "请指定这里要点的按钮，或手动继续。",
    "May it press this button?": "可以点这个按钮吗？",
    "“{button}” was taught before screens were kept. Agree to it once, if it is free here.": (
        "“{button}”是旧版里指定的，没有记下画面。如果在这里点它不花钱，请确认一次。"
    ),
    "Cannot read the screen": "无法识别画面文字",
    "No button is pressed where words cannot be read.": "读不出文字时，不会点任何按钮。",
    "The game had crashed or hung, and was started again ({}).": "游戏闪退或卡死，已重新启动（第 {} 次）。",
    "Warning: a message could not be delivered.": "警告：有一条消息没能发出。",
    "Out of lives": "体力用完",
    "small print": "小字",
    "It will try again in a few minutes.": "过几分钟会再试。",
    "Not pressed: a taught button shows on another screen, which differs by “{}”.": (
        "未点击：按钮出现在另一个画面上，不同之处是“{}”。"
    ),
    "Warning: text cannot be read, so no button is pressed: {}": "警告：无法识别文字，因此不会点按钮：{}",
    "Which button is to be pressed on this screen? Type its number, and Enter.": (
        "这个画面上要点哪个按钮？请输入编号并回车。"
    ),
    "To agree, give its name in another terminal: `calibrate --button NAME --yes`.": (
        "如要确认，请在另一个终端运行：`calibrate --button 名称 --yes`。"
    ),
    "To teach one, run this in another terminal: `calibrate --button NAME`.": (
        "如要指定按钮，请在另一个终端运行：`calibrate --button 名称`。"
    ),
    "no words can be read on this screen, so it cannot be told from one that costs money. "
    "Make the game's window larger, or press this button by hand.": (
        "这个画面上读不出文字，无法与收费画面区分。请放大游戏窗口，或手动点这个按钮。"
    ),
}
