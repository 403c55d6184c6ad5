"""What a game's counters say."""

from typing import NamedTuple

from solver import Bonuses, Cell


class Counts(NamedTuple):
    """Each is None until it has been found."""

    score: int | None = None
    moves_left: int | None = None
    goal_left: int | None = None
    """Of a goal that is no kind of piece."""
    wanted: tuple[tuple[str, int], ...] = ()
    """The letter of each kind that is to be collected, and how many are still needed."""
    combos: bool | None = None
    """Whether each clear of a cascade has paid more than the one before."""
    seconds_left: int | None = None
    """On a clock that runs down, when it was last read."""
    may_count_moves: bool | None = None
    """True while a number may prove to be the moves left; False once swaps have been seen to cost none."""
    bonuses: Bonuses | None = None
    """What the score has shown the game to pay beyond its pieces."""
    combo_s: float | None = None
    """Where a combo lasts only while matches keep coming, the pause that it outlasts."""
    has_bombs: bool = False
    """Whether odd pieces have been seen to wear a small number."""
    fuses: tuple[tuple[Cell, int], ...] = ()
    """Those numbers, and where they were `fuses_ago` moves ago."""
    fuses_ago: int = 0
    goal_is_ground: bool = False
    """Whether the words beside `goal_left` name something that lies under the pieces."""
    bomb_looks: tuple[int, ...] = ()
    """The looks that wear a number."""
