"""Every text of the windows in Simplified Chinese, by its English."""

__all__ = ["CHINESE"]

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
    "pig": "小猪",
    "rocket": "火箭",
    "blast": "爆炸",
    "tap": "点击",
    "cross": "十字",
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
    "Tap: clears one kind": "点击后消除一种棋子",
    "Blocker": "障碍物",
    "Hole in the board": "棋盘空位",
    "A new kind": "新的种类",
    "Row {row}, column {col} is:": "第 {row} 行第 {col} 列是：",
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
    "Teach the “play again” button": "指定“再来一局”按钮",
    "Drag a box round the “play again” button.": "请拖动鼠标框出“再来一局”按钮。",
    "Leave out anything that changes, such as a count of lives. The wheel zooms.": (
        "不要框入会变化的内容，例如剩余体力。滚轮可缩放。"
    ),
}

CHINESE = _KIND_WORDS | _CALIBRATION
