"""A line of text, and where it stands in its picture."""

from typing import NamedTuple

SURE = 0.9
"""As a text's confidence."""


class Text(NamedTuple):
    words: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float

    def holds_the_middle_of(self, other: "Text") -> bool:
        across, down = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= across < self.right and self.top <= down < self.bottom

    def moved(self, across: int, down: int) -> "Text":
        return self._replace(
            left=self.left + across, right=self.right + across, top=self.top + down, bottom=self.bottom + down
        )
