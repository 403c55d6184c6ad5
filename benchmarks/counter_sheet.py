"""Plays JAG or Gweled, and draws each score that is read beside its picture, to be judged by eye."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks.arena.tools import harness
from swappilot.devices import open_desktop
from swappilot.profiles import Keeper
from swappilot.screens import CounterReader, Snapshot
from vision import Grid, Image

_EVERY_S, _LONGEST_READING_S = 1.5, 30
_WIDTH_PX, _HEIGHT_PX, _COLUMNS = 120, 36, 6


def frames_of_play(level: int | None, seconds: float) -> Iterator[Image]:
    with harness().Desktop() as desktop:
        game, title = (
            (harness().Jag(desktop, level), "JAG") if level else (harness().Gweled(desktop), "Gweled")
        )
        os.environ.update(desktop.env)
        play = ["play", "--window", title, "--now", "--seconds", str(seconds)]
        with open_desktop() as device, subprocess.Popen([sys.executable, "-m", "swappilot", *play]) as player:
            window = next(each for each in device.desktop.windows() if title in each.title)
            while player.poll() is None and not game.watch():
                yield device.grab_whole(window).image
                time.sleep(_EVERY_S)
            player.terminate()


def tiles(frames: list[Image]) -> Iterator[Image]:
    """One for each new value, at the place that play found for the score."""
    profile, last = Keeper.open(None).profile, None
    if not (profile and profile.grid and profile.counters.score):
        sys.exit("play found no score")
    across, down = (
        round(share * side / 100)
        for share, side in zip(profile.counters.score, frames[0].shape[1::-1], strict=True)
    )
    place = Grid(across - _WIDTH_PX // 2, down - _HEIGHT_PX // 2, _WIDTH_PX, _HEIGHT_PX, 1, 1)
    with CounterReader() as reader:
        for frame in frames:
            reader.offer(Snapshot(frame, profile.grid, None, 0, profile.counters))
            reader.catch_up(_LONGEST_READING_S)
            if (score := reader.counts_of(0).score) not in (None, last):
                tile, last = np.pad(place.crop(frame)[..., :3], ((0, 4), (0, _WIDTH_PX), (0, 0))), score
                cv2.putText(
                    tile, str(score), (_WIDTH_PX + 6, 26), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (255, 255, 255)
                )
                yield tile


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.counter_sheet", description=__doc__)
    parser.add_argument("sheet", type=Path, help="the picture to write")
    parser.add_argument("level", type=int, nargs="?", help="of JAG; with none, Gweled")
    parser.add_argument("--seconds", type=float, default=180, help="at most")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SWAPPILOT_HOME"] = home
        drawn = list(tiles(list(frames_of_play(arguments.level, arguments.seconds))))
    print(f"{len(drawn)} values")
    drawn += [np.zeros_like(drawn[0])] * (-len(drawn) % _COLUMNS)
    rows = [np.hstack(drawn[first : first + _COLUMNS]) for first in range(0, len(drawn), _COLUMNS)]
    cv2.imwrite(str(arguments.sheet), np.vstack(rows))


if __name__ == "__main__":
    main()
