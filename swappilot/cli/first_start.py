"""What keeps swappilot from starting on a computer, each with its cause and its fix."""

import sys

_NO_TK = (
    "this Python has no Tk, which swappilot's windows need. Install it: on Windows tick "
    '"tcl/tk" in Python\'s installer, on Debian `apt install python3-tk`.'
)
_BLOCKED = (
    "Windows' Smart App Control has blocked one of swappilot's libraries, which are not signed. It allows no "
    "exceptions: turn it off under Windows Security, App & browser control, or use another computer."
)
_NO_MEDIA = (
    "OpenCV needs Windows' media libraries, which the N editions lack. Add the Media Feature Pack under "
    "Settings, Apps, Optional features, and restart."
)
_NO_TCL = "Python 3.13.0 cannot find Tcl from a venv. Install a later Python, and delete the folder .venv."
_NO_MEMORY = "the computer has run out of memory. Close other programs, or use a smaller picture."
_OPENCV_NO_MEMORY = -4


def explained(error: BaseException) -> str | None:
    """Libraries wrap the system's error in one of their own, so its causes count too."""
    text, name = str(error), getattr(error, "name", None)
    if isinstance(error, MemoryError) or (
        type(error).__module__ == "cv2" and getattr(error, "code", 0) == _OPENCV_NO_MEMORY
    ):
        return _NO_MEMORY
    if isinstance(error, ModuleNotFoundError) and name in ("tkinter", "_tkinter"):
        return _NO_TK
    if isinstance(error, ImportError | OSError) and (
        "application control" in text.lower() or "应用程序控制" in text
    ):
        return _BLOCKED
    if isinstance(error, ImportError) and "DLL load failed while importing cv2" in text:
        return _NO_MEDIA
    if "init.tcl" in text and sys.version_info[:3] == (3, 13, 0):
        return _NO_TCL
    cause = error.__cause__ or error.__context__
    return explained(cause) if cause else None
