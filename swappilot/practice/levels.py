"""The practice game's levels, as pictures. Each lies in the same frame, so the window keeps its size."""

from typing import NamedTuple

from swappilot.practice.pieces import Spot

SIDE = 9

# . a piece   # no cell   % a stone   L a locked piece   T a piece on a target   _ empty   t an empty target
_PICTURES = (
    """
    #########
    ###...###
    ##.....##
    #.......#
    #..TTT..#
    #..TTT..#
    #.......#
    ##.....##
    ###...###
    """,
    """
    .........
    .........
    .........
    .........
    %%%%%%%%%
    %%%%%%%%%
    %%%%%%%%%
    #########
    #########
    """,
    """
    ....#....
    ....#....
    ....#....
    ....#....
    .L..#..L.
    TT..#..TT
    TTT.#.TTT
    TTTT#TTTT
    #########
    """,
    """
    #########
    #########
    #......##
    #......##
    #......##
    #..LL..##
    #.TTTT.##
    #......##
    #########
    """,
    """
    #.......#
    #.......#
    #.......#
    #.......#
    #..%%%..#
    #L.___.L#
    #..ttt..#
    #..ttt..#
    #..___..#
    """,
    """
    .........
    .........
    ..#...#..
    .........
    .%.LLL.%.
    .........
    T.#TTT#.T
    T.......T
    ##.%%%.##
    """,
)
COUNT = len(_PICTURES)


class Level(NamedTuple):
    """With every set empty it is a plain full board."""

    holes: frozenset[Spot] = frozenset()
    stones: frozenset[Spot] = frozenset()
    empty: frozenset[Spot] = frozenset()
    locks: frozenset[Spot] = frozenset()
    targets: frozenset[Spot] = frozenset()
    cracked: frozenset[Spot] = frozenset()  # Stones and targets that have lost the first of two layers.

    @property
    def to_clear(self) -> int:
        return len(self.stones) + len(self.locks) + len(self.targets)


def level(number: int) -> Level:
    """From 1; after the last they begin again. Level 0 is the plain board."""
    rows = _PICTURES[(number - 1) % COUNT].split() if number else []
    marks = {(row, col): mark for row, line in enumerate(rows) for col, mark in enumerate(line)}
    sorts = ("#", "%", "_t", "L", "Tt")
    return Level(*(frozenset(spot for spot, mark in marks.items() if mark in sort) for sort in sorts))
