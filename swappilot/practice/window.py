"""The practice game as a program: its window, its frames and its standard input."""

import contextlib
import math
import os
import queue
import sys
import threading
import time
import tkinter as tk
from collections.abc import Sequence
from pathlib import Path

import cv2

import capture
from swappilot.practice.commands import obey
from swappilot.practice.flags import parse_flags
from swappilot.practice.view import View

FRAME_S = 1 / 60
_LONGEST_COMMAND, _MOST_WAITING = 10_000, 1000  # Standard input may be endless.


def main(argv: Sequence[str] | None = None) -> int:
    """Show the game until it is closed, then print its tally."""
    request = parse_flags(argv)
    capture.become_dpi_aware()
    cv2.setNumThreads(1)  # the pictures are small, and the player needs the other cores
    try:
        root = tk.Tk(className="swappilot-practice")
    except tk.TclError as error:
        print(f"error: the practice game needs a desktop to open its window on ({error})", file=sys.stderr)
        return 1
    view = View(root, request)
    root.protocol("WM_DELETE_WINDOW", root.quit)
    commands = queue.Queue[str](_MOST_WAITING)
    if sys.stdin is not None and not sys.stdin.isatty():
        threading.Thread(
            target=_read_commands, args=(_take_input(), commands, request.child), daemon=True
        ).start()
    root.wait_visibility()
    _tick(view, commands, time.perf_counter())
    with contextlib.suppress(KeyboardInterrupt):
        root.mainloop()
    root.destroy()
    view.advance()
    _say(view.game.tally.to_json())
    return 0


def _take_input() -> int:
    """Move standard input to a descriptor of our own.

    On Windows a library that looks at standard input as it loads would wait for any read that is under way.
    """
    taken = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return taken


def _read_commands(source: int, commands: queue.Queue[str], close_at_end: bool) -> None:
    unfinished = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(source, 4096):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            unfinished = unfinished[:_LONGEST_COMMAND]
            for line in filter(bytes.strip, lines):
                commands.put(line.decode(errors="replace").strip())
    if close_at_end:
        commands.put("close")


def _tick(view: View, commands: queue.Queue[str], due_s: float) -> None:
    for _ in range(commands.qsize()):
        if (line := commands.get()) == "close":
            view.root.after_idle(view.root.quit)
            return
        _say(obey(view, line))
    view.show_frame()
    now = time.perf_counter()
    due_s = max(due_s + FRAME_S, now)
    view.root.after(max(1, math.floor((due_s - now) * 1000)), _tick, view, commands, due_s)


def _say(line: str) -> None:
    if sys.stdout is not None:
        with contextlib.suppress(OSError):  # whoever was listening has gone
            os.write(sys.stdout.fileno(), f"{line}\n".encode())
