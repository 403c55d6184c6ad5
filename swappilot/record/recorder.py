"""Writes a record during play. The disk is another thread's business, so that it never holds up the hand."""

import math
import queue
import threading
from pathlib import Path
from typing import Self

import cv2

from actuator import Outcome
from capture import Desktop
from swappilot.devices import Sight
from swappilot.errors import BadInputError, SwappilotError
from swappilot.player import Attempt, Order, Verdict
from swappilot.profiles import PlayChoices, Profile, format_profile
from swappilot.record import events
from swappilot.record.events import Event
from swappilot.record.report import write_report
from vision import Grid, Image, Reading

# Frames are kept at each gesture and failure, and this often besides.
_FRAME_EVERY_S = 0.25
_FRAME_SIDE_PX, _JPEG_QUALITY = 512, 85
# Frames are dropped while this many jobs wait for a slow disk.
_MOST_WAITING = 64


class Recorder:
    """Entering it starts the record, and leaving it writes the report."""

    def __init__(self, folder: Path, desktop: Desktop) -> None:
        self._folder, self._desktop = folder, desktop
        self._jobs: queue.SimpleQueue[Event | tuple[Path, Image | str] | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_jobs, name="recorder", daemon=True)
        self._reading: Reading | None = None
        self._frames = self._frame_bytes = 0
        self._framed_at = -math.inf
        self._has_profile = self._has_ended = False

    @property
    def is_full(self) -> bool:
        return self._has_ended or self._frame_bytes >= events.MOST_FRAME_BYTES

    def __enter__(self) -> Self:
        ours = (events.EVENTS_FILE, events.PROFILE_FILE, events.REPORT_FILE, events.FRAMES_FOLDER)
        if taken := next((name for name in ours if (self._folder / name).exists()), None):
            raise BadInputError(f"{self._folder} already holds {taken}. Record into a new folder.")
        try:
            (self._folder / events.FRAMES_FOLDER).mkdir(parents=True)
            self._file = (self._folder / events.EVENTS_FILE).open("xb", buffering=0)
        except OSError as error:
            raise BadInputError(
                f"cannot record into {self._folder}: {error.strerror}. Choose another."
            ) from None
        self._write_event(events.HEADING)
        self._writer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._file.close()
        try:
            write_report(self._folder)
        except SwappilotError:  # As on a full disk. The summary of play must still be given.
            self._has_ended = True

    def begin(self, profile: Profile, choices: PlayChoices) -> None:
        """A new player starts here."""
        if not self._has_profile:
            self._jobs.put((self._folder / events.PROFILE_FILE, format_profile(profile)))
            self._has_profile = True
        self._reading = None
        title = profile.window.title if profile.window else ""
        start = {"play": choices.model_dump(mode="json"), "timing": profile.timing.model_dump(mode="json")}
        given = {"chosen": sorted(profile.chosen), "doubted_blockers": sorted(profile.doubted_blockers)}
        begin = start | {"rules": profile.rules.model_dump(mode="json")} | given
        self._jobs.put({"begin": begin, "title": title})

    def note(self, now: float, **what: Event) -> None:
        """What the counters say, or how a round ended."""
        self._jobs.put({"t": now, **what})

    def step(self, now: float, sight: Sight, order: Order | None, *, may_act: bool, is_proved: bool) -> None:
        event: Event = {"t": now}
        if sight.reading != self._reading:
            self._reading, event["reading"] = sight.reading, events.reading_to_json(sight.reading)
        if not may_act:
            event["may_act"] = False
        if not is_proved:
            event["is_proved"] = False
        if order:
            event["order"] = events.order_to_json(order)
        if order or now - self._framed_at >= _FRAME_EVERY_S:
            event |= self._keep_frame(sight, now)
        self._jobs.put(event)

    def report(self, now: float, outcome: Outcome) -> None:
        self._jobs.put({"t": now, "outcome": outcome.value})

    def result(self, now: float, sight: Sight, attempt: Attempt) -> None:
        event = {"t": now, "verdict": attempt.verdict, "ordered_at": attempt.ordered_at}
        self._jobs.put(
            event if attempt.verdict is Verdict.CONFIRMED else event | self._keep_frame(sight, now)
        )

    def _keep_frame(self, sight: Sight, now: float) -> Event:
        self._framed_at = now
        if self.is_full or self._jobs.qsize() > _MOST_WAITING or not self._is_one_window(sight.grid):
            return {}
        self._frames += 1
        self._jobs.put((events.frame_path(self._folder, self._frames), sight.frame.image))
        return {"frame": self._frames}

    def _is_one_window(self, grid: Grid) -> bool:
        """Another window that reaches over the board is the user's affair, and stays out of the record."""
        xs = (grid.left + 2, grid.left + grid.width // 2, grid.left + grid.width - 3)
        ys = (grid.top + 2, grid.top + grid.height // 2, grid.top + grid.height - 3)
        # A board that fills its window may overhang it.
        return len({self._desktop.window_at(x, y) for x in xs for y in ys} - {None}) == 1

    def _write_jobs(self) -> None:
        while (job := self._jobs.get()) is not None:
            if self._has_ended:
                continue
            try:
                if isinstance(job, dict):
                    self._write_event(job)
                else:
                    self._write_file(*job)
            except OSError:  # A full disk ends the record, not the round.
                self._has_ended = True

    def _write_event(self, event: Event) -> None:
        line = events.event_line(event)
        self._has_ended = self._file.tell() + len(line) > events.MOST_EVENT_BYTES
        if not self._has_ended:
            self._file.write(line)

    def _write_file(self, path: Path, content: Image | str) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else _jpeg(content)
        self._frame_bytes += len(data)
        if self._frame_bytes <= events.MOST_FRAME_BYTES:
            path.write_bytes(data)


def _jpeg(frame: Image) -> bytes:
    scale = min(1.0, _FRAME_SIDE_PX / max(frame.shape[:2]))
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small[..., :3], [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()
