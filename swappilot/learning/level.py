"""Play proves what pictures guess: what falls is a piece, and what will not be swapped is none."""

from collections import Counter
from collections.abc import Set

from solver import HOLE, UNKNOWN, Board, Cell, Layers, Swap
from vision import Tracker

# A kind that is a piece has all but surely come down somewhere within this many arrivals.
_ARRIVALS_TO_SUSPECT = 6
# Of swaps that make a line of one kind. Among falling pieces, one may be misjudged either way.
_SWAPS_TO_PROVE, _REFUSALS_TO_DISPROVE = 2, 3
_MOST_LAYERS = 3  # Ground that outlasts more matches than this is no target.
_ROWS_A_CLEAR = 3  # A cell that was cleared may have another layer, and is as likely as one so much higher.
_UNEXPLAINED = 3  # Of a goal's count. Two things may arrive at once, as the next two come in.
_MOST_STRAY_TARGETS = 4  # In a level that began with none, so few are what sparks have left behind.


class LevelLearner:
    """What is stuck in one level may be a piece in the next, so that is never for the profile."""

    def __init__(self, doubted_blockers: frozenset[str] = frozenset()) -> None:
        self._doubted, self._stuck_kinds = doubted_blockers, set(doubted_blockers)
        self._taken, self._refusals = Counter[str](), Counter[str]()  # Swaps, by the kind of their line.

    @property
    def is_piece(self) -> dict[str, bool]:
        """By letter. False is for a kind that falls in, as no level's blocker does, and yet never matches."""
        taken, refusals = self._taken, self._refusals
        pieces = (kind for kind, lead in (taken - refusals).items() if lead >= _SWAPS_TO_PROVE)
        false = (kind for kind in refusals if refusals[kind] >= _REFUSALS_TO_DISPROVE * max(1, taken[kind]))
        return dict.fromkeys(false, False) | dict.fromkeys(pieces, True)

    def begin(self, tracker: Tracker) -> None:
        self._tracker, self._matches, self._stuck_cells = tracker, Counter[Cell](), set[Cell]()
        self._refused_here, self._falling_blockers = set[str](), set[str]()
        self._has_targets: bool | None = None
        self._scenery: set[Cell] = set()
        self._drops = self._goal_left = self._unexplained = 0

    def note_taken(self, line_kind: str, cleared: Set[Cell]) -> None:
        self._taken[line_kind] += 1
        self._matches.update(cleared)

    def blame(
        self, swap: Swap, board: Board, line_kind: str = UNKNOWN, line: Set[Cell] = frozenset()
    ) -> bool:
        """The game refused this while it took others. True if a kind that has never moved explains that."""
        if self._tracker.arrivals.total() < _ARRIVALS_TO_SUSPECT:
            return False
        kinds = {board[cell] for cell in swap}
        if unmoved := kinds - self._tracker.arrivals.keys():
            self._stuck_kinds |= unmoved
            self._refused_here |= unmoved
            return True
        # Both ends have moved before, so the one cell of the line that never has is scenery.
        if set(swap) <= self._tracker.refilled and len(fixed := set(line) - self._tracker.refilled) == 1:
            self._scenery |= fixed
            return True
        doubted = kinds & self._doubted
        self._refusals.update(doubted or {line_kind} - {UNKNOWN})
        if falling := {kind for kind in doubted if self._refusals[kind] > max(1, self._taken[kind])}:
            self._falling_blockers |= falling
            self._stuck_kinds |= falling
            return True
        self._stuck_cells.update(swap)
        return False

    def forgive(self) -> None:
        """With no other move left, suspected locks get another try, as do earlier levels' blockers."""
        self._stuck_cells.clear()
        self._scenery.clear()
        self._stuck_kinds &= self._refused_here

    def with_islands(self, board: Board) -> Board:
        """Only a special reaches them, but a level's goal may lie there."""
        reading = self._tracker.reading
        if not reading.islands:
            return board
        things = frozenset(cell for cell, kind in reading.islands.items() if kind == UNKNOWN)
        layers = board.layers._replace(
            targets=board.layers.targets | reading.island_targets, drops=board.layers.drops | things
        )
        return Board(board.showing(reading.islands).cells, board.specials, layers)

    def corrected(self, board: Board, goal_left: int | None) -> Board:
        """`goal_left` is a count that clears bring down. Where nothing shows for it, targets are hidden."""
        tracker = self._tracker
        if scenery := self._scenery - tracker.refilled:
            bare = board.showing(dict.fromkeys(scenery, HOLE))
            board = Board(bare.cells, bare.specials, Layers._make(each - scenery for each in board.layers))
        layers = board.layers
        self._stuck_kinds -= tracker.arrivals.keys() - self._falling_blockers
        targets = frozenset(cell for cell in layers.targets if self._matches[cell] <= _MOST_LAYERS)
        if self._has_targets is None or len(targets) > _MOST_STRAY_TARGETS:
            self._has_targets = bool(targets)
        targets = targets if self._has_targets else frozenset()
        self._note_goal(layers, goal_left)
        if targets or not self.may_have_drops:
            layers = layers._replace(drops=frozenset())
        if goal_left and not (targets or layers.drops or layers.blockers):
            targets = self._hidden_targets(goal_left)
        locked = (self._stuck_cells | self._held_up(board)) - tracker.refilled
        if not (self._stuck_kinds or locked or targets or board.layers.are_to_be_worn):
            return board
        stuck = {cell: HOLE for cell in tracker.kinds if board[cell] in self._stuck_kinds}
        layers = layers._replace(
            blockers=layers.blockers.union(stuck), locked=layers.locked | locked, targets=targets
        )
        hits = {cell: tracker.clears[cell] for cell in targets}
        hits |= {cell: tracker.clears_beside[cell] for cell in layers.blockers}
        cracked, crumbling = (frozenset(cell for cell in hits if hits[cell] > least) for least in (0, 1))
        layers = layers._replace(cracked=cracked, crumbling=crumbling)
        return Board(board.showing(stuck).cells, board.specials, layers)

    @property
    def may_have_drops(self) -> bool:
        """A goal that goes on falling while none of them leaves, and no blocker can, is of something else."""
        return self._unexplained < _UNEXPLAINED

    def _hidden_targets(self, count: int) -> frozenset[Cell]:
        """The cells that have been cleared least, and the lowest, as the rest get cleared by the way."""
        ranks = {cell: _ROWS_A_CLEAR * self._tracker.clears[cell] - cell.row for cell in self._tracker.kinds}
        last = max(sorted(ranks.values())[:count], default=0)
        return frozenset(cell for cell, rank in ranks.items() if rank <= last)

    def _note_goal(self, layers: Layers, goal_left: int | None) -> None:
        if goal_left is not None and goal_left != self._goal_left:
            gone = max(0, self._drops - len(layers.drops)) + 1  # Another may have come in as one left.
            self._unexplained += 0 if layers.blockers else max(0, self._goal_left - goal_left - gone)
            self._drops, self._goal_left = len(layers.drops), goal_left

    def _held_up(self, board: Board) -> set[Cell]:
        """A piece that has never fallen into the empty shaft below it is locked, however faint its lock."""
        shaft = board.layers.empty.difference(self._tracker.kinds)
        tops = {Cell(row - 1, col) for row, col in shaft if (row + 1, col) in shaft}
        return tops & self._tracker.kinds.keys()
