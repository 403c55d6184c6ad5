"""Which track each detection is. Pieces keep their order in a column and never rise, so this aligns two
short sequences, as Needleman and Wunsch do."""

import math
from collections.abc import Sequence

from solver import UNKNOWN
from vision.track.tracks import Detection

# What a pairing is worth. To leave either unpaired is worth 0.
_SAME_LOOK, _ANOTHER_LOOK, _SAME_KIND, _BOTH_MARKED = 4.0, 2.5, 2.0, 1.0
_ODD_AND_UNREAD, _UNREAD, _TURNED_ODD = 1.0, 0.5, 0.3
_IN_PLACE = 0.1  # Of equals, the least motion.


def associate(before: Sequence[Detection], now: Sequence[Detection]) -> dict[int, int]:
    """The index in `before` of each of `now` that was there. Both are one column's, from the top down."""
    worths = [[_worth(old, new) for new in now] for old in before]
    best = [[0.0] * (len(now) + 1) for _ in range(len(before) + 1)]
    for old, row in enumerate(worths):
        for new, worth in enumerate(row):
            best[old + 1][new + 1] = max(best[old][new] + worth, best[old][new + 1], best[old + 1][new])
    pairs, old, new = {}, len(before) - 1, len(now) - 1
    while min(old, new) >= 0:
        if best[old + 1][new + 1] == best[old][new] + worths[old][new]:
            pairs[new], old, new = old, old - 1, new - 1
        elif best[old + 1][new + 1] == best[old][new + 1]:
            old -= 1
        else:
            new -= 1
    return pairs


def _worth(old: Detection, new: Detection) -> float:
    if new.cell.row < old.cell.row:
        return -math.inf
    return _likeness(old, new) + _IN_PLACE * (new.cell == old.cell)


def _likeness(old: Detection, new: Detection) -> float:
    if old.is_unread or new.is_unread:
        return _ODD_AND_UNREAD if old.is_odd else _UNREAD
    if old.look is not None and new.look is not None:
        return _SAME_LOOK if old.look == new.look else _ANOTHER_LOOK
    if old.kind == new.kind:
        return _SAME_KIND + _BOTH_MARKED * (old.is_odd and new.is_odd)
    return _TURNED_ODD if new.kind == UNKNOWN else -math.inf
