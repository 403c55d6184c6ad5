"""Which game is being played, and what has been learned of it."""

import math
import statistics
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from capture import Frame
from solver import Board, Cell
from swappilot.calibration import BoardSearch, Found, calibrate, find, find_near, is_captioned, recognise
from swappilot.devices import Sight
from swappilot.errors import SwappilotError
from swappilot.profiles import Keeper, Profile, Table
from swappilot.session.controls import Plan
from swappilot.session.probation import Probation
from swappilot.session.status import Notice, Progress
from vision import Grid, Palette, Reading, Watcher

# A board of the old one's size, darker than this share of it, is the old one dimmed and not a new game.
_DIMMED = 0.85
_LONGEST_REFUSAL_S = 5.0  # Longer than a watcher waits on a dim board.
_CAPTIONS_EVERY_S = 0.4


class _Proposal(NamedTuple):
    """A calibration that is in no file, as it may yet be of a menu."""

    found: Found
    profile: Profile


class KnownGame:
    """A new game is learned only between a start and the first swap that is taken: later it may be a menu."""

    def __init__(self, plan: Plan, progress: Progress) -> None:
        self._keeper, self._progress = plan.keeper, progress
        self._learns_new_games = plan.learns_new_games or plan.keeper.profile is None
        self.probation = Probation()
        self._proposal: _Proposal | None = None
        self._trusted: Palette | None = None  # As it was before an unproved board taught it anything.
        self._is_captioned, self._captions_due_at = False, -math.inf
        self._captions_of: Board | None = None
        self._watcher: Watcher | None = None
        self._watched: Grid | None = None
        self._refused_since = math.inf
        self.search = BoardSearch(self._find)
        self.edition = 0  # Goes up whenever the profile is replaced from outside play.

    @property
    def profile(self) -> Profile | None:
        """With the kinds that have been learned in play."""
        profile, watcher = self._proposal.profile if self._proposal else self._keeper.profile, self._watcher
        return profile.having_seen(watcher.palette) if profile and watcher else profile

    def start(self) -> None:
        self.probation.start()
        self.search = BoardSearch(self._find)

    def note_swap_taken(self) -> None:
        """On a board that has proved itself."""
        if self._proposal is None:
            return
        found, before = self._proposal.found, self._keeper.profile
        with self.warning_if_not_saved():
            calibrate(found, self._keeper)
        if (kept := self._keeper.profile) and kept is not before:
            if kept.changed(hotkeys=self._proposal.profile.hotkeys) != self._proposal.profile:
                self._take_up_profile()  # Its file was edited meanwhile.
            self._proposal = None
        if found.profile is None:
            self._progress.notify(Notice.CALIBRATED, f"{found.grid.rows}x{found.grid.cols}")

    def admits(self, sight: Sight) -> bool:
        """Whether what was just read is a board, as far as a picture can tell."""
        probation, boards = self.probation, self.probation.boards
        if not sight.reading.is_board:
            probation.note_no_board()
            return False
        was_proved = probation.is_proved
        probation.note_board(sight)
        if probation.is_proved:
            return True
        profile = self._proposal.profile if self._proposal else self._keeper.profile
        assert self._watcher and profile
        if was_proved or self._trusted is None:
            self._trusted = self._watcher.palette
        elif probation.boards != boards and self._watcher.palette is not self._trusted:
            self._watcher = _watcher_for(profile, self._trusted, sight.grid)
            return False
        return not self._shows_captions(sight, is_new=probation.boards != boards)

    def _shows_captions(self, sight: Sight, *, is_new: bool) -> bool:
        """A shop may take the very place of a board, and so be seen with no search."""
        frame, board = sight.frame, sight.reading.board
        is_stale = frame.at >= self._captions_due_at and (self._is_captioned or board != self._captions_of)
        if is_new or is_stale:
            grid = sight.grid.moved(-frame.area.left, -frame.area.top)
            self._is_captioned = is_captioned(frame.image, grid, board)
            self._captions_due_at, self._captions_of = frame.at + _CAPTIONS_EVERY_S, board
        return self._is_captioned

    def note_match(self, cells: frozenset[Cell]) -> None:
        if self._watcher:
            self._watcher.note_match(cells)

    def note_targets_left(self, count: int, matches_ago: int) -> None:
        if self._watcher:
            self._watcher.note_targets_left(count, matches_ago)

    def read(self, frame: Frame, grid: Grid) -> Reading:
        """`grid` is in the window's pixels."""
        if self._watcher is None:
            profile = self.profile
            assert profile is not None  # There is no grid without a profile.
            palette = profile.palette_with_pieces(
                profile.doubted_blockers
            )  # The player puts them to the test.
            self._watcher = _watcher_for(profile, palette, grid)
        elif self._watched != grid:
            self._watcher = self._watcher.on_another_grid(grid.rows, grid.cols)
        self._watched = grid
        letters = self._watcher.palette.letters
        reading = self._watcher.watch(frame.image, frame.at)
        if reading.is_board or self._watcher.shows_the_played_board:
            self._refused_since = math.inf
        if self._watcher.palette.letters > letters:
            self._progress.notify(Notice.LEARNED_KIND, str(len(self._watcher.palette.letters)))
        return reading

    def board_in(self, frame: Frame, last: Grid | None) -> Grid | None:
        """Where to play in a frame of the whole window, if not at the `last` place."""
        if last and self.profile:
            if self._watcher and self._watched == last and self._watcher.shows_the_played_board:
                return None
            here = Found(frame, last, self.profile.palette)
            self._doubt_the_watcher(here)
            if here.fit and not self._proposal:
                return self.whole_level(frame, last)
        at_rest, latest = self.search.step(frame), self.search.latest
        if at_rest and (at_rest.profile is None or at_rest.profile != self.profile):
            self._propose(at_rest)
        elif not (latest and latest.profile and latest.profile == self.profile):
            return None
        elif not at_rest and latest.profile.size != (latest.grid.rows, latest.grid.cols):
            return None  # Pieces in flight may hide a part of it.
        self.search = BoardSearch(self._find)
        return latest.grid if latest else None

    def whole_level(self, frame: Frame, last: Grid) -> Grid | None:
        """The grid of a level that shows at the `last` place, if that is not its own."""
        assert self.profile is not None
        here = Found(frame, last, self.profile.palette)
        whole = find_near(here)
        if whole is None or not whole.fit or whole.pieces < here.pieces:
            return None
        is_same_size = (whole.grid.rows, whole.grid.cols) == (last.rows, last.cols)
        return None if is_same_size and whole.pieces <= 1.1 * here.pieces else whole.grid

    def save(self, is_piece: Mapping[str, bool], **tables: Table | None) -> None:
        """What play has learned. `is_piece` goes by kinds' letters."""
        if self._proposal is None and (seen := self.profile):
            if self._keeper.profile and self._trusted and not self.probation.is_proved:
                seen = self._keeper.profile.having_seen(self._trusted)
            learned = seen.having_proved(is_piece)
            learned = learned.having_learned(**{name: table for name, table in tables.items() if table})
            if len(learned.kinds) < len(seen.kinds):
                self._take_up_profile()
            self.keep(learned)

    def keep(self, profile: Profile) -> None:
        """Also takes up the user's edits to the profile's file."""
        with self.warning_if_not_saved():
            if self._keeper.keep(profile).changed(buttons=()) != profile.changed(buttons=()):
                self._take_up_profile()

    def _find(self, frame: Frame) -> Found | None:
        profile, has_a_game = self.profile, self.probation.has_a_game
        kept = self._keeper.profile if self._proposal else profile
        own = find(frame, kept) if kept else None
        if own and own.fit and (own.is_sure or has_a_game or not self._keeper.is_automatic):
            return own
        found = recognise(frame, self._keeper) if self._keeper.is_automatic else None
        if found is None or found.profile:
            return found
        may_be_new = self._learns_new_games and not has_a_game
        return found if may_be_new and not (profile and _is_dimmed(profile, found)) else None

    def _doubt_the_watcher(self, here: Found) -> None:
        """What it remembers can be wrong, and must not keep it from a plain board for good."""
        self._refused_since = min(self._refused_since, here.frame.at) if here.is_sure else math.inf
        if here.frame.at - self._refused_since > _LONGEST_REFUSAL_S:
            self._watched, self._refused_since = None, math.inf

    def _propose(self, found: Found) -> None:
        calibrate(found, in_memory := Keeper(found.profile))
        assert in_memory.profile is not None
        self._proposal = _Proposal(found, in_memory.profile)
        self._take_up_profile()

    def _take_up_profile(self) -> None:
        self._watcher, self._trusted, self.edition = None, None, self.edition + 1

    @contextmanager
    def warning_if_not_saved(self) -> Iterator[None]:
        try:
            yield
        except (SwappilotError, OSError) as error:
            self._progress.notify(Notice.NOT_SAVED, str(error))


def _watcher_for(profile: Profile, palette: Palette, grid: Grid) -> Watcher:
    return Watcher(palette, grid.rows, grid.cols, learns_targets="ground.targets" not in profile.chosen)


def _is_dimmed(profile: Profile, found: Found) -> bool:
    def brightness(palette: Palette) -> float:
        return statistics.median(max(kind.colour) for kind in palette.kinds)

    is_alike = profile.size == (found.grid.rows, found.grid.cols)
    return is_alike and brightness(found.palette) < _DIMMED * brightness(profile.palette)
