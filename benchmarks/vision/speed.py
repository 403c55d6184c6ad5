"""What finding and reading cost, in processor time on one thread."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

import cv2
import numpy as np

from fixtures.desktops import cluttered_desktop, paste
from fixtures.made_up import MadeUpGame, Pose, plain_game
from vision import Image, Palette, Watcher, find_board, learn_palette, tiantian_palette


def _median_s(calls: Sequence[Callable[[], object]], repeats: int = 1) -> float:
    times = []
    for call in calls:
        start = time.process_time()
        for _ in range(repeats):
            call()
        times.append((time.process_time() - start) / repeats)
    return statistics.median(times)


def _watch_s(palette: Palette, frames: Sequence[Image], side_px: int) -> float:
    """A frame's cost, as BGRA, when every frame differs from the one before."""
    sized = [cv2.cvtColor(cv2.resize(frame, (side_px, side_px)), cv2.COLOR_BGR2BGRA) for frame in frames]
    watcher, ticks = Watcher(palette, 7, 7), iter(range(10**6))

    def watch() -> None:
        tick = next(ticks)
        watcher.watch(np.asarray(sized[tick % len(sized)], np.uint8), tick / 100)

    return _median_s([watch] * 5, 60)


def _falling(game: MadeUpGame, cells: Sequence[str]) -> list[Image]:
    poses = ({(row, col): Pose(dy=-step / 6) for row in range(5) for col in range(4)} for step in range(6))
    return [game.grid.crop(game.draw(cells, each)) for each in poses]


def timings(sprites: MadeUpGame) -> Iterator[tuple[str, str, str]]:
    """Each measure's name, value and aim."""
    random, game = Random(0), plain_game("shaded", 7, 7, 7)
    cells = game.deal(random)
    image = game.draw(cells)
    for width, height, aim in ((640, 720, ""), (1920, 1080, "1.5 s"), (3840, 2160, "4 s")):
        desktops = [cluttered_desktop(random, width, height) for _ in range(3)]
        for desktop in desktops:
            paste(random, desktop, image, game.grid, 1.3)
        seconds = _median_s([partial(find_board, desktop) for desktop in desktops])
        yield f"Find the board at {width}x{height}", f"{seconds:.2f} s", aim
    palette = learn_palette(image, game.grid)
    falling = _falling(game, cells)
    small = _watch_s(palette, falling, 450)
    yield "Watch a 450 px board, 20 pieces falling", f"{small * 1000:.2f} ms", "1.5 ms"
    yield "The same at ten times the pixels", f"{_watch_s(palette, falling, 1423) / small:.1f}x that", "5x"
    yield "Watch it at rest", f"{_watch_s(palette, falling[:1], 450) * 1000:.2f} ms", ""
    deals = [sprites.deal(random) for _ in range(4)]
    learned = learn_palette(sprites.draw(deals[0]), sprites.grid)
    changing = [sprites.grid.crop(sprites.draw(deal)) for deal in deals]
    for name, frames in (
        ("20 pieces falling", _falling(sprites, deals[0])),
        ("every cell changing", changing),
    ):
        ratios = (
            _watch_s(tiantian_palette(), frames, 450) / _watch_s(learned, frames, 450) for _ in range(5)
        )
        yield f"76 looks over 7 learned ones, {name}", f"{statistics.median(ratios):.2f}x", "1.5x"
