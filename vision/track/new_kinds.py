"""When an unknown look has proved to be a new kind: no toast or effect shows so often and so scattered."""

import numpy as np

from solver import Cell
from vision.kinds import TWIN, Look, Palette, are_arranged, distances_apart, look_of, matcher_for
from vision.patches import Flags, floats
from vision.read import Survey, in_ranks
from vision.track.stays import LANDING_S, SAME_OUTLINE, Stay, Unknown

_KIND_RESTS_S, _CROWD_RESTS_S = 0.3, 1.5
_NEWCOMERS = 2  # Things to bring down fall too, and one more may come before the first has left.
_MOST_DRESSED = 0.6  # Of a kind's share of the board.


def note_arrivals(unknown: Unknown, stays: dict[Cell, Stay], cols: int, now: float, dealt_at: float) -> None:
    rested = _rested(stays, now)
    dealt = {cell for cell in rested if stays[cell].dealt}
    unknown.is_arranged |= len(dealt) == len(stays) and are_arranged(dealt, cols)
    unknown.dealt = max(unknown.dealt, sum(each.since <= dealt_at for each in stays.values()))
    unknown.landings |= {it.col: stays[it].since for it in rested if it in dealt or stays[it].fell}


def proved_look(
    unknown: Unknown, stays: dict[Cell, Stay], survey: Survey, specials: Flags, palette: Palette, now: float
) -> Look | None:
    rested = _rested(stays, now)
    if unknown.shifts_colour or unknown.is_arranged or not _scattered(rested):
        return None
    cells = int(np.count_nonzero((survey.pieces | survey.unknown) & ~survey.locked))
    fair_share = cells / (len(palette.letters) + 1)
    times = unknown.landings.values()
    has_fallen_in = len(times) >= 3 and max(times) - min(times) > LANDING_S
    has_fallen_in &= len(rested) >= unknown.dealt + _NEWCOMERS
    crowd = [each.dealt or each.fell for each in stays.values() if now - each.since >= _CROWD_RESTS_S]
    # One that has been swapped, or hidden by a score, has lost how it came.
    is_crowd = len(crowd) >= max(4, 0.07 * cells) and sum(crowd) > len(crowd) / 2
    # A known kind that reads badly on some ground is rare. A new one piles up, as nothing matches it.
    share = 0.7 if survey.targets.any() else 0.45
    is_special = np.mean([specials[cell] for cell in rested]) > 0.5
    is_common = len(rested) >= (1 if is_special else share) * fair_share
    if not (is_common and (has_fallen_in or is_crowd)):
        return None
    places = [row * survey.kinds.shape[1] + col for row, col in rested]
    look = look_of(floats(np.median(survey.patches[places], axis=0)), not matcher_for(palette).has_tiles)
    # Those of its twins that were taken for something else count too.
    twins = np.asarray((distances_apart(survey.patches)[:, places] < TWIN).any(axis=1))
    # No dress is on so many pieces of one kind, unless it is their ground.
    is_plain = not (is_special or survey.targets.flat[places].any())
    is_too_common = is_plain and has_fallen_in and len(rested) >= _MOST_DRESSED * fair_share
    may_be_a_dress = not is_too_common and _is_dressed_up(look, palette)
    return None if may_be_a_dress or in_ranks(twins, survey.kinds.shape).any() else look


def _rested(stays: dict[Cell, Stay], now: float) -> list[Cell]:
    return [cell for cell, stay in stays.items() if now - stay.since >= _KIND_RESTS_S]


def _scattered(cells: list[Cell]) -> bool:
    """Whether there are three or more, neither in a line nor in a clump."""
    rows, cols = {cell.row for cell in cells}, {cell.col for cell in cells}
    return len(cells) >= 3 and min(len(rows), len(cols)) > 1 and max(np.ptp([*rows]), np.ptp([*cols])) > 2


def _is_dressed_up(look: Look, palette: Palette) -> bool:
    """Whether it may be a special version of a kind. One with an outline of its own is not."""
    pieces = (Look.decode(kind.looks[0]) for kind in palette.kinds if kind.role == "piece")
    return any(
        look.shares_colour_with(known) and look.outline_distance(known) <= SAME_OUTLINE for known in pieces
    )
