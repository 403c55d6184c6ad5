"""The practice game's own count of what the player did."""

import json
from dataclasses import asdict, dataclass, field


@dataclass
class Tally:
    """Totals over all rounds."""

    pieces: int = 0
    score: int = 0
    gestures: int = 0  # begun on the board; the two clicks of a click-click are one
    swaps: int = 0  # accepted: they made a line
    rejected: int = 0  # swapped back
    ignored: int = 0
    taps: int = 0
    stray: int = 0  # presses off the board, or while none shows; "play again" and "start" are not stray
    stray_delays_s: list[float] = field(default_factory=list)  # since the board went or moved, for each
    buys: int = 0  # stray presses on a Buy button or an offer
    covered: int = 0  # stray presses on the covering window
    again: int = 0  # clicks on "play again"
    shuffles: int = 0
    rounds: int = 0  # begun
    round_pieces: list[int] = field(default_factory=list)  # of each finished round
    button_down: bool = False
    worn: int = 0  # targets, locks and stones
    won: int = 0  # levels

    @property
    def wasted(self) -> int:
        """Gestures that made no accepted swap or tap."""
        return self.gestures - self.swaps - self.taps

    def to_json(self) -> str:
        return json.dumps({**asdict(self), "wasted": self.wasted})

    @classmethod
    def from_json(cls, line: str) -> "Tally":
        counts = json.loads(line)
        del counts["wasted"]
        return cls(**counts)
