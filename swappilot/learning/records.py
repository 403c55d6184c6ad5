"""The record of one move, and how well the simulator explains it under a candidate rule."""

import math
from collections.abc import Set
from typing import NamedTuple

import solver
from solver import HOLE, SPECIAL, UNKNOWN, Board, Cell, Layers, Move, Reach, Rules, SetOff, Special

_MISREAD = 2.0  # Against a cell that is as foreseen, which weighs 1.
_CASCADE = 1.0  # For each column in which the refills must have made a line.
_ANY_AIM = 2.5  # For a homing special, which could explain any one column.
_MOST_AIMS = 3
_STAYED, _UNEXPLAINED = 1.5, 0.5  # For a cell, in a move's first wave.
_WITNESSES = 2  # Cells of a column that show it not to have fallen.
_STILL_THERE, _GONE_TOO = 2.0, 1.0  # For a layer. A cascade that was not foreseen may have worn it.


class MoveRecord(NamedTuple):
    """Two boards at rest, with one move between them."""

    before: Board
    move: Move
    after: Board
    first_wave: frozenset[Cell] = frozenset()
    """The cells that were seen to change before anything landed."""

    @property
    def pair(self) -> str | None:
        """Which of the solver's PAIRS the move swapped together, if any."""
        reaches = [self.before.specials[cell].reach for cell in self.move if cell in self.before.specials]
        return solver.pair_of(*reaches) if len(reaches) == 2 else None

    def fit(self, rules: Rules) -> float:
        before, move, after, _ = self
        foreseen = solver.foreseen(before, move, rules)
        fit = sum(_column_fit(foreseen, after, col) for col in range(after.cols))
        fit = fit if before.specials.keys().isdisjoint(move) else max(fit, self._fit_unfilled(rules))
        return (
            fit
            + _layers_fit(foreseen.layers, after.layers)
            + self._wave_fit(solver.cleared_by(before, move, rules))
        )

    def has_spread(self, rules: Rules) -> bool | None:
        """Whether there is one more blocker, beside another. None if any was worn, or there are none."""
        was, now = self.before.layers.blockers, self.after.layers.blockers
        if not was or len(now) < len(was):
            return None
        kept = was if was <= now else solver.foreseen(self.before, self.move, rules).layers.blockers
        if len(kept) < len(was):
            return None
        return len(now) > len(was) and any(math.dist(new, old) == 1 for new in now - kept for old in now)

    def has_dispensed(self, rules: Rules) -> bool | None:
        """Whether a cell that nothing can fall into was filled, with the columns round it unmoved above it.

        None if none was filled, or too little of those columns shows.
        """
        before, move, after, _ = self
        foreseen = solver.foreseen(before, move, rules._replace(slides=False, dispenses=False))
        filled = (
            it for it in foreseen.layers.empty - before.layers.empty if after[it] not in (UNKNOWN, HOLE)
        )

        def agreements(col: int, rows: int) -> list[bool]:
            pairs = ((foreseen[row, col], after[row, col]) for row in range(rows))
            return [ours == seen for ours, seen in pairs if {ours, seen}.isdisjoint((UNKNOWN, SPECIAL))]

        around = (
            [agreements(each, row) for each in (col - 1, col, col + 1) if 0 <= each < after.cols]
            for row, col in filled
        )
        shown = [all(map(all, columns)) for columns in around if min(map(len, columns)) >= _WITNESSES]
        return any(shown) if shown else None

    def fit_with(self, cell: Cell, special: Special | None, rules: Rules) -> float:
        """If that is what the cell held."""
        before, others = self.before, set(self.move) - {cell}
        specials = {place: each for place, each in {**before.specials, cell: special}.items() if each}
        boards = [Board(before.cells, specials, before.layers)]
        if special and special.reach is Reach.KIND:  # It may choose the kind itself.
            kinds = sorted(set("".join(before.cells)) - {UNKNOWN, HOLE, SPECIAL})
            if special.set_off is SetOff.TAPPED:
                return max(self._tapped_for(cell, kind, rules) for kind in kinds)
            boards += [boards[0].showing(dict.fromkeys(others, kind)) for kind in kinds]
        if special and special.reach is Reach.HOMING:
            return self._replace(before=boards[0])._fit_homing(rules)
        return max(self._replace(before=board).fit(rules) for board in boards)

    @property
    def _moved(self) -> Board:
        ends = solver.destinations(self.move).items()
        return self.before.showing({cell: self.before[other] for cell, other in ends})

    def _fit_homing(self, rules: Rules) -> float:
        """Each aim is sought where a column, from the bottom up, first departs from what was foreseen."""
        before, move, after, _ = self
        moved, cleared = self._moved, solver.cleared_by(before, move, rules)
        fits = []
        for flights in range(1, _MOST_AIMS + 1):
            foreseen = solver.without_pieces(moved, cleared, rules)
            cells = (Cell(row, col) for row in range(after.rows) for col in range(after.cols))
            lowest = {it.col: it for it in cells if foreseen[it] not in (after[it], UNKNOWN)}
            aims = {aim: self._fit_without(moved, cleared | {aim}, rules) for aim in lowest.values()}
            if not aims:
                break
            cleared |= {aim := max(aims, key=aims.__getitem__)}
            fits.append(aims[aim] - _ANY_AIM * flights)
        return max(fits) if fits else self.fit(rules) - _ANY_AIM

    def _tapped_for(self, cell: Cell, kind: str, rules: Rules) -> float:
        cells = (Cell(row, col) for row in range(self.before.rows) for col in range(self.before.cols))
        return self._fit_without(self.before, {cell, *(it for it in cells if self.before[it] == kind)}, rules)

    def _fit_without(self, board: Board, cleared: Set[Cell], rules: Rules) -> float:
        fallen, after = solver.without_pieces(board, cleared, rules), self.after
        fit = sum(_column_fit(fallen, after, col) for col in range(fallen.cols))
        return fit + _layers_fit(fallen.layers, after.layers) + self._wave_fit(cleared)

    def _wave_fit(self, cleared: Set[Cell]) -> float:
        """What is cleared must change, and what is above it may. An effect can hide any cell."""
        if not self.first_wave:
            return 0
        stayed = (
            cell for cell in cleared - self.first_wave if self.before[cell] not in (UNKNOWN, HOLE, SPECIAL)
        )
        unexplained = self.first_wave - solver.with_cells_above({*cleared, *self.move})
        return -_STAYED * len([*stayed]) - _UNEXPLAINED * len(unexplained)

    def _fit_unfilled(self, rules: Rules) -> float:
        """In some games nothing falls into what a special has cleared, until the next match."""
        before, move, after, _ = self
        cleared, left = solver.cleared_by(before, move, rules), self._moved
        cells = (
            Cell(row, col) for row in range(left.rows) for col in range(left.cols) if left[row, col] != HOLE
        )
        return sum(
            1 if after[cell] == (UNKNOWN if cell in cleared else left[cell]) else -_MISREAD
            for cell in cells
            if cell in cleared or cell in after.layers.empty or UNKNOWN not in (left[cell], after[cell])
            if left[cell] != SPECIAL or cell in cleared
        )


def _column_fit(foreseen: Board, after: Board, col: int) -> float:
    """It is as foreseen from the bottom up: to the top, or to where a cascade that was not foreseen began."""
    fit = best = 0.0
    for cell in (Cell(row, col) for row in reversed(range(after.rows))):
        is_empty = cell in foreseen.layers.empty, cell in after.layers.empty
        if is_empty[0] != is_empty[1] and (is_empty[1] or after[cell] not in (UNKNOWN, HOLE)):
            fit, best = fit - 1, best - 1
        elif {foreseen[cell], after[cell]}.isdisjoint((UNKNOWN, HOLE, SPECIAL)):
            fit += 1 if foreseen[cell] == after[cell] else -_MISREAD
            best = max(best, fit)
    return max(fit, best - _CASCADE)


def _layers_fit(foreseen: Layers, after: Layers) -> float:
    pairs = (
        (foreseen.blockers, after.blockers),
        (foreseen.targets, after.targets),
        (foreseen.locked, after.locked),
    )
    return -sum(_STILL_THERE * len(seen - ours) + _GONE_TOO * len(ours - seen) for ours, seen in pairs)
