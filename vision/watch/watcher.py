"""Reading a board in play, frame after frame."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver import MAX_KINDS, Board, Cell
from vision.images import Image
from vision.kinds import Palette, with_kind
from vision.patches import Flags, Floats, centre_lines, cut_patches, floats
from vision.read import (
    DIMMEST,
    STILL_S,
    Reader,
    Reading,
    Survey,
    board_of,
    brightness_of,
    cells_of,
    covered_cells,
    has_lost_an_edge,
    is_another_screen,
)
from vision.watch.marks import marked_pieces
from vision.watch.motion import Motion, jumped
from vision.watch.strangers import Strangers

_SUDDEN_DROP = 0.86  # Of the brightness of a moment ago. Parts a veil from a night light coming on.
_ADAPTING_S = 1.0
_VEIL_S = 4.0  # A picture that stays only a little dimmer for this long is the new light.
_MARKS_EVERY_S = 0.06  # A selection stays for far longer, and finding it costs a tenth of a frame's work.
_NEW_LEVEL_S = 0.5  # A board that was away for this long may come back as another.
_SAME_FRAME_S = 0.02  # A game's frame is often seen twice. For longer than this, its standing still is news.


class _LastFrame(NamedTuple):
    since: float
    lines: bytes
    reading: Reading


class Watcher:
    """Reads successive frames of one board. `palette` is a new object whenever a kind has been learned."""

    def __init__(self, palette: Palette, rows: int, cols: int) -> None:
        self.palette = palette
        self._shape = rows, cols
        self._reader = Reader(palette, rows, cols)
        self._strangers = Strangers()
        self._motion: Motion | None = None
        self._covered = np.zeros(self._shape, bool)
        self._last: _LastFrame | None = None
        self._board: tuple[bytes, Board] | None = None
        self._has_jumped = False
        self._usual_brightness = 0.0
        self._marked: frozenset[Cell] = frozenset()
        self._lit_at = self._board_at = self._dealt_at = self._marked_at = -math.inf

    def watch(self, frame: Image, now: float) -> Reading:
        """Read a frame that is exactly the board's pixels, at any size, taken at `now` seconds."""
        lines, last = centre_lines(frame, *self._shape), self._last
        since = last.since if last and lines == last.lines else None
        if last and since is not None and now - since < _SAME_FRAME_S:
            return replace(last.reading, moving=frozenset())
        reading = self._read(cut_patches(frame, *self._shape), now)
        self._last = _LastFrame(now if since is None else since, lines, reading)
        return reading

    def _read(self, patches: Floats, now: float) -> Reading:
        if now - self._board_at > _NEW_LEVEL_S:
            self._reader.forget()
        survey = self._reader.survey(patches)
        is_first = self._motion is None
        motion = self._motion = self._motion or Motion(survey, now - STILL_S * 1.01)
        if not is_first:
            motion.follow(survey, now)
        still_s = floats(now - motion.changed_at)
        self._has_jumped |= jumped(motion.kinds_before, survey.kinds)
        self._has_jumped = is_off = has_lost_an_edge(survey, still_s, self._has_jumped)
        is_covered = self._is_covered(survey, still_s, motion.sudden)
        is_board = not (is_off or is_covered or is_another_screen(survey, still_s))
        is_board &= not self._is_dimmed(survey, now)

        if is_first or not is_board or np.count_nonzero(motion.moving) > 0.6 * motion.moving.size:
            self._dealt_at = now
        kinds, strangers = np.where(motion.morphing, -1, survey.kinds), {}
        if self._board is None or kinds.tobytes() != self._board[0]:
            self._board = kinds.tobytes(), board_of(kinds, self.palette)
        if is_board:
            self._board_at = now
            strangers = self._strangers.follow(survey, motion, now, self._dealt_at)
            self._learn(survey, now)
        else:
            self._strangers.forget_places()
        moving = cells_of(motion.moving).difference(strangers)
        if now - self._marked_at >= _MARKS_EVERY_S:
            self._marked, self._marked_at = cells_of(marked_pieces(survey)), now
        gaps = cells_of(survey.gaps)
        return Reading(
            self._board[1], is_board, moving, gaps, strangers, self._strangers.fallen, self._marked
        )

    def _is_covered(self, survey: Survey, still_s: Floats, sudden: Flags) -> bool:
        if np.count_nonzero(self._covered):
            # Cover that has been seen need not keep still: a dialog may have a spinner, or slide away.
            still_s = np.maximum(still_s, floats(self._covered * 2 * STILL_S))
            sudden = sudden | self._covered
        self._covered = covered_cells(survey, still_s, sudden)
        return bool(np.count_nonzero(self._covered))

    def _is_dimmed(self, survey: Survey, now: float) -> bool:
        brightness = brightness_of(survey.light)
        if brightness < DIMMEST:
            return True
        if brightness < _SUDDEN_DROP * min(self._usual_brightness, 1.05) and now - self._lit_at < _VEIL_S:
            return True
        kept = math.exp(min(self._lit_at - now, 0) / _ADAPTING_S)
        self._usual_brightness = kept * self._usual_brightness + (1 - kept) * brightness
        self._lit_at = now
        return False

    def _learn(self, survey: Survey, now: float) -> None:
        if len(self.palette.letters) < MAX_KINDS and (
            look := self._strangers.new_kind(survey, self.palette, now)
        ):
            self.palette = with_kind(self.palette, [look])
            self._reader.use(self.palette)
