"""Buttons, hotkeys, the console and the one-player claim on Microsoft Windows."""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_int, c_ssize_t
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPARAM, LPCWSTR, LPVOID, MSG, UINT, WPARAM
from typing import Any

from .errors import InputError
from .keys import Chord

assert sys.platform == "win32"

CTRL_C_EVENT = 0
DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE = -3
DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2 = -4
ERROR_ACCESS_DENIED, ERROR_ALREADY_EXISTS = 5, 183
MOD_NOREPEAT = 0x4000
PER_MONITOR_AWARE = 2
PM_NOREMOVE = 0
SM_SWAPBUTTON = 23
SYNCHRONIZE = 0x100000
WM_QUIT, WM_HOTKEY = 0x12, 0x312

HANDLER_ROUTINE = ctypes.WINFUNCTYPE(BOOL, DWORD)


def _library(name: str, **signatures: tuple[Any, ...]) -> ctypes.WinDLL:
    """A private copy of a DLL, so that our types (result first) don't change other libraries' calls."""
    library = ctypes.WinDLL(name, use_last_error=True)
    for function_name, (result, *arguments) in signatures.items():
        if function := getattr(library, function_name, None):  # Early Windows 10 lacks some DPI calls.
            function.restype, function.argtypes = result, arguments
    return library


user32 = _library(
    "user32",
    GetAwarenessFromDpiAwarenessContext=(c_int, c_ssize_t),
    GetMessageW=(c_int, POINTER(MSG), HWND, UINT, UINT),
    GetSystemMetrics=(c_int, c_int),
    GetThreadDpiAwarenessContext=(c_ssize_t,),
    PeekMessageW=(BOOL, POINTER(MSG), HWND, UINT, UINT, UINT),
    PostThreadMessageW=(BOOL, DWORD, UINT, WPARAM, LPARAM),
    RegisterHotKey=(BOOL, HWND, c_int, UINT, UINT),
    SetProcessDpiAwarenessContext=(BOOL, c_ssize_t),
    SetThreadDpiAwarenessContext=(c_ssize_t, c_ssize_t),
    UnregisterHotKey=(BOOL, HWND, c_int),
)
kernel32 = _library(
    "kernel32",
    CloseHandle=(BOOL, HANDLE),
    CreateMutexW=(HANDLE, LPVOID, BOOL, LPCWSTR),
    OpenMutexW=(HANDLE, DWORD, BOOL, LPCWSTR),
    SetConsoleCtrlHandler=(BOOL, HANDLER_ROUTINE, BOOL),
)
shcore = _library("shcore", SetProcessDpiAwareness=(LONG, c_int))

# Windows keeps only a pointer to each, so they must outlive the call that installs them.
_console_handlers: list[object] = []


def become_dpi_aware() -> None:
    if _thread_is_dpi_aware():
        return
    set_context = getattr(user32, "SetProcessDpiAwarenessContext", None)
    if not (set_context and set_context(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2)):
        shcore.SetProcessDpiAwareness(PER_MONITOR_AWARE)
    # If a weaker call came first the process is stuck with it, but each thread may still choose.
    if not _thread_is_dpi_aware() and hasattr(user32, "SetThreadDpiAwarenessContext"):
        user32.SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE)


def _thread_is_dpi_aware() -> bool:
    get_context = getattr(user32, "GetThreadDpiAwarenessContext", None)
    return bool(
        get_context and user32.GetAwarenessFromDpiAwarenessContext(get_context()) == PER_MONITOR_AWARE
    )


def connect_pointer() -> Any:
    """Windows has no connection to make or lose."""
    become_dpi_aware()


def primary_button(_connection: Any) -> str:
    """The physical button that acts as the primary one: Windows swaps our events as it does the user's."""
    return "right" if user32.GetSystemMetrics(SM_SWAPBUTTON) else "left"


def on_console_close(callback: Callable[[], None]) -> None:
    """Call back, on another thread, just before Ctrl+Break, a closed console or a log-off ends us."""

    def handle(event: int) -> bool:
        if event != CTRL_C_EVENT:  # That one becomes KeyboardInterrupt, and unwinds in good order.
            callback()
        return False

    handler = HANDLER_ROUTINE(handle)
    _console_handlers.append(handler)
    kernel32.SetConsoleCtrlHandler(handler, True)


@contextmanager
def claim_desktop(refusal: InputError) -> Iterator[None]:
    """Hold a named mutex, which is gone with its last handle. `Local` is this log-on session."""
    mutex = kernel32.CreateMutexW(None, False, r"Local\swappilot.player")
    if not mutex:  # It exists, and belongs to a copy that runs as administrator.
        raise refusal
    try:
        if ctypes.get_last_error() == ERROR_ALREADY_EXISTS:
            raise refusal
        yield
    finally:
        kernel32.CloseHandle(mutex)


class KeyListener:
    """RegisterHotKey, which unlike a hook is heard over an administrator's window.

    Only `stop` may be called from another thread.
    """

    def __init__(self) -> None:
        self._thread_id = threading.get_native_id()
        self._chords: list[Chord] = []
        self._badges: list[int | None] = []
        user32.PeekMessageW(byref(MSG()), None, 0, 0, PM_NOREMOVE)  # Makes the queue that `stop` posts to.

    def claim(self, chord: Chord) -> bool:
        flags = chord.modifiers.win32 | MOD_NOREPEAT
        if not user32.RegisterHotKey(None, len(self._chords), flags, chord.key.win32):
            return False
        self._chords.append(chord)
        self._badges.append(kernel32.CreateMutexW(None, False, rf"Local\{chord.badge}"))
        return True

    def has_badge(self, chord: Chord) -> bool:
        if badge := kernel32.OpenMutexW(SYNCHRONIZE, False, rf"Local\{chord.badge}"):
            kernel32.CloseHandle(badge)
        return bool(badge) or ctypes.get_last_error() == ERROR_ACCESS_DENIED  # An administrator's copy.

    def presses(self) -> Iterator[Chord]:
        """Each press until `stop`."""
        message = MSG()
        while user32.GetMessageW(byref(message), None, 0, 0) > 0:
            if message.message == WM_HOTKEY and message.wParam < len(self._chords):
                yield self._chords[message.wParam]

    def stop(self) -> None:
        user32.PostThreadMessageW(self._thread_id, WM_QUIT, 0, 0)

    def close(self) -> None:
        for number in range(len(self._chords)):
            user32.UnregisterHotKey(None, number)
        for badge in filter(None, self._badges):
            kernel32.CloseHandle(badge)
