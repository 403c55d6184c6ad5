"""Scores vision against the recordings of `benchmarks.arena.record`, with no game and no screen."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from actuator import Gesture, Style
from benchmarks.arena import recordings
from benchmarks.arena.recordings import BLOCKER, NO_KIND, NOTHING, Recording, Truth
from benchmarks.arena.runs import LEAST_FPS
from fixtures.scoring import letter_map
from solver import HOLE, SPECIAL, UNKNOWN, Cell
from swappilot.player import Attempt, Verdict
from swappilot.player.pending import Pending
from vision import Reading, Watcher, learn_palette, load_image

# By then the screen has caught up with the game's state, and a piece has done bouncing.
_RESTED_S = 0.4
_MOVES_TO_LEARN = 5
_MEASURES = ("ground", "content", "lock", "all three", "taken", "refused")

Readings = Sequence[tuple[float, Reading]]
Tally = Counter[tuple[str, bool]]


def watch(folder: Path, recording: Recording) -> tuple[Readings, list[Attempt]]:
    """As in play, but on the true lattice. The kinds are learned from the first frame."""
    first_at, shown = recording.frames[0]
    truth, frame = recording.rest_at(first_at)[1], load_image(folder / shown)
    assert truth, "a recording begins at rest"
    grid = replace(truth.grid, left=0, top=0)
    watcher = Watcher(learn_palette(frame, grid), grid.rows, grid.cols)
    readings, attempts, pending = list[tuple[float, Reading]](), list[Attempt](), Pending()
    for now, name in recording.frames:
        for began, ended, swap in recording.swaps[len(attempts) :]:
            if readings and began <= now:
                before, gesture = readings[-1][1].board, Gesture(Style.DRAG, ended - began)
                attempts.append(Attempt(swap, before, gesture, 0, 0, is_a_probe=False, ordered_at=began))
                pending.attempts.append(attempts[-1])
        if name != shown:
            shown, frame = name, load_image(folder / name)
        reading = watcher.watch(frame, now - first_at)
        readings.append((now, reading))
        if attempts and now >= (ended := recording.swaps[len(attempts) - 1][1]):
            attempts[-1].sent_at = ended
        is_settled = not (reading.moving or reading.gaps)
        for attempt, _ in pending.judge(reading.board, now, is_settled, True) if reading.is_board else ():
            if attempt.verdict is Verdict.CONFIRMED:
                watcher.note_match(attempt.line)
    return readings, attempts


def at_rest(recording: Recording, readings: Readings) -> Iterator[tuple[Reading, Truth]]:
    """After the first few moves, and not between a gesture and the game's answer."""
    taken = [ended for index, (_, ended, _) in enumerate(recording.swaps) if recording.was_taken(index)]
    for now, reading in readings if len(taken) >= _MOVES_TO_LEARN else ():
        since, truth = recording.rest_at(now)
        is_pressed = any(began <= now < ended + _RESTED_S for began, ended, _ in recording.swaps)
        if truth and now >= max(since, taken[_MOVES_TO_LEARN - 1]) + _RESTED_S and not is_pressed:
            yield reading, truth


def score_cells(rests: Sequence[tuple[Reading, Truth]]) -> Tally:
    """A cell counts once in each frame. On a frame that is not taken for a board, all are wrong."""
    read = [row for reading, _ in rests for row in reading.board.cells]
    letters, tally = letter_map(read, [row for _, truth in rests for row in truth.board.cells]), Tally()
    for reading, truth in rests:
        kinds = truth.board
        for cell in truth.places:
            layers = _layers_right(reading, truth, cell, letters.get(reading.board[cell]) == kinds[cell])
            layers["all three"] = all(layers.values())
            tally.update((name, is_right and reading.is_board) for name, is_right in layers.items())
    return tally


def _layers_right(reading: Reading, truth: Truth, cell: Cell, is_its_kind: bool) -> dict[str, bool]:
    """Only those that the game knows."""
    board, true = reading.board, truth[cell]
    is_no_cell = board.label(cell) == HOLE
    if true is None:
        return {"ground": is_no_cell}
    is_thing = board.label(cell) in (UNKNOWN, SPECIAL) or cell in board.specials or cell in reading.emblems
    contents = {
        BLOCKER: board.label(cell) == BLOCKER,
        NOTHING: board.label(cell) == NOTHING,
        NO_KIND: is_thing,
    }
    layers = {
        "ground": not is_no_cell and (cell in board.layers.targets) == true.is_target,
        "content": contents.get(str(true.holds), is_its_kind),
    }
    return layers | (
        {} if true.is_locked is None else {"lock": (cell in board.layers.locked) == true.is_locked}
    )


def score_swaps(recording: Recording, attempts: Sequence[Attempt]) -> Tally:
    """The player's verdicts on the swaps that the game took, and on those that it refused."""
    tally = Tally()
    for index, attempt in enumerate(attempts):
        if was_taken := recording.was_taken(index):
            tally["taken", attempt.verdict is Verdict.CONFIRMED] += 1
        elif was_taken is not None:
            tally["refused", attempt.verdict in (Verdict.REJECTED, Verdict.IGNORED)] += 1
    return tally


def _shares(tally: Tally) -> Iterator[str]:
    for name in _MEASURES:
        right, count = tally[name, True], tally[name, True] + tally[name, False]
        yield (
            ""
            if not count
            else f"{right}/{count}"
            if name in ("taken", "refused")
            else f"{right / count:.1%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena.score", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all that are recorded")
    parser.add_argument("--cache", type=Path, default=recordings.CACHE, metavar="DIR")
    arguments = parser.parse_args()
    indexes = sorted(arguments.cache.glob(f"*/{recordings.INDEX_FILE}"))
    folders = [it.parent for it in indexes if it.parent.name.startswith(tuple(arguments.games) or "")]
    if not folders:
        sys.exit(f"{arguments.cache} has no such recording. Make one: python -m benchmarks.arena.record")
    table, total = Table("recording", "fps", *_MEASURES, box=box.SIMPLE_HEAD), Tally()
    table.caption = (
        f"Cells right at rest after the fifth move, and verdicts on swaps. BUSY: under {LEAST_FPS} fps."
    )
    for folder in folders:
        recording = recordings.load(folder)
        readings, attempts = watch(folder, recording)
        tally = score_cells(list(at_rest(recording, readings))) + score_swaps(recording, attempts)
        table.add_row(
            recording.entry, f"{recording.fps}" + " BUSY" * (recording.fps < LEAST_FPS), *_shares(tally)
        )
        if recording.fps >= LEAST_FPS:
            total += tally
    table.add_row("all but BUSY", "", *_shares(total))
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
