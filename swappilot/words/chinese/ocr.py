"""Why text cannot be read."""

OCR = {
    "Text cannot be read: {cause}. {fix}": "无法识别文字：{cause}。{fix}",
    "RapidOCR's networks are not installed": "没有安装 RapidOCR 的模型",
    "its process gives no answer": "识别进程没有响应",
    "its process ends with status {status}": "识别进程已退出，状态码 {status}",
    "it read {sample!r} as {words!r}": "把 {sample!r} 识别成了 {words!r}",
    "the program is ending": "程序正在退出",
    'Install the OCR networks: `pip install --force-reinstall --no-deps "rapidocr==3.10.*"`': (
        '请安装文字识别模型：`pip install --force-reinstall --no-deps "rapidocr==3.10.*"`'
    ),
    "Unpack swappilot again, and see that no antivirus holds back its files.": (
        "请重新解压 swappilot，并确认杀毒软件没有拦截它的文件。"
    ),
}
