"""Screens to run programs on, for tests and live benchmarks."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

__all__ = ["SWAPPILOT", "CurrentScreen", "VirtualScreen"]

SWAPPILOT = (sys.executable, "-m", "swappilot")
START_TIMEOUT_S = 30
STOP_TIMEOUT_S = 5
RUN_TIMEOUT_S = 180


class CurrentScreen:
    """The desktop that this process is on. Leaving it ends every program that it started."""

    def __init__(self) -> None:
        self.env = dict(os.environ)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self, *command: object, **options: Any) -> subprocess.Popen[str]:
        """Start a program. `options` are Popen's; pipes carry UTF-8 text."""
        options.setdefault("env", self.env)
        options.setdefault("stdin", subprocess.DEVNULL)
        words = [str(word) for word in command]
        process = subprocess.Popen(
            words, start_new_session=True, encoding="utf-8", errors="replace", **options
        )
        self._cleanup.callback(_stop, process)
        return process

    def start_playing(self, *arguments: object) -> subprocess.Popen[str]:
        return self.start(*SWAPPILOT, "play", "--now", *arguments, stdout=subprocess.DEVNULL)

    def run(
        self, *command: object, timeout: float = RUN_TIMEOUT_S, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """Run a program to its end, and give its status and output."""
        process = self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        stdout, stderr = process.communicate(timeout=timeout)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


class VirtualScreen(CurrentScreen):
    """A private Xvfb, with openbox unless `window_manager` is false."""

    def __init__(self, size: tuple[int, int] = (1280, 900), *, window_manager: bool = True) -> None:
        super().__init__()
        self.size = size
        self._window_manager = window_manager

    @staticmethod
    def missing_programs() -> list[str]:
        return [name for name in ("Xvfb", "openbox", "xdotool") if not shutil.which(name)]

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.callback(self._cleanup.close)
            folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
            self._start_server(folder)
            if self._window_manager:
                self._start_window_manager(folder)
            on_failure.pop_all()
        return self

    def xdotool(self, *arguments: object) -> str:
        result = self.run("xdotool", *arguments)
        return result.stdout.strip()

    def _start_server(self, folder: Path) -> None:
        width, height = self.size
        arguments = f"-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset".split()
        server = self.start("Xvfb", *arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            raise RuntimeError("Xvfb did not start")
        authority = folder / "Xauthority"
        authority.touch()
        self.env.pop("WAYLAND_DISPLAY", None)
        self.env |= {"DISPLAY": f":{number}", "XAUTHORITY": str(authority), "LC_ALL": "C.UTF-8"}

    def _start_window_manager(self, folder: Path) -> None:
        own_folders = {"XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        manager = self.start(
            "openbox", "--startup", f"touch '{folder}/ready'", env=self.env | own_folders, **quiet
        )
        deadline = time.monotonic() + START_TIMEOUT_S
        while not (folder / "ready").exists():
            if manager.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("openbox did not start")
            time.sleep(0.01)


def _stop(process: subprocess.Popen[str]) -> None:
    """End a program, and whatever it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_TIMEOUT_S)
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    for pipe in (process.stdin, process.stdout, process.stderr):
        if pipe:
            with suppress(OSError):
                pipe.close()
