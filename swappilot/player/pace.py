"""Whether a round is played for speed. Where moves are counted, each must be the best on a still board."""

from solver import HOLE, Board
from swappilot.learning import Counts
from swappilot.profiles import Overlap, Pace

# With longer on its clock, a level is won by learning its rules and playing for its goal, and not by haste.
_SHORT_S = 90


def is_a_level(settled: Board) -> bool:
    return settled.layers.are_to_be_worn or any(HOLE in row for row in settled.cells)


def is_a_race(pace: Pace, counts: Counts, known: Overlap, *, is_level: bool, has_drops: bool = False) -> bool:
    if pace is not Pace.AUTO:
        return pace is Pace.FAST
    if counts.moves_left is not None or counts.may_count_moves or counts.has_bombs:
        return False
    if is_level and has_drops:  # Among overlapped moves none is followed.
        return False
    if is_level or counts.wanted:
        if counts.seconds_left is not None:
            return counts.seconds_left <= _SHORT_S and counts.may_count_moves is False
        # It is likely to count moves in figures that cannot be read, unless it is a race that was misread.
        return counts.may_count_moves is False and known in (Overlap.TAKEN, Overlap.IN_TURN)
    # The overlap is only ever tried in a game that counts none, so what is known of it says that too.
    return counts.may_count_moves is False or known is not Overlap.UNKNOWN
