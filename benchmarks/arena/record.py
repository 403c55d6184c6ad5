"""Records games for `benchmarks.arena.score`. The swaps come from the true board, not from vision."""

import argparse
import itertools
import random
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import cv2
import mss
import numpy as np

from benchmarks.arena.games import GAMES, parse_entry
from benchmarks.arena.recordings import CACHE, INDEX_FILE, Recording, Truth
from benchmarks.arena.runs import fps_of
from benchmarks.arena.told import ToldGame
from benchmarks.arena.tools import harness
from solver import Cell, Swap, legal_swaps

_FRAME_S, _JPEG_QUALITY = 1 / 30, 95
# The first outlasts the player's patience with a swap. The second lets a game show its hint.
_PAUSE_S, _LONG_PAUSE_S = 1.3, 7.0
_LONG_PAUSE_EVERY, _BAD_SWAP_EVERY = 7, 4


class _Session:
    def __init__(self, entry: str, desktop: Any, folder: Path) -> None:
        self._game, self._desktop, self._folder = ToldGame(entry, desktop), desktop, folder
        self._recording, self._has_ended = Recording(entry=entry), threading.Event()

    def record(self, swaps: int) -> Recording:
        if not (truth := self._game.next_rest(_PAUSE_S)):
            raise SystemExit(f"The board of {self._recording.entry} never came to rest.")
        self._grid = truth.grid
        camera = threading.Thread(target=self._take_frames)
        camera.start()
        try:
            for number in range(1, swaps + 1):
                truth = self._game.next_rest(_PAUSE_S if number % _LONG_PAUSE_EVERY else _LONG_PAUSE_S)
                if not truth or not (choices := _swaps_of(truth, make_a_line=number % _BAD_SWAP_EVERY > 0)):
                    break
                self._grid = truth.grid
                self._make(random.choice(choices))
            else:
                self._game.next_rest(_PAUSE_S)
        finally:
            self._has_ended.set()
            camera.join()
        probe = self._game.running.state["probe"]
        self._recording.fps = fps_of(probe)
        self._recording.boards = [(at, truth and Truth(**truth).trimmed()) for at, truth in probe["boards"]]
        return self._recording

    def _make(self, swap: Swap) -> None:
        began_at = time.time()
        self._game.make(swap, self._grid)
        self._recording.swaps.append((began_at, time.time(), swap))

    def _take_frames(self) -> None:
        last, name = b"", ""
        with mss.MSS(display=self._desktop.env["DISPLAY"]) as screen:
            for number in itertools.count():
                now = time.time()
                shot = screen.grab(dict(zip(("left", "top", "width", "height"), self._grid.box, strict=True)))
                if shot.bgra != last:
                    last, name = shot.bgra, f"{number:05d}.jpg"
                    quality = [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY]
                    cv2.imencode(".jpg", np.asarray(shot)[..., :3], quality)[1].tofile(self._folder / name)
                self._recording.frames.append((now, name))
                if self._has_ended.wait(now + _FRAME_S - time.time()):
                    return


def _swaps_of(truth: Truth, make_a_line: bool) -> list[Swap]:
    """Those of two free pieces of different kinds."""
    board = truth.board
    lines = set(legal_swaps(board))
    free = {cell for cell in truth.places if board[cell].isalpha()} - board.layers.locked
    return [
        Swap(cell, other)
        for cell in sorted(free)
        for other in (Cell(cell.row, cell.col + 1), Cell(cell.row + 1, cell.col))
        if other in free and board[cell] != board[other] and (Swap(cell, other) in lines) == make_a_line
    ]


def main() -> None:
    known = [game.name for game in GAMES.values() if game.truth.exists() and not game.is_set_aside]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena.record", description=__doc__)
    parser.add_argument("entries", nargs="*", metavar="GAME[:LEVEL]", default=known, help=", ".join(known))
    parser.add_argument("--swaps", type=int, default=16, help="at most, in each")
    parser.add_argument("--cache", type=Path, default=CACHE, metavar="DIR", help="default: %(default)s")
    arguments = parser.parse_args()
    if others := [entry for entry in arguments.entries if parse_entry(entry)[0].name not in known]:
        parser.error(
            f"{others[0]} is set aside, or does not tell its true board. Choose from: {', '.join(known)}"
        )
    arguments.cache.mkdir(parents=True, exist_ok=True)
    for entry in arguments.entries:
        with harness().Desktop() as desktop:
            folder = Path(tempfile.mkdtemp(prefix=entry.replace(":", "-") + "-", dir=arguments.cache))
            recording = _Session(entry, desktop, folder).record(arguments.swaps)
        (folder / INDEX_FILE).write_text(recording.model_dump_json(), "utf-8")
        print(
            f"{entry}: {len(recording.swaps)} swaps and {len(recording.frames)} frames in {folder}",
            flush=True,
        )


if __name__ == "__main__":
    main()
