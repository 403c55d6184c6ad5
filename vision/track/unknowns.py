"""Unknown pieces at rest: which look alike, and where each lies."""

import itertools
from operator import attrgetter

import cv2
import numpy as np

from solver import Cell
from vision.kinds import Look, Palette, features, silhouettes
from vision.patches import AREA, Flags, Floats, lengths, opponent
from vision.read import Survey, cells_of
from vision.track.cores import Core, core_of
from vision.track.marks import faint_cells
from vision.track.motion import Motion
from vision.track.new_kinds import note_arrivals, proved_look
from vision.track.stays import LANDING_S, MOST_LOOKS, SAME_OUTLINE, Stay, Unknown

_AT_REST_S = 0.06  # Parts a piece that has landed from one that falls through the cell.
_SAME_LOOK = 22
_SAME_COLOUR = 45  # Parts a special version of a kind from another kind.
_SHOWS_ALL_S = 2.5

_numbers = itertools.count()  # Shared, as the player outlives the watcher of a board that moves.
_seen_s = attrgetter("seen_s")


class Unknowns:
    def __init__(self) -> None:
        self._known: list[Unknown] = []
        self._followed_at = 0.0
        self._stays: dict[Cell, Stay] = {}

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
        self, stays: dict[Cell, Stay], survey: Survey, odd: Flags, motion: Motion, now: float, dealt: Flags
    ) -> None:
        cells, at = sorted(cells_of(odd)), odd.ravel()
        patches = survey.patches[at]
        outlines = silhouettes(lengths(opponent(patches) - survey.backdrops[at]))
        for cell, outline, patch in zip(cells, outlines, patches, strict=True):
            if stay := stays.get(cell):
                stay.odd_at = now
            if stay is None or cv2.norm(outline, stay.outline, cv2.NORM_L1) > SAME_OUTLINE * AREA:
                # Rays that turn round a special never leave it one outline, but it lasts by its core.
                if (stay := self._stays.get(cell)) is None:
                    core, step = core_of(patch, survey, odd), motion.last_steps.get(cell)
                    stay = Stay(now, core, outline, step, bool(dealt[cell]), now)
                elif stay.unknown:
                    continue
            self._stays[cell] = stay
            if now - stay.since < _AT_REST_S:
                continue
            view = features(patch[None])[0]
            if stay.unknown is None:
                stay.unknown = self._recognised(view, outline, core_of(patch, survey, odd))
                step = stay.arrival
                stay.fell = step is not None and stay.since - step.at < LANDING_S and step.is_drop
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

    def _merge(self, kept: Unknown, merged: Unknown) -> None:
        kept.absorb(merged)
        self._known = [known for known in self._known if known is not merged]
        for stay in self._stays.values():
            stay.unknown = kept if stay.unknown is merged else stay.unknown

    def new_kind(
        self, survey: Survey, specials: Flags, palette: Palette, now: float, dealt_at: float
    ) -> Look | None:
        """The look of one that has proved to be a kind, and so is unknown no more."""
        showing = {stay.unknown for stay in self._stays.values()}
        for unknown in filter(showing.__contains__, self._known):
            stays = {cell: stay for cell, stay in self._stays.items() if stay.unknown is unknown}
            stays = {cell: stay for cell, stay in stays.items() if survey.things[cell]}
            note_arrivals(unknown, stays, survey.kinds.shape[1], now, dealt_at)
            if look := proved_look(unknown, stays, survey, specials, palette, now):
                self._known.remove(unknown)
                return look
        return None

    def _after_a_change(self, own: Unknown, view: Floats, outline: Floats, core: Core | None) -> Unknown:
        """A new one shows all its faces soon. Later changes are sparks, which must not become its faces."""
        if known := self._known_as(view):
            return known
        if own.seen_s > _SHOWS_ALL_S and not own.shifts_colour:
            return self._recognised(view, outline, core)
        own.views.append(view)
        own.shifts_colour |= _hues_differ(own.views[0], view)
        return own

    def _known_as(self, view: Floats) -> Unknown | None:
        """One that landed under sparks has a number of its own until they have gone."""
        alike = (known for known in self._known if known.distance(view) < _SAME_LOOK)
        return max(alike, key=_seen_s, default=None)

    def _recognised(self, view: Floats, outline: Floats, core: Core | None) -> Unknown:
        if nearest := self._known_as(view):
            return nearest
        for known in self._known:
            if known.shifts_colour and abs(outline - known.outline).mean() < SAME_OUTLINE / 2:
                return known
        if len(self._known) >= MOST_LOOKS:
            self._known.remove(min(self._known[: MOST_LOOKS // 2], key=_seen_s))
        # One emblem on the tiles of several kinds is one special, though it may be several new kinds.
        kin = (known for known in self._known if core and known.core and core.is_like(known.core))
        eldest = max(kin, key=_seen_s, default=None)
        self._known.append(Unknown(eldest.number if eldest else next(_numbers), outline, core))
        self._known[-1].views.append(view)
        return self._known[-1]


def _hues_differ(first: Floats, second: Floats) -> bool:
    """Whether two views differ in colour all over, rather than by a blink or a glint."""
    return bool(np.linalg.norm((first - second).reshape(3, -1)[1:].sum(axis=1)) > 8 * _SAME_COLOUR)
