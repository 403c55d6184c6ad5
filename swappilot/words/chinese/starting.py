"""Installing, and what to do after the demo."""

STARTING = {
    "Installing into {folder}. This downloads about 120 MB, once.": (
        "正在安装到 {folder}。只需一次，约下载 120 MB。"
    ),
    "Step {number} of 3: {what}": "第 {number} 步，共 3 步：{what}",
    "the libraries": "所需的库",
    "onnxruntime, which reads text faster": "onnxruntime（用来加快文字识别）",
    "swappilot, and the networks that read text": "swappilot 和文字识别模型",
    "onnxruntime has no build for this Python. OpenCV will read text instead.": (
        "onnxruntime 没有适用于这个 Python 的版本。将改用 OpenCV 识别文字，功能不受影响。"
    ),
    "the download failed, as pip says above. Check the network, and run this again. If the package index is "
    "slow or blocked where you are, name a nearer mirror of it first: "
    "`{python} -m pip config --user set global.index-url ADDRESS`": (
        "下载失败，详见上面 pip 的提示。请检查网络后重试。如果软件源很慢或连不上，请先换成就近的 PyPI 镜像："
        "`{python} -m pip config --user set global.index-url 镜像地址`"
    ),
    "a library that pip names above has no build for this Python, which is {version} for {platform}. Install "
    "Python {known} (64-bit, x64) from python.org, delete {folder}, and run `{python} run.py`": (
        "上面 pip 提到的库没有适用于这个 Python（{version}，{platform}）的版本。请从 python.org 安装 "
        "Python {known}（64 位，x64），删除 {folder}，再运行 `{python} run.py`"
    ),
    "the installation failed, as pip says above. Mend that, and run this again": (
        "安装失败，详见上面 pip 的提示。解决后请重试"
    ),
    "Next, open your own game and run `swappilot`. In the panel that opens, choose the game's window and "
    "press Start. `swappilot doctor` checks this computer.": (
        "下一步：打开你的游戏，运行 `swappilot`，在弹出的面板里选中游戏窗口，按“开始”。"
        "`swappilot doctor` 可以检查这台电脑。"
    ),
}
