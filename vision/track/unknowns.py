"""Unknown pieces at rest: which look alike, and when one look has proved to be a new kind."""

import itertools
from collections import deque
from dataclasses import dataclass, field
from operator import attrgetter

import cv2
import numpy as np

from solver import Cell
from vision.kinds import (
    TWIN,
    Look,
    Palette,
    are_arranged,
    distances_apart,
    features,
    look_of,
    matcher_for,
    silhouettes,
)
from vision.patches import AREA, Flags, Floats, floats, lengths, opponent
from vision.read import Survey, cells_of, in_ranks
from vision.track.cores import Core, core_of
from vision.track.marks import faint_cells
from vision.track.motion import Motion, Step

_AT_REST_S = 0.06  # Parts a piece that has landed from one that falls through the cell.
_FLICKER_S = 0.4  # Rays turn past within this.
_SAME_LOOK = 22
_SAME_OUTLINE = 0.08  # The part of a cell where two silhouettes differ.
_SAME_COLOUR = 45  # Parts a special version of a kind from another kind.
_LANDING_S, _SHOWS_ALL_S = 0.3, 2.5
_KIND_RESTS_S, _CROWD_RESTS_S = 0.3, 1.5
_NEWCOMERS = 2  # Things to bring down fall too, and one more may come before the first has left.
_MOST_LOOKS = 48
_MOST_DRESSED = 0.6  # Of a kind's share of the board.

_numbers = itertools.count()  # Shared, as the player outlives the watcher of a board that moves.
_seen_s = attrgetter("seen_s")


@dataclass(eq=False)
class _Unknown:
    number: int
    outline: Floats
    core: Core | None
    views: deque[Floats] = field(default_factory=lambda: deque(maxlen=_MOST_LOOKS))
    landings: dict[int, float] = field(default_factory=dict)
    """When one last came into each column, as pieces do."""
    dealt: int = 0
    """How many came with this level."""
    shifts_colour: bool = False
    is_arranged: bool = False
    """In this level, as no deal would lay a kind out."""
    seen_s: float = 0

    def distance(self, view: Floats) -> float:
        return float(np.linalg.norm(np.array(self.views) - view, axis=1).min())

    def absorb(self, other: "_Unknown") -> None:
        self.views.extend(other.views)
        self.landings |= other.landings
        self.dealt, self.seen_s = self.dealt + other.dealt, max(self.seen_s, other.seen_s)
        self.shifts_colour |= other.shifts_colour
        self.is_arranged |= other.is_arranged


@dataclass
class _Stay:
    """One thing's time in one cell."""

    since: float
    core: Core | None
    outline: Floats
    arrival: Step | None
    dealt: bool
    """With the board, or into a gap."""
    odd_at: float = 0
    fell: bool = False
    unknown: _Unknown | None = None
    view: Floats | float = 0  # As it was last recognised.

    def lasts(self, survey: Survey, cell: Cell, now: float) -> bool:
        """A glow or a spark may put a thing out of shape, or make a plain piece of it, and leave its core."""
        may_be_odd = survey.unknown[cell] or (survey.pieces[cell] and now - self.odd_at < _FLICKER_S)
        core = self.unknown.core if self.unknown else self.core
        patch = survey.patches[cell.row * survey.kinds.shape[1] + cell.col]
        return bool(core and may_be_odd and core.shows_in(patch))


