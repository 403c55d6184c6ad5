"""What a frame, a pause and a `solve` cost, on Xvfb with the practice game."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from rich.console import Console
from rich.table import Table

import capture
import vision
from swappilot.practice import Options, PracticeWindow

from .virtual_screen import VirtualScreen

_SWAPPILOT = (sys.executable, "-m", "swappilot")
_SMALL_CELL_PX, _LARGE_CELL_PX = 64, 203  # 448 px, and ten times its pixels.
_FRAMES, _PLAY_S, _PAUSE_S, _SOLVES = 600, 8, 8, 9


def frame_ms(screen: VirtualScreen, cell_px: int) -> float:
    """The median time to grab and read, while another process plays: a still board would be cheaper."""
    with PracticeWindow(Options(), cell_px=cell_px, position=(20, 40), env=screen.env) as game:
        box = capture.Rect(*game.state().board_box)
        with capture.Screen() as camera:
            palette = vision.learn_palette(camera.grab(box), vision.Grid(0, 0, box.width, box.height, 7, 7))
            watcher, times_s = vision.Watcher(palette, 7, 7), []
            player = _start_playing(screen, game)
            for _ in range(_FRAMES):
                began = time.perf_counter()
                watcher.watch(camera.grab(box), began)
                times_s.append(time.perf_counter() - began)
                time.sleep(1 / 60)
        player.terminate()
        player.wait()
    return 1000 * statistics.median(times_s)


def paused_cost(screen: VirtualScreen) -> tuple[float, float]:
    """A paused player's share of a core, and the most memory that it has held, in MB."""
    with PracticeWindow(Options(), env=screen.env) as game:
        player = psutil.Process(_start_playing(screen, game).pid)
        time.sleep(_PLAY_S)
        screen.xdotool("key", "F8")
        time.sleep(1)
        percent = player.cpu_percent(_PAUSE_S)
        status = Path(f"/proc/{player.pid}/status").read_text()
    return percent, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def command_s(*command: str) -> float:
    times_s = []
    for _ in range(_SOLVES):
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times_s.append(time.perf_counter() - began)
    return statistics.median(times_s)


def _start_playing(screen: VirtualScreen, game: PracticeWindow) -> subprocess.Popen[str]:
    player = screen.start(*_SWAPPILOT, "play", "--now", "--window", game.title, stdout=subprocess.DEVNULL)
    while not game.tally().swaps:
        if player.poll() is not None:
            sys.exit("The player stopped before its first swap.")
        time.sleep(0.2)
    return player


def main() -> None:
    with VirtualScreen((1920, 2000)) as screen, tempfile.TemporaryDirectory() as home:
        screen.env["SWAPPILOT_HOME"] = home
        os.environ.update(screen.env)
        small_ms, large_ms = frame_ms(screen, _SMALL_CELL_PX), frame_ms(screen, _LARGE_CELL_PX)
        percent, memory_mb = paused_cost(screen)
    solve_s = command_s(
        *_SWAPPILOT, "solve", str(Path(__file__).parents[1] / "fixtures/boards/reference.txt")
    )
    numpy_s = command_s(sys.executable, "-c", "import numpy")
    table = Table("cost", "measured", "beside")
    table.add_row("grab and read, 448 px", f"{small_ms:.2f} ms", "")
    table.add_row("grab and read, 1421 px", f"{large_ms:.2f} ms", f"{large_ms / small_ms:.1f}x the above")
    table.add_row("paused", f"{percent:.1f}% of a core", "")
    table.add_row("peak memory, calibrating and playing", f"{memory_mb:.0f} MB", "")
    table.add_row("solve, a text board", f"{solve_s:.2f} s", f"{solve_s / numpy_s:.1f}x `import numpy`")
    Console().print(table)


if __name__ == "__main__":
    main()
