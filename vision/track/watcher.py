"""Reading a board in play, frame after frame."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver import MAX_KINDS, Board, Cell
from vision.images import Image
from vision.kinds import Cast, Palette, layers_of, matcher_for, under, with_kind
from vision.patches import Flags, Floats, Indices, centre_lines, floats
from vision.read import (
    STILL_S,
    Level,
    Reader,
    Reading,
    Survey,
    beside_the_board,
    board_of,
    cells_of,
    covered_cells,
    first_survey,
    has_lost_an_edge,
    is_another_screen,
    is_dialog,
)
from vision.track.casting import Casting
from vision.track.dimming import Dimming
from vision.track.grounds import Grounds
from vision.track.marks import marked_pieces, misnamed_pieces, pieces_with_emblems
from vision.track.motion import Motion, jumped
from vision.track.occluders import Occluders
from vision.track.outskirts import Outskirts
from vision.track.shake import Shake
from vision.track.succession import Succession
from vision.track.unknowns import Unknowns
from vision.track.wear import Wear

_STUDY_AFTER_S, _STUDY_EVERY_S, _RESTLESS_S = 0.12, 0.2, 1.2
_LASTING_S = 0.45  # Longer than a game pauses between a clear and its fall.
_MARKS_EVERY_S = 0.06  # A selection stays for far longer, and finding it costs a tenth of a frame's work.
_SLIDING = 0.85  # Of the cells. No cascade moves so many at once.
_SAME_FRAME_S = 0.02  # A game's frame is often seen twice. For longer than this, its standing still is news.


class _LastFrame(NamedTuple):
    since: float
    lines: bytes
    reading: Reading


class Watcher:
    """Reads successive frames of one board. `palette` is a new object whenever something has been learned."""

    def __init__(self, palette: Palette, rows: int, cols: int, *, learns_targets: bool = True) -> None:
        self.palette, self._learns_targets = palette, learns_targets
        self._shape = rows, cols
        self._unknowns, self._dimming, self._shake = Unknowns(), Dimming(), Shake()
        self._casting = Casting()
        self._grounds: Grounds | None = None
        self._last: _LastFrame | None = None
        self._board: tuple[bytes, Board] | None = None
        self._marked: frozenset[Cell] = frozenset()
        self._dealt_at = self._marked_at = self._studied_at = -math.inf
        self._succession = Succession(rows, cols)
        self._begin_level()

    def watch(self, frame: Image, now: float) -> Reading:
        """Read a frame that is exactly the board's pixels, at any size, taken at `now` seconds."""
        lines, last = centre_lines(frame, *self._shape), self._last
        since = last.since if last and lines == last.lines else None
        if last and since is not None and now - since < _SAME_FRAME_S:
            return replace(last.reading, moving=frozenset())
        reading = self._read(frame, now)
        self._last = _LastFrame(now if since is None else since, lines, reading)
        return reading

    @property
    def shows_the_played_board(self) -> bool:
        """Whether the last frame had its pieces still. A dialog over those is not a new level's shape."""
        return self._succession.is_as_played

    def note_match(self, cells: Iterable[Cell]) -> None:
        """The game has just cleared these, so a target under them must change."""
        cells = [cell for cell in cells if cell.row < self._shape[0] and cell.col < self._shape[1]]
        self._wear.note_match(cells)
        if self._motion and self._grounds:
            self._grounds.note_match(cells)

    def on_another_grid(self, rows: int, cols: int) -> "Watcher":
        """For the same game's board, found again. An unknown thing keeps its number."""
        watcher = Watcher(self.palette, rows, cols, learns_targets=self._learns_targets)
        watcher._unknowns, watcher._grounds = self._unknowns, self._grounds
        self._unknowns.forget_places()
        return watcher

    def _begin_level(self) -> None:
        looks = under(self.palette, self._casting.cast)
        self._reader, self._level = Reader(looks, *self._shape), Level(looks, *self._shape)
        self._motion: Motion | None = None
        self._occluders, self._wear = Occluders(matcher_for(self.palette).has_tiles), Wear(*self._shape)
        self._covered, self._has_held, self._misnamed, self._emblems = np.zeros((4, *self._shape), bool)
        self._has_jumped, self._outskirts = False, Outskirts(*self._shape)

    def _read(self, frame: Image, now: float) -> Reading:
        is_first = self._motion is None
        survey, motion = self._follow(frame, now)
        if self._casting.has_changed(survey, self.palette, now):
            self._begin_level()
            is_first, (survey, motion) = True, self._follow(frame, now)
        still_s = floats(now - motion.changed_at)
        has_jumped = jumped(motion.kinds_before, survey.kinds)
        self._has_jumped = is_off = (self._has_jumped or has_jumped) and has_lost_an_edge(survey)
        covered = self._covered_cells(survey, still_s, motion.sudden)
        is_board = not (is_off or is_dialog(survey, self._covered) or is_another_screen(survey, still_s))
        is_board &= not self._dimming.hides(survey.light, bool(covered), now)
        if has_jumped or np.count_nonzero(motion.moving) > _SLIDING * motion.moving.size:
            self._outskirts = Outskirts(*self._shape)
        if is_board:
            self._outskirts.follow(survey, still_s)
        whole, survey = survey, self._outskirts.without_them(survey)
        if self._succession.has_moved_on(whole, still_s, now, self._studied_at, is_board=is_board):
            self._begin_level()

        if is_first or not is_board or np.count_nonzero(motion.moving) > 0.6 * motion.moving.size:
            self._dealt_at = now
        self._has_held |= survey.pieces
        astray = beside_the_board(survey, self._has_held, still_s)
        if now - self._marked_at >= _MARKS_EVERY_S:
            marked, self._marked_at = marked_pieces(survey), now
            self._marked, self._misnamed = cells_of(marked), misnamed_pieces(survey, marked, still_s)
            # One that has its kind only from its twins may yet have none, and be set off by a swap.
            is_dressed = survey.pieces & (survey.symbols < 0) & self._level.specials
            self._emblems = pieces_with_emblems(survey) | is_dressed
        kinds, looks = np.where(motion.morphing | astray | self._misnamed, -1, survey.kinds), {}
        if is_board:
            looks = self._unknowns.follow(survey, self._emblems, motion, now, self._dealt_at)
            self._learn(survey, now)
        else:
            self._unknowns.forget_places()
        unknowns = {cell: look for cell, look in looks.items() if not (astray[cell] or survey.pieces[cell])}
        emblems = {cell: look for cell, look in looks.items() if not astray[cell] and survey.pieces[cell]}
        moving = cells_of(motion.moving & ~survey.holes).difference(unknowns)
        board = self._board_of(survey, kinds, survey.gaps & ((still_s >= _LASTING_S) | is_first))
        gaps, fallen, is_dim = cells_of(survey.gaps), self._unknowns.fallen, self._dimming.is_dim
        return Reading(
            board, is_board, moving, gaps, unknowns, fallen, self._marked, covered, is_dim, emblems
        )

    def _follow(self, frame: Image, now: float) -> tuple[Survey, Motion]:
        level, motion = self._level, self._motion
        if motion is None or self._grounds is None:
            survey, self._studied_at = (
                self._occluders.without(first_survey(frame, self._reader, level), now),
                now,
            )
            self._motion, self._grounds = Motion(survey, now - STILL_S * 1.01), Grounds(survey, self._grounds)
            return survey, self._motion
        frame, comparison = self._shake.steadied(frame, self._reader, motion.last, now)
        quick = self._reader.survey(comparison, level.open_cells)
        survey = level.applied(quick)
        survey = self._occluders.without(replace(survey, targets=self._grounds.targets & ~survey.holes), now)
        motion.follow(survey, now)
        if now - self._studied_at >= _STUDY_EVERY_S:
            # What a hint or a sparkle keeps restless is looked at all the same, though less often.
            is_restless = (
                (now - motion.known_at >= _RESTLESS_S)
                & (now - self._studied_at >= _RESTLESS_S)
                & (survey.blockers | ~survey.holes)
            )
            is_still = now - motion.changed_at >= _STUDY_AFTER_S
            rests = is_still | is_restless
            due, unseen = level.unsettled(quick) & rests, self._grounds.unseen(survey) & rests
            if due.any() or (unseen.any() and self._last and self._last.reading.is_board):
                guess, self._studied_at = layers_of(frame, *self._shape), now
                if self._last and self._last.reading.is_board:
                    looks = under(self.palette, self._casting.cast)
                    self._grounds.observe(guess, survey, due | rests & survey.pieces, looks)
                if (again := due | level.unexplained(quick) & is_still).any():
                    level.study(guess, quick, again)
        return survey, motion

    def _board_of(self, survey: Survey, kinds: Indices, empty: Flags) -> Board:
        parts = (kinds, empty, survey.holes, survey.blockers, survey.locked, survey.targets)
        key = b"".join(part.tobytes() for part in parts)
        if self._board is None or key != self._board[0]:
            self._board = key, board_of(survey, kinds, empty, self.palette)
        return self._board[1]

    def _covered_cells(self, survey: Survey, still_s: Floats, sudden: Flags) -> frozenset[Cell]:
        if np.count_nonzero(self._covered):
            # Cover that has been seen need not keep still: a dialog may have a spinner, or slide away.
            still_s = np.maximum(still_s, floats(self._covered * 2 * STILL_S))
            sudden = sudden | self._covered
        self._covered = covered_cells(survey, still_s, sudden)
        standing = survey.unknown & ~survey.gaps & ~survey.things & (still_s >= _LASTING_S)
        return cells_of(self._covered & survey.unknown | standing)

    def _learn(self, survey: Survey, now: float) -> None:
        if self._casting.cast != Cast():
            return
        palette = self._wear.follow(survey, self.palette, now)
        palette = palette if self._learns_targets else self.palette
        if (
            len(palette.letters) < MAX_KINDS
            and survey.light.is_plain
            and (look := self._unknowns.new_kind(survey, palette, now))
        ):
            palette = with_kind(palette, [look])
        if palette is not self.palette:
            self.palette = palette
            self._reader.use(palette)
            self._level.use(palette)
