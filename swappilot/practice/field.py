"""The board in motion: swaps, clears, falls and reshuffles, from one event to the next."""

import math
import random
from collections import Counter
from collections.abc import Collection

from swappilot.practice.levels import Level
from swappilot.practice.options import LETTERS, Options
from swappilot.practice.pieces import (
    KINDLESS,
    Piece,
    Power,
    Spot,
    deal,
    has_swap,
    lines,
    shifter_letter,
    spots_of,
    squares,
)
from swappilot.practice.powers import hit_by, hit_by_two, prizes, quirks, reach_of, way_of
from swappilot.practice.tally import Tally

INSTANT_S = 1e-7  # events closer than this are simultaneous: it absorbs rounding, nothing more
SHUFFLE_S = 0.8
SHUFFLE_TRIES = 200  # after these the pieces at hand are taken to allow no board, and new ones are dealt
SHIFTER_CHANCE = 0.01  # of each refill
COMBO_S = 1.5  # a clear within this time of the last one builds the combo
PIECE_POINTS = 10
MAX_MULTIPLIER = 10
_PLAIN = Level()


class Field:
    """One round's board. A spot missing from `pieces` is a gap under a piece that holds up its column."""

    def __init__(self, options: Options, rng: random.Random, tally: Tally, level: Level = _PLAIN) -> None:
        self._options, self._rng, self._tally = options, rng, tally
        self.level = level  # What is left of it.
        self._kinds, self._prizes = LETTERS[: options.kinds], prizes(options.specials, options.rules_seed)
        self._quirks = quirks(options.rules_seed)
        self._dragged_to: set[Spot] = set()
        self.pieces = self._dealt(
            spots_of(options.rows, options.cols) - level.holes - level.stones - level.empty
        )
        self.next_event_s = math.inf
        self.cleared = self.score = self.combo = 0
        self.combo_ends_s = self.clear_ended_s = -math.inf

    @property
    def still(self) -> bool:
        return self.next_event_s == math.inf

    def rests(self, spot: Spot) -> bool:
        return spot in self.pieces and self.pieces[spot].motion == "rest"

    def can_move(self, spot: Spot) -> bool:
        return self.rests(spot) and spot not in self.level.locks

    def swap(self, held: Spot, other: Spot, now: float) -> None:
        first, second, swap_s = self.pieces[held], self.pieces[other], self._options.swap_s
        self.pieces[other] = first.moving("swap", held, now, swap_s)
        self.pieces[held] = second.moving("swap", other, now, swap_s)
        self._dragged_to = self._dragged_to - {held} | {other}
        self._schedule()

    def tap(self, spot: Spot, now: float) -> None:
        self._tally.taps += 1
        self._clear(self._set_off(spot, self._letters("rest"), KINDLESS, now), {}, now)
        self._schedule()

    def _set_off(self, spot: Spot, letters: dict[Spot, str], partner: str, now: float) -> set[Spot]:
        """What the special there hits. With no partner's kind to clear, it takes the commonest."""
        power = self.pieces[spot].power or ""
        kind = partner if partner != KINDLESS else _commonest(letters)
        kind = {"shown": shifter_letter(self._kinds, now), "kind": kind}.get(reach_of(power))
        return hit_by(power, spot, letters) | {other for other, letter in letters.items() if letter == kind}

    def step(self) -> None:
        """Finish every motion that ends at `next_event_s`, and start what follows from that."""
        now = self.next_event_s
        due = {s: p for s, p in self.pieces.items() if p.motion != "rest" and p.end_s <= now + INSTANT_S}
        arrived = sorted(spot for spot, piece in due.items() if piece.motion == "swap")
        for spot, piece in due.items():
            if piece.motion == "clear":
                self._remove(spot, now)
            elif piece.motion != "swap":
                self.pieces[spot] = piece.at_rest()
        broken = self._wear({spot for spot, piece in due.items() if piece.motion == "clear"})
        emptied = broken | {spot for spot, piece in due.items() if piece.motion in ("clear", "return")}
        self._drop({col for _, col in emptied}, now)
        if any(piece.motion != "clear" or piece.leaves for piece in due.values()):
            self._match(arrived, now)
        self._schedule()
        if self.still and self._is_dead():
            self._shuffle(now)
            self._schedule()

    def _schedule(self) -> None:
        ends = (piece.end_s for piece in self.pieces.values() if piece.motion != "rest")
        self.next_event_s = min(ends, default=math.inf)

    def _letters(self, motion: str) -> dict[Spot, str]:
        return {spot: piece.letter for spot, piece in self.pieces.items() if piece.motion == motion}

    def _match(self, arrived: list[Spot], now: float) -> None:
        letters = self._letters("rest") | {spot: self.pieces[spot].letter for spot in arrived}
        runs = list(lines(letters, self._options.rows, self._options.cols))
        blocks = list(squares(letters)) if "square" in self._prizes else []
        hit = {spot for shape in runs + blocks for spot in shape}
        partners = {spot: (int(row), int(col)) for spot in arrived for row, col in [self.pieces[spot].origin]}
        for spot, partner in partners.items():
            powers = [power for each in (spot, partner) if (power := self.pieces[each].power)]
            if self._quirks.combines and len(powers) == 2:
                hit |= {spot, partner} | (
                    hit_by_two(powers, spot, letters) if spot in self._dragged_to else set()
                )
                kind = _commonest(letters) if "kind" in map(reach_of, powers) else None
                hit |= {other for other, letter in letters.items() if letter == kind}
            elif way_of(self.pieces[spot].power) == "swapped":
                hit |= self._set_off(spot, letters, letters[partner], now)
        for spot, partner in partners.items():
            if spot < partner:
                self._judge(spot, partner, spot in hit or partner in hit, now)
        if hit:
            self._clear(hit, self._earned(runs, blocks, arrived), now)
        self._drop({col for _, col in arrived}, now)

    def _judge(self, first: Spot, second: Spot, accepted: bool, now: float) -> None:
        pieces, swap_s = self.pieces, self._options.swap_s
        if accepted:
            self._tally.swaps += 1
            pieces[first], pieces[second] = pieces[first].at_rest(), pieces[second].at_rest()
        else:
            self._tally.rejected += 1
            pieces[first], pieces[second] = (
                pieces[second].moving("return", second, now, swap_s),
                pieces[first].moving("return", first, now, swap_s),
            )

    def _earned(
        self, runs: list[list[Spot]], blocks: list[list[Spot]], arrived: list[Spot]
    ) -> dict[Spot, Power]:
        """The specials that matches leave: where the swapped piece went, or else in the middle."""
        crossings = Counter(spot for run in runs for spot in run)
        shapes = {
            "square": blocks,
            "four": [run for run in runs if len(run) == 4],
            "five": [run for run in runs if len(run) > 4],
            "corner": [[spot] for spot, count in crossings.items() if count > 1],
        }
        return {
            next((spot for spot in shape if spot in arrived), shape[len(shape) // 2]): self._prizes[name]
            for name, each in shapes.items()
            if name in self._prizes
            for shape in each
        }

    def _clear(self, hit: set[Spot], earned: dict[Spot, Power], now: float) -> None:
        waiting, count = list(hit), 0
        while waiting:
            spot = waiting.pop()
            if self.rests(spot):
                piece = self.pieces[spot].moving("clear", spot, now, self._options.clear_s)
                self.pieces[spot] = piece._replace(leaves=earned.get(spot))
                count += 1
                if piece.power and way_of(piece.power) == "matched":
                    waiting += hit_by(piece.power, spot, self.pieces)
        self.combo = self.combo + 1 if now < self.combo_ends_s else 1
        self.combo_ends_s = now + COMBO_S
        points = count * PIECE_POINTS * min(self.combo, MAX_MULTIPLIER)
        self.cleared += count
        self.score += points
        self._tally.pieces += count
        self._tally.score += points

    def _remove(self, spot: Spot, now: float) -> None:
        piece = self.pieces.pop(spot)
        self.clear_ended_s = now
        if piece.leaves:
            self.pieces[spot] = Piece(
                piece.letter if way_of(piece.leaves) == "matched" else KINDLESS, piece.leaves
            )

    def _wear(self, cleared: set[Spot]) -> frozenset[Spot]:
        """A clear takes its lock and its target, and breaks the stones beside it, which are returned."""
        level = self.level
        beside = {
            (row + down, col + right)
            for row, col in cleared
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
        stones, targets = level.stones & beside, level.targets & cleared
        layered = (stones if self._quirks.layered_stones else set()) | (
            targets if self._quirks.layered_targets else set()
        )
        gone = (stones | targets) - (layered - level.cracked)
        self.level = level._replace(
            stones=level.stones - gone,
            locks=level.locks - cleared,
            targets=level.targets - gone,
            cracked=(level.cracked | layered) - gone,
        )
        self._tally.worn += level.to_clear - self.level.to_clear
        return stones & gone

    def _drop(self, cols: set[int], now: float) -> None:
        for col in sorted(cols):
            rows = [row for row in reversed(range(self._options.rows)) if (row, col) not in self.level.holes]
            floor = 0  # the lowest of those rows that is free
            top = float(rows[-1])  # where the highest piece is now; refills queue above it
            for index, row in enumerate(rows):
                piece = self.pieces.get((row, col))
                if piece is None:
                    floor = index + 1 if (row, col) in self.level.stones else floor
                    continue
                height = piece.position((row, col), now)[0]
                if piece.motion not in ("rest", "fall") or (row, col) in self.level.locks:
                    floor = index
                elif floor < index:
                    self._fall(self.pieces.pop((row, col)), height, (rows[floor], col), now)
                floor, top = floor + 1, min(top, height)
            top = min(top, rows[-1] - self._options.refill_late_s * self._options.fall_cells_per_s)
            for row in rows[floor:]:
                top -= 1
                self._fall(self._refill(), top, (row, col), now)

    def _fall(self, piece: Piece, height: float, spot: Spot, now: float) -> None:
        fall_s = (spot[0] - height) / self._options.fall_cells_per_s
        self.pieces[spot] = piece.moving("fall", (height, spot[1]), now, fall_s)

    def _refill(self) -> Piece:
        if self._options.specials and self._rng.random() < SHIFTER_CHANCE:
            return Piece(KINDLESS, "shifter")
        return Piece(self._rng.choice(self._kinds))

    def _is_dead(self) -> bool:
        letters = self._letters("rest")
        return KINDLESS not in letters.values() and not has_swap(letters, self.level.locks)

    def _dealt(self, spots: Collection[Spot]) -> dict[Spot, Piece]:
        letters = deal(self._rng, self._kinds, spots, self.level.locks)
        return {spot: Piece(letter) for spot, letter in letters.items()}

    def _shuffle(self, now: float) -> None:
        self._tally.shuffles += 1
        spots, locks = sorted(self.pieces.keys() - self.level.locks), self.level.locks
        for _ in range(SHUFFLE_TRIES):
            origins = dict(zip([*spots, *locks], [*self._rng.sample(spots, len(spots)), *locks], strict=True))
            mixed = {spot: self.pieces[origin] for spot, origin in origins.items()}
            letters = {spot: piece.letter for spot, piece in mixed.items()}
            if not any(lines(letters, self._options.rows, self._options.cols)) and has_swap(letters, locks):
                break
        else:
            mixed = self._dealt(self.pieces)
        self.pieces = {s: piece.moving("shuffle", origins[s], now, SHUFFLE_S) for s, piece in mixed.items()}


def _commonest(letters: dict[Spot, str]) -> str | None:
    counts = Counter(letters[each] for each in sorted(letters) if letters[each] != KINDLESS)
    return max(counts, key=counts.__getitem__, default=None)
