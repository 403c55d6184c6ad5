"""Reading a board in play, frame after frame."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver import MAX_KINDS, UNKNOWN, Board, Cell
from vision.images import Image
from vision.kinds import SURELY_TWINS, Cast, Palette, layers_of, matcher_for, under, with_kind
from vision.patches import Flags, Floats, Indices, centre_lines, floats
from vision.read import (
    STILL_S,
    Reader,
    Reading,
    Survey,
    beside_the_board,
    board_of,
    cells_of,
    covered_cells,
    first_sight,
    grains_of,
    has_lost_an_edge,
    is_another_screen,
    is_dialog,
)
from vision.track.casting import Casting
from vision.track.cells import Cells
from vision.track.dimming import Dimming
from vision.track.grounds import Grounds
from vision.track.marks import marked_pieces, misnamed_pieces, pieces_with_emblems
from vision.track.motion import Motion, jumped
from vision.track.occluders import Occluders
from vision.track.outskirts import Outskirts
from vision.track.shake import Shake
from vision.track.succession import Succession
from vision.track.unknowns import Unknowns

_STUDY_AFTER_S, _STUDY_EVERY_S, _RESTLESS_S = 0.12, 0.2, 1.2
_CORE_RESTS_S = 0.3  # Longer than a piece lingers in mid-cascade.
_LASTING_S = 0.45  # Longer than a game pauses between a clear and its fall.
_MARKS_EVERY_S = 0.06  # A selection stays for far longer, and finding it costs a tenth of a frame's work.
_DEALING_S = 0.3  # A piece may come to rest this long after the others of its deal.
_REFILLING_S = 0.8  # From a gap until what fills it has done bouncing.
_VEILED_S = 0.8  # Longer than sparks hide a piece.
_SLIDING = 0.85  # Of the cells. No cascade moves so many at once.
_SAME_FRAME_S = 0.02  # A game's frame is often seen twice. For longer than this, its standing still is news.


class _LastFrame(NamedTuple):
    since: float
    lines: bytes
    reading: Reading


class _Level(NamedTuple):
    """What is remembered of the cells of one level."""

    motion: Motion
    cells: Cells
    grounds: Grounds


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
        self._dealt_at = self._marked_at = self._studied_at = self._restless_at = -math.inf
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
        if self._level:
            self._level.grounds.note_match(cells)
            if self._learns_targets and self._casting.cast == Cast():
                self._use(self._level.grounds.proved(self.palette))

    def note_targets_left(self, count: int, matches_ago: int) -> None:
        """What a counter said that may be of the targets."""
        if self._level:
            self._level.grounds.note_count(count, matches_ago)

    def on_another_grid(self, rows: int, cols: int) -> "Watcher":
        """For the same game's board, found again. An unknown thing keeps its number."""
        watcher = Watcher(self.palette, rows, cols, learns_targets=self._learns_targets)
        watcher._unknowns, watcher._grounds = self._unknowns, self._grounds
        self._unknowns.forget_places()
        return watcher

    def _begin_level(self) -> None:
        self._reader = Reader(under(self.palette, self._casting.cast), *self._shape)
        self._level: _Level | None = None
        self._occluders = Occluders(matcher_for(self.palette).has_tiles)
        self._covered, self._misnamed, self._emblems = np.zeros((3, *self._shape), bool)
        self._has_jumped, self._outskirts = False, Outskirts(*self._shape)

    def _read(self, frame: Image, now: float) -> Reading:
        is_first = self._level is None
        survey, level = self._follow(frame, now)
        if self._casting.has_changed(survey, self.palette, now):
            self._begin_level()
            is_first, (survey, level) = True, self._follow(frame, now)
        motion, cells, _ = level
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
        astray = beside_the_board(survey, cells.has_held_a_piece, still_s)
        if now - self._marked_at >= _MARKS_EVERY_S:
            marked, self._marked_at = marked_pieces(survey), now
            self._marked, self._misnamed = cells_of(marked), misnamed_pieces(survey, marked, still_s)
            # One that has its kind only from its twins may yet have none, and be set off by a swap.
            is_dressed = survey.pieces & (survey.symbols < 0) & cells.specials
            self._emblems = pieces_with_emblems(survey) | is_dressed
        kinds, looks = np.where(motion.morphing | astray | self._misnamed, -1, survey.kinds), {}
        # A glow hides a pale target, where it would leave a dark ground in view.
        veiled = survey.unknown & survey.targets & ~(survey.things | survey.gaps | self._covered)
        veiled &= now - motion.known_at >= _VEILED_S
        if is_board:
            dealt = ~cells.has_held_a_piece | (now - self._dealt_at < _DEALING_S)
            # All above a gap falls, often too fast for a gap of its own to show.
            dealt |= now - np.maximum.accumulate(motion.gap_at[::-1])[::-1] < _REFILLING_S
            looks = self._unknowns.follow(survey, self._emblems & survey.pieces | veiled, motion, now, dealt)
            self._learn_a_kind(survey, cells.specials, now)
        else:
            self._unknowns.forget_places()
        unknowns = {cell: look for cell, look in looks.items() if not (astray[cell] or survey.pieces[cell])}
        emblems = {cell: look for cell, look in looks.items() if not astray[cell] and survey.pieces[cell]}
        moving = cells_of(motion.moving & ~survey.holes).difference(unknowns)
        board = self._board_of(survey, kinds, survey.gaps & ((still_s >= _LASTING_S) | is_first))
        gaps, fallen, is_dim = cells_of(survey.gaps), self._unknowns.fallen, self._dimming.is_dim
        hues = {it: self.palette.kinds[cells.hues[it]].letter for it in unknowns if cells.hues[it] >= 0}
        islands = cells_of(self._outskirts.islands(whole))
        return Reading(
            board,
            is_board,
            moving,
            gaps,
            unknowns,
            fallen,
            self._marked,
            covered,
            is_dim,
            emblems,
            hues,
            cells_of(veiled).intersection(unknowns),
            cells_of(cells.glazed).intersection(unknowns),
            {
                it: self.palette.kinds[whole.kinds[it]].letter if whole.pieces[it] else UNKNOWN
                for it in islands
            },
            frozenset(it for it in islands if whole.targets[it]),
            cells_of(cells.have_changed & survey.pieces & (now - motion.arrived_at < _RESTLESS_S)),
            grains_of(survey, unknowns | emblems),
            {it: self._letters_of(cells.likeliest[it]) for it in unknowns},
        )

    def _letters_of(self, kinds: Indices) -> str:
        return "".join(self.palette.kinds[kind].letter for kind in kinds.tolist() if kind >= 0)

    def _follow(self, frame: Image, now: float) -> tuple[Survey, _Level]:
        if self._level is None:
            first, self._studied_at = first_sight(frame, self._reader), now
            survey = self._occluders.without(first.survey, now)
            self._grounds, motion = Grounds(survey, self._grounds), Motion(survey, now - STILL_S * 1.01)
            self._level = _Level(motion, Cells(first, self._reader.palette), self._grounds)
            return survey, self._level
        motion, cells, grounds = self._level
        frame, comparison = self._shake.steadied(frame, self._reader, motion.last, now)
        quick = self._reader.survey(comparison, cells.open_cells)
        survey = cells.applied(quick)
        survey = self._occluders.without(replace(survey, targets=grounds.targets & ~survey.holes), now)
        motion.follow(survey, now)
        if now - self._studied_at >= _STUDY_EVERY_S:
            self._study(frame, quick, survey, self._level, now)
        return survey, self._level

    def _study(self, frame: Image, quick: Survey, survey: Survey, level: _Level, now: float) -> None:
        """Asks the model, if any cell has come to rest changed. It has nothing to say of one in flight."""
        motion, cells, grounds = level
        # What a hint or a sparkle keeps restless is looked at all the same, though less often.
        is_their_turn = now - self._restless_at >= _RESTLESS_S
        is_restless = (now - motion.known_at >= _RESTLESS_S) & is_their_turn
        is_still = now - motion.changed_at >= _STUDY_AFTER_S
        rests = is_still | is_restless & (survey.blockers | ~survey.holes)
        is_unread = survey.unknown & ~survey.gaps | survey.locked & ~survey.pieces
        is_haloed = is_unread & (now - motion.core_changed_at >= _CORE_RESTS_S)
        if np.count_nonzero(is_haloed):
            rests |= is_haloed & cells.with_other_cores(quick)
        is_board = self._last is not None and self._last.reading.is_board
        due = cells.unobserved(quick) & rests & (~quick.pieces | survey.locked | is_board)
        if due.any() or (is_board and grounds.is_new):
            guess, self._studied_at = layers_of(frame, *self._shape), now
            self._restless_at = now if is_their_turn else self._restless_at
            if is_board:
                grounds.observe(guess, survey, due | rests & survey.pieces, self._reader.palette)
                self._unknowns.note_twins(guess.flat_twins > SURELY_TWINS, self._shape[1])
            cells.observe(guess, quick, due | is_still & ~(quick.gaps & cells.has_held_a_piece))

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

    def _learn_a_kind(self, survey: Survey, specials: Flags, now: float) -> None:
        may_learn = (
            self._casting.cast == Cast() and survey.light.is_plain and len(self.palette.letters) < MAX_KINDS
        )
        dealt_at = self._dealt_at + _DEALING_S
        if may_learn and (look := self._unknowns.new_kind(survey, specials, self.palette, now, dealt_at)):
            self._use(with_kind(self.palette, [look]))

    def _use(self, palette: Palette) -> None:
        if palette is not self.palette:
            self.palette = palette
            self._reader.use(palette)
            if self._level:
                self._level.cells.use(palette)
