"""The practice game's window in a process of its own, driven from this one."""

import contextlib
import json
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping
from typing import IO, Any, NamedTuple, Self

from swappilot.practice.flags import TITLE, Request, to_flags
from swappilot.practice.layout import Box
from swappilot.practice.options import Options
from swappilot.practice.tally import Tally

ANSWER_S = 60  # a first start from a packed program on a busy machine is slow
EXIT_S = 5

if sys.platform == "win32":
    # No console of its own, and none of ours: Ctrl+C is for the player, which then closes the game.
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


class PracticeError(Exception):
    """The practice window did not open, has gone, or refused a command."""


class WindowState(NamedTuple):
    """The truth about a practice window. Boxes are in screen pixels."""

    board_box: Box
    again_box: Box
    resting: tuple[str, ...]
    over: bool
    frames: int  # drawn so far


class PracticeWindow:
    """Entering opens the window and waits until it shows. It closes on leaving, or when this process dies."""

    def __init__(
        self,
        options: Options | None = None,
        *,
        title: str = TITLE,
        cell_px: int | None = None,
        position: tuple[int, int] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.title = title
        self._request = Request(options or Options(), title, cell_px, position, child=True)
        self._env = env
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._last_line = self._complaint = ""
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        entry = ["practice"] if getattr(sys, "frozen", False) else ["-m", "swappilot.practice"]
        self._process = subprocess.Popen(
            [sys.executable, *entry, *to_flags(self._request)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._env,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        assert self._process.stdin and self._process.stdout
        self._stdin = self._process.stdin
        self._listener = threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True)
        self._listener.start()
        try:
            self.state()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_open(self) -> bool:
        return self._process.poll() is None

    def tally(self) -> Tally:
        """The tally now, or the last one if the window has closed."""
        line = self._ask("tally") or self._last_line
        if "wasted" not in line:
            raise PracticeError("the practice game ended without giving its tally")
        return Tally.from_json(line)

    def state(self) -> WindowState:
        answer = self._command("state")
        boxes = tuple(answer["board_box"]), tuple(answer["again_box"])
        return WindowState(*boxes, tuple(answer["resting"]), answer["over"], answer["frames"])

    def send(self, command: str) -> None:
        """Carry out one of the commands in docs/practice.md, and wait until the game has done so."""
        if command == "close":
            self.close()
            return
        self._command(command)
        if command.startswith("title "):
            self.title = command.split(maxsplit=1)[1]

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._stdin.close()
        try:
            self._process.wait(EXIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._listener.join(EXIT_S)

    def _command(self, command: str) -> dict[str, Any]:
        line = self._ask(command)
        if line is None or "wasted" in (answer := dict(json.loads(line))):
            raise PracticeError(self._complaint.removeprefix("error: ") or "the practice game has closed")
        if "error" in answer:
            raise PracticeError(answer["error"])
        return answer

    def _ask(self, command: str) -> str | None:
        """The answer, or None if the game has ended."""
        if len(command.strip().splitlines()) != 1:
            raise PracticeError(f"a command is one line, but this is {command!r}")
        with self._lock:
            with contextlib.suppress(OSError, ValueError):  # closed: the listener says so below
                print(command, file=self._stdin, flush=True)
            try:
                line = self._lines.get(timeout=ANSWER_S)
            except queue.Empty:
                raise PracticeError(f"the practice game did not answer within {ANSWER_S} s") from None
            if line is None:
                self._lines.put(None)
            return line

    def _listen(self, output: IO[str]) -> None:
        with output:
            for line in output:
                if line.startswith("{"):
                    self._last_line = line
                    self._lines.put(line)
                else:
                    self._complaint = line.strip()
        self._lines.put(None)
