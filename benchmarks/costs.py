"""What a frame, a pause and a `solve` cost, on Xvfb with the practice game."""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
from rich.console import Console
from rich.table import Table

import capture
import vision
from fixtures.faults import practice_profile
from fixtures.faulty_desktop import FaultyDesktop
from fixtures.virtual_screen import SWAPPILOT, VirtualScreen
from swappilot.devices import practice_window
from swappilot.practice import Game, Options, PracticeWindow
from swappilot.session import Controls, Plan, Session, Settings, live_session
from vision.patches import centre_lines

_SMALL_CELL_PX, _LARGE_CELL_PX = 64, 203  # 448 px, and ten times its pixels.
_LOOK_S, _FILM_S, _PLAY_S, _PAUSE_S, _SOLVES = 20, 10, 8, 8, 9


def frame_ms(screen: VirtualScreen, cell_px: int) -> dict[str, float]:
    """The time to grab and read, in the loop that is playing."""
    times_s: list[float] = []
    pictures: list[int] = []
    watch = vision.Watcher.watch
    grab, grab_began = capture.Screen.grab, [0.0]

    def timed_grab(camera: capture.Screen, rect: capture.Rect) -> vision.Image:
        grab_began[0] = time.perf_counter()
        return grab(camera, rect)

    def timed_watch(watcher: vision.Watcher, frame: vision.Image, now: float) -> vision.Reading:
        reading = watch(watcher, frame, now)
        times_s.append(time.perf_counter() - grab_began[0])
        pictures.append(hash(centre_lines(frame, 7, 7)))
        return reading

    with PracticeWindow(Options(), cell_px=cell_px, position=(20, 40), env=screen.env) as game:
        with capture.open_desktop() as desktop:
            plan = Plan(window=practice_window(desktop, game))
        with (
            mock.patch.object(capture.Screen, "grab", timed_grab),
            mock.patch.object(vision.Watcher, "watch", timed_watch),
            live_session(plan, Settings(seconds=_LOOK_S), Controls(playing=True)) as session,
        ):
            session.run()
    is_new = (before != after for before, after in itertools.pairwise(pictures))
    return {
        "median": 1000 * statistics.median(times_s),
        "mean": 1000 * statistics.mean(times_s),
        "mean on a new picture": 1000 * statistics.mean(itertools.compress(times_s[1:], is_new)),
    }


def back_to_back_ms(cell_px: int) -> float:
    """The mean time to grab and read with no pause, and so a warm cache, where every picture is new."""
    desktop, film = FaultyDesktop(Game(Options()), 1 / 60, cell_px), list[tuple[vision.Image, float]]()
    session = Session(desktop.device, Plan(), Settings(seconds=_FILM_S), Controls(playing=True))

    def keep_frame() -> None:
        if (sight := session.status.sight) and not (film and np.array_equal(sight.frame.image, film[-1][0])):
            film.append((sight.frame.image, sight.frame.at))

    for tick in range(60 * _FILM_S // 2, 60 * _FILM_S):
        desktop.at(tick / 60, keep_frame)
    session.run()
    profile, area = practice_profile(), capture.Rect(0, 0, 7 * cell_px, 7 * cell_px)
    watcher, times_s = vision.Watcher(profile.palette, *profile.size), []
    with capture.Screen() as camera:
        for frame, at in film:
            began = time.perf_counter()
            camera.grab(area)
            watcher.watch(frame, at)
            times_s.append(time.perf_counter() - began)
    return 1000 * statistics.mean(times_s[1:])  # The first makes the camera.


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
    player = screen.start_playing("--window", game.title)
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
        warm_ms = back_to_back_ms(_SMALL_CELL_PX)
        percent, memory_mb = paused_cost(screen)
    solve_s = command_s(*SWAPPILOT, "solve", str(Path(__file__).parents[1] / "fixtures/boards/reference.txt"))
    numpy_s = command_s(sys.executable, "-c", "import numpy")
    table = Table("cost", "measured", "beside")
    for average, small in small_ms.items():
        large = large_ms[average]
        table.add_row(f"grab and read, 448 px, {average}", f"{small:.2f} ms", "")
        table.add_row(
            f"grab and read, 1421 px, {average}", f"{large:.2f} ms", f"{large / small:.1f}x the above"
        )
    table.add_row("grab and read, 448 px, back to back, each picture new", f"{warm_ms:.2f} ms", "")
    table.add_row("paused", f"{percent:.1f}% of a core", "")
    table.add_row("peak memory, calibrating and playing", f"{memory_mb:.0f} MB", "")
    table.add_row("solve, a text board", f"{solve_s:.2f} s", f"{solve_s / numpy_s:.1f}x `import numpy`")
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