class Unknowns:
    def __init__(self) -> None:
        self._known: list[_Unknown] = []
        self._followed_at = 0.0
        self._stays: dict[Cell, _Stay] = {}

    def follow(
        self, survey: Survey, others: Flags, motion: Motion, now: float, dealt: Flags
    ) -> dict[Cell, int]:
        """The number of each thing, and of the `others`. What turns up in `dealt` cells came as pieces do."""
        stays = self._stays
        self._stays = {cell: stay for cell, stay in stays.items() if stay.lasts(survey, cell, now)}
        odd = survey.things | others
        for unknown in {stay.unknown for stay in stays.values() if stay.unknown}:
            unknown.seen_s += now - self._followed_at
        self._followed_at = now
        if np.count_nonzero(odd):
            self._follow_stays(stays, survey, odd, motion, now, dealt)
        numbers = {cell: stay.unknown.number for cell, stay in self._stays.items() if stay.unknown}
        faint = faint_cells(survey) if numbers else frozenset()
        return {cell: number for cell, number in numbers.items() if cell not in faint}

    def _follow_stays(
        self, stays: dict[Cell, _Stay], survey: Survey, odd: Flags, motion: Motion, now: float, dealt: Flags
    ) -> None:
        cells, at = sorted(cells_of(odd)), odd.ravel()
        patches = survey.patches[at]
        outlines = silhouettes(lengths(opponent(patches) - survey.backdrops[at]))
        for cell, outline, patch in zip(cells, outlines, patches, strict=True):
            if stay := stays.get(cell):
                stay.odd_at = now
            if stay is None or cv2.norm(outline, stay.outline, cv2.NORM_L1) > _SAME_OUTLINE * AREA:
                # Rays that turn round a special never leave it one outline, but it lasts by its core.
                if (stay := self._stays.get(cell)) is None:
                    core, step = core_of(patch, survey, odd), motion.last_steps.get(cell)
                    stay = _Stay(now, core, outline, step, bool(dealt[cell]), now)
                elif stay.unknown:
                    continue
            self._stays[cell] = stay
            if now - stay.since < _AT_REST_S:
                continue
            view = features(patch[None])[0]
            if stay.unknown is None:
                stay.unknown = self._recognised(view, outline, core_of(patch, survey, odd))
                step = stay.arrival
                stay.fell = step is not None and stay.since - step.at < _LANDING_S and step.is_drop
            elif np.linalg.norm(view - stay.view) > _SAME_LOOK / 4:
                stay.unknown = self._after_a_change(stay.unknown, view, outline, core_of(patch, survey, odd))
            else:
                continue
            stay.view = view

    @property
    def fallen(self) -> frozenset[Cell]:
        """The unknowns that came down into their cells."""
        return frozenset(cell for cell, stay in self._stays.items() if stay.fell)

    def forget_places(self) -> None:
        self._stays.clear()
        for unknown in self._known:
            unknown.is_arranged, unknown.dealt = False, 0

    def note_twins(self, twins: Flags, cols: int) -> None:
        """The model's, by pairs of cells. A backdrop, or a grid a little off, can split a look in two."""
        stays = [(row * cols + col, stay) for (row, col), stay in self._stays.items()]
        for (here, one), (there, other) in itertools.combinations(stays, 2):
            kept, merged = one.unknown, other.unknown
            if kept and merged and kept is not merged and kept.number == merged.number and twins[here, there]:
                self._merge(kept, merged)

    def _merge(self, kept: _Unknown, merged: _Unknown) -> None:
        kept.absorb(merged)
        self._known = [known for known in self._known if known is not merged]
        for stay in self._stays.values():
            stay.unknown = kept if stay.unknown is merged else stay.unknown

    def new_kind(
        self, survey: Survey, specials: Flags, palette: Palette, now: float, dealt_at: float
    ) -> Look | None:
        """A look that no toast or effect could have shown so often and so scattered."""
        if not self._stays:
            return None
        cells = int(np.count_nonzero((survey.pieces | survey.unknown) & ~survey.locked))
        showing = {stay.unknown for stay in self._stays.values()}
        for unknown in filter(showing.__contains__, self._known):
            stays = {cell: stay for cell, stay in self._stays.items() if stay.unknown is unknown}
            stays = {cell: stay for cell, stay in stays.items() if survey.things[cell]}
            rested = [cell for cell, stay in stays.items() if now - stay.since >= _KIND_RESTS_S]
            dealt = {cell for cell in rested if stays[cell].dealt}
            unknown.is_arranged |= len(dealt) == len(stays) and are_arranged(dealt, survey.kinds.shape[1])
            unknown.dealt = max(unknown.dealt, sum(each.since <= dealt_at for each in stays.values()))
            unknown.landings |= {it.col: stays[it].since for it in rested if it in dealt or stays[it].fell}
            if unknown.shifts_colour or unknown.is_arranged or not _scattered(rested):
                continue
            fair_share = cells / (len(palette.letters) + 1)
            times = unknown.landings.values()
            has_fallen_in = len(times) >= 3 and max(times) - min(times) > _LANDING_S
            has_fallen_in &= len(rested) >= unknown.dealt + _NEWCOMERS
            crowd = [each.dealt or each.fell for each in stays.values() if now - each.since >= _CROWD_RESTS_S]
            # One that has been swapped, or hidden by a score, has lost how it came.
            is_crowd = len(crowd) >= max(4, 0.07 * cells) and sum(crowd) > len(crowd) / 2
            # A known kind that reads badly on some ground is rare. A new one piles up, as nothing matches it.
            share = 0.7 if survey.targets.any() else 0.45
            is_special = np.mean([specials[cell] for cell in rested]) > 0.5
            is_common = len(rested) >= (1 if is_special else share) * fair_share
            if is_common and (has_fallen_in or is_crowd):
                places = [row * survey.kinds.shape[1] + col for row, col in rested]
                patches = survey.patches[places]
                look = look_of(floats(np.median(patches, axis=0)), not matcher_for(palette).has_tiles)
                # Those of its twins that were taken for something else count too.
                twins = np.asarray((distances_apart(survey.patches)[:, places] < TWIN).any(axis=1))
                # No dress is on so many pieces of one kind, unless it is their ground.
                is_plain = not (is_special or survey.targets.flat[places].any())
                is_too_common = is_plain and has_fallen_in and len(rested) >= _MOST_DRESSED * fair_share
                may_be_a_dress = not is_too_common and _is_dressed_up(look, palette)
                if not (may_be_a_dress or in_ranks(twins, survey.kinds.shape).any()):
                    self._known.remove(unknown)
                    return look
        return None

    def _after_a_change(self, own: _Unknown, view: Floats, outline: Floats, core: Core | None) -> _Unknown:
        """A new one shows all its faces soon. Later changes are sparks, which must not become its faces."""
        if known := self._known_as(view):
            return known
        if own.seen_s > _SHOWS_ALL_S and not own.shifts_colour:
            return self._recognised(view, outline, core)
        own.views.append(view)
        own.shifts_colour |= _hues_differ(own.views[0], view)
        return own

    def _known_as(self, view: Floats) -> _Unknown | None:
        """One that landed under sparks has a number of its own until they have gone."""
        alike = (known for known in self._known if known.distance(view) < _SAME_LOOK)
        return max(alike, key=_seen_s, default=None)

    def _recognised(self, view: Floats, outline: Floats, core: Core | None) -> _Unknown:
        if nearest := self._known_as(view):
            return nearest
        for known in self._known:
            if known.shifts_colour and abs(outline - known.outline).mean() < _SAME_OUTLINE / 2:
                return known
        if len(self._known) >= _MOST_LOOKS:
            self._known.remove(min(self._known[: _MOST_LOOKS // 2], key=_seen_s))
        # One emblem on the tiles of several kinds is one special, though it may be several new kinds.
        kin = (known for known in self._known if core and known.core and core.is_like(known.core))
        eldest = max(kin, key=_seen_s, default=None)
        self._known.append(_Unknown(eldest.number if eldest else next(_numbers), outline, core))
        self._known[-1].views.append(view)
        return self._known[-1]


def _hues_differ(first: Floats, second: Floats) -> bool:
    """Whether two views differ in colour all over, rather than by a blink or a glint."""
    return bool(np.linalg.norm((first - second).reshape(3, -1)[1:].sum(axis=1)) > 8 * _SAME_COLOUR)


def _scattered(cells: list[Cell]) -> bool:
    """Whether there are three or more, neither in a line nor in a clump."""
    rows, cols = {cell.row for cell in cells}, {cell.col for cell in cells}
    return len(cells) >= 3 and min(len(rows), len(cols)) > 1 and max(np.ptp([*rows]), np.ptp([*cols])) > 2


def _is_dressed_up(look: Look, palette: Palette) -> bool:
    """Whether it may be a special version of a kind. One with an outline of its own is not."""
    pieces = (Look.decode(kind.looks[0]) for kind in palette.kinds if kind.role == "piece")
    return any(
        look.shares_colour_with(known) and look.outline_distance(known) <= _SAME_OUTLINE for known in pieces
    )
