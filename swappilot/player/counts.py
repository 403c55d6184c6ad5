"""What a game's counters say."""

from typing import NamedTuple


class Counts(NamedTuple):
    """Each is None until it has been found."""

    score: int | None = None
    moves_left: int | None = None
    goal_left: int | None = None
    goal_kind: str | None = None
    """The letter of the kind with which `goal_left` falls."""
    combos: bool | None = None
    """Whether each clear of a cascade has paid more than the one before."""


class Pay(NamedTuple):
    """What is certain to come of a swap, in pieces."""

    flat: int
    rising: int
