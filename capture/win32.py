"""Windows, DPI and power on Microsoft Windows."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_int, c_ssize_t, sizeof
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPARAM, LPVOID, LPWSTR, POINT, RECT, UINT
from itertools import dropwhile
from pathlib import PureWindowsPath
from typing import Any

from .errors import NoDisplayError
from .rect import Rect
from .window import PLAYER_CHILDREN, Window, emulators_first, spans

assert sys.platform == "win32"

DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE = -3
DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2 = -4
DWMWA_CLOAKED = 14
ERROR_ACCESS_DENIED = 5
ES_CONTINUOUS, ES_SYSTEM_REQUIRED, ES_DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
GA_ROOT = 2
GW_OWNER = 4
GWL_STYLE, GWL_EXSTYLE = -16, -20
HWND_TOPMOST, HWND_NOTOPMOST = -1, -2
PROCESS_PER_MONITOR_DPI_AWARE = 2
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
SW_RESTORE = 9
SWP_NOSIZE, SWP_NOMOVE, SWP_NOACTIVATE, SWP_ASYNCWINDOWPOS = 0x1, 0x2, 0x10, 0x4000
TOKEN_QUERY, TOKEN_ELEVATION = 0x8, 20
UOI_FLAGS, WSF_VISIBLE = 1, 0x1
WS_DLGFRAME, WS_MINIMIZEBOX = 0x400000, 0x20000
WS_EX_TOPMOST, WS_EX_TOOLWINDOW, WS_EX_APPWINDOW = 0x8, 0x80, 0x40000
WS_EX_TRANSPARENT, WS_EX_LAYERED, WS_EX_NOREDIRECTIONBITMAP = 0x20, 0x80000, 0x200000

CLICK_THROUGH = WS_EX_TRANSPARENT | WS_EX_LAYERED
SEE_THROUGH = WS_EX_LAYERED | WS_EX_NOREDIRECTIONBITMAP
TEXT_CHARACTERS = 1024

WNDENUMPROC = ctypes.WINFUNCTYPE(BOOL, HWND, LPARAM)


def _library(name: str, **signatures: tuple[Any, ...]) -> ctypes.WinDLL:
    """A private copy of a DLL, so that our types (result first) don't change other libraries' calls."""
    library = ctypes.WinDLL(name, use_last_error=True)
    for function_name, (result, *arguments) in signatures.items():
        if function := getattr(library, function_name, None):  # Early Windows 10 lacks some DPI calls.
            function.restype, function.argtypes = result, arguments
    return library


user32 = _library(
    "user32",
    ClientToScreen=(BOOL, HWND, POINTER(POINT)),
    EnumWindows=(BOOL, WNDENUMPROC, LPARAM),
    FindWindowExW=(HWND, HWND, HWND, LPWSTR, LPWSTR),
    GetAncestor=(HWND, HWND, UINT),
    GetAwarenessFromDpiAwarenessContext=(c_int, c_ssize_t),
    GetClassNameW=(c_int, HWND, LPWSTR, c_int),
    GetClientRect=(BOOL, HWND, POINTER(RECT)),
    GetDesktopWindow=(HWND,),
    GetForegroundWindow=(HWND,),
    GetProcessWindowStation=(HANDLE,),
    GetShellWindow=(HWND,),
    GetThreadDpiAwarenessContext=(c_ssize_t,),
    GetUserObjectInformationW=(BOOL, HANDLE, c_int, LPVOID, DWORD, POINTER(DWORD)),
    GetWindow=(HWND, HWND, UINT),
    GetWindowLongW=(LONG, HWND, c_int),
    GetWindowThreadProcessId=(DWORD, HWND, POINTER(DWORD)),
    InternalGetWindowText=(c_int, HWND, LPWSTR, c_int),
    IsIconic=(BOOL, HWND),
    IsWindowEnabled=(BOOL, HWND),
    IsWindowVisible=(BOOL, HWND),
    SetForegroundWindow=(BOOL, HWND),
    SetProcessDpiAwarenessContext=(BOOL, c_ssize_t),
    SetThreadDpiAwarenessContext=(c_ssize_t, c_ssize_t),
    SetWindowPos=(BOOL, HWND, c_ssize_t, c_int, c_int, c_int, c_int, UINT),
    ShowWindowAsync=(BOOL, HWND, c_int),
    WindowFromPoint=(HWND, POINT),
)
kernel32 = _library(
    "kernel32",
    CloseHandle=(BOOL, HANDLE),
    GetCurrentProcessId=(DWORD,),
    OpenProcess=(HANDLE, DWORD, BOOL, DWORD),
    QueryFullProcessImageNameW=(BOOL, HANDLE, DWORD, LPWSTR, POINTER(DWORD)),
    SetThreadExecutionState=(DWORD, DWORD),
)
advapi32 = _library(
    "advapi32",
    GetTokenInformation=(BOOL, HANDLE, c_int, LPVOID, DWORD, POINTER(DWORD)),
    OpenProcessToken=(BOOL, HANDLE, DWORD, POINTER(HANDLE)),
)
dwmapi = _library("dwmapi", DwmGetWindowAttribute=(LONG, HWND, DWORD, LPVOID, DWORD))
shcore = _library(
    "shcore", GetProcessDpiAwareness=(LONG, HANDLE, POINTER(c_int)), SetProcessDpiAwareness=(LONG, c_int)
)


def become_dpi_aware() -> None:
    if dpi_awareness() == "per-monitor":
        return
    set_context = getattr(user32, "SetProcessDpiAwarenessContext", None)
    if not (set_context and set_context(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2)):
        shcore.SetProcessDpiAwareness(PROCESS_PER_MONITOR_DPI_AWARE)
    # If a weaker call came first the process is stuck with it, but each thread may still choose.
    if dpi_awareness() != "per-monitor" and hasattr(user32, "SetThreadDpiAwarenessContext"):
        user32.SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE)


def dpi_awareness() -> str:
    level = c_int()
    if hasattr(user32, "GetThreadDpiAwarenessContext"):
        level.value = user32.GetAwarenessFromDpiAwarenessContext(user32.GetThreadDpiAwarenessContext())
    else:
        shcore.GetProcessDpiAwareness(None, byref(level))
    return {1: "system", 2: "per-monitor"}.get(level.value, "unaware")


def require_display() -> None:
    flags = (DWORD * 3)()  # USEROBJECTFLAGS, whose last field is the flags.
    station = user32.GetProcessWindowStation()
    known = user32.GetUserObjectInformationW(station, UOI_FLAGS, flags, sizeof(flags), None)
    if known and not flags[2] & WSF_VISIBLE:
        raise NoDisplayError("there is no desktop here, as in a service or over SSH. Run this on the desktop")


@contextmanager
def stay_awake() -> Iterator[None]:
    before = kernel32.SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED)
    try:
        yield
    finally:
        kernel32.SetThreadExecutionState(ES_CONTINUOUS | before)


class NativeDesktop:
    """A Desktop over user32. No call waits for the window's own program, which may be frozen."""

    def close(self) -> None:
        """Nothing is held open."""

    def windows(self) -> list[Window]:
        handles = filter(_is_application, _front_to_back())
        described = (_describe(handle) for handle in handles if not self._host_of(handle))
        return emulators_first(window for window in described if window.title)

    def client_rect(self, handle: int) -> Rect | None:
        become_dpi_aware()
        size, corner = RECT(), POINT()
        if user32.GetClientRect(handle, byref(size)) and user32.ClientToScreen(handle, byref(corner)):
            return Rect(corner.x, corner.y, size.right, size.bottom)
        return None

    def is_showing(self, handle: int) -> bool:
        return (
            bool(user32.IsWindowVisible(handle)) and not user32.IsIconic(handle) and not _is_cloaked(handle)
        )

    def window_at(self, x: int, y: int) -> int | None:
        become_dpi_aware()
        # The mouse's own hit test: it passes over cloaked windows and click-through overlays.
        top: int | None = user32.GetAncestor(user32.WindowFromPoint(POINT(x, y)), GA_ROOT)
        if not top or top in (user32.GetDesktopWindow(), user32.GetShellWindow()):
            return None
        return self._host_of(top, (x, y)) or top

    def foreground(self) -> Window | None:
        handle = user32.GetForegroundWindow()
        handle = handle and (self._host_of(handle) or handle)
        return _describe(handle) if handle and _is_application(handle) else None

    def bring_to_front(self, handle: int) -> None:
        if user32.IsIconic(handle):
            user32.ShowWindowAsync(handle, SW_RESTORE)
        user32.SetForegroundWindow(handle)
        # Windows may deny a background program the focus, but lets it lift a window through the top layer.
        if not user32.GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST:
            flags = SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS
            for layer in (HWND_TOPMOST, HWND_NOTOPMOST):
                user32.SetWindowPos(handle, layer, 0, 0, 0, 0, flags)

    def outranks_us(self, handle: int) -> bool:
        pid = _pid(handle)
        return bool(pid) and _is_elevated(pid) and not _is_elevated(kernel32.GetCurrentProcessId())

    def _host_of(self, handle: int, point: tuple[int, int] | None = None) -> int | None:
        """The window whose overlay this is, unless another lies between the two at that point."""
        if not (_may_be_an_overlay(handle) and (area := self.client_rect(handle))):
            return None
        x, y = point or (area.left + area.width // 2, area.top + area.height // 2)
        for below in list(dropwhile(lambda each: each != handle, _front_to_back()))[1:]:
            rect = self.is_showing(below) and not _is_click_through(below) and self.client_rect(below)
            if not (rect and rect.contains(x, y)):
                continue
            is_related = _pid(below) == _pid(handle) or user32.GetWindow(handle, GW_OWNER) == below
            if not (is_related and spans(area, rect)):
                return None
            # A dialog that dims its whole window disables it too.
            is_host = _is_application(below) and user32.IsWindowEnabled(below)
            return self._host_of(below, point) or (below if is_host else None)
        return None


def _front_to_back() -> list[int]:
    handles: list[int] = []

    def collect(handle: int, _: int) -> bool:
        handles.append(handle)
        return True

    user32.EnumWindows(WNDENUMPROC(collect), 0)
    return handles


def _may_be_an_overlay(handle: int) -> bool:
    """See-through, and no window in its own right: that has a title bar, or can at least be minimised."""
    is_see_through = user32.GetWindowLongW(handle, GWL_EXSTYLE) & SEE_THROUGH
    return bool(
        is_see_through and not user32.GetWindowLongW(handle, GWL_STYLE) & (WS_DLGFRAME | WS_MINIMIZEBOX)
    )


def _is_click_through(handle: int) -> bool:
    return bool(user32.GetWindowLongW(handle, GWL_EXSTYLE) & CLICK_THROUGH == CLICK_THROUGH)


def _is_application(handle: int) -> bool:
    """Whether the user would call it a window: not the wallpaper, an overlay or a floating tool bar."""
    if not user32.IsWindowVisible(handle) or _is_cloaked(handle):
        return False
    if handle in (user32.GetDesktopWindow(), user32.GetShellWindow()):
        return False
    style = user32.GetWindowLongW(handle, GWL_EXSTYLE)
    is_tool = style & WS_EX_TOOLWINDOW and not style & WS_EX_APPWINDOW
    return not is_tool and not _is_click_through(handle)


def _is_cloaked(handle: int) -> bool:
    """Windows on another virtual desktop, and suspended Store apps, are "visible" but not drawn."""
    cloaked = DWORD()
    dwmapi.DwmGetWindowAttribute(handle, DWMWA_CLOAKED, byref(cloaked), sizeof(cloaked))
    return bool(cloaked.value)


def _describe(handle: int) -> Window:
    title, class_name = (ctypes.create_unicode_buffer(TEXT_CHARACTERS) for _ in range(2))
    user32.InternalGetWindowText(handle, title, len(title))  # GetWindowText would wait for our own panel.
    user32.GetClassNameW(handle, class_name, len(class_name))
    pid = _pid(handle)
    # A title cut in the middle of an emoji could not be printed or saved.
    whole_title = title.value.encode(errors="replace").decode()
    child = next((name for name in PLAYER_CHILDREN if user32.FindWindowExW(handle, None, name, None)), None)
    return Window(handle, whole_title, child or class_name.value, _program(pid), pid)


def _pid(handle: int) -> int:
    pid = DWORD()
    user32.GetWindowThreadProcessId(handle, byref(pid))
    return pid.value


@contextmanager
def _process(pid: int) -> Iterator[int | None]:
    process = kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
    try:
        yield process
    finally:
        if process:
            kernel32.CloseHandle(process)


def _program(pid: int) -> str:
    path = ctypes.create_unicode_buffer(TEXT_CHARACTERS)
    with _process(pid) as process:
        known = process and kernel32.QueryFullProcessImageNameW(process, 0, path, byref(DWORD(len(path))))
    return PureWindowsPath(path.value).name if known else ""


def _is_elevated(pid: int) -> bool:
    token, elevated = HANDLE(), DWORD()
    with _process(pid) as process:
        if not (process and advapi32.OpenProcessToken(process, TOKEN_QUERY, byref(token))):
            # A process that we may not even ask has more rights than ours.
            return ctypes.get_last_error() == ERROR_ACCESS_DENIED
    advapi32.GetTokenInformation(token, TOKEN_ELEVATION, byref(elevated), sizeof(elevated), byref(DWORD()))
    kernel32.CloseHandle(token)
    return bool(elevated.value)
