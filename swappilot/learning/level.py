"""Play proves what pictures guess: what falls is a piece, and what will not be swapped is none."""

from collections import Counter
from collections.abc import Set

from solver import HOLE, UNKNOWN, Board, Cell, Layers, Swap
from swappilot.learning.counts import Counts
from swappilot.learning.hidden import HiddenTargets
from vision import Tracker, may_count_targets

# A kind that is a piece has all but surely come down somewhere within this many arrivals.
_ARRIVALS_TO_SUSPECT = 6
# Of swaps that make a line of one kind. Among falling pieces, one may be misjudged either way.
_SWAPS_TO_PROVE, _REFUSALS_TO_DISPROVE = 2, 3
_MOST_LAYERS = 3  # Ground that outlasts more matches than this is no target.
_MOST_HITS = 5  # A blocker that outlasts more is a wall, or was misread.
_UNEXPLAINED = 3  # Of a goal's count. Two things may arrive at once, as the next two come in.
_MOST_STRAY_TARGETS = 4  # In a level that began with none, so few are what sparks have left behind.
_BARE_FOR_A_TARGET = 3  # Of the cells that blockers have left. A target among so many may be misread.
_ONWARD = ((1, 0), (0, -1), (0, 1))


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
        self._scenery, self._hidden = set[Cell](), HiddenTargets()
        self._earlier_hits: dict[Cell, int] = {}  # Beside each blocker's cell, before it came there.
        self._drops = self._goal_left = self._unexplained = 0
        self._first_blockers: frozenset[Cell] | None = None
        self._uncovered: dict[Cell, bool] = {}  # Whether each that has gone lay on a target.
        self.targets_show = False
        """Whether none is likely to lie under a blocker."""

    def note_taken(self, line_kind: str, cleared: Set[Cell]) -> None:
        self._taken[line_kind] += 1
        self._matches.update(cleared)

    def blame(
        self, swap: Swap, board: Board, line_kind: str = UNKNOWN, line: Set[Cell] = frozenset()
    ) -> bool:
        """The game refused this while it took others. True if a kind that has never moved explains that."""
        if self._tracker.arrivals.total() < _ARRIVALS_TO_SUSPECT:
            return False
        kinds = {board[cell] for cell in swap} - {UNKNOWN}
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

    def corrected(self, board: Board, counts: Counts) -> Board:
        tracker = self._tracker
        hits = self._hits_on(board)
        walls = {cell for cell, count in hits.items() if count > _MOST_HITS}
        held_up, holes = self._over_the_void(board)
        if scenery := self._scenery - tracker.refilled | walls | holes:
            bare = board.showing(dict.fromkeys(scenery, HOLE))
            board = Board(bare.cells, bare.specials, Layers._make(each - scenery for each in board.layers))
        layers = board.layers
        self._stuck_kinds -= tracker.arrivals.keys() - self._falling_blockers
        targets = self._targets_among(layers, counts)
        self._note_goal(layers, counts.goal_left)
        self._note_uncovered(board, targets, counts.goal_left)
        if targets or not self.may_have_drops(counts):
            layers = layers._replace(drops=frozenset())
        if counts.goal_left and not (targets or layers.drops or layers.blockers):
            clears = {cell: tracker.clears[cell] for cell in tracker.kinds}
            targets = self._hidden.likeliest(counts.goal_left, clears, board.rows)
        locked = (self._stuck_cells | held_up) - tracker.refilled
        if not (self._stuck_kinds or locked or targets or board.layers.are_to_be_worn):
            return board
        stuck = {cell: HOLE for cell in tracker.kinds if board[cell] in self._stuck_kinds}
        layers = layers._replace(
            blockers=layers.blockers.union(stuck), locked=layers.locked | locked, targets=targets
        )
        hits = {cell: tracker.clears[cell] for cell in targets} | {
            cell: hits.get(cell, tracker.clears_beside[cell]) for cell in layers.blockers
        }
        cracked, crumbling = (frozenset(cell for cell in hits if hits[cell] > least) for least in (0, 1))
        layers = layers._replace(cracked=cracked, crumbling=crumbling)
        return Board(board.showing(stuck).cells, board.specials, layers)

    def may_have_drops(self, counts: Counts) -> bool:
        """A goal that goes on falling while none of them leaves, and no blocker can, is of something else."""
        return self._unexplained < _UNEXPLAINED and not counts.goal_is_ground

    def _hits_on(self, board: Board) -> dict[Cell, int]:
        """The clears beside each blocker since it came, as one that spreads comes where many have been."""
        beside, blockers = self._tracker.clears_beside, board.layers.blockers
        kept = {cell: count for cell, count in self._earlier_hits.items() if board[cell] in (HOLE, UNKNOWN)}
        self._earlier_hits = {cell: beside[cell] for cell in blockers} | kept
        return {cell: beside[cell] - self._earlier_hits[cell] for cell in blockers}

    def _targets_among(self, layers: Layers, counts: Counts) -> frozenset[Cell]:
        targets = frozenset(cell for cell in layers.targets if self._matches[cell] <= _MOST_LAYERS)
        if self._has_targets is None or len(targets) > _MOST_STRAY_TARGETS:
            self._has_targets = bool(targets or layers.locked)  # Locks may hide them all.
        # A level that counts what it asks for would count its ground too, whose icon may pass for a kind.
        wanted = [left for _, left in counts.wanted if left]
        is_counted = counts.goal_left is not None or any(
            may_count_targets(left, len(targets)) for left in wanted
        )
        return targets if self._has_targets and (is_counted or not wanted) else frozenset()

    def _note_goal(self, layers: Layers, goal_left: int | None) -> None:
        if goal_left is not None and goal_left != self._goal_left:
            gone = max(0, self._drops - len(layers.drops)) + 1  # Another may have come in as one left.
            self._unexplained += 0 if layers.blockers else max(0, self._goal_left - goal_left - gone)
            self._drops, self._goal_left = len(layers.drops), goal_left

    def _note_uncovered(self, board: Board, targets: Set[Cell], goal_left: int | None) -> None:
        """A counter that asks for no more than shows settles it. With none, the blockers that went do."""
        if self._first_blockers is None:
            self._first_blockers = board.layers.blockers
        for cell in (it for it in self._first_blockers if board[it] not in (HOLE, UNKNOWN)):
            self._uncovered[cell] = self._uncovered.get(cell, False) or cell in targets
        if goal_left is None:
            found = self._uncovered.values()
            self.targets_show = len(found) >= _BARE_FOR_A_TARGET * (sum(found) + 1)
        else:
            self.targets_show |= 0 < goal_left <= len(targets)

    def _over_the_void(self, board: Board) -> tuple[set[Cell], set[Cell]]:
        """Nothing rests over an empty cell: the pieces over several are locked, and one alone is a hole."""
        void = board.layers.empty.difference(self._tracker.kinds)
        mouths = {Cell(row, col) for row, col in void if row and board[Cell(row - 1, col)] != HOLE}
        tops = {it: top for it in mouths if (top := Cell(it.row - 1, it.col)) not in board.layers.empty}
        alone = {
            it for it in tops if not any((it.row + down, it.col + right) in void for down, right in _ONWARD)
        }
        holes = {it for it in alone if tops[it] not in board.layers.locked and board[tops[it]] != UNKNOWN}
        return {top for it, top in tops.items() if it not in alone}, holes
