"""Tracking by detection, with gravity as the motion model: what is where in one level, and since when.

With each reading, `update` finds which cells are in flight. `follow` then associates the detections of each
column that has come to rest with its tracks.
"""

import math
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import product

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Match, Move, Rules, Swap
from vision.read import Reading
from vision.track.association import associate
from vision.track.first_wave import FirstWave
from vision.track.rest import Rest
from vision.track.tracks import Detection, Origin, Track

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DEAL_ENDS_S = 0.5  # Of rest. By then all that was dealt has been recognised.
_RECOGNISED_S = 0.6  # A special is told from its kind within this of its column's coming to rest.


@dataclass
class _Column:
    tracks: list[Track] = field(default_factory=list)
    """From the top down."""
    shown: list[Detection] = field(default_factory=list)
    lowest_astir: int = -1
    """Since it last rested. The tracks below are still where they were."""
    was_cleared: bool = False
    long_matches: dict[int, Match] = field(default_factory=dict)
    """By row. An upright one has several."""
    clear_ends_at: float = -math.inf
    """Until then, what turns up may be of the last clear."""


class Tracker:
    def __init__(self, reading: Reading, now: float) -> None:
        self.rest = Rest(reading, now)
        self.clears, self.clears_beside = Counter[Cell](), Counter[Cell]()
        """In how many of this level's moves a line has gone from each cell, and from one beside it."""
        self._cleared, self._cleared_beside = set[Cell](), set[Cell]()  # In the last move.
        self._blast: frozenset[Cell] = frozenset()  # As it was foreseen, and not yet seen.
        self.kinds: dict[Cell, str] = {}
        """What last lay in each cell that has held a piece."""
        self.refilled: set[Cell] = set()
        self.arrivals = Counter[str]()
        """How often each kind has come in another's place."""
        self.has_dealt_a_thing = False
        self._columns = [_Column() for _ in range(reading.board.cols)]
        self._reading, self._now, self._is_under_way = reading, now, False
        self._board: Board | None = None
        self.first_wave = FirstWave(reading.board)
        """Of the last move."""

    @property
    def reading(self) -> Reading:
        return self._reading

    @property
    def odd_tracks(self) -> dict[Cell, Track]:
        """Those at rest."""
        return {
            track.cell: track
            for column in self._columns
            for track in column.tracks
            if track.seen.is_odd and track.cell.row > column.lowest_astir
        }

    def resume(self, reading: Reading, now: float) -> None:
        """After the board was out of sight."""
        self.rest = Rest(reading, now)
        for column in self._columns:
            column.was_cleared = True

    def update(self, reading: Reading, now: float, frame_s: float) -> None:
        self._reading, self._now = reading, now
        self.rest.update(reading, now, frame_s)
        self._is_under_way |= self.rest.quiet_s() > _DEAL_ENDS_S
        self.has_dealt_a_thing |= UNKNOWN in reading.islands.values()
        for cell in reading.gaps & self.rest.in_flight:
            self._columns[cell.col].was_cleared = True
        if reading.board != self._board:
            self._board = board = reading.board
            self._note_arrivals(board)
            self.first_wave.follow(board)
            self._count_blast()
            if lines := solver.standing_lines(board):
                self._count(lines, board)
                self._note_clear(lines, _that_count(solver.long_matches(board), solver.PLAIN_RULES))

    def note_order(self) -> None:
        self._is_under_way, self._cleared, self._cleared_beside = True, set(), set()
        self.first_wave, self._blast = FirstWave(self._reading.board), frozenset()
        for track in self.odd_tracks.values():
            track.moves += 1

    def note_taken(self, board: Board, move: Move, rules: Rules) -> bool:
        """The game has taken this move, which was made on that board. True if it makes a long match."""
        cleared, ends = solver.cleared_by(board, move, rules), solver.destinations(move)
        # A blast's reach may be misjudged, so the association is left to find what it took.
        gone = solver.cleared_by(Board(board.cells), move, rules) | cleared.intersection(move)
        self._count(gone, board)
        self._blast = cleared - gone - board.layers.locked
        self._count_blast()
        gone -= board.layers.locked if rules.locks_shield else frozenset()
        tracks = [track for col in {cell.col for cell in (*move, *gone)} for track in self._take_column(col)]
        for track in tracks:
            track.seen = track.seen._replace(cell=ends.get(track.cell, track.cell))
        for track in sorted(tracks, key=lambda each: each.cell):
            if track.cell not in gone:
                self._columns[track.cell.col].tracks.append(track)
        for cell, track in ((each.cell, each) for column in self._columns for each in column.tracks):
            if track.seen.is_odd:
                below = [Cell(row, cell.col) for row in range(cell.row + 1, board.rows)]
                track.stays += not below or not gone.isdisjoint(below)
        matches = solver.long_matches(board, move) if isinstance(move, Swap) else {}
        self._note_clear(cleared, matches := _that_count(matches, rules))
        return not gone.isdisjoint(matches)

    def follow(self, promised: Set[Cell]) -> list[Track]:
        """The odd tracks that are new, or have fallen or changed. `promised` cells await a move's verdict."""
        astir, news = set[int](), list[Track]()
        for row, col in self.rest.in_flight | promised:
            self._columns[col].lowest_astir = max(self._columns[col].lowest_astir, row)
            astir.add(col)
        for col, column in enumerate(self._columns):
            if col not in astir:
                news += self._follow_column(column, self._detections(col))
        return news

    def _take_column(self, col: int) -> list[Track]:
        column = self._columns[col]
        tracks, column.tracks, column.shown = column.tracks, [], []
        return tracks

    def _note_arrivals(self, board: Board) -> None:
        for row, col in product(range(board.rows), range(board.cols)):
            kind = board.cells[row][col]
            if kind not in (UNKNOWN, HOLE) and self.kinds.setdefault(cell := Cell(row, col), kind) != kind:
                self.kinds[cell] = kind
                self.arrivals[kind] += 1
                self.refilled.add(cell)

    def _count_blast(self) -> None:
        if seen := self._blast & self.first_wave.cells:
            self._blast -= seen
            self._count(seen, self._reading.board)

    def _count(self, cells: Set[Cell], board: Board) -> None:
        beside = {Cell(row + down, col + right) for row, col in cells for down, right in _SIDES}
        self.clears.update(cells - self._cleared - board.layers.locked)  # A lock may spare its ground.
        self.clears_beside.update(beside - self._cleared_beside)
        self._cleared, self._cleared_beside = self._cleared | cells, self._cleared_beside | beside

    def _note_clear(self, cells: Set[Cell], matches: dict[Cell, Match]) -> None:
        for cell in cells:
            column = self._columns[cell.col]
            if not column.was_cleared:
                column.was_cleared, column.long_matches = True, {}
        for cell, match in matches.items():
            self._columns[cell.col].long_matches.setdefault(cell.row, match)

    def _detections(self, col: int) -> list[Detection]:
        reading, board = self._reading, self._reading.board
        return [
            Detection(
                cell,
                UNKNOWN if kind == SPECIAL else kind,
                reading.unknowns.get(cell, reading.emblems.get(cell)),
                cell in reading.marked or cell in board.specials,
                reading.hues.get(cell, UNKNOWN),
                cell in reading.veiled,
                cell in reading.glazed,
            )
            for row, symbols in enumerate(board.cells)
            if (kind := symbols[col]) != HOLE and (cell := Cell(row, col)) not in reading.gaps
            if cell not in board.layers.empty
        ]

    def _follow_column(self, column: _Column, shown: list[Detection]) -> list[Track]:
        was_cleared, column.was_cleared, column.lowest_astir = column.was_cleared, False, -1
        if was_cleared:
            column.clear_ends_at = self._now + _RECOGNISED_S
        elif shown == column.shown:
            return []
        before, pairs = column.tracks, associate([track.seen for track in column.tracks], shown)
        column.tracks, column.shown, news = [], shown, []
        for index, seen in enumerate(shown):
            track = before[pairs[index]] if index in pairs else None
            was = track and track.seen
            column.tracks.append(track := self._continued(track, seen, column))
            if track.seen.is_odd and track.seen != was:
                news.append(track)
                self.has_dealt_a_thing |= track.origin is Origin.DEALT and track.seen.look is not None
        return news

    def _continued(self, track: Track | None, seen: Detection, column: _Column) -> Track:
        is_after_a_clear = self._now < column.clear_ends_at
        if track is None or not track.seen.is_odd:
            return self._begun(track, seen, column) if is_after_a_clear or seen.is_odd else self._plain(seen)
        was_a_piece = track.seen.look is None and track.moves > 1
        if was_a_piece and seen.look is not None and seen.kind == UNKNOWN and is_after_a_clear:
            return self._begun(None, seen, column)  # A mark that lasted so long was no special's first sign.
        has_moved = seen.cell != track.cell
        if has_moved and is_after_a_clear:
            track.has_fallen, track.stays = True, 0
        elif has_moved:  # What slides over pieces at rest is none of them.
            return self._begun(None, seen, column)
        # A mark may be missed for a moment, but then its piece has not moved.
        if not (seen.is_odd or seen.is_unread) and (has_moved or track.origin is not Origin.BORN):
            return self._plain(seen)
        track.is_hidden = not seen.is_odd
        track.seen = seen if seen.is_odd else track.seen._replace(cell=seen.cell)
        return track

    def _plain(self, seen: Detection) -> Track:
        return Track(seen, Origin.APPEARED if self._is_under_way else Origin.DEALT)

    def _begun(self, earlier: Track | None, seen: Detection, column: _Column) -> Track:
        """What is unread after a clear may prove later to be what that clear left or let in."""
        was_unread = earlier is not None and earlier.seen.is_unread
        track, is_after_a_clear = self._plain(seen), self._now < column.clear_ends_at
        above = [row for row in column.long_matches if row <= seen.cell.row and is_after_a_clear]
        if earlier and was_unread:
            track.origin, track.match, track.is_upright = earlier.origin, earlier.match, earlier.is_upright
        if track.origin is not Origin.DEALT and (seen.is_odd or seen.is_unread):
            if above or track.match:
                track.is_upright |= not track.match and not {max(above) - 1, max(above) + 1}.isdisjoint(
                    column.long_matches
                )
                track.origin, track.match = Origin.BORN, track.match or column.long_matches[max(above)]
            elif is_after_a_clear and seen.cell in self._reading.fallen:
                track.origin, track.has_fallen = Origin.FELL_IN, True
        track.odd_since = self._now
        return track


def _that_count(matches: dict[Cell, Match], rules: Rules) -> dict[Cell, Match]:
    return {cell: match for cell, match in matches.items() if rules.square or match is not Match.SQUARE}
